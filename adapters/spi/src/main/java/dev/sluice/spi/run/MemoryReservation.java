package dev.sluice.spi.run;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;

/**
 * The memory that one operator or channel holds, by estimate. A holder that can spill calls {@link #tryShare}, one that can
 * wait or do without calls {@link #tryGrow}, and any other calls {@link #grow}. One thread uses it at a time. It is given
 * back when it is closed, or when its execution stops.
 */
public final class MemoryReservation implements AutoCloseable {
    /** The pool is drawn on in steps, so that most rows touch nothing that threads share. */
    private static final long MAX_STEP = 1 << 18;

    /** A slot in a list or an entry in a hash table, with its key. */
    private static final int ENTRY = 64;

    private static final int SPARING_PARTS = 24;

    private final Execution execution;
    private final MemoryPool pool;
    private final String purpose;
    private final long step;
    private final Execution.Registration onStop;
    private long used;
    private volatile long reserved;
    private boolean closed;

    /** @param purpose a name for errors, such as "sort" */
    public MemoryReservation(Execution execution, String purpose) {
        this.execution = execution;
        this.pool = execution.memory();
        this.purpose = purpose;
        this.step = Math.min(MAX_STEP, pool.workingLimit() / 64);
        this.onStop = execution.onStop(this::end);
    }

    /** The bytes that keeping a row or a value in a collection costs. */
    public static long costOf(Object value) {
        return ENTRY + RowSize.ofValue(value);
    }

    public long used() {
        return used;
    }

    /** Counts a row or a value that is being kept in a collection, or fails the statement. */
    public void hold(Object value) {
        grow(costOf(value));
    }

    /** Counts more bytes, or fails the statement. */
    public void grow(long bytes) {
        if (!tryShare(bytes) && !tryGrow(bytes)) {
            execution.checkRunning();
            throw new SluiceException(
                    ErrorCode.OUT_OF_MEMORY,
                    "This " + purpose + " needs more memory than the " + (pool.limit() >> 20)
                            + " MB of the Java heap that Sluice can have. Use LOAD INTO to put the rows in a warehouse"
                            + " and run the " + purpose
                            + " there with EXECUTE ON, or select fewer rows or columns, or raise -Xmx.");
        }
    }

    /** Counts more bytes if the pool has them. A refusal changes nothing. */
    public boolean tryGrow(long bytes) {
        if (used + bytes > reserved && !reserve(used + bytes)) {
            return false;
        }
        used += bytes;
        return true;
    }

    /** Counts more bytes if they are within this holder's fair share of the pool. A refusal changes nothing. */
    public boolean tryShare(long bytes) {
        if (used + bytes > reserved && !reserveShare(used + bytes)) {
            return false;
        }
        used += bytes;
        return true;
    }

    /**
     * For a buffer that works at any size: counts a small part of what is free, up to {@code most} bytes, and returns how
     * many. Each such buffer leaves less for the next, so any number of them fit in the pool.
     */
    public long growSparingly(long most) {
        long bytes = Math.min(most, pool.free() / SPARING_PARTS);
        return bytes > 0 && tryGrow(bytes) ? bytes : 0;
    }

    private synchronized boolean reserveShare(long total) {
        long least = total - reserved;
        long taken = closed ? 0 : pool.takeShare(reserved, least, Math.max(least, Math.min(step, total)));
        reserved += taken;
        return taken > 0;
    }

    private synchronized boolean reserve(long total) {
        long more = Math.max(total - reserved, step);
        if (closed || !pool.tryTake(more)) {
            return false;
        }
        reserved += more;
        return true;
    }

    /** Gives back bytes that were counted. */
    public synchronized void shrink(long bytes) {
        used -= bytes;
        keepOnly(Math.min(used, reserved));
    }

    /** As {@link #shrink}, for a holder that will soon grow again: a little stays reserved, so the pool is left alone. */
    public void recycle(long bytes) {
        used -= bytes;
        if (reserved - used > step / 32) {
            shrink(0);
        }
    }

    /** Gives everything back, as after a spill. The reservation can grow again. */
    public void clear() {
        shrink(used);
    }

    private synchronized void keepOnly(long bytes) {
        pool.giveBack(reserved - bytes);
        reserved = bytes;
    }

    private synchronized void end() {
        closed = true;
        keepOnly(0);
    }

    @Override
    public void close() {
        onStop.close();
        end();
    }
}
