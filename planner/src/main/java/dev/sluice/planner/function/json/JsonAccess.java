package dev.sluice.planner.function.json;

import com.google.common.collect.Lists;
import dev.sluice.planner.eval.Args;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.JsonText;
import dev.sluice.planner.type.JsonText.JsonMember;
import dev.sluice.planner.type.Jsonb;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.Execution;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes JSON and JSONB apart. Both are read as text, so that a part of JSON is given just as it was written. */
public final class JsonAccess {
    private JsonAccess() {}

    public static void define(Library library) {
        define(library, "json", text -> text);
        define(library, "jsonb", Jsonb::parse);
        library.define(
                "UNNEST(json|jsonb) setof text",
                a -> elementsAsText(JsonText.parse(json(a)).toString()));
    }

    private static void define(Library library, String type, Function<String, Object> read) {
        String prefix = type.toUpperCase(Locale.ROOT);
        for (boolean asText : new boolean[] {false, true}) {
            Function<String, @Nullable Object> give = json -> asText ? text(json) : read.apply(json);
            String result = asText ? "text" : type;
            String suffix = asText ? "_TEXT" : "";
            String arrow = asText ? ">>(" : ">(";
            library.define(
                    "-" + arrow + type + ", text|integer) " + result,
                    a -> child(a.get(1) instanceof Integer ? indexable(a) : json(a), a.get(1))
                            .map(give)
                            .orElse(null));
            library.define(
                    "#" + arrow + type + ", text[]) " + result,
                    a -> descendant(json(a), a.list(1)).map(give).orElse(null));
            library.define(
                    prefix + "_EXTRACT_PATH" + suffix + "(" + type + ", text...) " + result,
                    a -> descendant(
                                    json(a),
                                    IntStream.range(1, a.size())
                                            .mapToObj(a::get)
                                            .toList())
                            .map(give)
                            .orElse(null));
            library.define(
                    prefix + "_ARRAY_ELEMENTS" + suffix + "(" + type + ") setof " + result,
                    a -> parts(json(a), "array").stream()
                            .map(JsonMember::json)
                            .map(give)
                            .toList());
            library.define(
                    prefix + "_EACH" + suffix + "(" + type + ") setof " + result,
                    a -> Types.arrayOf(Types.rowOf(
                            List.of("key", "value"),
                            List.of(Types.TEXT, asText ? Types.TEXT : a.get(0).getType()))),
                    a -> parts(json(a), "object").stream()
                            .map(member -> Arrays.asList(member.key(), give.apply(member.json())))
                            .toList());
        }
        library.define(
                prefix + "_ARRAY_LENGTH(" + type + ") integer",
                a -> parts(json(a), "array").size());
        library.define(
                prefix + "_OBJECT_KEYS(" + type + ") setof text",
                a -> parts(json(a), "object").stream().map(JsonMember::key).toList());
        library.define(prefix + "_TYPEOF(" + type + ") text", a -> typeOf(json(a)));
        library.define(
                prefix + "_STRIP_NULLS(" + type + ", boolean?) " + type,
                a -> read.apply(withoutNulls(json(a), a.truth(1, false), a.execution())));
    }

    private static String json(Args a) {
        return a.get(0).toString().strip();
    }

    /** A JSONB scalar is its own first element. */
    private static String indexable(Args a) {
        return a.get(0) instanceof Jsonb value && value.node().isValueNode() ? "[" + value + "]" : json(a);
    }

    static String typeOf(String json) {
        return switch (json.isEmpty() ? ' ' : json.charAt(0)) {
            case '{' -> "object";
            case '[' -> "array";
            case '"' -> "string";
            case 't', 'f' -> "boolean";
            case 'n' -> "null";
            default -> "number";
        };
    }

    /** A string without its quotes, and anything else as JSON. */
    static @Nullable String text(String json) {
        return switch (typeOf(json)) {
            case "null" -> null;
            case "string" -> JsonText.parse(json).textValue();
            default -> json;
        };
    }

    private static List<JsonMember> parts(String json, String wanted) {
        if (!typeOf(json).equals(wanted)) {
            throw new IllegalArgumentException("the JSON is " + typeOf(json) + ", not an " + wanted);
        }
        return JsonText.parts(json);
    }

    static List<?> elementsAsText(String json) {
        return json.equals("null")
                ? List.of()
                : parts(json, "array").stream().map(part -> text(part.json())).toList();
    }

    /** An object's last member of a name, or an array's element, counted from 0 or from -1 at the end. */
    private static Optional<String> child(String json, Object step) {
        if (!typeOf(json).equals(step instanceof String ? "object" : "array")) {
            return Optional.empty();
        }
        List<JsonMember> parts = JsonText.parts(json);
        if (step instanceof Integer number) {
            int index = number < 0 ? parts.size() + number : number;
            return index >= 0 && index < parts.size()
                    ? Optional.of(parts.get(index).json())
                    : Optional.empty();
        }
        return Lists.reverse(parts).stream()
                .filter(part -> part.key().equals(step))
                .map(JsonMember::json)
                .findFirst();
    }

    private static Optional<String> descendant(String json, List<?> path) {
        Optional<String> found = Optional.of(json);
        for (Object step : path) {
            found = step instanceof String name
                    ? found.flatMap(parent -> child(parent, typeOf(parent).equals("array") ? index(name) : name))
                    : Optional.empty();
        }
        return found;
    }

    /** A step of a path as a number, if it is one. */
    static Object index(String step) {
        return step.matches("[+-]?\\d{1,9}") ? Integer.valueOf(step) : step;
    }

    private static String withoutNulls(String json, boolean inArrays, Execution execution) {
        execution.checkRunning();
        boolean object = typeOf(json).equals("object");
        if (!object && !typeOf(json).equals("array")) {
            return typeOf(json).equals("string")
                    ? JsonText.quote(JsonText.parse(json).textValue())
                    : json;
        }
        StringJoiner kept = new StringJoiner(",", object ? "{" : "[", object ? "}" : "]");
        for (JsonMember part : JsonText.parts(json)) {
            if (!part.json().equals("null") || !(object || inArrays)) {
                kept.add((object ? JsonText.quote(part.key()) + ":" : "")
                        + withoutNulls(part.json(), inArrays, execution));
            }
        }
        return kept.toString();
    }
}
