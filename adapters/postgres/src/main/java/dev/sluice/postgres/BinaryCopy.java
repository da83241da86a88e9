package dev.sluice.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.database.Utc;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.RowStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.util.ByteConverter;

/** Writes rows in COPY's binary format, which needs no escapes and which the server does not have to parse. */
final class BinaryCopy {
    private static final byte[] SIGNATURE = "PGCOPY\n\377\r\n\0".getBytes(ISO_8859_1);
    private static final long DAYS_TO_2000 = LocalDate.of(2000, 1, 1).toEpochDay();
    private static final long MICROS_TO_2000 = DAYS_TO_2000 * 86_400_000_000L;

    /** A length and a value of fixed size, and the count of fields that may follow. */
    private static final int MOST_FIXED = Integer.BYTES + Long.BYTES + Short.BYTES;

    private final CopyIn copy;
    private final ByteBuffer buffer = ByteBuffer.allocate(64 * 1024);

    private BinaryCopy(CopyIn copy) {
        this.copy = copy;
    }

    /** Returns how many rows the server says that it took. After a failure the connection is of no more use. */
    static long into(JdbcSession session, String table, List<Column> columns, RowStream rows) {
        try {
            PGConnection connection = session.connection().unwrap(PGConnection.class);
            return new BinaryCopy(connection.getCopyAPI().copyIn("COPY " + table + " FROM STDIN (FORMAT binary)"))
                    .send(columns, rows);
        } catch (SQLException e) {
            throw session.failure(e);
        }
    }

    private long send(List<Column> columns, RowStream rows) throws SQLException {
        DataType.Kind[] kinds =
                columns.stream().map(column -> column.type().kind()).toArray(DataType.Kind[]::new);
        buffer.put(SIGNATURE).putInt(0).putInt(0);
        for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
            buffer.putShort((short) kinds.length);
            for (int i = 0; i < kinds.length; i++) {
                write(kinds[i], row[i]);
            }
        }
        buffer.putShort((short) -1);
        flush();
        return copy.endCopy();
    }

    private void write(DataType.Kind kind, @Nullable Object value) throws SQLException {
        if (buffer.remaining() < MOST_FIXED) {
            flush();
        }
        if (value == null) {
            buffer.putInt(-1);
            return;
        }
        switch (kind) {
            case BOOLEAN -> buffer.putInt(1).put((byte) ((boolean) value ? 1 : 0));
            case SMALLINT -> buffer.putInt(2).putShort((short) value);
            case INTEGER -> buffer.putInt(4).putInt((int) value);
            case BIGINT -> buffer.putInt(8).putLong((long) value);
            case DECIMAL -> write(ByteConverter.numeric((BigDecimal) value));
            case REAL -> buffer.putInt(4).putFloat((float) value);
            case DOUBLE -> buffer.putInt(8).putDouble((double) value);
            case VARCHAR, JSON -> write(((String) value).getBytes(UTF_8));
            case BINARY -> write((byte[]) value);
            case DATE -> buffer.putInt(4).putInt((int) (((LocalDate) value).toEpochDay() - DAYS_TO_2000));
            case TIME -> buffer.putInt(8).putLong(Utc.micros(value));
            case TIMESTAMP, INSTANT -> buffer.putInt(8).putLong(Utc.micros(value) - MICROS_TO_2000);
        }
    }

    private void write(byte[] bytes) throws SQLException {
        buffer.putInt(bytes.length);
        if (bytes.length + Short.BYTES <= buffer.remaining()) {
            buffer.put(bytes);
        } else {
            flush();
            copy.writeToCopy(bytes, 0, bytes.length);
        }
    }

    private void flush() throws SQLException {
        copy.writeToCopy(buffer.array(), 0, buffer.position());
        buffer.clear();
    }
}
