package dev.sluice.loader;

import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import org.jspecify.annotations.Nullable;

/** The query's rows as they are staged: each passes through the job's fields and its cursor, and is counted. */
final class CheckedRows implements RowStream {
    private final RowStream source;
    private final LoadField[] fields;
    private final @Nullable IncrementalCursor cursor;
    private long count;

    CheckedRows(RowStream source, LoadJob job) {
        this.source = source;
        this.fields = job.fields().toArray(LoadField[]::new);
        this.cursor = job.cursor().orElse(null);
    }

    long count() {
        return count;
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        @Nullable Object[] row = source.next();
        if (row == null) {
            return null;
        }
        count++;
        @Nullable Object[] staged = new Object[fields.length];
        for (int i = 0; i < fields.length; i++) {
            try {
                staged[i] = fields[i].accept(row[i]);
            } catch (SluiceException e) {
                throw e.in("Column " + fields[i].source().name() + ", row " + count);
            }
        }
        if (cursor != null) {
            cursor.observe(row[cursor.field().index()]);
        }
        return staged;
    }

    @Override
    public void close() {
        source.close();
    }
}
