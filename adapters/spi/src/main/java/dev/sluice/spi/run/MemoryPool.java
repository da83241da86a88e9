package dev.sluice.spi.run;

import java.util.concurrent.atomic.AtomicLong;

/** A budget of heap that statements share. Each holder of rows draws on it through a {@link MemoryReservation}. */
public final class MemoryPool {
    /** Half of the heap, for all of the JVM's statements, so that the program that loaded the driver keeps the rest. */
    public static final MemoryPool SHARED = new MemoryPool(Runtime.getRuntime().maxMemory() / 2);

    private final long limit;
    private final AtomicLong reserved = new AtomicLong();

    public MemoryPool(long limit) {
        this.limit = limit;
    }

    public long limit() {
        return limit;
    }

    public long reserved() {
        return reserved.get();
    }

    /** Takes all of the bytes or none. */
    boolean tryTake(long bytes) {
        return reserved.getAndUpdate(now -> bytes <= limit - now ? now + bytes : now) <= limit - bytes;
    }

    void giveBack(long bytes) {
        reserved.addAndGet(-bytes);
    }
}
