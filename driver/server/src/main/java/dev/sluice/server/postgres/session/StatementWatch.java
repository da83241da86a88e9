package dev.sluice.server.postgres.session;

import dev.sluice.jdbc.StatementRun;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Lets other threads stop what a connection is doing: for a cancel, a timeout, or a client that has gone. */
public final class StatementWatch {
    private final ScheduledExecutorService clock;
    private volatile @Nullable StatementRun watched;
    private @Nullable SluiceException reason;
    private @Nullable Future<?> timer;
    private long timers;
    private boolean busy;
    private boolean closed;

    public StatementWatch(ScheduledExecutorService clock) {
        this.clock = clock;
    }

    /** Work begins on a message, or on the next statement in it. A timeout of zero is none. */
    public synchronized void begin(Duration timeout) {
        pause();
        busy = true;
        long number = timers;
        if (!timeout.isZero() && !closed) {
            timer = clock.schedule(() -> expire(number, timeout), timeout.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private void expire(long number, Duration timeout) {
        stopIf(
                () -> number == timers && !closed,
                ErrorCode.TIMEOUT,
                "The statement passed its timeout of " + timeout.toMillis() + " ms.");
    }

    /** A message is done. A cancel that comes now is meant for the next one before the Sync. */
    public synchronized void pause() {
        watched = null;
        timers++;
        if (reason != null && reason.code() == ErrorCode.TIMEOUT) {
            reason = null;
        }
        if (timer != null) {
            timer.cancel(false);
            timer = null;
        }
    }

    /** The client is about to be told that the server is ready, so any cancel is now too late. */
    public synchronized void end() {
        pause();
        busy = false;
        if (!closed) {
            reason = null;
        }
    }

    /** Whether a run of a statement has the connection's thread. */
    public boolean isRunning() {
        return watched != null;
    }

    /** The connection's thread is about to work in this run. */
    void watch(StatementRun run) {
        if (watched != run) {
            SluiceException pending;
            synchronized (this) {
                watched = run;
                pending = reason;
            }
            if (pending != null) {
                run.stop(pending);
            }
        }
    }

    public void cancel() {
        stopIf(() -> busy, ErrorCode.CANCELLED, "The statement was cancelled.");
    }

    /** Stops what is running, and all that would follow. */
    public void close() {
        synchronized (this) {
            closed = true;
        }
        stopIf(() -> true, ErrorCode.CANCELLED, "The connection was closed.");
    }

    private void stopIf(BooleanSupplier stillMeant, ErrorCode code, String message) {
        SluiceException why = new SluiceException(code, message);
        StatementRun run;
        synchronized (this) {
            if (!stillMeant.getAsBoolean()) {
                return;
            }
            reason = reason == null || closed ? why : reason;
            run = watched;
        }
        if (run != null) {
            run.stop(why);
        }
    }
}
