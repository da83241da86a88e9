package dev.sluice.loader.field;

import dev.sluice.database.PrintedValues;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WarehouseLimits;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Finds the type that holds both what a column has and what a load brings.
 *
 * @param byDeclaration whether the column must hold every value of the query's type, as a staging table's must, and not
 *     only the values that came
 */
public record ColumnFit(Warehouse warehouse, StagedValues values, boolean byDeclaration) {
    private static final List<DataType> INTEGERS = List.of(DataType.INTEGER, DataType.BIGINT);

    /** The column itself if it will do, else a wider one of its name; or empty if any change could lose something. */
    public Optional<StoredColumn> find(StoredColumn column, LoadField field) {
        Kind has = column.type().kind();
        Kind gets = field.type().kind();
        if (has.isNumber() && gets.isNumber()) {
            return number(column.type(), field).map(type -> type.equals(column.type()) ? column : wider(column, type));
        }
        if ((has.isDated() && gets.isDated()) || (has == Kind.TIME && gets == Kind.TIME)) {
            return Optional.of(time(column, field));
        }
        if (has == Kind.VARCHAR && gets.isText()) {
            boolean fits = column.type().precision() == DataType.UNSPECIFIED
                    || field.length() <= column.type().precision();
            return Optional.of(
                    fits
                            ? column
                            : wider(
                                    column,
                                    field.type().precision() > 0 ? field.type() : warehouse.textType(field.length())));
        }
        if (has == Kind.JSON && (gets == Kind.JSON || (gets == Kind.VARCHAR && !byDeclaration))) {
            boolean verbatim = warehouse
                    .verbatimJson()
                    .filter(column.declared()::equalsIgnoreCase)
                    .isPresent();
            return Optional.of(column).filter(any -> verbatim || values.isPlainJson(field));
        }
        return Optional.of(column).filter(any -> has == gets || (!byDeclaration && converts(field, column)));
    }

    private StoredColumn wider(StoredColumn column, DataType type) {
        return warehouse.column(column.name(), type);
    }

    /** A timestamp and an instant hold each other, in UTC. */
    private StoredColumn time(StoredColumn column, LoadField field) {
        boolean date = column.type().kind() == Kind.DATE;
        boolean mayCut = field.type().kind() != Kind.DATE && (date || column.form() == StoredColumn.StorageForm.COARSE);
        return mayCut && (byDeclaration || !values.survive(field, column))
                ? wider(column, date ? field.type() : column.type())
                : column;
    }

    private Optional<DataType> number(DataType has, LoadField field) {
        NumberRange declared =
                field.type().equals(DataType.ANY_DECIMAL) ? field.digits() : NumberRange.ofType(field.type());
        NumberRange range = byDeclaration || declared.fits(has)
                ? declared
                : values.range(field, has.kind().isFloatingPoint());
        if (range.fits(has)) {
            return Optional.of(has);
        }
        if (has.kind().isInteger() && range.fits(DataType.BIGINT)) {
            return INTEGERS.stream().filter(range::fits).findFirst();
        }
        NumberRange old = has.equals(DataType.ANY_DECIMAL) ? NumberRange.ZERO.withScale(0) : NumberRange.ofType(has);
        if (has.kind().isFloatingPoint()
                || (field.type().kind().isFloatingPoint()
                        && (!range.finite()
                                || range.scale() > old.scale()
                                || has.kind().isInteger()))) {
            // The digits of a computed double are mostly noise, so they never widen a decimal's scale.
            return Optional.of(DataType.DOUBLE).filter(old.and(range)::fits);
        }
        WarehouseLimits limits = warehouse.limits();
        int scale = Math.max(old.scale(), range.scale());
        // If there is no room for all that the column could hold, the warehouse refuses an old value that overflows.
        int whole = Math.min(Math.max(old.whole(), range.whole()), limits.wholeDigitsWith(scale));
        return whole >= range.whole() && limits.holdsDecimal(whole, scale)
                ? Optional.of(DataType.decimal(whole + scale, scale))
                : Optional.empty();
    }

    /** Whether each value can go into a column of another kind, and be read back as it was written. */
    private boolean converts(LoadField field, StoredColumn column) {
        DataType has = column.type();
        Kind gets = field.type().kind();
        if (has.kind() == Kind.VARCHAR && gets.isNumber() && !gets.isFloatingPoint()) {
            NumberRange range = values.range(field, false);
            int scale = Math.max(range.scale(), field.type().scale());
            int length = Math.max(1, range.whole())
                    + (scale > 0 ? 1 + scale : 0)
                    + (range.lowest().signum() < 0 ? 1 : 0);
            return has.precision() == DataType.UNSPECIFIED || length <= has.precision();
        }
        return gets == Kind.VARCHAR
                && has.kind() != Kind.BINARY
                && column.form() == StoredColumn.StorageForm.SAME
                && values.all(field, text -> spells((String) text, has));
    }

    /** Whether the text is a value of the type in its one plain spelling, as 7 is and 007 is not. */
    private static boolean spells(String text, DataType type) {
        try {
            Object value = PrintedValues.parse(
                    text, type.kind().isNumber() && !type.kind().isInteger() ? DataType.ANY_DECIMAL : type);
            return (!(value instanceof Number number) || NumberRange.of(number).fits(type))
                    && (Values.toText(value).equals(text)
                            || (value instanceof Instant && value.toString().equals(text)));
        } catch (SluiceException e) {
            return false;
        }
    }
}
