package dev.sluice.spi;

import java.util.List;
import java.util.Map;

/** An array in a table's rows, whose elements can be made into rows of their own with no further request. */
public interface NestedArray {
    /** The table's column that holds the array. The table may lack that of an array which is only expected. */
    Column holder();

    /** The columns of an element's row. */
    List<Column> columns();

    /** The table's columns that an element's row repeats, such as its key, each with the column that repeats it. */
    Map<Column, Column> repeated();

    /** A row for each element in some of the table's rows, which have the {@link #holder} and all that is {@link #repeated}. */
    RowStream elements(RowStream rows, List<Column> layout);
}
