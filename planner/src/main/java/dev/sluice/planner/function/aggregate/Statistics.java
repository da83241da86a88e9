package dev.sluice.planner.function.aggregate;

import dev.sluice.planner.eval.Accumulator;
import dev.sluice.planner.function.number.Decimals;
import dev.sluice.planner.type.Casts;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Spreads, correlation and regression. They pass over a row with a NULL argument. */
final class Statistics {
    @FunctionalInterface
    private interface Formula {
        @Nullable
        Double of(Moments moments);
    }

    private Statistics() {}

    static void define(AggregateLibrary library) {
        spread(library, "VAR_POP", 0, false);
        spread(library, "VAR_SAMP|VARIANCE", 1, false);
        spread(library, "STDDEV_POP", 0, true);
        spread(library, "STDDEV_SAMP|STDDEV", 1, true);
        pairs(library, "COVAR_POP", m -> m.xy / m.count);
        pairs(library, "COVAR_SAMP", m -> m.count < 2 ? null : m.xy / (m.count - 1));
        pairs(library, "CORR", m -> m.xx == 0 || m.yy == 0 ? null : m.xy / Math.sqrt(m.xx * m.yy));
        pairs(library, "REGR_AVGX", m -> m.x / m.count);
        pairs(library, "REGR_AVGY", m -> m.y / m.count);
        pairs(library, "REGR_SXX", m -> m.xx);
        pairs(library, "REGR_SYY", m -> m.yy);
        pairs(library, "REGR_SXY", m -> m.xy);
        pairs(library, "REGR_SLOPE", m -> m.xx == 0 ? null : m.xy / m.xx);
        pairs(library, "REGR_INTERCEPT", m -> m.xx == 0 ? null : (m.y - m.x * m.xy / m.xx) / m.count);
        pairs(library, "REGR_R2", m -> m.xx == 0 ? null : Double.valueOf(m.yy == 0 ? 1 : m.xy * m.xy / (m.xx * m.yy)));
    }

    /** A sample's spread divides by one less than the count. After {@code NUMERIC_}, each is a decimal with PostgreSQL's digits. */
    private static void spread(AggregateLibrary library, String names, int less, boolean root) {
        library.define(
                names + "(double|real) double",
                (arguments, result) -> storage -> new Moments(m -> {
                    double variance = m.xx / (m.count - less);
                    return m.count == less ? null : Double.valueOf(root ? Math.sqrt(variance) : variance);
                }));
        library.define(
                names + "(decimal|integer|bigint|smallint) double",
                (arguments, result) -> storage -> new ExactSpread(less, (dividend, divisor) -> {
                    BigDecimal variance = dividend.divide(divisor, MathContext.DECIMAL128);
                    return Casts.cast(root ? variance.sqrt(MathContext.DECIMAL128) : variance, DataType.DOUBLE);
                }));
        library.define(
                names.replaceAll("\\w+", "NUMERIC_$0") + "(decimal) decimal",
                (arguments, result) -> storage -> new ExactSpread(less, (dividend, divisor) -> {
                    BigDecimal variance = dividend.signum() == 0
                            ? BigDecimal.ZERO
                            : Decimals.divideToSixteenDigits(dividend, divisor);
                    return root ? Decimals.sqrt(variance, variance.scale()) : variance;
                }));
    }

    private static void pairs(AggregateLibrary library, String name, Formula formula) {
        library.define(name + "(double, double) double", (arguments, result) -> storage -> new Moments(formula));
    }

    /** Youngs and Cramer's running sums of squared deviations, which stay accurate when the mean is large. */
    private static final class Moments implements Accumulator.Mergeable {
        private final Formula formula;
        private double count;
        private double x;
        private double y;
        private double xx;
        private double yy;
        private double xy;

        Moments(Formula formula) {
            this.formula = formula;
        }

        /** The dependent variable comes first. */
        @Override
        public void add(@Nullable Object[] arguments) {
            if (arguments[0] instanceof Number first && arguments[arguments.length - 1] instanceof Number last) {
                count++;
                x += last.doubleValue();
                y += first.doubleValue();
                double dx = last.doubleValue() * count - x;
                double dy = first.doubleValue() * count - y;
                double scale = count == 1 ? 0 : 1 / (count * (count - 1));
                xx += dx * dx * scale;
                yy += dy * dy * scale;
                xy += dx * dy * scale;
                checkRange();
            }
        }

        @Override
        public void merge(Accumulator later) {
            Moments other = (Moments) later;
            if (count > 0 && other.count > 0) {
                double dx = x / count - other.x / other.count;
                double dy = y / count - other.y / other.count;
                double scale = count * other.count / (count + other.count);
                xx += dx * dx * scale;
                yy += dy * dy * scale;
                xy += dx * dy * scale;
            }
            count += other.count;
            x += other.x;
            y += other.y;
            xx += other.xx;
            yy += other.yy;
            xy += other.xy;
            checkRange();
        }

        private void checkRange() {
            if (Double.isInfinite(xx) || Double.isInfinite(yy)) {
                throw new SluiceException(ErrorCode.OUT_OF_RANGE, "A sum of squares does not fit in DOUBLE.");
            }
        }

        @Override
        public @Nullable Object result() {
            return count == 0 ? null : formula.of(this);
        }
    }

    private static final class ExactSpread implements Accumulator.Mergeable {
        private final int less;
        private final BiFunction<BigDecimal, BigDecimal, Object> quotient;
        private long count;
        private BigDecimal sum = BigDecimal.ZERO;
        private BigDecimal squares = BigDecimal.ZERO;

        ExactSpread(int less, BiFunction<BigDecimal, BigDecimal, Object> quotient) {
            this.less = less;
            this.quotient = quotient;
        }

        @Override
        public void add(@Nullable Object[] arguments) {
            if (arguments[0] instanceof Number number) {
                BigDecimal value = Decimals.of(number);
                count++;
                sum = sum.add(value);
                squares = squares.add(value.multiply(value));
            }
        }

        @Override
        public void merge(Accumulator later) {
            ExactSpread other = (ExactSpread) later;
            count += other.count;
            sum = sum.add(other.sum);
            squares = squares.add(other.squares);
        }

        @Override
        public @Nullable Object result() {
            if (count <= less) {
                return null;
            }
            BigDecimal rows = BigDecimal.valueOf(count);
            BigDecimal dividend = squares.multiply(rows).subtract(sum.multiply(sum));
            BigDecimal divisor = rows.multiply(BigDecimal.valueOf(count - less));
            return quotient.apply(dividend, divisor);
        }
    }
}
