package dev.sluice.twitter;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.concurrent.atomic.AtomicLong;

/** The reads that one statement has left, over all of its scans of one source. */
final class ReadBudget {
    private final long max;
    private final AtomicLong spent = new AtomicLong();

    ReadBudget(long max) {
        this.max = max;
    }

    long left() {
        return max - spent.get();
    }

    void spend(long reads) {
        spent.addAndGet(reads);
    }

    /** Fails before a request that could return this many items, if they would not all be allowed. */
    void require(long reads) {
        if (reads > left()) {
            throw exceeded("The next request could take the statement past maxReads");
        }
    }

    SluiceException exceeded(String what) {
        return new SluiceException(
                ErrorCode.LIMIT_EXCEEDED,
                what + " (" + max + ", with " + spent + " read so far), and X bills each read. Add a LIMIT, narrow"
                        + " the query, or raise maxReads.");
    }
}
