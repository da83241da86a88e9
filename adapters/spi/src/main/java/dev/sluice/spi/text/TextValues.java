package dev.sluice.spi.text;

import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.util.Base64;

/**
 * Turns the text that a service sends into a value of a {@link DataType}, exactly or not at all. The one loss is of time
 * finer than a microsecond.
 *
 * <ul>
 *   <li>An integer may be written {@code 1.0} or {@code 1e3}. A decimal is padded to its scale, and never rounded.
 *   <li>Floating point takes {@code NaN}, {@code INF} and {@code Infinity}.
 *   <li>Dates and times are ISO 8601, and in UTC unless they give an offset. A DATE may be written as a midnight, and
 *       a TIMESTAMP as a date.
 *   <li>BINARY is Base64 in either alphabet. VARCHAR and JSON are taken as they are.
 * </ul>
 */
public final class TextValues {
    /** Keeps a short text such as 1e999999999 from becoming a huge number. */
    private static final int MAX_DIGITS = 1000;

    private static final int MAX_SHOWN = 60;

    private TextValues() {}

    /** Throws a {@link SluiceException} that shows the text and the type, to which the caller adds the column. */
    public static Object parse(String text, DataType type) {
        return type.kind().isText() ? text : parse(text.toCharArray(), 0, text.length(), type);
    }

    /** The same, straight from a parser's buffer. */
    public static Object parse(char[] text, int offset, int length, DataType type) {
        try {
            return switch (type.kind()) {
                case BOOLEAN -> truth(new String(text, offset, length));
                case SMALLINT -> (short) integer(text, offset, length, Short.MIN_VALUE, Short.MAX_VALUE);
                case INTEGER -> (int) integer(text, offset, length, Integer.MIN_VALUE, Integer.MAX_VALUE);
                case BIGINT -> integer(text, offset, length, Long.MIN_VALUE, Long.MAX_VALUE);
                case DECIMAL -> fit(decimal(text, offset, length), type);
                case REAL -> (float) floatingPoint(new String(text, offset, length), true);
                case DOUBLE -> floatingPoint(new String(text, offset, length), false);
                case VARCHAR, JSON -> new String(text, offset, length);
                case BINARY -> base64(new String(text, offset, length));
                case DATE -> new IsoTime(text, offset, length).date();
                case TIME -> new IsoTime(text, offset, length).time();
                case TIMESTAMP -> new IsoTime(text, offset, length).timestamp();
                case INSTANT -> new IsoTime(text, offset, length).instant();
            };
        } catch (ArithmeticException e) {
            throw new SluiceException(
                    ErrorCode.OUT_OF_RANGE, shown(text, offset, length) + " does not fit " + type + ".");
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new SluiceException(
                    ErrorCode.INVALID_VALUE, shown(text, offset, length) + " is not a valid " + type + ".");
        }
    }

    private static boolean truth(String text) {
        return switch (Names.fold(text)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    private static long integer(char[] text, int offset, int length, long min, long max) {
        int end = offset + length;
        int first = length > 0 && text[offset] == '-' ? offset + 1 : offset;
        int position = first;
        long value = 0;
        while (position < end && text[position] >= '0' && text[position] <= '9') {
            value = value * 10 + (text[position++] - '0');
        }
        if (position < end || first == end || end - first > 18) {
            value = decimal(text, offset, length).longValueExact();
        } else if (first > offset) {
            value = -value;
        }
        if (value < min || value > max) {
            throw new ArithmeticException();
        }
        return value;
    }

    private static BigDecimal decimal(char[] text, int offset, int length) {
        if (length > MAX_DIGITS) {
            throw new ArithmeticException();
        }
        BigDecimal value = new BigDecimal(text, offset, length);
        if (value.scale() > MAX_DIGITS || value.scale() < -MAX_DIGITS) {
            throw new ArithmeticException();
        }
        return value.scale() < 0 ? value.setScale(0, RoundingMode.UNNECESSARY) : value;
    }

    private static BigDecimal fit(BigDecimal value, DataType type) {
        if (type.scale() == DataType.UNSPECIFIED) {
            return value;
        }
        BigDecimal scaled = value.setScale(type.scale(), RoundingMode.UNNECESSARY);
        if (scaled.precision() > type.precision()) {
            throw new ArithmeticException();
        }
        return scaled;
    }

    private static double floatingPoint(String text, boolean single) {
        char last = text.isEmpty() ? ' ' : text.charAt(text.length() - 1);
        // Java's parser also takes 1d, 1f and hexadecimal.
        if (last < '0' || last > '9' || text.indexOf('x') >= 0 || text.indexOf('X') >= 0) {
            return switch (Names.fold(text)) {
                case "nan" -> Double.NaN;
                case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
                case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
                default -> throw new IllegalArgumentException();
            };
        }
        double value = single ? Float.parseFloat(text) : Double.parseDouble(text);
        if (Double.isInfinite(value) || (value == 0 && new BigDecimal(text).signum() != 0)) {
            throw new ArithmeticException();
        }
        return value;
    }

    private static byte[] base64(String text) {
        return Base64.getDecoder()
                .decode(text.replace('-', '+')
                        .replace('_', '/')
                        .replace("\r", "")
                        .replace("\n", ""));
    }

    private static String shown(char[] text, int offset, int length) {
        return Values.toSql(new String(text, offset, Math.min(length, MAX_SHOWN)) + (length > MAX_SHOWN ? "..." : ""));
    }
}
