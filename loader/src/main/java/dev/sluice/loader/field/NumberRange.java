package dev.sluice.loader.field;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import java.math.BigDecimal;

/**
 * What a column must hold for some numbers to arrive unchanged. A floating-point number counts as the shortest decimal
 * that prints it, so the DOUBLE 7.49 has two digits after its point.
 *
 * @param scale the most digits after the point
 * @param finite false if one is NaN or infinite, or could be
 */
public record NumberRange(
        BigDecimal lowest, BigDecimal highest, int scale, boolean finite, boolean fitsReal, boolean fitsDouble) {
    static final NumberRange ZERO = of(0);

    /** Every value of a type, which if it is DECIMAL has a precision. */
    static NumberRange ofType(DataType type) {
        return switch (type.kind()) {
            case SMALLINT ->
                new NumberRange(
                        BigDecimal.valueOf(Short.MIN_VALUE), BigDecimal.valueOf(Short.MAX_VALUE), 0, true, true, true);
            case INTEGER ->
                new NumberRange(
                        BigDecimal.valueOf(Integer.MIN_VALUE),
                        BigDecimal.valueOf(Integer.MAX_VALUE),
                        0,
                        true,
                        false,
                        true);
            case BIGINT ->
                new NumberRange(
                        BigDecimal.valueOf(Long.MIN_VALUE), BigDecimal.valueOf(Long.MAX_VALUE), 0, true, false, false);
            case DECIMAL -> ofDigits(type.precision() - type.scale(), type.scale());
            default -> new NumberRange(BigDecimal.ZERO, BigDecimal.ZERO, 0, false, type.kind() == Kind.REAL, true);
        };
    }

    /** Every decimal with so many digits before and after its point. */
    static NumberRange ofDigits(int whole, int scale) {
        BigDecimal highest = BigDecimal.TEN.pow(whole).subtract(BigDecimal.ONE.movePointLeft(scale));
        return new NumberRange(highest.negate(), highest, scale, true, false, false);
    }

    public static NumberRange of(Number number) {
        boolean floating = number instanceof Double || number instanceof Float;
        if (floating && !Double.isFinite(number.doubleValue())) {
            return ofType(DataType.REAL);
        }
        BigDecimal value = decimal(number);
        return new NumberRange(
                value,
                value,
                Math.max(0, value.scale()),
                true,
                prints(number.floatValue(), value),
                floating || prints(number.doubleValue(), value));
    }

    private static boolean prints(Number floating, BigDecimal value) {
        return Double.isFinite(floating.doubleValue()) && decimal(floating).compareTo(value) == 0;
    }

    /** Java 17 prints some floating-point numbers with more digits than they need, and Jackson does not. */
    private static BigDecimal decimal(Number number) {
        String text = number instanceof Double wide
                ? NumberOutput.toString(wide, true)
                : number instanceof Float narrow ? NumberOutput.toString(narrow, true) : number.toString();
        return new BigDecimal(text).stripTrailingZeros();
    }

    NumberRange and(NumberRange other) {
        return new NumberRange(
                lowest.min(other.lowest),
                highest.max(other.highest),
                Math.max(scale, other.scale),
                finite && other.finite,
                fitsReal && other.fitsReal,
                fitsDouble && other.fitsDouble);
    }

    /** The same numbers, if some may have this many digits after the point. */
    NumberRange withScale(int places) {
        return new NumberRange(lowest, highest, Math.max(scale, places), finite, false, false);
    }

    /** The most digits before the point. */
    int whole() {
        BigDecimal largest = highest.max(lowest.negate());
        return largest.signum() == 0 ? 0 : Math.max(0, largest.precision() - largest.scale());
    }

    boolean fits(DataType type) {
        if (type.kind().isFloatingPoint()) {
            return type.kind() == Kind.REAL ? fitsReal : fitsDouble;
        }
        if (type.equals(DataType.ANY_DECIMAL)) {
            return finite;
        }
        NumberRange room = ofType(type);
        return finite
                && scale <= room.scale
                && lowest.compareTo(room.lowest) >= 0
                && highest.compareTo(room.highest) <= 0;
    }
}
