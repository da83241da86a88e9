package dev.sluice.database.warehouse;

import dev.sluice.database.StoredColumn;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.util.List;
import java.util.Map;

/** One change to a table's definition. */
public sealed interface TableChange {
    record CreateSchema() implements TableChange {}

    /**
     * A new table.
     *
     * @param arrangement the columns given to each of the dialect's {@link Warehouse#arrangements}
     * @param comment empty for none
     */
    record Create(List<Column> columns, Map<String, List<Column>> arrangement, String comment) implements TableChange {}

    record Add(Column column) implements TableChange {}

    /** Keeps every value, or is refused by the warehouse. */
    record Widen(StoredColumn column, DataType type) implements TableChange {}

    /** Discards the column's values, in a load that replaces all the rows. */
    record Retype(StoredColumn column, DataType type) implements TableChange {}

    record Drop(StoredColumn column) implements TableChange {}

    record Comment(String comment) implements TableChange {}
}
