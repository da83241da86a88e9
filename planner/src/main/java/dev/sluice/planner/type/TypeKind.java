package dev.sluice.planner.type;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** The kinds of type inside a query: those of a result's columns, and some that a result shows as text or JSON. */
public enum TypeKind {
    /** A quoted literal, a NULL or an unbound parameter, which takes its type from its place. */
    UNKNOWN,
    BOOLEAN,
    SMALLINT,
    INTEGER,
    BIGINT,
    DECIMAL,
    REAL,
    DOUBLE,
    TEXT,
    BINARY,
    DATE,
    TIME,
    TIMESTAMP,
    INSTANT,
    /** Its values are {@link Interval}s. */
    INTERVAL,
    /** Its values are text, as it was written. */
    JSON,
    /** Its values are {@link Jsonb}s. */
    JSONB,
    /** Its values are lists. */
    ARRAY,
    /** Its values are lists. */
    ROW;

    public static TypeKind of(RelDataType type) {
        if (type instanceof TypeFactory.OwnType own) {
            return own.kind();
        }
        return switch (type.getSqlTypeName()) {
            case NULL, UNKNOWN -> UNKNOWN;
            case BOOLEAN -> BOOLEAN;
            case SMALLINT -> SMALLINT;
            case INTEGER -> INTEGER;
            case BIGINT -> BIGINT;
            case DECIMAL -> DECIMAL;
            case REAL -> REAL;
            case DOUBLE -> DOUBLE;
            case CHAR, VARCHAR -> TEXT;
            case VARBINARY -> BINARY;
            case DATE -> DATE;
            case TIME -> TIME;
            case TIMESTAMP -> TIMESTAMP;
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> INSTANT;
            case INTERVAL_DAY_SECOND -> INTERVAL;
            case ARRAY -> ARRAY;
            case ROW -> ROW;
            default ->
                throw new SluiceException(ErrorCode.NOT_SUPPORTED, "Sluice has no " + type.getSqlTypeName() + " type.");
        };
    }

    public static TypeKind of(RexNode node) {
        return of(node.getType());
    }

    /** The widest type of this kind, which is neither ARRAY nor ROW. */
    public RelDataType type() {
        return Types.widest(this);
    }

    public boolean isInteger() {
        return this == SMALLINT || this == INTEGER || this == BIGINT;
    }

    public boolean isExact() {
        return isInteger() || this == DECIMAL;
    }

    public boolean isFloatingPoint() {
        return this == REAL || this == DOUBLE;
    }

    public boolean isNumber() {
        return isExact() || isFloatingPoint();
    }

    public boolean isDated() {
        return this == DATE || this == TIMESTAMP || this == INSTANT;
    }

    public boolean isJson() {
        return this == JSON || this == JSONB;
    }

    /** Whether values are strings. */
    public boolean isString() {
        return this == TEXT || this == JSON || this == UNKNOWN;
    }

    public boolean isComposite() {
        return this == ARRAY || this == ROW;
    }
}
