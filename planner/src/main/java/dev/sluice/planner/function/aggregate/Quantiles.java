package dev.sluice.planner.function.aggregate;

import dev.sluice.planner.eval.Accumulator;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.function.number.Decimals;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Interval;
import dev.sluice.planner.type.TextForms;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The aggregates that look at their values in order. Those with WITHIN GROUP are given them so. */
final class Quantiles {
    private static final String EXACT = "decimal|integer|bigint|smallint";

    @FunctionalInterface
    private interface Quantile {
        @Nullable
        Object at(List<@Nullable Object> ordered, double fraction);
    }

    private Quantiles() {}

    static void define(AggregateLibrary plain, AggregateLibrary ordered) {
        ordered.define(
                "PERCENTILE_CONT(double|interval, double) $1", (arguments, result) -> of(Quantiles::between, false));
        ordered.define(
                "PERCENTILE_CONT(double|interval, double[]) $1[]",
                (arguments, result) -> of(Quantiles::between, false));
        ordered.define(
                "PERCENTILE_CONT(" + EXACT + ", double) decimal", (arguments, result) -> of(Quantiles::between, false));
        ordered.define("PERCENTILE_DISC(any, double) $1", (arguments, result) -> of(Quantiles::nearest, false));
        ordered.define("PERCENTILE_DISC(any, double[]) $1[]", (arguments, result) -> of(Quantiles::nearest, false));
        ordered.define("MODE(any) $1", (arguments, result) -> mode(false));
        plain.define("MODE(any) $1", (arguments, result) -> mode(true));
        plain.define("QUANTILE_CONT(double|interval, double) $1", (arguments, result) -> of(Quantiles::between, true));
        plain.define("QUANTILE_DISC(any, double) $1", (arguments, result) -> of(Quantiles::nearest, true));
        plain.define("MEDIAN(" + EXACT + ") decimal", (arguments, result) -> median());
        plain.define("MEDIAN(double|interval) $1", (arguments, result) -> median());
    }

    private static Accumulator.Factory mode(boolean sorts) {
        return Gathered.ranked(sorts, rows -> commonest(Gathered.firstArguments(rows)));
    }

    private static Accumulator.Factory median() {
        return Gathered.ranked(true, rows -> between(Gathered.firstArguments(rows), 0.5));
    }

    private static Accumulator.Factory of(Quantile quantile, boolean sorts) {
        return Gathered.ranked(sorts, rows -> at(quantile, Gathered.firstArguments(rows), rows.get(0)[1]));
    }

    /** An array of fractions gives an array of values. */
    private static @Nullable Object at(Quantile quantile, List<@Nullable Object> values, @Nullable Object fraction) {
        if (fraction instanceof List<?> fractions) {
            return fractions.stream().map(each -> at(quantile, values, each)).toList();
        }
        if (!(fraction instanceof Double share)) {
            return null;
        }
        if (share.isNaN() || share < 0 || share > 1) {
            throw new SluiceException(
                    ErrorCode.INVALID_VALUE,
                    "A percentile is a fraction from 0 to 1, not " + TextForms.write(share) + ".");
        }
        return quantile.at(values, share);
    }

    private static @Nullable Object nearest(List<@Nullable Object> values, double fraction) {
        return values.get(Math.max(0, (int) Math.ceil(fraction * values.size()) - 1));
    }

    private static Object between(List<@Nullable Object> values, double fraction) {
        double place = fraction * (values.size() - 1);
        double weight = place - Math.floor(place);
        Object low = Objects.requireNonNull(values.get((int) place));
        Object high = Objects.requireNonNull(values.get((int) Math.ceil(place)));
        if (low instanceof Number && !(low instanceof Double)) {
            BigDecimal share = Decimals.of(fraction)
                    .multiply(BigDecimal.valueOf(values.size() - 1L))
                    .subtract(BigDecimal.valueOf((long) place));
            return Decimals.of(Decimals.of(high)
                    .subtract(Decimals.of(low))
                    .multiply(share)
                    .add(Decimals.of(low))
                    .stripTrailingZeros());
        }
        if (weight == 0) {
            return low;
        }
        if (low instanceof Interval start) {
            return Casts.checked(
                    high,
                    "INTERVAL",
                    end -> ((Interval) end).plus(start.negated()).times(weight).plus(start));
        }
        return (Double) low + weight * ((Double) high - (Double) low);
    }

    /** Of values that are equally common, the first. */
    private static @Nullable Object commonest(List<@Nullable Object> values) {
        Object best = null;
        int longest = 0;
        int start = 0;
        for (int i = 0; i < values.size(); i++) {
            start = Ordering.same(values.get(start), values.get(i)) ? start : i;
            if (i - start + 1 > longest) {
                longest = i - start + 1;
                best = values.get(start);
            }
        }
        return best;
    }
}
