package dev.sluice.server.avatica;

import dev.sluice.server.MicrosecondHandling;
import dev.sluice.spi.ErrorCode;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.ColumnMetaData.Rep;
import org.apache.calcite.avatica.Meta.CursorFactory;
import org.apache.calcite.avatica.Meta.Signature;
import org.apache.calcite.avatica.Meta.StatementType;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** Columns and values as Avatica carries them. Its dates are days and its times milliseconds, both in no zone. */
record AvaticaTypes(MicrosecondHandling fineTime) {
    private static final int MILLISECOND_DIGITS = 3;

    /** The type is SELECT for every statement, since for any other the client would look for its count in a row. */
    Signature signature(@Nullable ResultSetMetaData result, @Nullable ParameterMetaData given) throws SQLException {
        List<ColumnMetaData> columns = new ArrayList<>();
        for (int i = 1; result != null && i <= result.getColumnCount(); i++) {
            columns.add(column(result, i));
        }
        List<AvaticaParameter> parameters = new ArrayList<>();
        for (int i = 1; given != null && i <= given.getParameterCount(); i++) {
            parameters.add(new AvaticaParameter(
                    given.isSigned(i),
                    given.getPrecision(i),
                    given.getScale(i),
                    given.getParameterType(i),
                    given.getParameterTypeName(i),
                    given.getParameterClassName(i),
                    "?" + i));
        }
        return Signature.create(columns, "", parameters, CursorFactory.LIST, StatementType.SELECT);
    }

    private ColumnMetaData column(ResultSetMetaData result, int index) throws SQLException {
        int code = result.getColumnType(index);
        boolean timed = code == Types.TIME || code == Types.TIMESTAMP;
        boolean asText = timed && fineTime == MicrosecondHandling.TEXT;
        // The client takes a time's precision for the digits of its fraction.
        boolean inMillis = timed && !asText;
        return new ColumnMetaData(
                index - 1,
                false,
                result.isCaseSensitive(index),
                true,
                false,
                result.isNullable(index),
                result.isSigned(index),
                result.getColumnDisplaySize(index),
                result.getColumnLabel(index),
                result.getColumnName(index),
                "",
                inMillis ? MILLISECOND_DIGITS : result.getPrecision(index),
                inMillis ? MILLISECOND_DIGITS : result.getScale(index),
                "",
                "",
                asText
                        ? ColumnMetaData.scalar(Types.VARCHAR, "VARCHAR", Rep.STRING)
                        : ColumnMetaData.scalar(code, result.getColumnTypeName(index), representation(code)),
                true,
                false,
                false,
                asText ? String.class.getName() : result.getColumnClassName(index));
    }

    private static Rep representation(int code) {
        return switch (code) {
            case Types.BOOLEAN -> Rep.BOOLEAN;
            case Types.VARCHAR -> Rep.STRING;
            case Types.VARBINARY -> Rep.BYTE_STRING;
            default -> Rep.NUMBER;
        };
    }

    @Nullable
    Object toWire(ResultSet row, ColumnMetaData column) throws SQLException {
        int index = column.ordinal + 1;
        if (row.getObject(index) == null) {
            return null;
        }
        return switch (column.type.id) {
            case Types.VARCHAR -> row.getString(index);
            case Types.DATE ->
                Math.toIntExact(row.getObject(index, LocalDate.class).toEpochDay());
            case Types.TIME ->
                checked(row.getObject(index, LocalTime.class), column).get(ChronoField.MILLI_OF_DAY);
            case Types.TIMESTAMP ->
                checked(row.getObject(index, Instant.class), column).toEpochMilli();
            // Protobuf has a float as the bits of an integer, where Python's client does not look. It gets the same
            // digits.
            case Types.REAL -> Double.valueOf(row.getString(index));
            default -> row.getObject(index);
        };
    }

    private <T extends TemporalAccessor> T checked(T time, ColumnMetaData column) throws SQLException {
        if (fineTime == MicrosecondHandling.REFUSE && time.get(ChronoField.MICRO_OF_SECOND) % 1_000 != 0) {
            throw new SQLException(
                    column.label + ": " + time + " has microseconds, and Avatica carries only milliseconds. Cast the"
                            + " column to VARCHAR, or start the server with --microseconds text or --microseconds cut.",
                    ErrorCode.OUT_OF_RANGE.sqlState());
        }
        return time;
    }

    static @Nullable Object fromWire(TypedValue given) {
        Object value = given.value;
        if (value == null) {
            return null;
        }
        return switch (given.type) {
            case JAVA_SQL_DATE -> LocalDate.ofEpochDay(((Number) value).longValue());
            case JAVA_SQL_TIME -> LocalTime.MIDNIGHT.plus(((Number) value).longValue(), ChronoUnit.MILLIS);
            case JAVA_SQL_TIMESTAMP, JAVA_UTIL_DATE ->
                LocalDateTime.ofInstant(Instant.ofEpochMilli(((Number) value).longValue()), ZoneOffset.UTC);
            case BYTE_STRING -> Base64.getDecoder().decode((String) value);
            default -> value;
        };
    }
}
