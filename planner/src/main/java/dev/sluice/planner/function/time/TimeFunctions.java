package dev.sluice.planner.function.time;

import com.google.common.math.LongMath;
import dev.sluice.planner.eval.Args;
import dev.sluice.planner.eval.ScalarFunction.Trait;
import dev.sluice.planner.function.array.Series;
import dev.sluice.planner.function.overload.Coercions;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Interval;
import dev.sluice.planner.type.TextForms;
import dev.sluice.planner.type.TimeField;
import dev.sluice.planner.type.TimeInput;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Zones;
import dev.sluice.spi.DataType;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Locale;

/** Functions that read the clock, and that build, cut, move and measure times. */
public final class TimeFunctions {
    private static final String STAMP = "timestamptz|timestamp";

    private TimeFunctions() {}

    public static void define(Library library) {
        defineClocks(library);
        defineBuilders(library);
        defineZones(library);
        library.define("DATE_TRUNC(text, timestamptz, text?) timestamptz", TimeFunctions::truncateInZone);
        library.define("DATE_TRUNC(text, timestamp) timestamp", a -> truncate(unit(a), a.timestamp(1)));
        library.define("DATE_TRUNC(text, interval) interval", a -> unit(a).truncate(a.interval(1)));
        for (String type : List.of("timestamptz", "timestamp")) {
            library.define("DATE_BIN(interval, " + type + ", " + type + ") " + type, TimeFunctions::bin);
            library.define("AGE(" + type + ", " + type + ") interval", a -> age(a.timestamp(0), a.timestamp(1)));
        }
        library.define(
                "AGE(" + STAMP + ") interval",
                a -> age(LocalDate.ofInstant(a.now(), a.zone()).atStartOfDay(), a.timestamp(0)),
                Trait.READS_CLOCK);
        library.define("JUSTIFY_DAYS(interval) interval", a -> justifyDays(a.interval(0)));
        library.define("JUSTIFY_HOURS(interval) interval", a -> justifyHours(a.interval(0)));
        library.define("JUSTIFY_INTERVAL(interval) interval", a -> justify(a.interval(0)));
        library.define("ISFINITE(" + STAMP + "|date|interval) boolean", a -> true);
        library.define("LAST_DAY(timestamp) date", a -> a.timestamp(0).with(TemporalAdjusters.lastDayOfMonth()));
        library.define(
                "DAYNAME(timestamp) text",
                a -> a.timestamp(0).getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH));
        library.define(
                "MONTHNAME(timestamp) text",
                a -> a.timestamp(0).getMonth().getDisplayName(TextStyle.FULL, Locale.ENGLISH));
        library.define(
                "UNIX_DATE(date|timestamp) integer",
                a -> a.timestamp(0).toLocalDate().toEpochDay());
        library.form("DATE", 1, 1, a -> Coercions.cast(a.get(0), TypeKind.DATE.type()));
        library.define("TIMESTAMPADD|DATEADD(text, bigint, timestamp|timestamptz) $3", TimeFunctions::add);
        library.define("TIMESTAMPADD|DATEADD(text, bigint, date) timestamp", TimeFunctions::add);
        library.define("TIMESTAMPADD|DATEADD(text, bigint, time) time", a -> add(a).toLocalTime());
        String ends = "(text, timestamp|timestamptz|time, timestamp|timestamptz|time) bigint";
        library.define("TIMESTAMPDIFF" + ends, a -> between(unit(a), a.timestamp(1), a.timestamp(2)));
        library.define(
                "DATEDIFF" + ends,
                a -> between(unit(a), truncate(unit(a), a.timestamp(1)), truncate(unit(a), a.timestamp(2))));
    }

    private static void defineClocks(Library library) {
        library.define("CURRENT_DATE|CURDATE() date", TimeFunctions::now, Trait.READS_CLOCK);
        library.define(
                "CURRENT_TIMESTAMP|NOW|GETDATE|STATEMENT_TIMESTAMP|TRANSACTION_TIMESTAMP(integer?) timestamptz",
                TimeFunctions::now,
                Trait.READS_CLOCK);
        library.define("LOCALTIMESTAMP(integer?) timestamp", TimeFunctions::now, Trait.READS_CLOCK);
        library.define("LOCALTIME|CURRENT_TIME|CURTIME(integer?) time", a -> now(a).toLocalTime(), Trait.READS_CLOCK);
        library.define(
                "CLOCK_TIMESTAMP() timestamptz", a -> Instant.now().truncatedTo(ChronoUnit.MICROS), Trait.VOLATILE);
    }

    private static LocalDateTime now(Args a) {
        LocalDateTime now = LocalDateTime.ofInstant(a.now(), a.zone());
        long step = LongMath.pow(10, 9 - Math.max(0, Math.min(a.integer(0, 6), 6)));
        return now.withNano(0)
                .plusNanos(LongMath.divide(now.getLong(ChronoField.NANO_OF_SECOND), step, RoundingMode.HALF_UP) * step);
    }

    private static void defineBuilders(Library library) {
        String fields = "(integer, integer, integer, integer, integer, double";
        library.define("MAKE_DATE(integer, integer, integer) date", TimeFunctions::date);
        library.define("MAKE_TIME(integer, integer, double) time", a -> LocalTime.ofNanoOfDay(1_000 * clock(a, 0)));
        library.define("MAKE_TIMESTAMP" + fields + ") timestamp", TimeFunctions::timestamp);
        library.define("MAKE_TIMESTAMPTZ" + fields + ", text?) timestamptz", a -> {
            String zone = a.text(6, "");
            return zone.matches("[+-].*")
                    ? TimeInput.instant(TextForms.write(timestamp(a)) + zone)
                    : Zones.instant(timestamp(a), zone(a, 6));
        });
        library.define(
                "MAKE_INTERVAL(integer?, integer?, integer?, integer?, integer?, integer?, double?) interval",
                a -> Interval.of(
                                12L * a.integer(0, 0) + a.integer(1, 0),
                                7L * a.integer(2, 0) + a.integer(3, 0),
                                Math.multiplyExact(60L * a.integer(4, 0) + a.integer(5, 0), Interval.MINUTE))
                        .plus(seconds(a.has(6) ? a.real(6) : 0)));
        library.define(
                "TO_TIMESTAMP(double) timestamptz", a -> seconds(a.real(0)).addTo(LocalDate.EPOCH.atStartOfDay()));
        library.define("FROM_UNIXTIME(decimal|double) timestamptz", a -> {
            long micros = a.decimal(0)
                    .movePointRight(6)
                    .setScale(0, RoundingMode.FLOOR)
                    .longValueExact();
            return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
        });
    }

    private static Interval seconds(double seconds) {
        return new Interval(0, 0, Interval.SECOND).times(seconds);
    }

    /** A negative year is BC. */
    private static LocalDate date(Args a) {
        if (a.integer(0) == 0) {
            throw new IllegalArgumentException("there is no year 0");
        }
        return LocalDate.of(a.integer(0) + (a.integer(0) < 0 ? 1 : 0), a.integer(1), a.integer(2));
    }

    private static long clock(Args a, int hour) {
        double second = a.real(hour + 2);
        boolean valid =
                a.integer(hour) >= 0 && a.integer(hour) <= 24 && a.integer(hour + 1) >= 0 && a.integer(hour + 1) < 60;
        long micros = a.integer(hour) * Interval.HOUR
                + a.integer(hour + 1) * Interval.MINUTE
                + (long) Math.rint(second * Interval.SECOND);
        if (!(valid && second >= 0 && second <= 60 && micros <= Interval.DAY)) {
            throw new IllegalArgumentException(
                    a.integer(hour) + ":" + a.integer(hour + 1) + ":" + second + " is not a time");
        }
        return micros;
    }

    private static LocalDateTime timestamp(Args a) {
        return date(a).atStartOfDay().plus(clock(a, 3), ChronoUnit.MICROS);
    }

    private static void defineZones(Library library) {
        library.define("TIMEZONE(text|interval, timestamptz) timestamp", a -> local(a.timestamp(1), zone(a, 0)));
        library.define(
                "TIMEZONE(text|interval, timestamp) timestamptz", a -> Zones.instant(a.timestamp(1), zone(a, 0)));
        library.define("CONVERT_TIMEZONE(text, timestamptz) timestamp", a -> {
            // Here, unlike in AT TIME ZONE, +03:00 is east of Greenwich.
            String name = a.text(0);
            return local(a.timestamp(1), name.matches("(UTC|GMT)?[+-].*") ? ZoneId.of(name) : zone(a, 0));
        });

        library.define(
                "DATE_ADD(timestamptz, interval, text?) timestamptz",
                a -> addInZone((Instant) a.get(0), a.interval(1), zone(a, 2)));
        library.define("GENERATE_SERIES(timestamptz, timestamptz, interval, text?) setof timestamptz", a -> {
            ZoneId zone = zone(a, 3);
            return Series.of(
                    a,
                    a.interval(2).span().signum(),
                    time -> Casts.cast(addInZone((Instant) time, a.interval(2), zone), DataType.INSTANT));
        });
        library.define(
                "DATE_SUBTRACT(timestamptz, interval, text?) timestamptz",
                a -> addInZone((Instant) a.get(0), a.interval(1).negated(), zone(a, 2)));
    }

    private static Instant truncateInZone(Args a) {
        TimeField unit = unit(a);
        ZonedDateTime time = ((Instant) a.get(1)).atZone(zone(a, 2));
        LocalDateTime start = truncate(unit, time.toLocalDateTime());
        return unit.compareTo(TimeField.DAY) > 0
                ? start.toInstant(time.getOffset())
                : Zones.instant(start, time.getZone());
    }

    private static ZoneId zone(Args a, int index) {
        if (a.orNull(index) instanceof Interval offset) {
            if (offset.months() != 0 || offset.days() != 0) {
                throw new IllegalArgumentException("a zone's offset has no months or days");
            }
            return ZoneOffset.ofTotalSeconds(Math.toIntExact(offset.micros() / Interval.SECOND));
        }
        return a.has(index) ? Zones.parse(a.text(index)) : a.zone();
    }

    private static LocalDateTime local(LocalDateTime utc, ZoneId zone) {
        return LocalDateTime.ofInstant(utc.toInstant(ZoneOffset.UTC), zone);
    }

    /** Months and days move the zone's calendar, and the time that is left passes whatever its clocks do. */
    static Instant addInZone(Instant time, Interval interval, ZoneId zone) {
        Instant moved = interval.months() == 0 && interval.days() == 0
                ? time
                : Zones.instant(
                        LocalDateTime.ofInstant(time, zone)
                                .plusMonths(interval.months())
                                .plusDays(interval.days()),
                        zone);
        return moved.plus(interval.micros(), ChronoUnit.MICROS);
    }

    private static TimeField unit(Args a) {
        return TimeField.parse(a.text(0));
    }

    /** Weeks start on Monday, and centuries in their year 1. */
    private static LocalDateTime truncate(TimeField unit, LocalDateTime time) {
        LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
        int years = unit.length().months() / 12;
        return switch (unit) {
            case MILLENNIUM, CENTURY -> day.withDayOfYear(1).minusYears(Math.floorMod(day.getYear() - 1, years));
            case DECADE, YEAR -> day.withDayOfYear(1).minusYears(Math.floorMod(day.getYear(), years));
            case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
            case MONTH -> day.withDayOfMonth(1);
            case WEEK -> day.with(DayOfWeek.MONDAY);
            default -> unit.truncate(Interval.sinceMidnight(time.toLocalTime())).addTo(day);
        };
    }

    private static LocalDateTime add(Args a) {
        Interval unit = unit(a).length();
        long count = a.bigint(1);
        return Interval.of(
                        Math.multiplyExact(count, unit.months()),
                        Math.multiplyExact(count, unit.days()),
                        Math.multiplyExact(count, unit.micros()))
                .addTo(a.timestamp(2));
    }

    /** The whole units that pass. */
    private static long between(TimeField field, LocalDateTime start, LocalDateTime end) {
        Interval unit = field.length();
        return unit.months() > 0
                ? start.until(end, ChronoUnit.MONTHS) / unit.months()
                : start.until(end, ChronoUnit.MICROS) / unit.span().longValue();
    }

    private static LocalDateTime bin(Args a) {
        Interval stride = a.interval(0);
        if (stride.months() != 0 || stride.span().signum() <= 0) {
            throw new IllegalArgumentException("the stride must be positive, and have no months or years");
        }
        long excess = Math.floorMod(
                a.timestamp(2).until(a.timestamp(1), ChronoUnit.MICROS),
                stride.span().longValueExact());
        return a.timestamp(1).minus(excess, ChronoUnit.MICROS);
    }

    /** Subtracts field by field. Days are borrowed from the month of the earlier time. */
    private static Interval age(LocalDateTime end, LocalDateTime start) {
        if (end.isBefore(start)) {
            return age(start, end).negated();
        }
        long micros = start.toLocalTime().until(end.toLocalTime(), ChronoUnit.MICROS);
        int days = end.getDayOfMonth() - start.getDayOfMonth() - (micros < 0 ? 1 : 0);
        long months = YearMonth.from(start).until(YearMonth.from(end), ChronoUnit.MONTHS) - (days < 0 ? 1 : 0);
        return Interval.of(
                months,
                days + (days < 0 ? start.toLocalDate().lengthOfMonth() : 0),
                Math.floorMod(micros, Interval.DAY));
    }

    private static Interval justifyDays(Interval interval) {
        long days = (long) interval.months() * Interval.MONTH_DAYS + interval.days();
        return Interval.of(days / Interval.MONTH_DAYS, days % Interval.MONTH_DAYS, interval.micros());
    }

    private static Interval justifyHours(Interval interval) {
        return inDays(interval.months(), new Interval(0, interval.days(), interval.micros()).span());
    }

    private static Interval justify(Interval interval) {
        BigInteger[] months =
                interval.span().divideAndRemainder(BigInteger.valueOf(Interval.MONTH_DAYS * Interval.DAY));
        return inDays(months[0].intValueExact(), months[1]);
    }

    private static Interval inDays(int months, BigInteger micros) {
        BigInteger[] days = micros.divideAndRemainder(BigInteger.valueOf(Interval.DAY));
        return new Interval(months, days[0].intValueExact(), days[1].longValue());
    }
}
