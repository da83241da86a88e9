package dev.sluice.planner.type;

import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.spi.text.Names;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Converts between the types of columns. A fraction that the type cannot hold is rounded half up; any other misfit is an error. */
public final class Casts {
    /** Keeps text such as {@code 1e999999999} from becoming a billion digits. */
    private static final int MAX_EXPONENT = 1_000;

    private static final int MAX_QUOTED_LENGTH = 80;

    private static final Pattern WHOLE =
            Pattern.compile("([+-]?)(?:0x([\\da-f_]+)|0o([0-7_]+)|0b([01_]+))", Pattern.CASE_INSENSITIVE);
    private static final Pattern DIGIT_SEPARATOR = Pattern.compile("(?<=\\d)_(?=\\d)");

    // PostgreSQL's ranges.
    private static final int FIRST_YEAR = -4713;
    private static final int LAST_TIMESTAMP_YEAR = 294_276;
    private static final int LAST_DATE_YEAR = 5_874_897;

    private Casts() {}

    public static Object cast(Object value, DataType type) {
        try {
            return switch (type.kind()) {
                case BOOLEAN -> toBoolean(value);
                case SMALLINT -> BigDecimal.valueOf(toLong(value)).shortValueExact();
                case INTEGER -> Math.toIntExact(toLong(value));
                case BIGINT -> toLong(value);
                case DECIMAL -> fit(toDecimal(value), type);
                case REAL -> toReal(value);
                case DOUBLE -> toDouble(value);
                case VARCHAR, JSON -> Values.toText(value);
                case BINARY ->
                    value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : as(byte[].class, value);
                case DATE -> toTimestamp(value, LAST_DATE_YEAR).toLocalDate();
                case TIME -> toTime(value);
                case TIMESTAMP -> toTimestamp(value, LAST_TIMESTAMP_YEAR);
                case INSTANT -> toTimestamp(value, LAST_TIMESTAMP_YEAR).toInstant(ZoneOffset.UTC);
            };
        } catch (ArithmeticException | IllegalArgumentException | DateTimeException e) {
            throw misfit(value, type.toString(), e);
        }
    }

    /** Runs a conversion to the named type, whose plain Java exceptions become errors that show the value. */
    public static Object checked(Object value, String type, UnaryOperator<Object> conversion) {
        try {
            return conversion.apply(value);
        } catch (ArithmeticException | IllegalArgumentException | DateTimeException e) {
            throw misfit(value, type, e);
        }
    }

    private static SluiceException misfit(Object value, String type, RuntimeException cause) {
        return cause instanceof ArithmeticException
                ? new SluiceException(ErrorCode.OUT_OF_RANGE, quote(value) + " does not fit in " + type + ".", cause)
                : new SluiceException(invalid(type, cause), quote(value) + " is not a valid " + type + ".", cause);
    }

    private static ErrorCode invalid(String type, RuntimeException cause) {
        if (cause instanceof DateTimeException) {
            return ErrorCode.IMPOSSIBLE_TIME;
        }
        return Stream.of("DATE", "TIME", "INTERVAL").anyMatch(type::startsWith)
                ? ErrorCode.MALFORMED_TIME
                : ErrorCode.INVALID_VALUE;
    }

    public static Optional<Object> tryCast(Object value, DataType type) {
        try {
            return Optional.of(cast(value, type));
        } catch (SluiceException e) {
            return Optional.empty();
        }
    }

    /** The value of that type which stands for this one with nothing lost, if there is one. */
    public static Optional<Object> exactly(Object value, DataType type) {
        return tryCast(value, type)
                .filter(converted -> tryCast(converted, Types.ofValue(value))
                        .filter(back -> Values.compare(back, value) == 0)
                        .isPresent());
    }

    private static boolean toBoolean(Object value) {
        if (value instanceof String text) {
            return switch (Names.fold(text.strip())) {
                case "true", "tru", "tr", "t", "yes", "ye", "y", "on", "1" -> true;
                case "false", "fals", "fal", "fa", "f", "no", "n", "off", "of", "0" -> false;
                default -> throw new IllegalArgumentException();
            };
        }
        return value instanceof Boolean truth ? truth : toDecimal(value).signum() != 0;
    }

    private static long toLong(Object value) {
        return isInteger(value)
                ? ((Number) value).longValue()
                : toDecimal(value).setScale(0, RoundingMode.HALF_UP).longValueExact();
    }

