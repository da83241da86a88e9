package dev.sluice.database.jdbc;

import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.run.RowSize;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first columns of a result set, as values of given types. */
final class JdbcRows implements RowStream {
    /** A fetch is a few rows at first, then about {@link #FETCH_BYTES} of the widest row so far. */
    static final int FIRST_FETCH_ROWS = 10;

    private static final int FETCH_BYTES = 8 << 20;
    private static final int MOST_FETCH_ROWS = 5_000;

    private final JdbcSession session;
    private final ResultSet results;
    private final List<JdbcDialect.Getter> getters = new ArrayList<>();
    private final Runnable onClose;
    private final int mostFetchRows;
    private long widest;
    private boolean ended;
    private boolean closed;

    JdbcRows(JdbcSession session, ResultSet results, List<DataType> types, Runnable onClose) throws SQLException {
        this.session = session;
        this.results = results;
        this.onClose = onClose;
        // Some drivers refuse to fetch more at a time than the statement may give in all.
        int maxRows = results.getStatement().getMaxRows();
        this.mostFetchRows = maxRows > 0 ? Math.min(maxRows, MOST_FETCH_ROWS) : MOST_FETCH_ROWS;
        for (DataType type : types) {
            getters.add(session.dialect().getter(results, getters.size() + 1, type));
        }
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        if (ended || closed) {
            return null;
        }
        try {
            session.execution().checkRunning();
            if (!results.next()) {
                ended = true;
                session.checkWhole();
                return null;
            }
            @Nullable Object[] row = new Object[getters.size()];
            for (int i = 0; i < row.length; i++) {
                try {
                    row[i] = getters.get(i).get();
                } catch (SluiceException e) {
                    throw e.in("column " + results.getMetaData().getColumnLabel(i + 1));
                } catch (DateTimeException | SQLDataException e) {
                    throw new SluiceException(
                                    ErrorCode.INVALID_VALUE,
                                    "The driver cannot read a value (" + e.getMessage() + ").",
                                    e)
                            .in("column " + results.getMetaData().getColumnLabel(i + 1));
                }
            }
            long size = RowSize.of(row);
            if (size > widest && results.getStatement().getFetchSize() >= 0) {
                widest = size;
                results.setFetchSize((int) Math.min(mostFetchRows, 1 + FETCH_BYTES / widest));
            }
            return row;
        } catch (SQLException e) {
            throw session.failure(e);
        }
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            try {
                if (!ended) {
                    session.dialect().abandon(session.connection(), results.getStatement());
                }
            } catch (SQLException ignored) {
                // Closing the statement still ends the result.
            }
            onClose.run();
        }
    }
}
