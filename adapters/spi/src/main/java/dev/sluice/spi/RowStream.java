package dev.sluice.spi;

import java.util.Iterator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rows, read once and by one thread at a time. A stream that cannot deliver every row throws {@link SluiceException};
 * it never just ends.
 */
public interface RowStream extends AutoCloseable {
    /** The next row, or null after the last. The array is the caller's to keep, but not to change. */
    @Nullable
    Object @Nullable [] next();

    /** Releases the stream's calls, threads and files. May come before the last row, and more than once. */
    @Override
    void close();

    /** These rows, each replaced by another. Closing the result closes this. */
    default RowStream map(UnaryOperator<@Nullable Object[]> change) {
        RowStream rows = this;
        return new RowStream() {
            @Override
            public @Nullable Object @Nullable [] next() {
                @Nullable Object[] row = rows.next();
                return row == null ? null : change.apply(row);
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    static RowStream of(Iterable<@Nullable Object[]> rows) {
        Iterator<@Nullable Object[]> iterator = rows.iterator();
        return new RowStream() {
            @Override
            public @Nullable Object @Nullable [] next() {
                return iterator.hasNext() ? iterator.next() : null;
            }

            @Override
            public void close() {}
        };
    }
}
