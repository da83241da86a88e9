package dev.sluice.server.avatica;

import dev.sluice.server.MicrosecondHandling;
import dev.sluice.spi.ErrorCode;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.calcite.avatica.Meta.Frame;
import org.apache.calcite.avatica.Meta.MetaResultSet;
import org.apache.calcite.avatica.Meta.StatementHandle;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** A client's statement, and the result that it is reading. */
final class RemoteStatement {
    private final Statement jdbc;
    private final MicrosecondHandling fineTime;
    private @Nullable ResultFrames frames;

    RemoteStatement(Statement jdbc, MicrosecondHandling fineTime) {
        this.jdbc = jdbc;
        this.fineTime = fineTime;
    }

    Statement jdbc() {
        return jdbc;
    }

    /** Gives the prepared statement these values. Avatica has null for one that was not set. */
    PreparedStatement bind(List<? extends @Nullable TypedValue> values) throws SQLException {
        PreparedStatement prepared = jdbc.unwrap(PreparedStatement.class);
        prepared.clearParameters();
        for (int i = 0; i < values.size(); i++) {
            TypedValue value = values.get(i);
            if (value != null) {
                prepared.setObject(i + 1, AvaticaTypes.fromWire(value));
            }
        }
        return prepared;
    }

    /** The outcome of the run just made: its count, or its first rows. */
    synchronized MetaResultSet outcome(StatementHandle handle, int firstRows) throws SQLException {
        ResultSet rows = jdbc.getResultSet();
        frames = rows == null ? null : new ResultFrames(rows, fineTime);
        return frames == null
                ? MetaResultSet.count(handle.connectionId, handle.id, jdbc.getLargeUpdateCount())
                : MetaResultSet.create(
                        handle.connectionId, handle.id, false, frames.signature(), frames.next(firstRows));
    }

    /** Makes a listing of metadata the result that is fetched next. */
    synchronized void list(ResultSet listing) throws SQLException {
        frames = new ResultFrames(listing, fineTime);
    }

    synchronized Frame fetch(long offset, int rows) throws SQLException {
        if (frames == null || offset != frames.offset()) {
            throw new SQLException(
                    "The rows from " + offset + " on are not the next ones, so a reply was lost. Run the query again.",
                    ErrorCode.CONNECTION_LOST.sqlState());
        }
        return frames.next(rows);
    }
}
