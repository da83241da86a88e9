package dev.sluice.jdbc;

import com.google.common.primitives.Ints;
import dev.sluice.jdbc.support.JdbcErrors;
import dev.sluice.jdbc.support.Unwrapping;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;

/** The parts of Statement that are shorthand for others, or that Sluice has no use for. */
abstract class AbstractStatement implements Statement, Unwrapping {

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return Ints.saturatedCast(executeLargeUpdate(sql));
    }

    @Override
    public int getMaxFieldSize() {
        return 0;
    }

    @Override
    public void setMaxFieldSize(int max) throws SQLException {
        if (max != 0) {
            throw JdbcErrors.unsupported("cutting values short");
        }
    }

    @Override
    public int getMaxRows() throws SQLException {
        return Ints.saturatedCast(getLargeMaxRows());
    }

    @Override
    public void setMaxRows(int max) throws SQLException {
        setLargeMaxRows(max);
    }

    @Override
    public void setEscapeProcessing(boolean enable) {}

    @Override
    public void setCursorName(String name) {}

    @Override
    public int getUpdateCount() throws SQLException {
        return Ints.saturatedCast(getLargeUpdateCount());
    }

    @Override
    public boolean getMoreResults() throws SQLException {
        return getMoreResults(CLOSE_CURRENT_RESULT);
    }

    @Override
    public void setFetchDirection(int hint) {}

    @Override
    public int getFetchDirection() {
        return ResultSet.FETCH_FORWARD;
    }

    @Override
    public int getResultSetConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public int getResultSetType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public int[] executeBatch() throws SQLException {
        return Arrays.stream(executeLargeBatch()).mapToInt(Ints::saturatedCast).toArray();
    }

    @Override
    public int executeUpdate(String sql, int keys) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public int executeUpdate(String sql, int[] keys) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public int executeUpdate(String sql, String[] keys) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public boolean execute(String sql, int keys) throws SQLException {
        return execute(sql);
    }

    @Override
    public boolean execute(String sql, int[] keys) throws SQLException {
        return execute(sql);
    }

    @Override
    public boolean execute(String sql, String[] keys) throws SQLException {
        return execute(sql);
    }

    @Override
    public int getResultSetHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public void setPoolable(boolean hint) {}

    @Override
    public boolean isPoolable() {
        return false;
    }

    @Override
    public long executeLargeUpdate(String sql, int keys) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, int[] keys) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public long executeLargeUpdate(String sql, String[] keys) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public ResultSet getGeneratedKeys() throws SQLException {
        throw JdbcErrors.unsupported("generated keys");
    }
}
