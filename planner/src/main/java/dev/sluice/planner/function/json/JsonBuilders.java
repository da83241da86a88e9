package dev.sluice.planner.function.json;

import static java.util.stream.Collectors.joining;

import dev.sluice.planner.eval.Args;
import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.eval.ScalarFunction.Trait;
import dev.sluice.planner.function.overload.Coercions;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.JsonText;
import dev.sluice.planner.type.Jsonb;
import dev.sluice.planner.type.Sizes;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The functions that make JSON from SQL values. */
public final class JsonBuilders {
    private JsonBuilders() {}

    public static void define(Library library) {
        define(library, "json", text -> text);
        define(library, "jsonb", Jsonb::parse);
        library.define("ROW_TO_JSON|ARRAY_TO_JSON|JSON_SCALAR(any) json", a -> write(a, 0));
        library.define(
                "ROW_TO_JSON|ARRAY_TO_JSON(any, boolean) json",
                a -> a.truth(1, false) ? inLines(write(a, 0)) : write(a, 0));
        library.define("JSON_OBJECT(any?...) json", a -> object(a, ":", ",", JsonText::show), Trait.TAKES_NULL);
        library.define(
                "JSON_ARRAY(any?...) json",
                a -> IntStream.range(0, a.size())
                        .filter(i -> a.orNull(i) != null)
                        .mapToObj(i -> JsonText.show(a.get(i), a.type(i)))
                        .collect(joining(",", "[", "]")),
                Trait.TAKES_NULL);
        library.form(
                "JSON_OBJECT",
                1,
                2,
                a -> a.stream().allMatch(JsonBuilders::isArray)
                        ? library.overload("JSON_OBJECT", Coercions.coerce(a, Types.arrayOf(Types.TEXT)))
                        : null);
    }

    private static void define(Library library, String type, Function<String, Object> read) {
        String prefix = type.toUpperCase(Locale.ROOT);
        library.define("TO_" + prefix + "(any) " + type, a -> read.apply(write(a, 0)));
        library.define(
                prefix + "_BUILD_ARRAY(any?...) " + type,
                a -> read.apply(bounded(
                        IntStream.range(0, a.size()).mapToObj(i -> write(a, i)).collect(joining(", ", "[", "]")))),
                Trait.TAKES_NULL);
        library.define(
                prefix + "_BUILD_OBJECT(any?...) " + type,
                a -> read.apply(object(a, " : ", ", ", JsonText::write)),
                Trait.TAKES_NULL);
        library.define(prefix + "_OBJECT(text[], text[]?) " + type, a -> read.apply(fromArrays(a)));
    }

    private static boolean isArray(RexNode node) {
        return TypeKind.of(node) == TypeKind.ARRAY
                || (TypeKind.of(node) == TypeKind.UNKNOWN
                        && Literals.valueOf(node) instanceof String text
                        && text.startsWith("{"));
    }

    private static String write(Args a, int index) {
        return bounded(JsonText.write(a.orNull(index), a.type(index)));
    }

    /** With a line for each member or element at the top. */
    private static String inLines(String json) {
        boolean object = json.startsWith("{");
        return JsonText.parts(json).stream()
                .map(part -> (object ? JsonText.quote(part.key()) + ":" : "") + part.json())
                .collect(joining(",\n ", object ? "{" : "[", object ? "}" : "]"));
    }

    private static String bounded(String json) {
        Sizes.checkText(json.length());
        return json;
    }

    private static String object(
            Args a, String colon, String comma, BiFunction<@Nullable Object, RelDataType, String> value) {
        requirePairs(a.size() % 2 == 0);
        return bounded(IntStream.range(0, a.size() / 2)
                .mapToObj(i ->
                        JsonText.key(a.orNull(2 * i)) + colon + value.apply(a.orNull(2 * i + 1), a.type(2 * i + 1)))
                .collect(joining(comma, "{", "}")));
    }

    /** From an array of keys and one of values, or from one that has them in turn. */
    private static String fromArrays(Args a) {
        List<?> keys = a.list(0);
        requirePairs(a.has(1) ? keys.size() == a.list(1).size() : keys.size() % 2 == 0);
        StringJoiner object = new StringJoiner(", ", "{", "}");
        for (int i = 0; i < keys.size(); i += a.has(1) ? 1 : 2) {
            Object value = a.has(1) ? a.list(1).get(i) : keys.get(i + 1);
            object.add(JsonText.key(keys.get(i)) + " : " + JsonText.write(value, Types.TEXT));
        }
        return object.toString();
    }

    private static void requirePairs(boolean paired) {
        if (!paired) {
            throw new IllegalArgumentException("each key needs a value");
        }
    }
}
