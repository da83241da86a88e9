package dev.sluice.spi.run;

import java.util.concurrent.atomic.AtomicLong;

/**
 * A budget of heap that statements share. Each holder of rows draws on it through a {@link MemoryReservation}.
 *
 * <p>A holder that can spill gets at most seven eighths of what the others leave. So a newcomer always finds room, and holders
 * that keep filling and spilling settle at equal shares. An eighth of the pool is kept for those that cannot spill.
 */
public final class MemoryPool {
    /** Half of the heap, for all of the JVM's statements, so that the program that loaded the driver keeps the rest. */
    public static final MemoryPool SHARED = new MemoryPool(Runtime.getRuntime().maxMemory() / 2);

    /** What a holder gets however little is left, so that it still works in batches. It falls once the pool is overdrawn. */
    private static final long MAX_ASSURED = 1 << 18;

    private final long limit;
    private final StatementLimits limits;
    private final AtomicLong reserved;
    private final AtomicLong reservedHere = new AtomicLong();

    public MemoryPool(long limit) {
        this(limit, new StatementLimits(Long.MAX_VALUE, Long.MAX_VALUE), new AtomicLong());
    }

    private MemoryPool(long limit, StatementLimits limits, AtomicLong reserved) {
        this.limit = limit;
        this.limits = limits;
        this.reserved = reserved;
    }

    /** The same pool, as one statement draws on it. */
    public MemoryPool forStatement(StatementLimits own) {
        return new MemoryPool(limit, own, reserved);
    }

    public long limit() {
        return limit;
    }

    /** The most that the statement fills before it spills. */
    public long workingLimit() {
        return Math.min(limit - limit / 8, limits.memory());
    }

    public long spillLimit() {
        return limits.spill();
    }

    /** By all statements. */
    public long reserved() {
        return reserved.get();
    }

    /** By the statement. */
    public long reservedHere() {
        return reservedHere.get();
    }

    /** What the statement could still fill before it spills. It is negative when the pool is overdrawn. */
    long free() {
        return Math.min(limit - limit / 8 - reserved.get(), workingLimit() - reservedHere.get());
    }

    /** Takes all of the bytes or none. */
    boolean tryTake(long bytes) {
        if (reserved.getAndUpdate(now -> bytes <= limit - now ? now + bytes : now) > limit - bytes) {
            return false;
        }
        reservedHere.addAndGet(bytes);
        return true;
    }

    /** For a holder that can spill: takes from {@code least} to {@code most} bytes more than it holds, or none. */
    long takeShare(long held, long least, long most) {
        long assured = Math.min(MAX_ASSURED, workingLimit() / 256) / (reserved.get() < limit ? 1 : 16);
        long share = Math.max((free() + held) / 8 * 7, assured);
        long taken = share - held < least ? 0 : Math.min(most, share - held);
        reserved.addAndGet(taken);
        reservedHere.addAndGet(taken);
        return taken;
    }

    void giveBack(long bytes) {
        reserved.addAndGet(-bytes);
        reservedHere.addAndGet(-bytes);
    }
}
