package dev.sluice.planner.function.time;

import dev.sluice.planner.eval.Args;
import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.function.number.NumberOperators;
import dev.sluice.planner.function.overload.Coercions;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Interval;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.DataType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Arithmetic on dates, times and intervals, and OVERLAPS. */
public final class TimeOperators {

    private TimeOperators() {}

    /** Of the overloads that can read a quoted literal, the first is taken. */
    public static void define(Library library) {
        library.define("-(date, date) integer", a -> a.timestamp(1).until(a.timestamp(0), ChronoUnit.DAYS));
        for (String type : List.of("timestamp", "timestamptz")) {
            library.define(
                    "-(" + type + ", " + type + ") interval", a -> Interval.between(a.timestamp(1), a.timestamp(0)));
        }
        library.define("-(time, time) interval", a -> Interval.between(a.timestamp(1), a.timestamp(0)));
        library.define("+(interval, interval) interval", a -> a.interval(0).plus(a.interval(1)));
        library.define(
                "-(interval, interval) interval",
                a -> a.interval(0).plus(a.interval(1).negated()));
        shift(library, "date", "integer", "date");
        shift(library, "timestamp", "interval", "timestamp");
        shift(library, "timestamptz", "interval", "timestamptz");
        shift(library, "date", "interval", "timestamp");
        shift(library, "date", "time", "timestamp");
        shift(library, "time", "interval", "time");
        shift(library, "timestamp", "integer", "timestamp");
        shift(library, "timestamptz", "integer", "timestamptz");
        for (String symbol : List.of("+", "-")) {
            library.form(
                    symbol,
                    2,
                    2,
                    a -> library.overload(symbol, List.of(withTime(a.get(0), a.get(1)), withTime(a.get(1), a.get(0)))));
        }
        library.define("-(interval) interval", a -> a.interval(0).negated());
        library.define("*(interval, double) interval", a -> a.interval(0).times(a.real(1)));
        library.define("*(double, interval) interval", a -> a.interval(1).times(a.real(0)));
        library.define("/(interval, double) interval", a -> {
            if (a.real(1) == 0) {
                throw NumberOperators.divisionByZero(Casts.quote(a.get(0)) + " / 0");
            }
            return a.interval(0).dividedBy(a.real(1));
        });
        library.form("OVERLAPS", 4, 4, a -> overlaps(library, a));
    }

    private static void shift(Library library, String time, String amount, String result) {
        library.define("+(" + time + ", " + amount + ") " + result, a -> move(a.get(0), length(a.get(1)), a.zone()));
        library.define("+(" + amount + ", " + time + ") " + result, a -> move(a.get(1), length(a.get(0)), a.zone()));
        library.define(
                "-(" + time + ", " + amount + ") " + result,
                a -> move(a.get(0), length(a.get(1)).negated(), a.zone()));
    }

    /** A number is of days. */
    private static Interval length(Object amount) {
        if (amount instanceof Integer days) {
            return new Interval(0, days, 0);
        }
        return amount instanceof LocalTime time ? Interval.sinceMidnight(time) : (Interval) amount;
    }

    private static Object move(Object time, Interval interval, ZoneId zone) {
        if (time instanceof Instant instant) {
            return TimeFunctions.addInZone(instant, interval, zone);
        }
        if (time instanceof LocalDate date) {
            return interval.addTo(date.atStartOfDay());
        }
        return time instanceof LocalTime clock
                ? interval.addTo(clock)
                : interval.addTo((LocalDateTime) Casts.cast(time, DataType.TIMESTAMP));
    }

    /** Beside a number of days, a quoted literal with a time in it is a timestamp, where a date would lose the time. */
    private static RexNode withTime(RexNode node, RexNode other) {
        boolean timed = TypeKind.of(node) == TypeKind.UNKNOWN
                && TypeKind.of(other).isInteger()
                && Literals.valueOf(node) instanceof String text
                && text.contains(":");
        return timed ? Coercions.cast(node, TypeKind.TIMESTAMP.type()) : node;
    }

    /** Each period is a start, and an end or a length. */
    private static RexNode overlaps(Library library, List<RexNode> given) {
        List<RexNode> ends = new ArrayList<>(given);
        for (int end = 1; end < ends.size(); end += 2) {
            if (TypeKind.of(ends.get(end)) == TypeKind.INTERVAL) {
                ends.set(end, library.call("+", ends.get(end - 1), ends.get(end)));
            }
        }
        return ScalarFunction.call(
                "OVERLAPS",
                Types.BOOLEAN,
                Coercions.unify("OVERLAPS", ends),
                ScalarFunction.running(TimeOperators::overlaps, ScalarFunction.Trait.TAKES_NULL));
    }

    /** NULL sorts last, so a period with one known end starts there. */
    private static @Nullable Boolean overlaps(Args a) {
        int first = Ordering.compare(a.orNull(0), a.orNull(1)) <= 0 ? 0 : 1;
        int second = Ordering.compare(a.orNull(2), a.orNull(3)) <= 0 ? 2 : 3;
        if (a.orNull(first) == null || a.orNull(second) == null) {
            return null;
        }
        int order = Ordering.compare(a.get(first), a.get(second));
        int earlier = order < 0 ? first : second;
        Object end = a.orNull(earlier ^ 1);
        if (order != 0 && end != null && Ordering.compare(a.get(order < 0 ? second : first), end) < 0) {
            return true;
        }
        return (a.orNull(first ^ 1) == null || a.orNull(second ^ 1) == null) ? null : Boolean.valueOf(order == 0);
    }
}
