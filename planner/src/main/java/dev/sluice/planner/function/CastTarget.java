package dev.sluice.planner.function;

import com.google.common.base.Splitter;
import com.google.common.math.LongMath;
import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.function.overload.Coercions;
import dev.sluice.planner.type.ArrayInput;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Conversions;
import dev.sluice.planner.type.Interval;
import dev.sluice.planner.type.IntervalInput;
import dev.sluice.planner.type.Sizes;
import dev.sluice.planner.type.TextForms;
import dev.sluice.planner.type.TimeField;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A type as a cast writes it.
 *
 * @param label the type's words, if its values are then cut to a length, rounded or otherwise adjusted
 * @param reader what reads text, if the cast to the type itself does not
 */
record CastTarget(
        RelDataType type,
        String label,
        UnaryOperator<Object> adjustment,
        @Nullable UnaryOperator<Object> reader) {
    private static final int MAX_LENGTH = 10_485_760;
    private static final int MAX_PRECISION = 1_000;
    private static final int MICROSECONDS = 6;
    private static final Pattern INTERVAL = Pattern.compile(
            "interval (year|quarter|month|week|day|hour|minute|second|millisecond|microsecond)s?(?: to (\\w+))?");
    private static final Pattern UUID_DIGITS = Pattern.compile("\\{?((?:\\p{XDigit}{4}-?){7}\\p{XDigit}{4})}?");
    private static final Map<String, TypeKind> KINDS = new HashMap<>();

    static {
        Map.ofEntries(
                        Map.entry(TypeKind.BOOLEAN, "boolean,bool,sql_bit"),
                        Map.entry(TypeKind.SMALLINT, "smallint,int2,tinyint"),
                        Map.entry(TypeKind.INTEGER, "integer,int,int4"),
                        Map.entry(TypeKind.BIGINT, "bigint,int8"),
                        Map.entry(TypeKind.DECIMAL, "decimal,dec,numeric"),
                        Map.entry(TypeKind.REAL, "real,float4"),
                        Map.entry(TypeKind.DOUBLE, "double,double precision,float,float8"),
                        Map.entry(
                                TypeKind.TEXT,
                                "text,varchar,character varying,char varying,char,character,bpchar,name,nchar,nvarchar,"
                                        + "national character,national character varying,longvarchar,uuid,\"char\""),
                        Map.entry(TypeKind.BINARY, "bytea,varbinary,binary,binary varying,longvarbinary"),
                        Map.entry(TypeKind.DATE, "date"),
                        Map.entry(TypeKind.TIME, "time,time without time zone"),
                        Map.entry(TypeKind.TIMESTAMP, "timestamp,timestamp without time zone,datetime"),
                        Map.entry(
                                TypeKind.INSTANT,
                                "timestamptz,timestamp with time zone,timestamp with local time zone"),
                        Map.entry(TypeKind.INTERVAL, "interval"),
                        Map.entry(TypeKind.JSON, "json"),
                        Map.entry(TypeKind.JSONB, "jsonb"))
                .forEach((kind, names) -> Splitter.on(',').split(names).forEach(name -> KINDS.put(name, kind)));
    }

    private CastTarget(RelDataType type) {
        this(type, "", value -> value, null);
    }

    /** Whether a type's name may be called as a function, as in {@code float8(x)}. */
    static boolean isFunction(String name) {
        return name.matches("int[248]|float[48]|text|bool|timestamptz|json|jsonb");
    }

    static CastTarget of(String written, List<Integer> modifiers, int dimensions) {
        CastTarget target = scalar(written, modifiers);
        for (int i = 0; i < Math.min(dimensions, Sizes.MAX_DIMENSIONS); i++) {
            target = target.array();
        }
        return target;
    }

    private static CastTarget scalar(String written, List<Integer> modifiers) {
        String name = KINDS.containsKey(written) ? written : written.replaceFirst("^sql_|^pg_catalog\\.", "");
        String label = (name + modifiers)
                .replace("[]", "")
                .replace('[', '(')
                .replace(']', ')')
                .toUpperCase(Locale.ROOT);
        Matcher fields = INTERVAL.matcher(name.replace('_', ' '));
        if (fields.matches()) {
            TimeField first = TimeField.parse(fields.group(1));
            return interval(
                    label,
                    first,
                    TimeField.find(Objects.toString(fields.group(2), "")).orElse(first),
                    modifiers);
        }
        TypeKind kind = KINDS.get(name);
        if (kind == null) {
            throw new SluiceException(
                    ErrorCode.NOT_SUPPORTED,
                    "Sluice has no " + name.toUpperCase(Locale.ROOT) + " type."
                            + Names.suggestion(name, KINDS.keySet()));
        }
        if (name.equals("uuid")) {
            return new CastTarget(Types.TEXT, label, CastTarget::uuid, null);
        }
        if (modifiers.isEmpty()) {
            return new CastTarget(kind.type());
        }
        int size = modifiers.get(0);
        require(modifiers.size() <= (kind == TypeKind.DECIMAL ? 2 : 1) && size >= 0 && size <= MAX_LENGTH, label);
        return switch (kind) {
            case DECIMAL -> decimal(label, size, modifiers.size() > 1 ? modifiers.get(1) : 0);
            case DOUBLE -> new CastTarget(size <= 24 ? TypeKind.REAL.type() : Types.DOUBLE);
            case BINARY -> new CastTarget(kind.type());
            case TEXT -> new CastTarget(Types.TEXT, label, new Cut(size), null);
            case TIME, TIMESTAMP, INSTANT, INTERVAL ->
                new CastTarget(kind.type(), size < MICROSECONDS ? label : "", time -> round(time, size), null);
            default -> throw invalid(label);
        };
    }

    private static CastTarget decimal(String label, int precision, int scale) {
        require(precision > 0 && precision <= MAX_PRECISION && Math.abs((long) scale) <= MAX_PRECISION, label);
        if (scale >= 0 && scale <= precision && precision <= DataType.MAX_PRECISION) {
            return new CastTarget(Types.toCalcite(DataType.decimal(precision, scale)));
        }
        UnaryOperator<Object> fit = value -> {
            BigDecimal rounded = ((BigDecimal) value).setScale(scale, RoundingMode.HALF_UP);
            if (rounded.precision() > precision) {
                throw new ArithmeticException();
            }
            return rounded.setScale(Math.max(scale, 0), RoundingMode.UNNECESSARY);
        };
        return new CastTarget(Types.DECIMAL, label, fit, null);
    }

    /** A modifier is the places of the seconds, or else the standard's number of leading digits, which limits nothing. */
    private static CastTarget interval(String label, TimeField first, TimeField last, List<Integer> modifiers) {
        require(first.compareTo(last) <= 0 && last.compareTo(TimeField.MICROSECOND) <= 0, label);
        int places = modifiers.isEmpty() ? MICROSECONDS : Math.max(0, modifiers.get(modifiers.size() - 1));
        return new CastTarget(
                Types.INTERVAL,
                label,
                value -> last.compareTo(TimeField.SECOND) >= 0 || last == TimeField.WEEK
                        ? round(value, places)
                        : last.truncate((Interval) value),
                amount -> IntervalInput.parse(TextForms.write(amount), first, last));
    }

    private CastTarget array() {
        UnaryOperator<Object> each = value -> ((List<?>) value)
                .stream()
                        .map(element -> element == null ? null : adjustment.apply(element))
                        .toList();
        return new CastTarget(Types.arrayOf(type), label.isEmpty() ? "" : label + "[]", each, null);
    }

    RexNode cast(RexNode node, boolean orNull) {
        RelDataType to = dimensioned(node);
        TypeKind source = TypeKind.of(node);
        if (label.isEmpty() && !orNull) {
            return Coercions.cast(node, to);
        }
        if (!to.equals(type)) {
            return array().cast(node, orNull);
        }
        if (adjustment instanceof Cut cut && !orNull) {
            return Calls.call("LEFT", List.of(Coercions.cast(node, type), Literals.of(cut.length, Types.INTEGER)));
        }
        boolean read = reader != null && (source.isString() || source.isNumber());
        // A parameter learns its type from a plain cast around it.
        RexNode operand = read || orNull ? node : Coercions.cast(node, type);
        UnaryOperator<Object> first = reader != null && read ? reader : Conversions.between(operand.getType(), type);
        UnaryOperator<Object> conversion =
                value -> Casts.checked(value, label, given -> adjustment.apply(first.apply(given)));
        Object literal = Literals.valueOf(operand);
        if (literal != null && !orNull) {
            return Literals.of(conversion.apply(literal), type);
        }
        String name = (orNull ? "TRY_CAST_AS_" : "CAST_AS_") + (label.isEmpty() ? Types.name(type) : label);
        return ScalarFunction.call(
                name,
                type,
                List.of(operand),
                call -> call.operand(0).map(value -> orNull ? attempt(conversion, value) : conversion.apply(value)));
    }

    /** As in PostgreSQL, an array has the dimensions that its value has, whatever the cast says. */
    private RelDataType dimensioned(RexNode node) {
        int dimensions = Literals.valueOf(node) instanceof String text
                ? ArrayInput.dimensions(text)
                : Types.dimensions(node.getType());
        if (TypeKind.of(type) != TypeKind.ARRAY
                || dimensions == 0
                || (!label.isEmpty() && dimensions < Types.dimensions(type))) {
            return type;
        }
        RelDataType array = Types.leafOf(type);
        for (int i = 0; i < dimensions; i++) {
            array = Types.arrayOf(array);
        }
        return array;
    }

    private static @Nullable Object attempt(UnaryOperator<Object> conversion, Object value) {
        try {
            return conversion.apply(value);
        } catch (SluiceException e) {
            return null;
        }
    }

    /** The adjustment to a length, which has a class of its own because databases can be sent it. */
    private record Cut(int length) implements UnaryOperator<Object> {
        @Override
        public Object apply(Object value) {
            String text = (String) value;
            return text.substring(
                    0, text.offsetByCodePoints(0, Math.min(length, text.codePointCount(0, text.length()))));
        }
    }

    private static String uuid(Object text) {
        Matcher digits = UUID_DIGITS.matcher((String) text);
        if (!digits.matches()) {
            throw new IllegalArgumentException();
        }
        return Names.fold(digits.group(1).replace("-", "")).replaceFirst("(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-");
    }

    /** Rounds the seconds of a time or an interval. PostgreSQL rounds a timestamp's half away from the year 2000. */
    private static Object round(Object value, int places) {
        long step = LongMath.pow(10, Math.max(0, MICROSECONDS - places));
        if (value instanceof Interval interval) {
            long micros = Math.multiplyExact(LongMath.divide(interval.micros(), step, RoundingMode.HALF_UP), step);
            return new Interval(interval.months(), interval.days(), micros);
        }
        LocalDateTime time = (LocalDateTime) Casts.cast(value, DataType.TIMESTAMP);
        long micros = time.getLong(ChronoField.MICRO_OF_SECOND);
        boolean early = time.getYear() < 2000 && !(value instanceof LocalTime);
        long rounded = LongMath.divide(micros, step, early ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP) * step;
        return Casts.cast(time.plus(rounded - micros, ChronoUnit.MICROS), Types.ofValue(value));
    }

    private static void require(boolean valid, String label) {
        if (!valid) {
            throw invalid(label);
        }
    }

    private static SluiceException invalid(String label) {
        return new SluiceException(ErrorCode.INVALID_QUERY, label + " is not a type.");
    }
}
