package dev.sluice.jdbc.result;

import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Arrays;
import java.util.Optional;

/** How a type is reported to JDBC callers. */
public record ReportedType(DataType type) {
    /** What is reported for text and binary with no declared length. It is not a limit. */
    private static final int USUAL_LENGTH = 65_535;

    /** What is reported for a decimal with no declared scale. Tools such as Spark would round to a scale of 0. */
    private static final DataType USUAL_DECIMAL = DataType.decimal(38, 18);

    public static ReportedType of(DataType type) {
        return new ReportedType(type);
    }

    public static Optional<DataType> forCode(int code) {
        return switch (code) {
            case Types.BIT -> Optional.of(DataType.BOOLEAN);
            case Types.TINYINT -> Optional.of(DataType.SMALLINT);
            case Types.NUMERIC -> Optional.of(DataType.ANY_DECIMAL);
            case Types.FLOAT -> Optional.of(DataType.DOUBLE);
            case Types.CHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR -> Optional.of(DataType.VARCHAR);
            case Types.TIMESTAMP_WITH_TIMEZONE -> Optional.of(DataType.INSTANT);
            default ->
                Arrays.stream(Kind.values())
                        .map(DataType::of)
                        .filter(type -> of(type).code() == code)
                        .findFirst();
        };
    }

    /** An instant is a TIMESTAMP, as in PostgreSQL's driver, since many tools know no other kind. */
    public int code() {
        return switch (type.kind()) {
            case BOOLEAN -> Types.BOOLEAN;
            case SMALLINT -> Types.SMALLINT;
            case INTEGER -> Types.INTEGER;
            case BIGINT -> Types.BIGINT;
            case DECIMAL -> Types.DECIMAL;
            case REAL -> Types.REAL;
            case DOUBLE -> Types.DOUBLE;
            case VARCHAR, JSON -> Types.VARCHAR;
            case BINARY -> Types.VARBINARY;
            case DATE -> Types.DATE;
            case TIME -> Types.TIME;
            case TIMESTAMP, INSTANT -> Types.TIMESTAMP;
        };
    }

    public String name() {
        return type.kind() == Kind.BINARY
                ? "VARBINARY"
                : DataType.of(type.kind()).toString();
    }

    /** The class of what {@code getObject} gives. */
    public Class<?> javaClass() {
        return switch (type.kind()) {
            case SMALLINT -> Integer.class;
            case DATE -> Date.class;
            case TIME -> Time.class;
            case TIMESTAMP, INSTANT -> Timestamp.class;
            default -> type.kind().javaClass();
        };
    }

    public int precision() {
        return switch (type.kind()) {
            case BOOLEAN -> 1;
            case SMALLINT -> 5;
            case INTEGER, DATE -> 10;
            case BIGINT -> 19;
            case DECIMAL -> decimal().precision();
            case REAL -> 7;
            case DOUBLE, TIME -> 15;
            case VARCHAR, JSON, BINARY -> type.precision() > 0 ? type.precision() : USUAL_LENGTH;
            case TIMESTAMP, INSTANT -> 26;
        };
    }

    public int scale() {
        return switch (type.kind()) {
            case DECIMAL -> decimal().scale();
            case TIME, TIMESTAMP, INSTANT -> 6;
            default -> 0;
        };
    }

    public int displaySize() {
        return switch (type.kind()) {
            case BOOLEAN -> 5;
            case SMALLINT, INTEGER, BIGINT -> precision() + 1;
            case DECIMAL -> precision() + 2;
            case REAL, DOUBLE -> precision() + 9;
            default -> precision();
        };
    }

    private DataType decimal() {
        return type.equals(DataType.ANY_DECIMAL) ? USUAL_DECIMAL : type;
    }
}
