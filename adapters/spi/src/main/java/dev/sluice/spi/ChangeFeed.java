package dev.sluice.spi;

import dev.sluice.spi.config.Secret;
import java.util.List;
import java.util.Optional;

/** A table's own record of which rows have changed or gone. Only a load reads it, since reading may subscribe to it. */
public interface ChangeFeed {
    /** Whether the source says that it has this feed. If not, only a read can tell, by ending with a position. */
    boolean isDeclared();

    /**
     * Reads the rows that have changed since a position, or every row if there is no position or it is of no more use.
     * The same position may be read from again, as it is after a load has failed.
     *
     * @param request its columns include the table's key. Its filters and its limit are not applied.
     * @param position what an earlier reading of the same columns ended with
     */
    FeedReading read(ScanRequest request, Optional<Secret> position, Execution execution);

    /** Rows as they now are, whole and once each, however the source told of them. */
    interface FeedReading extends RowStream {
        /**
         * The key of each row that has changed or gone, whether or not it was among these rows. It is empty if these
         * were all the table's rows, so that any other is gone. It is known once {@link #next} has first returned.
         */
        Optional<List<List<Object>>> changedKeys();

        /**
         * After the last row: where the next reading starts, unless the source gave no such place. It may hold a token,
         * so it is never shown.
         */
        Optional<Secret> position();
    }
}
