package dev.sluice.planner.function.time;

import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.function.number.Decimals;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.Interval;
import dev.sluice.planner.type.TimeField;
import dev.sluice.planner.type.Types;
import dev.sluice.planner.type.Zones;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.JulianFields;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** EXTRACT, and the functions that are short for it. A whole field is a BIGINT, and one with a fraction a DECIMAL. */
public final class Extraction {
    private static final String TIMES = "timestamp|timestamptz|date|time|interval";
    private static final Set<TimeField> FRACTIONAL =
            EnumSet.of(TimeField.EPOCH, TimeField.SECOND, TimeField.MILLISECOND, TimeField.JULIAN);
    private static final Map<String, TimeField> SHORT_FORMS = Map.of(
            "YEAR", TimeField.YEAR,
            "QUARTER", TimeField.QUARTER,
            "MONTH", TimeField.MONTH,
            "WEEK", TimeField.WEEK,
            "DAY|DAYOFMONTH", TimeField.DAY,
            "DAYOFYEAR", TimeField.DOY,
            "HOUR", TimeField.HOUR,
            "MINUTE", TimeField.MINUTE);

    private Extraction() {}

    public static void define(Library library) {
        library.define(
                "EXTRACT(text, " + TIMES + ") decimal",
                Extraction::type,
                a -> extract(TimeField.parse(a.text(0)), a.get(1), a.zone()));
        library.define("DATE_PART(text, " + TIMES + ") decimal", Extraction::type, a -> {
            Number part = extract(TimeField.parse(a.text(0)), a.get(1), a.zone());
            return part instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : part;
        });
        SHORT_FORMS.forEach((names, field) ->
                library.define(names + "(" + TIMES + ") bigint", a -> extract(field, a.get(0), a.zone())));
        library.define(
                "SECOND(" + TIMES + ") bigint",
                a -> extract(TimeField.SECOND, a.get(0), a.zone()).longValue());
        library.define(
                "DAYOFWEEK(timestamp) bigint",
                a -> extract(TimeField.DOW, a.get(0), a.zone()).longValue() + 1);
    }

    private static RelDataType type(List<RexNode> arguments) {
        boolean whole = Literals.valueOf(arguments.get(0)) instanceof String name
                && TimeField.find(name).filter(FRACTIONAL::contains).isEmpty();
        return whole ? Types.BIGINT : Types.DECIMAL;
    }

    private static Number extract(TimeField field, Object value, ZoneId zone) {
        if (value instanceof Interval interval) {
            return ofInterval(field, interval);
        }
        if (value instanceof LocalTime time) {
            return ofClock(field, time.getLong(ChronoField.MICRO_OF_DAY));
        }
        LocalDateTime time = value instanceof LocalDate date ? date.atStartOfDay() : Zones.local(value, zone);
        ZoneOffset offset = value instanceof Instant instant ? zone.getRules().getOffset(instant) : ZoneOffset.UTC;
        long micros = time.getLong(ChronoField.MICRO_OF_DAY);
        int year = time.getYear();
        return switch (field) {
            case MILLENNIUM -> era(Math.floorDiv(year + 999, 1_000));
            case CENTURY -> era(Math.floorDiv(year + 99, 100));
            case DECADE -> Math.floorDiv(year, 10);
            case YEAR -> era(year);
            case ISOYEAR -> era(time.get(IsoFields.WEEK_BASED_YEAR));
            case QUARTER -> time.get(IsoFields.QUARTER_OF_YEAR);
            case MONTH -> time.getMonthValue();
            case WEEK -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case DAY -> time.getDayOfMonth();
            case DOY -> time.getDayOfYear();
            case DOW -> time.getDayOfWeek().getValue() % 7;
            case ISODOW -> time.getDayOfWeek().getValue();
            case TIMEZONE -> offset.getTotalSeconds();
            case TIMEZONE_HOUR -> offset.getTotalSeconds() / 3_600;
            case TIMEZONE_MINUTE -> offset.getTotalSeconds() / 60 % 60;
            case JULIAN ->
                BigDecimal.valueOf(time.getLong(JulianFields.JULIAN_DAY))
                        .add(Decimals.divide(BigDecimal.valueOf(micros), BigDecimal.valueOf(Interval.DAY)));
            case EPOCH ->
                BigDecimal.valueOf(time.toEpochSecond(offset))
                        .add(BigDecimal.valueOf(micros % Interval.SECOND, value instanceof LocalDate ? 0 : 6));
            default -> ofClock(field, micros);
        };
    }

    /** There is no year, century or millennium 0: the one before the first is -1. */
    private static int era(int number) {
        return number > 0 ? number : number - 1;
    }

    private static Number ofInterval(TimeField field, Interval interval) {
        int months = interval.months();
        return switch (field) {
            case MILLENNIUM, CENTURY, DECADE, YEAR -> months / field.length().months();
            case QUARTER -> months % 12 / 3 + (months < 0 ? -1 : 1);
            case MONTH -> months % 12;
            case WEEK -> interval.days() / 7;
            case DAY -> interval.days();
            // A whole year is 365.25 days, where twelve months of 30 would be 360.
            case EPOCH -> new BigDecimal(interval.span(), 6).add(BigDecimal.valueOf(months / 12 * 453_600L));
            default -> ofClock(field, interval.micros());
        };
    }

    /** Milliseconds and microseconds include the seconds. */
    private static Number ofClock(TimeField field, long micros) {
        return switch (field) {
            case EPOCH -> BigDecimal.valueOf(micros, 6);
            case HOUR -> micros / Interval.HOUR;
            case MINUTE -> micros / Interval.MINUTE % 60;
            case SECOND -> BigDecimal.valueOf(micros % Interval.MINUTE, 6);
            case MILLISECOND -> BigDecimal.valueOf(micros % Interval.MINUTE, 3);
            case MICROSECOND -> micros % Interval.MINUTE;
            default -> throw new IllegalArgumentException("this value has no field '" + field + "'");
        };
    }
}
