package dev.sluice.jdbc;

import dev.sluice.jdbc.session.Runner;
import dev.sluice.jdbc.session.Session;
import dev.sluice.jdbc.support.JdbcErrors;
import dev.sluice.jdbc.support.WarningChain;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import java.sql.SQLException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One run of a statement, from its start to its last row. Another thread may cancel or close it at any time.
 *
 * <p>The timeout counts only the time spent inside the driver, so a tool can leave a result open while its user reads.
 * It is public for the server, and is not a stable interface.
 */
public final class StatementRun {
    private final Session session;
    private final WarningChain warnings;
    private final Execution execution;
    private final ReentrantLock busy = new ReentrantLock();
    private final Execution.Registration timer;
    private @Nullable RowStream rows;

    /** With a timeout of 0 there is none. */
    public StatementRun(Session session, WarningChain warnings, int timeoutSeconds) {
        this.session = session;
        this.warnings = warnings;
        this.execution = session.newExecution(warnings::add);
        this.timer = timeoutSeconds == 0 ? () -> {} : execution.stopAfter(timeoutSeconds, busy::isLocked);
    }

    public <T> T call(Function<Runner, T> step) throws SQLException {
        busy.lock();
        try {
            return JdbcErrors.guard(() -> step.apply(new Runner(session, execution)), session::mask);
        } finally {
            busy.unlock();
        }
    }

    WarningChain warnings() {
        return warnings;
    }

    /** Sets the rows that {@link #next} reads and {@link #close} closes. */
    public void own(RowStream result) {
        rows = session.watched(result, execution);
    }

    public @Nullable Object @Nullable [] next() throws SQLException {
        busy.lock();
        try {
            execution.checkRunning();
            if (rows == null) {
                // Never a plain end, which would pass a short result as whole.
                throw new SluiceException(ErrorCode.CANCELLED, "The statement has failed or been closed.");
            }
            @Nullable Object[] row = rows.next();
            if (row == null) {
                close();
            }
            return row;
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError | OutOfMemoryError e) {
            SQLException error = JdbcErrors.translate(e, session::mask);
            close();
            throw error;
        } finally {
            busy.unlock();
        }
    }

    void cancel() {
        stop(new SluiceException(ErrorCode.CANCELLED, "The statement was cancelled."));
    }

    public void stop(SluiceException reason) {
        execution.stop(reason);
    }

    /** Releases everything. If another thread is inside the run, it is stopped and waited for. */
    public void close() {
        if (!busy.tryLock()) {
            cancel();
            busy.lock();
        }
        try {
            timer.close();
            if (rows != null) {
                rows.close();
                rows = null;
            }
        } finally {
            execution.releaseShared();
            busy.unlock();
        }
    }
}
