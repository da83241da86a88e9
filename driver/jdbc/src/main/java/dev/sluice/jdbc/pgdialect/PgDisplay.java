package dev.sluice.jdbc.pgdialect;

import com.google.common.base.Joiner;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Turns values into the forms whose text is PostgreSQL's: an instant in the session's zone, a name for an OID, padded text. */
final class PgDisplay {
    private PgDisplay() {}

    /** Whether a type's values, or any part of them, pass a test. */
    static boolean holds(RelDataType type, Predicate<PgType> test) {
        if (type.isStruct()) {
            return Types.fieldsOf(type).stream().anyMatch(field -> holds(field, test));
        }
        return test.test(PgValueType.of(type).base());
    }

    /** The conversion before a value becomes text. */
    static UnaryOperator<Object> of(RelDataType type, ZoneId zone, BiFunction<PgType, Object, Object> naming) {
        return eachPart(type, part -> {
            if (part.base() == PgType.TIMESTAMPTZ) {
                return value -> OffsetDateTime.ofInstant((Instant) value, zone);
            }
            return part.base().isVector()
                    ? value -> Joiner.on(' ').useForNull("NULL").join((List<?>) value)
                    : inResult(part, naming);
        });
    }

    /** The conversion before a value leaves a query. */
    static UnaryOperator<Object> inResult(PgValueType type, BiFunction<PgType, Object, Object> naming) {
        if (type.base().namesObject()) {
            return oid -> naming.apply(type.base(), oid);
        }
        int length = type.base() == PgType.BPCHAR ? type.size().orElse(0) : 0;
        return length == 0 ? value -> value : value -> padded((String) value, length);
    }

    private static String padded(String text, int length) {
        return text + " ".repeat(Math.max(0, length - text.codePointCount(0, text.length())));
    }

    /** Converts a value, or through any depth its elements and fields, each by its own type. */
    static UnaryOperator<Object> eachPart(RelDataType type, Function<PgValueType, UnaryOperator<Object>> conversion) {
        if (!TypeKind.of(type).isComposite() || !Types.domainName(type).isEmpty()) {
            return conversion.apply(PgValueType.of(type));
        }
        List<UnaryOperator<Object>> parts = (type.isStruct() ? Types.fieldsOf(type) : List.of(Types.elementOf(type)))
                .stream().map(part -> eachPart(part, conversion)).toList();
        return value -> {
            List<@Nullable Object> converted = new ArrayList<>();
            for (Object part : (List<?>) value) {
                converted.add(
                        part == null
                                ? null
                                : parts.get(type.isStruct() ? converted.size() : 0)
                                        .apply(part));
            }
            return converted;
        };
    }
}
