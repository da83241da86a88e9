package dev.sluice.jdbc.metadata;

import com.google.common.base.Splitter;
import dev.sluice.planner.type.Casts;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one of DatabaseMetaData's results, filled in by column name. */
public final class MetadataRows {
    /** A row in the making. A column that is not set is NULL. */
    final class ListingRow {
        private final @Nullable Object[] values = new @Nullable Object[columns.size()];

        ListingRow set(String name, @Nullable Object value) {
            int index = names.indexOf(name);
            values[index] =
                    value == null ? null : Casts.cast(value, columns.get(index).type());
            return this;
        }
    }

    private static final Comparator<@Nullable Object> NULL_FIRST = Comparator.nullsFirst(Values::compare);

    private final List<Column> columns = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private final List<@Nullable Object[]> rows = new ArrayList<>();

    /** Takes the columns' names with spaces between. Each is text, unless it ends in :int, :short, :long or :boolean. */
    MetadataRows(String layout) {
        for (String column : Splitter.on(' ').split(layout)) {
            List<String> parts = Splitter.on(':').splitToList(column + ":");
            DataType type = switch (parts.get(1)) {
                case "int" -> DataType.INTEGER;
                case "short" -> DataType.SMALLINT;
                case "long" -> DataType.BIGINT;
                case "boolean" -> DataType.BOOLEAN;
                default -> DataType.VARCHAR;
            };
            names.add(parts.get(0));
            columns.add(Column.of(parts.get(0), type));
        }
    }

    ListingRow add() {
        ListingRow row = new ListingRow();
        rows.add(row.values);
        return row;
    }

    /** Sorts with NULL first, keeping equal rows in the order added. */
    MetadataRows sortedBy(String... keys) {
        for (int i = keys.length - 1; i >= 0; i--) {
            int index = names.indexOf(keys[i]);
            rows.sort((left, right) -> NULL_FIRST.compare(left[index], right[index]));
        }
        return this;
    }

    public List<Column> columns() {
        return columns;
    }

    public RowStream rows() {
        return RowStream.of(rows);
    }
}
