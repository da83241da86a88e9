package dev.sluice.planner.type;

import com.google.common.base.CharMatcher;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** SQL's CAST between any two types of a query. It leaves those between a column's types to {@link Casts}. */
public final class Conversions {
    private static final Pattern BYTE_ESCAPE = Pattern.compile("\\\\([0-3][0-7][0-7]|\\\\)?");
    private static final MathContext DOUBLE_DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);
    private static final MathContext REAL_DIGITS = new MathContext(6, RoundingMode.HALF_EVEN);

    private Conversions() {}

    /** The conversion of values that are not NULL. It fails at once if there is none between these types. */
    public static UnaryOperator<Object> between(RelDataType from, RelDataType to) {
        TypeKind source = TypeKind.of(from);
        TypeKind target = TypeKind.of(to);
        if (Types.nullable(from).equals(Types.nullable(to)) || (source.isString() && target == TypeKind.TEXT)) {
            return value -> value;
        }
        if (target == TypeKind.TEXT) {
            return source.isComposite() ? value -> TextForms.write(value, from) : TextForms::write;
        }
        if (source.isString()) {
            UnaryOperator<Object> reader = reader(to);
            String name = Types.name(to);
            return text -> Casts.checked(text, name, reader);
        }
        UnaryOperator<Object> conversion =
                source == target && source.isComposite() ? parts(from, to) : scalar(from, to);
        if (conversion == null) {
            throw new SluiceException(
                    ErrorCode.NO_SUCH_CAST, Types.name(from) + " cannot be cast to " + Types.name(to) + ".");
        }
        return conversion;
    }

    /** Whether a session may give a cast another result: by its time zone, or by the names that it has for numbers. */
    public static boolean dependsOnSession(RelDataType from, RelDataType to) {
        TypeKind source = TypeKind.of(Types.leafOf(from));
        TypeKind target = TypeKind.of(Types.leafOf(to));
        boolean domain = !Types.domainName(from).isEmpty()
                || !Types.domainName(Types.leafOf(from)).isEmpty();
        return source != target
                && (source == TypeKind.INSTANT || target == TypeKind.INSTANT || (domain && target == TypeKind.TEXT));
    }

    private static @Nullable UnaryOperator<Object> scalar(RelDataType from, RelDataType to) {
        TypeKind source = TypeKind.of(from);
        TypeKind target = TypeKind.of(to);
        DataType type = Types.of(to);
        boolean toNumber = target.isNumber() || target == TypeKind.BOOLEAN;
        if (source.isFloatingPoint() && target == TypeKind.DECIMAL) {
            MathContext digits = source == TypeKind.REAL ? REAL_DIGITS : DOUBLE_DIGITS;
            return value -> {
                double number = ((Number) value).doubleValue();
                return Casts.cast(
                        Double.isFinite(number) ? new BigDecimal(number, digits).stripTrailingZeros() : value, type);
            };
        }
        if (((source.isNumber() || source == TypeKind.BOOLEAN) && toNumber)
                || (source.isDated() && (target.isDated() || target == TypeKind.TIME))) {
            return value -> Casts.cast(value, type);
        }
        if (source == TypeKind.TIME && target == TypeKind.INTERVAL) {
            return time -> Interval.sinceMidnight((LocalTime) time);
        }
        if (source == TypeKind.INTERVAL && target == TypeKind.TIME) {
            return interval -> ((Interval) interval).addTo(LocalTime.MIDNIGHT);
        }
        if (target.isJson()) {
            return target == TypeKind.JSON
                    ? value -> JsonText.write(value, from)
                    : value -> Jsonb.parse(JsonText.write(value, from));
        }
        return source == TypeKind.JSONB && toNumber ? json -> Casts.cast(json.toString(), type) : null;
    }

    private static @Nullable UnaryOperator<Object> parts(RelDataType from, RelDataType to) {
        List<UnaryOperator<Object>> conversions = new ArrayList<>();
        if (!from.isStruct()) {
            conversions.add(between(Types.elementOf(from), Types.elementOf(to)));
        } else if (from.getFieldCount() == to.getFieldCount()) {
            List<RelDataType> targets = Types.fieldsOf(to);
            from.getFieldList()
                    .forEach(field -> conversions.add(between(field.getType(), targets.get(field.getIndex()))));
        } else {
            return null;
        }
        return value -> {
            List<@Nullable Object> converted = new ArrayList<>();
            for (Object part : (List<?>) value) {
                UnaryOperator<Object> conversion = conversions.get(from.isStruct() ? converted.size() : 0);
                converted.add(part == null ? null : conversion.apply(part));
            }
            return converted;
        };
    }

    private static UnaryOperator<Object> reader(RelDataType to) {
        DataType type = Types.of(to);
        return switch (TypeKind.of(to)) {
            case DATE -> text -> Casts.cast(TimeInput.date((String) text), type);
            case TIMESTAMP -> text -> Casts.cast(TimeInput.timestamp((String) text), type);
            case INTERVAL -> text -> IntervalInput.parse((String) text);
            case BINARY -> text -> bytes((String) text);
            case JSONB -> text -> Jsonb.parse((String) text);
            case JSON ->
                text -> {
                    JsonText.parse((String) text);
                    return text;
                };
            case ARRAY -> {
                UnaryOperator<Object> element = between(Types.TEXT, Types.leafOf(to));
                yield text -> ArrayInput.parse((String) text, Types.dimensions(to), element);
            }
            case ROW ->
                text -> {
                    throw new SluiceException(ErrorCode.NOT_SUPPORTED, "Text cannot be read as a row. Use ROW(...).");
                };
            default -> text -> Casts.cast(text, type);
        };
    }

    /** Hex after {@code \x}; otherwise UTF-8, in which a backslash comes before another or before three octal digits. */
    public static byte[] bytes(String text) {
        if (text.startsWith("\\x")) {
            return HexFormat.of().parseHex(CharMatcher.whitespace().removeFrom(text.substring(2)));
        }
        String octets = new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        return BYTE_ESCAPE
                .matcher(octets)
                .replaceAll(escape -> {
                    String code = escape.group(1);
                    if (code == null) {
                        throw new IllegalArgumentException("a backslash must be doubled");
                    }
                    return Matcher.quoteReplacement(
                            code.equals("\\") ? code : Character.toString(Integer.parseInt(code, 8)));
                })
                .getBytes(StandardCharsets.ISO_8859_1);
    }
}
