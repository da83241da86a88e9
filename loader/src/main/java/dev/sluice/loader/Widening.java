package dev.sluice.loader;

import dev.sluice.database.StoredColumn;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WarehouseLimits;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import java.util.Optional;

/** Finds the type that holds both what a column has and what a load brings. */
record Widening(Warehouse warehouse) {
    /** Such a type, which is the column's own if that will do; or empty if any change could lose something. */
    Optional<DataType> common(StoredColumn column, LoadField field) {
        DataType has = column.type();
        DataType gets = field.type();
        if (has.kind().isNumber() && gets.kind().isNumber()) {
            return number(has, field);
        }
        if (has.kind().isDated() && gets.kind().isDated()) {
            // A timestamp and an instant hold each other, in UTC.
            return Optional.of(has.kind() == Kind.DATE ? gets : has);
        }
        if (has.kind() == Kind.VARCHAR && gets.kind().isText()) {
            boolean fits = has.precision() == DataType.UNSPECIFIED || field.length() <= has.precision();
            return Optional.of(fits ? has : gets.precision() > 0 ? gets : warehouse.textType(field.length()));
        }
        return has.kind() == gets.kind() ? Optional.of(has) : Optional.empty();
    }

    private Optional<DataType> number(DataType has, LoadField field) {
        DataType gets = field.type();
        if (has.kind().isFloatingPoint() || gets.kind().isFloatingPoint()) {
            if (has.kind() == Kind.REAL && (gets.kind() == Kind.REAL || gets.kind() == Kind.SMALLINT)) {
                return Optional.of(has);
            }
            return fitsDouble(has) && fitsDouble(gets) ? Optional.of(DataType.DOUBLE) : Optional.empty();
        }
        if (has.kind().isInteger() && gets.kind().isInteger()) {
            return Optional.of(whole(has) >= whole(gets) ? has : gets);
        }
        DataType values = gets.kind().isInteger() ? gets : field.measuredDecimal();
        if (holds(has, gets.equals(DataType.ANY_DECIMAL) ? values : gets)) {
            return Optional.of(has);
        }
        DataType wanted = field.columnType();
        if (wanted.equals(DataType.ANY_DECIMAL)) {
            return Optional.of(wanted);
        }
        WarehouseLimits limits = warehouse.limits();
        int whole = Math.max(whole(has), whole(wanted));
        int scale = Math.max(scale(has), scale(wanted));
        if (limits.holdsDecimal(whole, scale)) {
            return Optional.of(DataType.decimal(whole + scale, scale));
        }
        // No type covers both declarations, so the values decide. The warehouse refuses an old one that overflows.
        if (holds(has, values)) {
            return Optional.of(has);
        }
        scale = Math.max(scale(has), scale(values));
        return limits.holdsDecimal(whole(values), scale)
                ? Optional.of(DataType.decimal(limits.wholeDigits(scale) + scale, scale))
                : Optional.empty();
    }

    private static boolean fitsDouble(DataType type) {
        return type.kind() != Kind.BIGINT && type.kind() != Kind.DECIMAL;
    }

    /** For exact numbers. An integer type does not hold every number with as many digits as its highest. */
    private static boolean holds(DataType outer, DataType inner) {
        int whole = outer.kind().isInteger() ? whole(outer) - 1 : whole(outer);
        return outer.equals(DataType.ANY_DECIMAL)
                || (!inner.equals(DataType.ANY_DECIMAL) && whole >= whole(inner) && scale(outer) >= scale(inner));
    }

    private static int whole(DataType type) {
        return switch (type.kind()) {
            case SMALLINT -> 5;
            case INTEGER -> 10;
            case BIGINT -> 19;
            default -> type.precision() - type.scale();
        };
    }

    private static int scale(DataType type) {
        return Math.max(0, type.scale());
    }
}