    private static boolean isInteger(Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Short;
    }

    private static BigDecimal toDecimal(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal;
        }
        if (isInteger(value)) {
            return BigDecimal.valueOf(((Number) value).longValue());
        }
        if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            // From here up, the shortest digits that tell a number from its neighbours are not those of its value.
            boolean large = Double.isFinite(number) && Math.abs(number) >= (value instanceof Float ? 0x1p24 : 0x1p53);
            return large && Math.abs(number) <= 0x1p63
                    ? new BigDecimal(number)
                    : new BigDecimal(TextForms.write(value));
        }
        return parseDecimal((value instanceof Number ? value.toString() : as(String.class, value)).strip());
    }

    /** Digits may have underscores between them, and a whole number may be in hex, octal or binary. */
    private static BigDecimal parseDecimal(String text) {
        if (text.length() > Sizes.MAX_DIGITS) {
            throw new ArithmeticException();
        }
        Matcher whole = WHOLE.matcher(text);
        if (whole.matches()) {
            int group = whole.group(2) != null ? 2 : whole.group(3) != null ? 3 : 4;
            int radix = group == 2 ? 16 : group == 3 ? 8 : 2;
            return new BigDecimal(
                    new BigInteger(whole.group(1) + whole.group(group).replace("_", ""), radix));
        }
        BigDecimal parsed = new BigDecimal(
                text.contains("_") ? DIGIT_SEPARATOR.matcher(text).replaceAll("") : text);
        if (Math.abs((long) parsed.scale()) > MAX_EXPONENT) {
            throw new ArithmeticException();
        }
        return parsed;
    }

    private static BigDecimal fit(BigDecimal value, DataType type) {
        if (type.equals(DataType.ANY_DECIMAL)) {
            return value.scale() < 0 ? value.setScale(0, RoundingMode.UNNECESSARY) : value;
        }
        BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
        if (rounded.precision() > type.precision()) {
            throw new ArithmeticException();
        }
        return rounded;
    }

    private static float toReal(Object value) {
        Number number = toNumber(value);
        checkRange(number, number.floatValue());
        return number.floatValue();
    }

    private static double toDouble(Object value) {
        Number number = toNumber(value);
        checkRange(number, number.doubleValue());
        return number.doubleValue();
    }

    private static Number toNumber(Object value) {
        if (!(value instanceof String text)) {
            return value instanceof Number number ? number : toDecimal(value);
        }
        return switch (Names.fold(text.strip())) {
            case "nan", "+nan", "-nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            case "-0", "-0.0" -> -0.0;
            default -> toDecimal(text);
        };
    }

    /** Refuses an infinity or a zero that only the conversion made. */
    private static void checkRange(Number number, double converted) {
        if (Double.isInfinite(converted) || converted == 0) {
            boolean same = number instanceof BigDecimal exact ? exact.signum() == 0 : number.doubleValue() == converted;
            if (!same) {
                throw new ArithmeticException();
            }
        }
    }

    private static LocalTime toTime(Object value) {
        if (value instanceof String text) {
            return TimeInput.time(text);
        }
        return value instanceof LocalTime time
                ? time
                : toTimestamp(value, LAST_DATE_YEAR).toLocalTime();
    }

    private static LocalDateTime toTimestamp(Object value, int lastYear) {
        Object time = value instanceof String text ? TimeInput.instant(text) : value;
        LocalDateTime timestamp;
        if (time instanceof Instant instant) {
            timestamp = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        } else if (time instanceof LocalDate date) {
            timestamp = date.atStartOfDay();
        } else {
            timestamp = time instanceof LocalTime clock ? LocalDate.EPOCH.atTime(clock) : as(LocalDateTime.class, time);
        }
        if (timestamp.getYear() < FIRST_YEAR || timestamp.getYear() > lastYear) {
            throw new ArithmeticException();
        }
        return timestamp;
    }

    private static <T> T as(Class<T> type, Object value) {
        if (!type.isInstance(value)) {
            throw new IllegalArgumentException();
        }
        return type.cast(value);
    }

    /** The value for a message, cut if it is long. */
    public static String quote(Object value) {
        String sql = Values.toSql(value);
        return sql.length() > MAX_QUOTED_LENGTH ? sql.substring(0, MAX_QUOTED_LENGTH) + "..." : sql;
    }
}
