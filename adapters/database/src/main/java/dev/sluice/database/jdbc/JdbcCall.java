package dev.sluice.database.jdbc;

import dev.sluice.database.sql.SqlDialect;
import dev.sluice.spi.Execution;
import dev.sluice.spi.engine.Engine;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** One statement on a connection, which is cancelled when the execution stops. */
final class JdbcCall implements AutoCloseable {
    private final Connection connection;
    private final JdbcDialect dialect;
    private final Engine.Statement sql;
    private final Execution execution;
    private final Execution.Registration cancellation;
    private volatile @Nullable Statement statement;
    private long changed;

    JdbcCall(Connection connection, JdbcDialect dialect, Engine.Statement sql, Execution execution) {
        this.connection = connection;
        this.dialect = dialect;
        this.sql = sql;
        this.execution = execution;
        this.cancellation = execution.onStop(this::cancel);
    }

    /** The columns that the statement would give, if the driver can say. */
    @Nullable
    ResultSetMetaData describe() throws SQLException {
        return prepare().getMetaData();
    }

    /** Runs the statement, and returns its first result that has rows, of which 0 asks for all. */
    @Nullable
    ResultSet run(int maxRows) throws SQLException {
        Statement running = sql.arguments().isEmpty() ? plain() : prepare();
        if (maxRows > 0) {
            running.setMaxRows(maxRows);
        } else {
            dialect.setFetchSize(running, JdbcRows.FIRST_FETCH_ROWS);
        }
        execution.checkRunning();
        boolean hasRows =
                sql.arguments().isEmpty() ? running.execute(sql.sql()) : ((PreparedStatement) running).execute();
        while (!hasRows) {
            int count = running.getUpdateCount();
            if (count < 0) {
                return null;
            }
            changed += count;
            hasRows = running.getMoreResults();
        }
        return running.getResultSet();
    }

    /** The number of rows that {@link #run} changed. */
    long changed() {
        return changed;
    }

    /** Waits for a cancel that is under way, which could otherwise hit the connection's next statement. */
    @Override
    public synchronized void close() throws SQLException {
        cancellation.close();
        Statement open = statement;
        statement = null;
        if (open != null) {
            open.close();
        }
    }

    private Statement plain() throws SQLException {
        Statement plain = connection.createStatement();
        statement = plain;
        if (!dialect.has(SqlDialect.Feature.JDBC_ESCAPES)) {
            plain.setEscapeProcessing(false);
        }
        return plain;
    }

    private PreparedStatement prepare() throws SQLException {
        execution.checkRunning();
        PreparedStatement prepared = connection.prepareStatement(sql.sql());
        statement = prepared;
        for (int i = 0; i < sql.arguments().size(); i++) {
            dialect.bind(prepared, i + 1, sql.arguments().get(i));
        }
        return prepared;
    }

    private synchronized void cancel() {
        Statement running = statement;
        try {
            if (running != null) {
                dialect.cancel(connection, running);
            }
        } catch (SQLException ignored) {
            // The statement has ended, or will be stopped at its next check.
        }
    }
}
