package dev.sluice.planner.function.number;

import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Sizes;
import dev.sluice.spi.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.Function;

/** The operations on decimals whose answers have no end. Each keeps as many places as PostgreSQL does, or more. */
public final class Decimals {
    private static final int QUOTIENT_PLACES = 20;
    private static final int SIGNIFICANT_DIGITS = 16;
    private static final int MAX_PLACES = 1_000;
    private static final int GUARD_DIGITS = 12;
    private static final BigDecimal TWO = BigDecimal.valueOf(2);

    private Decimals() {}

    public static BigDecimal of(Object number) {
        return (BigDecimal) Casts.cast(number, DataType.ANY_DECIMAL);
    }

    static BigDecimal bounded(BigDecimal value) {
        Sizes.checkDigits(Math.max(value.precision(), value.scale()));
        return value;
    }

    /** Keeps 20 places, or more if an operand has them or the quotient is very small, and drops zeros at the end. */
    public static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
        int scale = Math.max(QUOTIENT_PLACES, quotientPlaces(dividend, divisor));
        return dividend.divide(divisor, Math.max(scale, dividend.scale()), RoundingMode.HALF_UP)
                .stripTrailingZeros();
    }

    /** Keeps just the places that PostgreSQL does. */
    public static BigDecimal divideToSixteenDigits(BigDecimal dividend, BigDecimal divisor) {
        return bounded(dividend.divide(divisor, quotientPlaces(dividend, divisor), RoundingMode.HALF_UP));
    }

    /** PostgreSQL's estimate, which it makes from groups of four digits. */
    private static int quotientPlaces(BigDecimal dividend, BigDecimal divisor) {
        int weight = weight(dividend) - weight(divisor) - (leadingGroup(dividend) <= leadingGroup(divisor) ? 1 : 0);
        return places(4 * weight, dividend, divisor);
    }

    /** The power of 10,000 in which the first digit is. */
    private static int weight(BigDecimal value) {
        return value.signum() == 0 ? 0 : Math.floorDiv(value.precision() - value.scale() - 1, 4);
    }

    private static int leadingGroup(BigDecimal value) {
        return value.abs().scaleByPowerOfTen(-4 * weight(value)).intValue();
    }

    /** The places of a result with about so many digits before its point. */
    private static int places(int magnitude, BigDecimal... operands) {
        int places = Math.max(0, SIGNIFICANT_DIGITS - magnitude);
        for (BigDecimal operand : operands) {
            places = Math.max(places, operand.scale());
        }
        return Math.min(places, MAX_PLACES);
    }

    static BigDecimal sqrt(BigDecimal value) {
        if (value.signum() < 0) {
            throw new IllegalArgumentException("a negative number has no square root");
        }
        return sqrt(value, places(2 * weight(value) + 1, value));
    }

    public static BigDecimal sqrt(BigDecimal value, int places) {
        BigInteger root = value.scaleByPowerOfTen(2 * places + 2).toBigInteger().sqrt();
        return new BigDecimal(root, places + 1).setScale(places, RoundingMode.HALF_UP);
    }

    static BigDecimal ln(BigDecimal value) {
        int places = places(lnMagnitude(value), value);
        return ln(value, places + GUARD_DIGITS).setScale(places, RoundingMode.HALF_UP);
    }

    static BigDecimal log(BigDecimal base, BigDecimal value) {
        int places = places(lnMagnitude(value) - lnMagnitude(base), base, value);
        int working = places + GUARD_DIGITS + 2 * Math.max(0, -lnMagnitude(base));
        if (base.compareTo(BigDecimal.ONE) == 0) {
            throw NumberOperators.divisionByZero("a logarithm to the base 1");
        }
        return ln(value, working).divide(ln(base, working), places, RoundingMode.HALF_UP);
    }

    private static int lnMagnitude(BigDecimal value) {
        if (value.signum() <= 0) {
            throw new IllegalArgumentException("only a positive number has a logarithm");
        }
        BigDecimal excess = value.subtract(BigDecimal.ONE);
        if (excess.abs().compareTo(new BigDecimal("0.1")) <= 0) {
            return excess.signum() == 0 ? 0 : excess.precision() - excess.scale() - 1;
        }
        return (int) Math.log10(Math.abs(log10(value) * Math.log(10)));
    }

    /** Near enough, for a number that may be too large for a double. */
    private static double log10(BigDecimal value) {
        int exponent = value.precision() - value.scale() - 1;
        return exponent + Math.log10(value.abs().scaleByPowerOfTen(-exponent).doubleValue());
    }

    /** Corrects a double's answer by Halley's method, which triples the right digits at each step. */
    private static BigDecimal ln(BigDecimal value, int places) {
        MathContext context = new MathContext(places + GUARD_DIGITS);
        BigDecimal guess = BigDecimal.valueOf(log10(value) * Math.log(10));
        for (int right = 10; right < places; right *= 3) {
            BigDecimal power = exp(guess, context);
            guess = guess.add(TWO.multiply(value.subtract(power, context)).divide(value.add(power, context), context))
                    .setScale(places, RoundingMode.HALF_UP);
        }
        return guess;
    }

    static BigDecimal exp(BigDecimal exponent) {
        double magnitude = exponent.doubleValue() / Math.log(10);
        int places = places((int) Math.max(-MAX_PLACES, magnitude), exponent);
        return power(magnitude, places, context -> exp(exponent, context));
    }

    /** Sums the series for a small fraction of the exponent, and squares its way back. */
    private static BigDecimal exp(BigDecimal exponent, MathContext wanted) {
        int halvings = exponent.toBigInteger().bitLength() + 6;
        MathContext context = new MathContext(wanted.getPrecision() + halvings / 3 + 2);
        BigDecimal small = exponent.divide(TWO.pow(halvings), context);
        BigDecimal sum = BigDecimal.ONE;
        BigDecimal term = BigDecimal.ONE;
        for (int n = 1; term.signum() != 0 && term.scale() - term.precision() < context.getPrecision(); n++) {
            term = term.multiply(small).divide(BigDecimal.valueOf(n), context);
            sum = sum.add(term, context);
        }
        for (int i = 0; i < halvings; i++) {
            sum = sum.multiply(sum, context);
        }
        return sum;
    }

    static BigDecimal power(BigDecimal base, BigDecimal exponent) {
        boolean whole = exponent.stripTrailingZeros().scale() <= 0;
        if (base.signum() == 0 ? exponent.signum() < 0 : base.signum() < 0 && !whole) {
            throw new IllegalArgumentException("there is no real result for " + base + " ^ " + exponent);
        }
        if (base.signum() == 0) {
            BigDecimal result = exponent.signum() == 0 ? BigDecimal.ONE : BigDecimal.ZERO;
            return result.setScale(whole ? places(0, base, exponent) : SIGNIFICANT_DIGITS, RoundingMode.UNNECESSARY);
        }
        double magnitude = exponent.doubleValue() * log10(base);
        int places = places((int) Math.max(-MAX_PLACES, magnitude), base, exponent);
        if (whole && exponent.abs().doubleValue() < 1e9) {
            return power(magnitude, places, context -> base.pow(exponent.intValue(), context));
        }
        BigDecimal result = power(magnitude, places, context -> {
            int digits = context.getPrecision() + Math.max(0, exponent.precision() - exponent.scale());
            return exp(ln(base.abs(), digits).multiply(exponent), context);
        });
        return base.signum() < 0 && exponent.toBigInteger().testBit(0) ? result.negate() : result;
    }

    /** Works out a number with about so many digits before its point, unless it is too large or rounds to zero. */
    private static BigDecimal power(double magnitude, int places, Function<MathContext, BigDecimal> value) {
        Sizes.checkDigits(magnitude);
        BigDecimal result = magnitude < -places - 2
                ? BigDecimal.ZERO
                : value.apply(new MathContext((int) magnitude + places + GUARD_DIGITS));
        return result.setScale(places, RoundingMode.HALF_UP);
    }
}
