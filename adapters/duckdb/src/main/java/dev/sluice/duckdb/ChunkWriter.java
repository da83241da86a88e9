package dev.sluice.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sluice.database.Utc;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.RowStream;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Writes rows into DuckDB's chunks. A vector takes no bytes and no time of day, so some values go in a simpler type. */
final class ChunkWriter {
    /** A chunk of wide rows ends early, at about this many bytes of text. */
    private static final int MOST_BYTES = 1 << 20;

    private final List<Column> columns;
    private final Kind[] kinds;
    private final RowStream rows;
    private boolean ended;
    private volatile @Nullable Throwable failure;

    ChunkWriter(List<Column> columns, RowStream rows) {
        this.columns = columns;
        this.kinds = columns.stream().map(column -> column.type().kind()).toArray(Kind[]::new);
        this.rows = rows;
    }

    void declareColumns(DuckDBTableFunctionBindInfo info) throws SQLException {
        for (Column column : columns) {
            try (DuckDBLogicalType type = carrier(column.type())) {
                info.addResultColumn(column.name(), type);
            }
        }
    }

    private static DuckDBLogicalType carrier(DataType type) throws SQLException {
        return switch (type.kind()) {
            case BOOLEAN -> DuckDBLogicalType.of(DuckDBColumnType.BOOLEAN);
            case SMALLINT -> DuckDBLogicalType.of(DuckDBColumnType.SMALLINT);
            case INTEGER, DATE -> DuckDBLogicalType.of(DuckDBColumnType.INTEGER);
            case BIGINT, TIME, TIMESTAMP, INSTANT -> DuckDBLogicalType.of(DuckDBColumnType.BIGINT);
            case DECIMAL -> DuckDBLogicalType.decimal(type.precision(), type.scale());
            case REAL -> DuckDBLogicalType.of(DuckDBColumnType.FLOAT);
            case DOUBLE -> DuckDBLogicalType.of(DuckDBColumnType.DOUBLE);
            case VARCHAR, JSON, BINARY -> DuckDBLogicalType.of(DuckDBColumnType.VARCHAR);
        };
    }

    /** The SQL that gives each column its own type again. */
    String selectList() {
        return IntStream.range(0, kinds.length)
                .mapToObj(i -> {
                    String column = "#" + (i + 1);
                    return switch (kinds[i]) {
                        case BINARY -> "from_base64(" + column + ")";
                        case DATE -> "DATE '1970-01-01' + " + column;
                        case TIME -> "CAST(make_timestamp(" + column + ") AS TIME)";
                        case TIMESTAMP -> "make_timestamp(" + column + ")";
                        case INSTANT -> "make_timestamptz(" + column + ")";
                        default -> column;
                    };
                })
                .collect(joining(", "));
    }

    /** Returns the number of rows written, which is 0 once there are no more. It may run on one of DuckDB's threads. */
    synchronized int write(DuckDBDataChunkWriter chunk) {
        try {
            return fill(chunk);
        } catch (RuntimeException | Error e) {
            failure = e;
            throw e;
        }
    }

    void throwIfFailed() {
        if (failure instanceof RuntimeException e) {
            throw e;
        }
        if (failure instanceof Error e) {
            throw e;
        }
    }

    private int fill(DuckDBDataChunkWriter chunk) {
        int capacity = (int) chunk.capacity();
        DuckDBWritableVector[] vectors = new DuckDBWritableVector[kinds.length];
        byte[][][] texts = new byte[kinds.length][][];
        for (int i = 0; i < kinds.length; i++) {
            vectors[i] = chunk.vector(i);
            texts[i] = new byte[kinds[i].isText() || kinds[i] == Kind.BINARY ? capacity : 0][];
        }
        int count = 0;
        for (long bytes = 0; !ended && count < capacity && bytes < MOST_BYTES; count++) {
            @Nullable Object[] row = rows.next();
            if (row == null) {
                ended = true;
                break;
            }
            for (int i = 0; i < kinds.length; i++) {
                Object value = row[i];
                if (texts[i].length == 0) {
                    set(vectors[i], count, kinds[i], value);
                } else if (value != null) {
                    texts[i][count] = value instanceof String text
                            ? text.getBytes(UTF_8)
                            : Base64.getEncoder().encode((byte[]) value);
                    bytes += texts[i][count].length;
                }
            }
        }
        for (int i = 0; i < kinds.length; i++) {
            if (texts[i].length > 0) {
                vectors[i].setStringUtf8Batch(0, Arrays.copyOf(texts[i], count));
            }
        }
        return count;
    }

    private static void set(DuckDBWritableVector vector, int row, Kind kind, @Nullable Object value) {
        if (value == null) {
            vector.setNull(row);
            return;
        }
        switch (kind) {
            case BOOLEAN -> vector.setBoolean(row, (boolean) value);
            case SMALLINT -> vector.setShort(row, (short) value);
            case INTEGER -> vector.setInt(row, (int) value);
            case BIGINT -> vector.setLong(row, (long) value);
            case DECIMAL -> vector.setBigDecimal(row, (BigDecimal) value);
            case REAL -> vector.setFloat(row, (float) value);
            case DOUBLE -> vector.setDouble(row, (double) value);
            case DATE -> vector.setInt(row, (int) ((LocalDate) value).toEpochDay());
            default -> vector.setLong(row, Utc.micros(value));
        }
    }
}
