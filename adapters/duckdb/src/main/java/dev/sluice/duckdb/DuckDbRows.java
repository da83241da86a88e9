package dev.sluice.duckdb;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.PrintedValues;
import dev.sluice.database.jdbc.JdbcDialect;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.spi.engine.Engine;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/**
 * A scan's rows, read straight from DuckDB's own memory. The driver's result set would copy 2,048 rows at a time to the
 * heap, however wide they are.
 */
final class DuckDbRows implements RowStream {
    private final JdbcSession session;
    private final List<DataType> types;
    private final PreparedStatement statement;
    private final Execution.Registration cancellation;
    private final DuckDBReadableVector[] vectors;
    private @Nullable DuckDBChunkedResult result;
    private long next;
    private long size;

    DuckDbRows(JdbcSession session, JdbcDialect dialect, Engine.Statement query, List<DataType> types)
            throws SQLException {
        this.session = session;
        this.types = types;
        this.vectors = new DuckDBReadableVector[types.size()];
        String items = IntStream.range(0, types.size())
                .mapToObj(i -> item("#" + (i + 1), types.get(i).kind()))
                .collect(joining(", "));
        this.statement = session.connection()
                .prepareStatement("SELECT " + (items.isEmpty() ? "1" : items) + " FROM (" + query.sql() + ")");
        this.cancellation = session.execution().onStop(this::cancel);
        try {
            for (int i = 0; i < query.arguments().size(); i++) {
                dialect.bind(statement, i + 1, query.arguments().get(i));
            }
            session.execution().checkRunning();
            this.result = statement.unwrap(DuckDBPreparedStatement.class).query();
        } catch (SQLException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** A vector gives only numbers, booleans and text. */
    private static String item(String column, Kind kind) {
        return kind.isNumber() || kind == Kind.BOOLEAN
                ? column
                : kind == Kind.BINARY ? "to_base64(" + column + ")" : "CAST(" + column + " AS VARCHAR)";
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        while (next == size) {
            if (result == null) {
                return null;
            }
            if (!result.nextChunk()) {
                close();
                session.checkWhole();
                return null;
            }
            DuckDBDataChunkReader chunk = result.chunk();
            Arrays.setAll(vectors, chunk::vector);
            size = chunk.rowCount();
            next = 0;
        }
        @Nullable Object[] row = new Object[vectors.length];
        for (int i = 0; i < row.length; i++) {
            try {
                row[i] = vectors[i].isNull(next) ? null : value(vectors[i], types.get(i));
            } catch (SluiceException e) {
                throw e.in("column " + (i + 1) + " of the scan");
            }
        }
        next++;
        return row;
    }

    private Object value(DuckDBReadableVector vector, DataType type) {
        Object value = switch (vector.getType()) {
            case BOOLEAN -> vector.getBoolean(next);
            case TINYINT -> vector.getByte(next);
            case UTINYINT -> vector.getUint8(next);
            case SMALLINT -> vector.getShort(next);
            case USMALLINT -> vector.getUint16(next);
            case INTEGER -> vector.getInt(next);
            case UINTEGER -> vector.getUint32(next);
            case BIGINT -> vector.getLong(next);
            case UBIGINT -> vector.getUint64(next);
            case HUGEINT -> vector.getHugeInt(next);
            case UHUGEINT -> vector.getUHugeInt(next);
            case FLOAT -> vector.getFloat(next);
            case DOUBLE -> vector.getDouble(next);
            case DECIMAL -> vector.getBigDecimal(next);
            default -> vector.getString(next);
        };
        if (type.kind() == Kind.BINARY) {
            return Base64.getDecoder().decode((String) value);
        }
        boolean ready = type.kind().javaClass().isInstance(value)
                && !(value instanceof BigDecimal decimal && decimal.scale() != type.scale());
        return ready ? value : PrintedValues.parse(Values.toText(value), type);
    }

    private void cancel() {
        try {
            statement.cancel();
        } catch (SQLException ignored) {
            // The statement has ended.
        }
    }

    @Override
    public void close() {
        cancellation.close();
        next = size;
        try (statement) {
            if (result != null) {
                result.close();
            }
        } catch (SQLException ignored) {
            // It was only read.
        }
        result = null;
    }
}
