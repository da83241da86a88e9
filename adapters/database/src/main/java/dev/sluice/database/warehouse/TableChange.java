package dev.sluice.database.warehouse;

import dev.sluice.database.StoredColumn;
import java.util.List;

/** One change to a table's definition. A column's {@linkplain StoredColumn#declared() declared type} goes into the DDL. */
public sealed interface TableChange {
    record CreateSchema() implements TableChange {}

    /**
     * A new table.
     *
     * @param key the columns by which later loads will look for rows; none if they will not
     * @param rows how many it is about to get
     * @param comment empty for none
     */
    record Create(
            List<StoredColumn> columns, List<StoredColumn> key, long rows, TableArrangement arrangement, String comment)
            implements TableChange {}

    record Add(StoredColumn column) implements TableChange {}

    /** Keeps every value, or is refused by the warehouse. */
    record Widen(StoredColumn column, StoredColumn to) implements TableChange {}

    /** Discards the column's values, in a load that replaces all the rows. */
    record Retype(StoredColumn column, StoredColumn to) implements TableChange {}

    record Drop(StoredColumn column) implements TableChange {}

    record Comment(String comment) implements TableChange {}
}
