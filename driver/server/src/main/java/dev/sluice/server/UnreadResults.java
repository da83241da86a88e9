package dev.sluice.server;

import dev.sluice.jdbc.support.JdbcErrors;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Watches the open results of a server's clients. One that is left unread would hold a DuckDB file's lock, or much memory,
 * until its client came back or timed out. So its rows are read into a temporary file, where they hold neither.
 */
public final class UnreadResults implements AutoCloseable {
    private static final int SWEEPS_UNTIL_SET_ASIDE = 3;
    private static final Duration UNTIL_CLOSED = Duration.ofSeconds(30);

    /** More than a scan's pages hold. Reading on through an API would only cost requests. */
    private static final long MUCH_MEMORY = 16 << 20;

    private final Set<WatchedResult> open = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();

    /** Looks at each result this often, which for a server is once a second. */
    @SuppressWarnings("FutureReturnValueIgnored") // the sweep ends with its executor
    public UnreadResults(Duration sweep) {
        clock.scheduleWithFixedDelay(this::sweep, sweep.toMillis(), sweep.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** The same rows, under watch until they are closed. */
    RowStream watch(RowStream rows, Execution execution) {
        WatchedResult result = new WatchedResult(rows, execution);
        open.add(result);
        return result;
    }

    private void sweep() {
        try {
            for (WatchedResult result : open) {
                if (result.isDue()) {
                    threads.execute(result::setAside);
                }
            }
        } catch (RejectedExecutionException | OutOfMemoryError e) {
            // The next sweep may fare better, and there would be none if this one threw.
        }
    }

    @Override
    public void close() {
        clock.shutdownNow();
        threads.shutdown();
    }

    private final class WatchedResult implements RowStream {
        private final Execution execution;
        private final ReentrantLock lock = new ReentrantLock();

        /** Null once it has ended or failed. */
        private @Nullable RowStream source;

        /** The rows that were read ahead, and how many of them the client has had. */
        private @Nullable KeptRows ahead;

        private long served;

        /** What the client is to be told after the rows that were read ahead. */
        private @Nullable SluiceException failure;

        private int unreadSweeps;
        private long unreadSince;

        WatchedResult(RowStream source, Execution execution) {
            this.source = source;
            this.execution = execution;
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            lock.lock();
            try {
                unreadSweeps = 0;
                if (ahead != null && served < ahead.size()) {
                    return ahead.get(served++);
                }
                dropAhead();
                if (failure != null) {
                    throw failure;
                }
                return source == null ? null : source.next();
            } finally {
                lock.unlock();
            }
        }

        boolean isDue() {
            if (!lock.tryLock()) {
                return false;
            }
            try {
                if (unreadSweeps == 0) {
                    unreadSince = System.nanoTime();
                }
                return ++unreadSweeps > SWEEPS_UNTIL_SET_ASIDE
                        && source != null
                        && (execution.sharesAnything() || execution.memory().reservedHere() >= MUCH_MEMORY);
            } finally {
                lock.unlock();
            }
        }

        /** Reads ahead until the rows end, the room runs out, or the client wants the lock. */
        void setAside() {
            lock.lock();
            try {
                while (source != null && unreadSweeps > 0 && !lock.hasQueuedThreads() && KeptRows.hasRoom()) {
                    readAhead(source);
                }
                if (source != null
                        && unreadSweeps > 0
                        && !KeptRows.hasRoom()
                        && System.nanoTime() - unreadSince > UNTIL_CLOSED.toNanos()) {
                    dropAhead();
                    end(
                            KeptRows.noRoom()
                                    .adding(
                                            "It was closed when it was left unread, so as not to hold its database. Run it again."));
                }
            } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError | OutOfMemoryError e) {
                end(JdbcErrors.classify(e));
            } finally {
                lock.unlock();
            }
        }

        private void readAhead(RowStream rows) {
            execution.checkRunning();
            @Nullable Object[] row = rows.next();
            if (row == null) {
                end(null);
                return;
            }
            if (ahead == null) {
                ahead = new KeptRows();
            }
            ahead.add(row);
        }

        private void end(@Nullable SluiceException reason) {
            RowStream rows = source;
            source = null;
            failure = reason;
            try {
                if (rows != null) {
                    rows.close();
                }
            } finally {
                execution.releaseShared();
            }
        }

        private void dropAhead() {
            if (ahead != null) {
                ahead.close();
                ahead = null;
                served = 0;
            }
        }

        @Override
        public void close() {
            open.remove(this);
            if (!lock.tryLock()) {
                execution.close();
                lock.lock();
            }
            try {
                dropAhead();
                end(null);
            } finally {
                lock.unlock();
            }
        }
    }
}
