package dev.sluice.planner.type;

import dev.sluice.spi.Values;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** A length of time. Months and days are kept apart, since neither has a fixed length. To compare, a month is 30 days. */
public record Interval(int months, int days, long micros) implements Comparable<Interval> {
    public static final Interval ZERO = new Interval(0, 0, 0);

    public static final long SECOND = 1_000_000;
    public static final long MINUTE = 60 * SECOND;
    public static final long HOUR = 60 * MINUTE;
    public static final long DAY = 24 * HOUR;
    public static final int MONTH_DAYS = 30;

    /** Throws an ArithmeticException if a part is too large. */
    public static Interval of(long months, long days, long micros) {
        return new Interval(Math.toIntExact(months), Math.toIntExact(days), micros);
    }

    public static Interval sinceMidnight(LocalTime time) {
        return new Interval(0, 0, time.getLong(ChronoField.MICRO_OF_DAY));
    }

    /** In days and time. */
    public static Interval between(LocalDateTime start, LocalDateTime end) {
        long micros = start.until(end, ChronoUnit.MICROS);
        return of(0, micros / DAY, micros % DAY);
    }

    public Interval plus(Interval other) {
        return of((long) months + other.months, (long) days + other.days, Math.addExact(micros, other.micros));
    }

    public Interval negated() {
        return of(-(long) months, -(long) days, Math.negateExact(micros));
    }

    public Interval times(double factor) {
        return spread(months * factor, days * factor, micros * factor);
    }

    public Interval dividedBy(double divisor) {
        return spread(months / divisor, days / divisor, micros / divisor);
    }

    /** Hands a month's fraction down to the days, and a day's to the time, rounding where PostgreSQL does. */
    private static Interval spread(double months, double days, double micros) {
        double spareDays = toMillionths((months - whole(months)) * MONTH_DAYS);
        double spareSeconds = toMillionths((days - whole(days) + spareDays - whole(spareDays)) * 86_400);
        long carried = whole(spareSeconds / 86_400);
        return of(
                whole(months),
                whole(days) + whole(spareDays) + carried,
                whole(Math.rint(micros + (spareSeconds - carried * 86_400.0) * SECOND)));
    }

    private static double toMillionths(double value) {
        return Math.rint(value * SECOND) / SECOND;
    }

    private static long whole(double value) {
        if (Double.isNaN(value) || Math.abs(value) >= 0x1p63) {
            throw new ArithmeticException();
        }
        return (long) value;
    }

    public LocalDateTime addTo(LocalDateTime time) {
        return time.plusMonths(months).plusDays(days).plus(micros, ChronoUnit.MICROS);
    }

    public LocalTime addTo(LocalTime time) {
        return time.plus(micros, ChronoUnit.MICROS);
    }

    /** The length in microseconds, which is the same for intervals that compare as equal. */
    public BigInteger span() {
        return BigInteger.valueOf((long) months * MONTH_DAYS + days)
                .multiply(BigInteger.valueOf(DAY))
                .add(BigInteger.valueOf(micros));
    }

    @Override
    public int compareTo(Interval other) {
        return span().compareTo(other.span());
    }

    /** As PostgreSQL writes it: {@code 1 year 2 mons -3 days +04:05:06.5}. */
    @Override
    public String toString() {
        List<String> parts = new ArrayList<>();
        int[] amounts = {months / 12, months % 12, days};
        List<String> units = List.of(" year", " mon", " day");
        boolean afterNegative = false;
        for (int i = 0; i < amounts.length; i++) {
            int amount = amounts[i];
            if (amount != 0) {
                parts.add((afterNegative && amount > 0 ? "+" : "") + amount + units.get(i) + (amount == 1 ? "" : "s"));
                afterNegative = amount < 0;
            }
        }
        if (micros != 0 || parts.isEmpty()) {
            long hours = Math.abs(micros / HOUR);
            String rest = Values.toText(LocalTime.MIDNIGHT.plus(Math.abs(micros % HOUR), ChronoUnit.MICROS));
            parts.add((micros < 0 ? "-" : afterNegative ? "+" : "")
                    + (hours < 10 ? "0" : "")
                    + hours
                    + rest.substring(2));
        }
        return String.join(" ", parts);
    }
}
