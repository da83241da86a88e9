package dev.sluice.loader.field;

import dev.sluice.database.StoredColumn;
import dev.sluice.database.Utc;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WarehouseLimits;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One column of a load, on its way to the warehouse: checks each value, and measures what the table must hold.
 *
 * <p>A decimal whose scale is known only after the last row is staged as text, and so is JSON, which not every
 * warehouse can compare.
 */
public final class LoadField {
    private static final int USUAL_PRECISION = 38;
    private static final int USUAL_SCALE = 9;

    private final int index;
    private final Column source;
    private final String name;
    private final boolean overridden;
    private final boolean key;
    private final Warehouse warehouse;
    private final WarehouseLimits limits;
    private final DataType type;
    private final boolean mayParseJson;
    private final long firstSecond;
    private final long endSecond;

    private boolean hasValues;
    private @Nullable Boolean plainJson;
    private int length;
    private int whole;
    private int scale;

    public LoadField(
            int index, Column source, String name, Optional<DataType> override, boolean key, Warehouse warehouse) {
        this.index = index;
        this.source = source;
        this.name = name;
        this.overridden = override.isPresent();
        this.key = key;
        this.warehouse = warehouse;
        this.limits = warehouse.limits();
        this.type = override.orElseGet(() -> loosen(source.type(), warehouse.limits()));
        this.mayParseJson =
                !warehouse.verbatimJson().equals(Optional.of(warehouse.sql().typeName(DataType.JSON)));
        this.firstSecond = startOf(limits.firstYear());
        this.endSecond = startOf(limits.lastYear() + 1);
        if (!type.equals(loosen(type, limits)) && type.kind() == Kind.DECIMAL) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY,
                    "types gives " + source.name() + " the type " + type + ", which the warehouse lacks.");
        }
    }

    /** Drops a size that is only a hint, or that is more than the warehouse has; the values then decide. */
    private static DataType loosen(DataType type, WarehouseLimits limits) {
        boolean keep =
                type.kind() == Kind.DECIMAL && limits.holdsDecimal(type.precision() - type.scale(), type.scale());
        return keep ? type : DataType.of(type.kind());
    }

    private static long startOf(int year) {
        return LocalDate.of(year, 1, 1).toEpochDay() * 86_400;
    }

    /** A field like this one that has seen no value, for another staged table. It takes an index that no field has. */
    public LoadField stagedAgain(int otherIndex) {
        return new LoadField(otherIndex, source, name, Optional.of(type).filter(any -> overridden), key, warehouse);
    }

    /** Passes a row through its fields, and returns it as it is staged. */
    public static @Nullable Object[] acceptRow(List<LoadField> fields, @Nullable Object[] row, long number) {
        @Nullable Object[] staged = new Object[fields.size()];
        for (int i = 0; i < staged.length; i++) {
            try {
                staged[i] = fields.get(i).accept(row[i]);
            } catch (SluiceException e) {
                throw e.in("Column " + fields.get(i).source().name() + ", row " + number);
            }
        }
        return staged;
    }

    public int index() {
        return index;
    }

    public Column source() {
        return source;
    }

    /** The name for a new column. */
    public String name() {
        return name;
    }

    /** The type that is loaded: the query's, or the one that the user gave. */
    public DataType type() {
        return type;
    }

    public boolean isOverridden() {
        return overridden;
    }

    public boolean isKey() {
        return key;
    }

    public Column staged() {
        boolean asText = type.kind().isText() || type.equals(DataType.ANY_DECIMAL);
        return Column.of(Warehouse.RESERVED + "_" + (index + 1), asText ? DataType.VARCHAR : type);
    }

    public boolean hasValues() {
        return hasValues;
    }

    /** The longest text so far, as the warehouse counts it. */
    public int length() {
        return length;
    }

    /** Every decimal with as many digits as those so far. */
    NumberRange digits() {
        return NumberRange.ofDigits(whole, scale);
    }

    /** Whether all the JSON was {@linkplain JsonChecks#isPlain plain}, if that was learnt as the rows passed. */
    Optional<Boolean> plainJson() {
        return Optional.ofNullable(plainJson);
    }

    /** The staged column in SQL. */
    public String stagedName() {
        return warehouse.sql().quote(staged().name());
    }

    /** The SQL for the staged value in its own type, which a decimal that is staged as text does not have. */
    public String typed() {
        return type.equals(DataType.ANY_DECIMAL)
                ? warehouse.cast(stagedName(), DataType.VARCHAR, columnType())
                : stagedName();
    }

    /**
     * The SQL for the value that a column gets. Between a decimal and a floating-point number it goes by way of text, since
     * a direct cast may be off in the last digit. A type that Sluice reads as text is given text.
     */
    public String valueFor(StoredColumn column) {
        Kind from = type.kind();
        Kind to = column.type().kind();
        if (!hasValues) {
            return warehouse.cast("NULL", column.type(), column);
        }
        if (!staged().type().kind().isText()
                && (to.isText()
                        || (from.isFloatingPoint() && to == Kind.DECIMAL)
                        || (from == Kind.DECIMAL && to.isFloatingPoint()))) {
            return warehouse.cast(warehouse.cast(stagedName(), type, DataType.VARCHAR), DataType.VARCHAR, column);
        }
        return warehouse.cast(to.isInteger() ? typed() : stagedName(), staged().type(), column);
    }

    /** The type for a new column that holds the values so far. */
    public DataType columnType() {
        if (type.equals(DataType.VARCHAR)) {
            return warehouse.textType(length);
        }
        if (!type.equals(DataType.ANY_DECIMAL)) {
            return type;
        }
        int chosenScale = Math.max(scale, Math.min(USUAL_SCALE, limits.digits() - whole));
        boolean usual = whole + chosenScale <= USUAL_PRECISION;
        return DataType.decimal(
                usual ? USUAL_PRECISION : limits.wholeDigitsWith(chosenScale) + chosenScale, chosenScale);
    }

    /** The value to stage. Throws if the warehouse would not give it back as it is. */
    public @Nullable Object accept(@Nullable Object given) {
        if (given == null) {
            if (key) {
                throw new SluiceException(ErrorCode.BAD_KEY, "A key cannot be NULL.");
            }
            return null;
        }
        hasValues = true;
        Object value = overridden ? ExactConversions.convert(given, source.type(), type) : given;
        switch (type.kind()) {
            case DECIMAL -> value = decimal((BigDecimal) value);
            case VARCHAR -> checkText((String) value);
            case JSON -> {
                checkText((String) value);
                warehouse.checkJson((String) value);
                if (mayParseJson && !Boolean.FALSE.equals(plainJson)) {
                    plainJson = JsonChecks.isPlain((String) value, limits);
                }
            }
            case BINARY -> checkSize(((byte[]) value).length, limits.binaryBytes(), "bytes");
            case DATE, TIMESTAMP, INSTANT -> checkYear(value);
            case REAL, DOUBLE -> {
                if (key && Double.isNaN(((Number) value).doubleValue())) {
                    throw new SluiceException(ErrorCode.BAD_KEY, "A key cannot be NaN.");
                }
            }
            default -> {}
        }
        return value;
    }

    /** In place of {@link #accept}, for rows that are in the warehouse already and so fit it: takes their figures. */
    public void acceptAll(long rows, long values, int longest, int before, int after) {
        if (key && values < rows) {
            accept(null);
        }
        hasValues = values > 0;
        length = longest;
        widen("its values", before, after);
    }

    private void widen(Object cause, long before, int after) {
        if (!limits.holdsDecimal(Math.max(whole, before), Math.max(scale, after))) {
            throw outOfRange("With " + cause + ", the column needs " + Math.max(whole, before)
                    + " digits before the point and " + Math.max(scale, after)
                    + " after, which is more than the warehouse has. Round it or cast it in the query.");
        }
        whole = Math.max(whole, (int) before);
        scale = Math.max(scale, after);
    }

    private Object decimal(BigDecimal given) {
        boolean declared = type.scale() != DataType.UNSPECIFIED;
        BigDecimal value = declared && given.scale() == type.scale() ? given : given.stripTrailingZeros();
        long before = value.signum() == 0 ? 0 : Math.max(0, (long) value.precision() - value.scale());
        int after = Math.max(0, value.scale());
        if (declared && (after > type.scale() || before > type.precision() - type.scale())) {
            throw outOfRange(given + " does not fit " + type + ".");
        }
        widen(given, before, after);
        return declared ? value.setScale(type.scale()) : value.toPlainString();
    }

    private void checkText(String text) {
        long bytes = text.length();
        int characters = text.length();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == 0 && !limits.nulInText()) {
                throw new SluiceException(
                        ErrorCode.INVALID_VALUE, "The text has a NUL character, which the warehouse cannot hold.");
            }
            if (c >= 0x80) {
                bytes += c < 0x800 ? 1 : 2;
                if (Character.isSurrogate(c)) {
                    if (!Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
                        throw new SluiceException(
                                ErrorCode.INVALID_VALUE,
                                "The text has half of a surrogate pair, so it is not Unicode.");
                    }
                    characters--;
                }
            }
        }
        checkSize(bytes, limits.textBytes(), "bytes");
        int counted = limits.lengthInBytes() ? (int) bytes : characters;
        if (type.precision() != DataType.UNSPECIFIED) {
            checkSize(counted, type.precision(), limits.lengthInBytes() ? "bytes" : "characters");
        }
        length = Math.max(length, counted);
    }

    private static void checkSize(long size, int most, String unit) {
        if (size > most) {
            throw outOfRange("The value has " + size + " " + unit + ", and the column can hold " + most + ".");
        }
    }

    private void checkYear(Object value) {
        long second = value instanceof Instant instant
                ? instant.getEpochSecond()
                : Utc.timestamp(value).toEpochSecond(ZoneOffset.UTC);
        if (second < firstSecond || second >= endSecond) {
            throw outOfRange(Values.toText(value) + " is outside the years " + limits.firstYear() + " to "
                    + limits.lastYear() + ", which the warehouse can hold.");
        }
    }

    private static SluiceException outOfRange(String message) {
        return new SluiceException(ErrorCode.OUT_OF_RANGE, message);
    }
}
