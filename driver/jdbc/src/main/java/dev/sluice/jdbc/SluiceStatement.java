package dev.sluice.jdbc;

import dev.sluice.jdbc.parser.Command;
import dev.sluice.jdbc.parser.Commands;
import dev.sluice.jdbc.session.Runner;
import dev.sluice.jdbc.session.StatementResult;
import dev.sluice.jdbc.support.JdbcErrors;
import dev.sluice.jdbc.support.WarningChain;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A statement. One thread uses it at a time, though any may cancel or close it. */
public class SluiceStatement extends AbstractStatement {
    /** The kind of result that the caller has asked for. It is checked before anything runs. */
    enum Expected {
        ROWS,
        COUNT,
        EITHER
    }

    private record Batched(String sql, List<@Nullable Object> values) {}

    private final SluiceConnection connection;
    private final WarningChain warnings = new WarningChain();
    private final List<Batched> batch = new ArrayList<>();
    private volatile @Nullable StatementRun run;
    private volatile @Nullable SluiceResultSet result;
    private volatile boolean closed;
    private long updateCount = -1;
    private long maxRows;
    private int timeoutSeconds;
    private int fetchSize;
    private boolean closeOnCompletion;

    SluiceStatement(SluiceConnection connection) {
        this.connection = connection;
    }

    /** Runs a statement, and for a query reads the first row, so that a bad request fails here. True if it gave rows. */
    final boolean run(String sql, List<@Nullable Object> values, Expected expected) throws SQLException {
        checkOpen();
        closeResult();
        warnings.clear();
        Command command = JdbcErrors.guard(() -> Commands.parse(sql).command());
        if (expected == (command.givesRows() ? Expected.COUNT : Expected.ROWS)) {
            throw JdbcErrors.misuse(
                    command.givesRows()
                            ? "This statement gives rows, so it was not run. Use executeQuery or execute."
                            : "This statement gives no rows, so it was not run. Use executeUpdate or execute.");
        }
        StatementRun started = new StatementRun(connection.session(), warnings, timeoutSeconds);
        run = started;
        try {
            checkOpen();
            StatementResult outcome = started.call(runner -> runner.run(command, values, maxRows));
            if (outcome instanceof StatementResult.ResultRows rows) {
                started.own(rows.rows());
                result = new SluiceResultSet(this, rows.columns(), started);
            } else {
                updateCount = ((StatementResult.UpdateCount) outcome).count();
                if (!(command instanceof Command.Refresh || command instanceof Command.Assert)) {
                    connection.noteChange();
                }
            }
        } finally {
            if (result == null) {
                started.close();
            }
        }
        return result != null;
    }

    /** For Sluice's own command line: runs a statement with values for its {@code ?}, without preparing it first. */
    public final boolean executeWith(String sql, List<@Nullable Object> values) throws SQLException {
        return run(sql, values, Expected.EITHER);
    }

    /** Runs work that gives no rows, such as describing the statement, with its timeout and warnings. */
    public final <T> T ask(Function<Runner, T> question) throws SQLException {
        StatementRun aside = new StatementRun(connection.session(), warnings, timeoutSeconds);
        try {
            return aside.call(question);
        } finally {
            aside.close();
        }
    }

    final void checkOpen() throws SQLException {
        connection.checkOpen();
        if (closed) {
            throw JdbcErrors.misuse("The statement is closed.");
        }
    }

    private void closeResult() {
        SluiceResultSet open = result;
        result = null;
        updateCount = -1;
        if (open != null) {
            open.release();
        }
    }

    final void resultClosed() {
        if (closeOnCompletion) {
            close();
        }
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return run(sql, List.of(), Expected.EITHER);
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        return query(sql, List.of());
    }

    final ResultSet query(String sql, List<@Nullable Object> values) throws SQLException {
        run(sql, values, Expected.ROWS);
        return Objects.requireNonNull(getResultSet());
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        return update(sql, List.of());
    }

    final long update(String sql, List<@Nullable Object> values) throws SQLException {
        run(sql, values, Expected.COUNT);
        return updateCount;
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        addBatch(sql, List.of());
    }

    final void addBatch(String sql, List<@Nullable Object> values) throws SQLException {
        checkOpen();
        batch.add(new Batched(sql, values));
    }

    @Override
    public void clearBatch() {
        batch.clear();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        long[] counts = new long[batch.size()];
        int done = 0;
        try {
            for (; done < counts.length; done++) {
                counts[done] = update(batch.get(done).sql(), batch.get(done).values());
            }
            return counts;
        } catch (SQLException e) {
            throw new BatchUpdateException(e.getMessage(), e.getSQLState(), 0, Arrays.copyOf(counts, done), e);
        } finally {
            batch.clear();
        }
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        checkOpen();
        return result;
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        checkOpen();
        return updateCount;
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        checkOpen();
        if (current == KEEP_CURRENT_RESULT) {
            throw JdbcErrors.unsupported("several open results of one statement");
        }
        closeResult();
        return false;
    }

    @Override
    public void cancel() {
        StatementRun running = run;
        if (running != null) {
            running.cancel();
        }
    }

    @Override
    public void close() {
        closed = true;
        StatementRun running = run;
        if (running != null) {
            running.close();
        }
        closeResult();
        connection.forget(this);
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void closeOnCompletion() {
        closeOnCompletion = true;
    }

    @Override
    public boolean isCloseOnCompletion() {
        return closeOnCompletion;
    }

    @Override
    public long getLargeMaxRows() {
        return maxRows;
    }

    @Override
    public void setLargeMaxRows(long max) throws SQLException {
        maxRows = notNegative(max);
    }

    @Override
    public int getQueryTimeout() {
        return timeoutSeconds;
    }

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        timeoutSeconds = (int) notNegative(seconds);
    }

    @Override
    public int getFetchSize() {
        return fetchSize;
    }

    /** Has no effect: rows always stream, in the source's own pages. */
    @Override
    public void setFetchSize(int rows) throws SQLException {
        fetchSize = (int) notNegative(rows);
    }

    private long notNegative(long value) throws SQLException {
        checkOpen();
        if (value < 0) {
            throw JdbcErrors.misuse("The value " + value + " is negative.");
        }
        return value;
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return warnings.get();
    }

    @Override
    public void clearWarnings() {
        warnings.clear();
    }

    @Override
    public Connection getConnection() {
        return connection;
    }
}
