package dev.sluice.planner.function.number;

import com.google.common.math.BigIntegerMath;
import dev.sluice.planner.eval.Args;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.eval.ScalarFunction.Trait;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Sizes;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleUnaryOperator;

/** Functions of numbers. Given decimals they work in decimals, and otherwise in DOUBLE. */
public final class MathFunctions {
    private static final int MAX_PLACES = 2_000;

    private MathFunctions() {}

    public static void define(Library library) {
        rounding(
                library,
                "ROUND",
                RoundingMode.HALF_UP,
                x -> Math.abs(x % 1) == 0.5 ? x + Math.copySign(0.5, x) : Math.rint(x));
        rounding(library, "TRUNC|TRUNCATE", RoundingMode.DOWN, x -> x < 0 ? Math.ceil(x) : Math.floor(x));
        rounding(library, "FLOOR", RoundingMode.FLOOR, Math::floor);
        rounding(library, "CEIL|CEILING", RoundingMode.CEILING, Math::ceil);
        library.define("ABS(double|real) $1", a -> Math.abs(a.real(0)));
        library.define(
                "ABS(decimal|integer|bigint|smallint) $1", a -> a.decimal(0).abs());
        library.define("SIGN(double|real) double", a -> a.real(0) > 0 ? 1 : a.real(0) < 0 ? -1 : 0);
        library.define(
                "SIGN(decimal|integer|bigint|smallint) decimal",
                a -> Types.decimal(1, 0),
                a -> a.decimal(0).signum());
        Map.of("@", "ABS", "|/", "SQRT").forEach((symbol, name) -> library.alias(symbol, 1, name));
        library.alias("^", 2, "POWER");
        definePowers(library);
        defineWhole(library);
        Trigonometry.define(library);
        library.define("SCALE(decimal) integer", a -> a.decimal(0).scale());
        library.define(
                "MIN_SCALE(decimal) integer",
                a -> Math.max(0, a.decimal(0).stripTrailingZeros().scale()));
        library.define("TRIM_SCALE(decimal) decimal", a -> a.decimal(0).stripTrailingZeros());
        library.define("WIDTH_BUCKET(double, double, double, integer) integer", MathFunctions::bucket);
        library.define("WIDTH_BUCKET(decimal, decimal, decimal, integer) integer", MathFunctions::bucket);
        library.define(
                "WIDTH_BUCKET(element, array) integer",
                a -> a.list(1).stream()
                        .takeWhile(threshold -> Ordering.compare(threshold, a.get(0)) <= 0)
                        .count());
        library.define("RAND|RANDOM() double", a -> ThreadLocalRandom.current().nextDouble(), Trait.VOLATILE);
        for (String type : List.of("integer", "bigint")) {
            library.define(
                    "RANDOM(" + type + ", " + type + ") " + type,
                    a -> ThreadLocalRandom.current().nextLong(a.bigint(0), Math.incrementExact(a.bigint(1))),
                    Trait.VOLATILE);
        }
        library.define(
                "RANDOM_NORMAL(double?, double?) double",
                a -> ThreadLocalRandom.current().nextGaussian(a.has(0) ? a.real(0) : 0, a.has(1) ? a.real(1) : 1),
                Trait.VOLATILE);
    }

    /** An integer gives a decimal, which divides as PostgreSQL's double would and shows no point. */
    private static void rounding(Library library, String names, RoundingMode mode, DoubleUnaryOperator whole) {
        ScalarFunction.Body exact =
                a -> a.decimal(0).setScale(Math.max(-MAX_PLACES, Math.min(a.integer(1, 0), MAX_PLACES)), mode);
        library.define(names + "(double) double", a -> whole.applyAsDouble(a.real(0)));
        library.define(names + "(decimal, integer?) decimal", exact);
        library.define(
                names + "(integer|bigint|smallint, integer?) decimal",
                a -> Types.decimal(Types.wholeDigits(a.get(0).getType()) + 1, 0),
                exact);
        library.define(
                names + "(double|real, integer) $1", a -> Double.isFinite(a.real(0)) ? exact.apply(a) : a.get(0));
    }

