package dev.sluice.server.avatica;

import dev.sluice.server.MicrosecondHandling;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.avatica.Meta.Frame;
import org.apache.calcite.avatica.Meta.Signature;
import org.jspecify.annotations.Nullable;

/** A result, cut into the frames in which Avatica sends it. */
final class ResultFrames {
    private static final int USUAL_ROWS = 100;
    private static final int MAX_ROWS = 10_000;

    private final ResultSet rows;
    private final AvaticaTypes types;
    private final Signature signature;
    private long offset;

    ResultFrames(ResultSet rows, MicrosecondHandling fineTime) throws SQLException {
        this.rows = rows;
        this.types = new AvaticaTypes(fineTime);
        this.signature = types.signature(rows.getMetaData(), null);
    }

    Signature signature() {
        return signature;
    }

    /** The number of rows sent so far. */
    long offset() {
        return offset;
    }

    Frame next(int wanted) throws SQLException {
        return read(wanted > 0 ? Math.min(wanted, MAX_ROWS) : USUAL_ROWS);
    }

    Frame all() throws SQLException {
        return read(Integer.MAX_VALUE);
    }

    /** A failure closes the result, so that asking again cannot skip the rows that were lost with it. */
    private Frame read(int most) throws SQLException {
        List<Object> frame = new ArrayList<>();
        try {
            while (frame.size() < most && rows.next()) {
                List<@Nullable Object> row = new ArrayList<>(signature.columns.size());
                for (var column : signature.columns) {
                    row.add(types.toWire(rows, column));
                }
                frame.add(row);
            }
        } catch (SQLException e) {
            rows.close();
            throw e;
        }
        offset += frame.size();
        return new Frame(offset - frame.size(), frame.size() < most, frame);
    }
}
