package dev.sluice.loader.field;

import static java.time.temporal.ChronoUnit.MICROS;

import dev.sluice.database.PrintedValues;
import dev.sluice.database.Utc;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Filter;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The column of INCREMENTAL BY, and the bounds of one load. Each choice errs low: a row read twice is merged, but a row
 * skipped is lost. All values here have the column's own type.
 */
public final class IncrementalCursor {
    /** How many of the highest whole numbers are watched for gaps. */
    public static final int WATCHED_VALUES = 1_000;

    /** Numbers that are further apart do not come from a counter, but are made from a clock, as X's ids are. */
    private static final long WIDEST_GAP = 1_000_000;

    private final TreeSet<Long> watched = new TreeSet<>();
    private final LoadField field;
    private final DataType type;
    private final Optional<Duration> lookback;
    private @Nullable Object resumedAt;
    private @Nullable Object highest;

    public IncrementalCursor(LoadField field, Optional<Duration> lookback) {
        this.field = field;
        this.type = field.source().type();
        this.lookback = lookback;
        String name = field.source().name();
        if (!type.kind().isDated() && !isExact(type)) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY,
                    "INCREMENTAL BY needs a timestamp, a date or an exact number, and " + name + " is " + type
                            + ". CAST it in the query.");
        }
        if (field.isOverridden()) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY,
                    "types cannot change " + name + ", the column of INCREMENTAL BY. CAST it in the query.");
        }
        if (lookback.isPresent() && (!type.kind().isDated() || lookback.get().isNegative())) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY,
                    "LOOKBACK needs a positive interval, and a column that is a timestamp or a date.");
        }
    }

    public LoadField field() {
        return field;
    }

    /** Whether a table's column of this type has values that can be compared with the cursor's. */
    public boolean comparesWith(DataType other) {
        return type.kind().isDated() ? other.kind().isDated() : isExact(other);
    }

    /**
     * Starts where an earlier load left off, or lower if the table has since lost rows.
     *
     * @param logged what {@link #nextBound} gave that load
     */
    public void resume(String logged, Object highestInTable) {
        Object bound = PrintedValues.parse(logged, type);
        resumedAt = Values.compare(position(highestInTable), position(bound)) < 0 ? floor(highestInTable) : bound;
        highest = resumedAt;
        // The bound may itself be a gap that is yet to be filled.
        whole(resumedAt).ifPresent(at -> watched.add(at - 1));
    }

    /** Reads every row after all. */
    public void rewind() {
        resumedAt = null;
    }

    /** Whether the table still has all that the earlier load left in it, as far as its highest value tells. */
    public boolean resumesAt(String logged) {
        return resumedAt != null && Values.compare(resumedAt, PrintedValues.parse(logged, type)) == 0;
    }

    /** The lowest value to read; empty to read all. */
    public Optional<Object> bound() {
        return Optional.ofNullable(resumedAt)
                .map(at ->
                        lookback.map(by -> floor(Utc.timestamp(at).minus(by))).orElse(at));
    }

    public Optional<Filter> filter() {
        return bound().map(bound -> new Filter.Or(List.of(
                new Filter.Comparison(field.source(), Filter.Operator.GE, bound), new Filter.IsNull(field.source()))));
    }

    public void observe(@Nullable Object value) {
        if (value != null && (highest == null || Values.compare(value, highest) > 0)) {
            highest = value;
        }
        if (value instanceof Number number
                && (watched.size() < WATCHED_VALUES || number.longValue() > watched.first())) {
            whole(value).ifPresent(watched::add);
            if (watched.size() > WATCHED_VALUES) {
                watched.pollFirst();
            }
        }
    }

    private static OptionalLong whole(Object value) {
        boolean whole = value instanceof BigDecimal decimal
                ? decimal.compareTo(BigDecimal.valueOf(decimal.longValue())) == 0
                : value instanceof Number;
        return whole && ((Number) value).longValue() != Long.MIN_VALUE
                ? OptionalLong.of(((Number) value).longValue())
                : OptionalLong.empty();
    }

    /** The lowest number that was passed over, which a transaction that had not yet committed may have taken. */
    private Optional<Object> lowestGap() {
        for (Long value : watched) {
            Long next = watched.higher(value);
            if (next != null && next - value > 1 && next - value <= WIDEST_GAP) {
                return Optional.of(floor(value + 1));
            }
        }
        return Optional.empty();
    }

    /**
     * Where the next load may start. A number is held back to the lowest gap below it.
     * A time is held back to this load's start, less its duration, since a row that was
     * changed meanwhile may have been passed, and a row dated in the future would hide all before it.
     */
    public Optional<String> nextBound(Instant start, Duration duration) {
        return Optional.ofNullable(highest)
                .map(value -> {
                    if (!type.kind().isDated()) {
                        return lowestGap().orElse(value);
                    }
                    Object safe = floor(start.minus(duration));
                    return Values.compare(value, safe) > 0 ? safe : value;
                })
                .map(Values::toText);
    }

    private static boolean isExact(DataType type) {
        return type.kind().isInteger() || type.kind() == Kind.DECIMAL;
    }

    private static Object position(Object value) {
        return value instanceof Number ? new BigDecimal(value.toString()) : Utc.timestamp(value);
    }

    /** The highest value of the cursor's type that is not above the given one. */
    private Object floor(Object value) {
        if (position(value) instanceof BigDecimal number) {
            int scale = type.kind().isInteger() ? 0 : type.equals(DataType.ANY_DECIMAL) ? number.scale() : type.scale();
            return PrintedValues.parse(
                    number.setScale(scale, RoundingMode.FLOOR).toPlainString(), type);
        }
        return Utc.as(type, Utc.timestamp(value).truncatedTo(MICROS));
    }
}
