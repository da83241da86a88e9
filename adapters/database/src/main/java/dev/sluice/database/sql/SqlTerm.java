package dev.sluice.database.sql;

import dev.sluice.spi.DataType;
import dev.sluice.spi.engine.Declined;

/**
 * An expression in the database's SQL, which can stand anywhere without parentheses.
 *
 * @param scale the most digits that a decimal has after its point there, or {@link #UNKNOWN_SCALE}
 */
public record SqlTerm(String sql, DataType type, int scale) {
    static final int UNKNOWN_SCALE = 1_000;

    /** Writes some SQL, or declines to. */
    interface DeclinableSql {
        String write() throws Declined;
    }

    public static SqlTerm of(String sql, DataType type) {
        return new SqlTerm(sql, type, type.equals(DataType.ANY_DECIMAL) ? UNKNOWN_SCALE : Math.max(0, type.scale()));
    }

    SqlTerm as(String other) {
        return new SqlTerm(other, type, scale);
    }

    public DataType.Kind kind() {
        return type.kind();
    }

    public boolean isExact() {
        return kind().isNumber() && !kind().isFloatingPoint();
    }

    @Override
    public String toString() {
        return sql;
    }
}
