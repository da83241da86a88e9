package dev.sluice.server;

import dev.sluice.planner.exec.spill.PlannerValues;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.run.RowSpool;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Rows of a result that the server keeps for a client, in a temporary file. All such files share one allowance. */
public final class KeptRows implements AutoCloseable {
    private static final long MAX_BYTES = 2L << 30;

    /** What stays in the heap. It is small, since every connection may have some. */
    private static final int BATCH_BYTES = 1 << 16;

    private static final AtomicLong ALL_BYTES = new AtomicLong();

    private final RowSpool spool = new RowSpool(new PlannerValues(), BATCH_BYTES);
    private long counted;

    public static boolean hasRoom() {
        return ALL_BYTES.get() < MAX_BYTES;
    }

    public static SluiceException noRoom() {
        return new SluiceException(
                ErrorCode.LIMIT_EXCEEDED,
                "The server keeps at most " + (MAX_BYTES >> 30)
                        + " GB of rows for its clients, and this result does not fit.");
    }

    public void add(@Nullable Object[] row) {
        spool.add(row);
        ALL_BYTES.addAndGet(spool.bytesOnDisk() - counted);
        counted = spool.bytesOnDisk();
    }

    public long size() {
        return spool.size();
    }

    /** By its index from 0. */
    public @Nullable Object[] get(long index) {
        return spool.row(index);
    }

    @Override
    public void close() {
        spool.close();
        ALL_BYTES.addAndGet(-counted);
        counted = 0;
    }
}