    private static void definePowers(Library library) {
        real(library, "SQRT", Math::sqrt);
        real(library, "CBRT", Math::cbrt);
        real(library, "LN", Math::log);
        real(library, "LOG10|LOG", Math::log10);
        real(library, "LOG2", x -> Math.log(x) / Math.log(2));
        library.define("EXP(double) double", a -> power(Math.exp(a.real(0)), a));
        library.define("POWER|POW(double, double) double", a -> power(pow(a.real(0), a.real(1)), a));
        library.define("SQRT(decimal) decimal", a -> Decimals.sqrt(a.decimal(0)));
        library.define("LN(decimal) decimal", a -> Decimals.ln(a.decimal(0)));
        library.define("LOG10|LOG(decimal) decimal", a -> Decimals.log(BigDecimal.TEN, a.decimal(0)));
        library.define("LOG(decimal, decimal) decimal", a -> Decimals.log(a.decimal(0), a.decimal(1)));
        library.define("EXP(decimal) decimal", a -> Decimals.exp(a.decimal(0)));
        library.define("POWER|POW(decimal, decimal) decimal", a -> Decimals.power(a.decimal(0), a.decimal(1)));
    }

    private static void defineWhole(Library library) {
        for (String type : List.of("integer", "bigint", "decimal")) {
            String both = "(" + type + ", " + type + ") " + type;
            library.define("GCD" + both, a -> gcd(a.decimal(0), a.decimal(1)));
            library.define("LCM" + both, a -> lcm(a.decimal(0), a.decimal(1)));
        }
        library.define("DIV(decimal, decimal) decimal", a -> {
            if (a.decimal(1).signum() == 0) {
                throw NumberOperators.divisionByZero("DIV(" + Casts.quote(a.get(0)) + ", 0)");
            }
            return a.decimal(0).divide(a.decimal(1), 0, RoundingMode.DOWN);
        });
        library.define("FACTORIAL(bigint) decimal", a -> {
            if (a.bigint(0) < 0) {
                throw new IllegalArgumentException("a negative number has no factorial");
            }
            Sizes.checkDigits(a.real(0) * Math.log10(a.real(0) / Math.E));
            return new BigDecimal(BigIntegerMath.factorial(a.integer(0)));
        });
    }

    /** A function that is an error wherever it would make a NaN or an infinity. */
    static void real(Library library, String names, DoubleUnaryOperator function) {
        library.define(names + "(double) double", a -> {
            double x = a.real(0);
            double result = function.applyAsDouble(x);
            if (Double.isNaN(result) ? !Double.isNaN(x) : Double.isInfinite(result) && Double.isFinite(x)) {
                throw new IllegalArgumentException("there is no finite result for " + x);
            }
            return result;
        });
    }

    /** As in C, though not in Java, any power of one is one. */
    private static double pow(double base, double exponent) {
        boolean whole = Double.isNaN(exponent) || Math.floor(exponent) == exponent;
        if ((base == 0 && exponent < 0) || (base < 0 && !whole)) {
            throw new IllegalArgumentException("there is no real result for " + base + " ^ " + exponent);
        }
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }

    /** Refuses a power that has overflowed, or has come too near zero. */
    private static double power(double result, Args a) {
        boolean lost = Double.isInfinite(result) || (result == 0 && a.real(0) != 0);
        if (lost && Double.isFinite(a.real(0)) && Double.isFinite(a.real(a.size() - 1))) {
            throw new ArithmeticException();
        }
        return result;
    }

    private static BigDecimal gcd(BigDecimal left, BigDecimal right) {
        int scale = Math.max(left.scale(), right.scale());
        return new BigDecimal(
                left.movePointRight(scale)
                        .toBigInteger()
                        .gcd(right.movePointRight(scale).toBigInteger()),
                scale);
    }

    private static BigDecimal lcm(BigDecimal left, BigDecimal right) {
        BigDecimal divisor = gcd(left, right);
        return divisor.signum() == 0
                ? divisor
                : Decimals.bounded(
                        left.multiply(right).abs().divide(divisor, divisor.scale(), RoundingMode.UNNECESSARY));
    }

    private static long bucket(Args a) {
        int count = a.integer(3);
        int direction = Integer.signum(Values.compare(a.get(2), a.get(1)));
        if (count <= 0
                || direction == 0
                || Double.isNaN(a.real(0))
                || !Double.isFinite(a.real(2) / 2 - a.real(1) / 2)) {
            throw new IllegalArgumentException(
                    "it takes a number, two finite bounds that differ, and a positive count");
        }
        if (Values.compare(a.get(0), a.get(1)) * direction < 0) {
            return 0;
        }
        if (Values.compare(a.get(0), a.get(2)) * direction >= 0) {
            return count + 1L;
        }
        if (a.get(0) instanceof BigDecimal value) {
            return value.subtract(a.decimal(1))
                            .multiply(BigDecimal.valueOf(count))
                            .divide(a.decimal(2).subtract(a.decimal(1)), 0, RoundingMode.DOWN)
                            .longValue()
                    + 1;
        }
        return Math.min(
                count, (long) (count * ((a.real(0) / 2 - a.real(1) / 2) / (a.real(2) / 2 - a.real(1) / 2))) + 1);
    }
}
