package dev.sluice.planner.type;

import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/** Calcite has no decimal of undeclared scale, so the widest DECIMAL stands for one. Its values are not padded. */
final class TypeSystem extends RelDataTypeSystemImpl {
    static final int ANY_PRECISION = 200;
    static final int ANY_SCALE = 100;
    static final int MICROSECONDS = 6;

    @Override
    public int getMaxPrecision(SqlTypeName name) {
        return switch (name) {
            case DECIMAL -> ANY_PRECISION;
            case TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> MICROSECONDS;
            default -> super.getMaxPrecision(name);
        };
    }

    @Override
    public int getMaxScale(SqlTypeName name) {
        return name == SqlTypeName.DECIMAL ? ANY_SCALE : super.getMaxScale(name);
    }

    @Override
    public int getDefaultPrecision(SqlTypeName name) {
        return name == SqlTypeName.DECIMAL ? ANY_PRECISION : super.getDefaultPrecision(name);
    }
}
