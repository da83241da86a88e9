package dev.sluice.jdbc;

import dev.sluice.jdbc.result.AbstractResultSet;
import dev.sluice.jdbc.result.JdbcValues;
import dev.sluice.jdbc.result.SluiceResultSetMetaData;
import dev.sluice.jdbc.support.JdbcErrors;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A cursor over streaming rows. It reads ahead only for the first row, and when asked whether a row is the last. */
final class SluiceResultSet extends AbstractResultSet {
    private final @Nullable SluiceStatement statement;
    private final List<Column> columns;
    private final StatementRun run;
    private final Map<String, Integer> indexes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private @Nullable Object @Nullable [] row;
    private @Nullable Object @Nullable [] ahead;
    private long number;
    private boolean ended;
    private boolean wasNull;
    private volatile boolean closed;

    /** The statement is null for a listing of metadata. */
    SluiceResultSet(@Nullable SluiceStatement statement, List<Column> columns, StatementRun run) throws SQLException {
        this.statement = statement;
        this.columns = columns;
        this.run = run;
        for (int i = 0; i < columns.size(); i++) {
            indexes.putIfAbsent(columns.get(i).name(), i + 1);
        }
        peek();
    }

    private @Nullable Object @Nullable [] peek() throws SQLException {
        checkOpen();
        if (ahead == null && !ended) {
            ahead = run.next();
            ended = ahead == null;
        }
        return ahead;
    }

    @Override
    public boolean next() throws SQLException {
        row = null;
        row = peek();
        ahead = null;
        number += row == null ? 0 : 1;
        return row != null;
    }

    @Override
    protected <T> @Nullable T get(int index, Class<T> type, @Nullable Calendar calendar) throws SQLException {
        if (row == null) {
            checkOpen();
            throw new SQLException(
                    "There is no current row. Call next() first, and only until it gives false.", "24000");
        }
        if (index < 1 || index > columns.size()) {
            throw SluiceResultSetMetaData.noColumn(index, columns.size());
        }
        Object value = row[index - 1];
        wasNull = value == null;
        if (value == null || value.getClass() == type) {
            return type.cast(value);
        }
        try {
            return JdbcValues.toJava(value, type, calendar);
        } catch (SluiceException e) {
            throw JdbcErrors.of(e.code(), e.in(columns.get(index - 1).name()).getMessage());
        }
    }

    @Override
    public boolean wasNull() {
        return wasNull;
    }

    @Override
    public int findColumn(String label) throws SQLException {
        Integer index = indexes.get(label);
        if (index == null) {
            throw JdbcErrors.of(
                    ErrorCode.UNKNOWN_COLUMN,
                    "The result has no column " + label + "." + Names.suggestion(label, indexes.keySet()));
        }
        return index;
    }

    @Override
    public ResultSetMetaData getMetaData() {
        return new SluiceResultSetMetaData(columns);
    }

    @Override
    public int getRow() {
        return row == null ? 0 : (int) Math.min(number, Integer.MAX_VALUE);
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        return number == 0 && peek() != null;
    }

    @Override
    public boolean isFirst() {
        return row != null && number == 1;
    }

    @Override
    public boolean isLast() throws SQLException {
        return row != null && peek() == null;
    }

    @Override
    public boolean isAfterLast() {
        return row == null && number > 0;
    }

    @Override
    public @Nullable Statement getStatement() {
        return statement;
    }

    /** A statement's warnings arrive as its rows do, so both show the same ones. */
    @Override
    public @Nullable SQLWarning getWarnings() {
        return run.warnings().get();
    }

    @Override
    public void clearWarnings() {
        run.warnings().clear();
    }

    private void checkOpen() throws SQLException {
        if (closed) {
            throw JdbcErrors.misuse("The result set is closed.");
        }
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    void release() {
        closed = true;
        row = null;
        run.close();
    }

    @Override
    public void close() {
        boolean wasOpen = !closed;
        release();
        if (wasOpen && statement != null) {
            statement.resultClosed();
        }
    }
}
