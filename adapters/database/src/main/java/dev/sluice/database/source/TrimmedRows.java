package dev.sluice.database.source;

import dev.sluice.database.StoredColumn;
import dev.sluice.spi.RowStream;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some fields of each row, without the trailing spaces of those that are {@linkplain StoredColumn#trimmed() trimmed}. */
final class TrimmedRows implements RowStream {
    private final RowStream rows;
    private final int[] fields;
    private final boolean[] trimmed;

    private TrimmedRows(RowStream rows, List<StoredColumn> columns, int[] fields) {
        this.rows = rows;
        this.fields = fields;
        this.trimmed = new boolean[fields.length];
        for (int i = 0; i < fields.length; i++) {
            trimmed[i] = columns.get(fields[i]).trimmed();
        }
    }

    /** Takes the columns of the rows, and the places of those to keep. */
    static RowStream of(RowStream rows, List<StoredColumn> columns, IntStream fields) {
        return new TrimmedRows(rows, columns, fields.toArray());
    }

    /** Keeps every field. */
    static RowStream of(RowStream rows, List<StoredColumn> columns) {
        return columns.stream().anyMatch(StoredColumn::trimmed)
                ? of(rows, columns, IntStream.range(0, columns.size()))
                : rows;
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        @Nullable Object[] whole = rows.next();
        if (whole == null) {
            return null;
        }
        @Nullable Object[] row = new Object[fields.length];
        for (int i = 0; i < fields.length; i++) {
            Object value = whole[fields[i]];
            row[i] = trimmed[i] && value instanceof String text ? trim(text) : value;
        }
        return row;
    }

    private static String trim(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    @Override
    public void close() {
        rows.close();
    }
}
