package dev.sluice.http;

import dev.sluice.spi.Execution;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Holds a source's requests to its rate limit and its parallelism. A request has its place only until the reply begins:
 * if an unread body kept one, a join of two scans could wait for itself.
 */
final class Throttle {
    private final Semaphore places;
    private final @Nullable RateLimit limit;
    private final Queue<Long> recentStarts = new ArrayDeque<>();

    Throttle(int parallelism, @Nullable RateLimit limit) {
        this.places = new Semaphore(parallelism, true);
        this.limit = limit;
    }

    /** Waits for a turn, which the caller ends with {@link #leave}. */
    void enter(Execution execution) {
        while (true) {
            takePlace(execution);
            long nanos = nanosUntilAllowed();
            if (nanos == 0) {
                return;
            }
            leave();
            execution.sleep(Duration.ofMillis(nanos / 1_000_000 + 1), "rate limit");
        }
    }

    void leave() {
        places.release();
    }

    private void takePlace(Execution execution) {
        try {
            do {
                execution.checkRunning();
            } while (!places.tryAcquire(50, TimeUnit.MILLISECONDS));
        } catch (InterruptedException e) {
            throw Execution.interrupted(e);
        }
    }

    /** How long the rate limit makes a request wait. If it need not, the request is counted as started. */
    private synchronized long nanosUntilAllowed() {
        if (limit == null) {
            return 0;
        }
        long now = System.nanoTime();
        if (recentStarts.size() == limit.requests()) {
            long left = recentStarts.element() + limit.period().toNanos() - now;
            if (left > 0) {
                return left;
            }
            recentStarts.remove();
        }
        recentStarts.add(now);
        return 0;
    }
}
