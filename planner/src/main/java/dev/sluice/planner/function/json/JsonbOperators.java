package dev.sluice.planner.function.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Jsonb;
import dev.sluice.planner.type.Sizes;
import dev.sluice.spi.Execution;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tests and the changes that only JSONB has. JSON is cast to it. */
public final class JsonbOperators {
    /** Changes the object or array that holds the last step of a path. */
    @FunctionalInterface
    private interface JsonEdit {
        void apply(JsonNode parent, String step);
    }

    private JsonbOperators() {}

    public static void define(Library library) {
        library.define("@>(jsonb, jsonb) boolean", a -> containsAtTop(a.jsonb(0), a.jsonb(1), a.execution()));
        library.define("<@(jsonb, jsonb) boolean", a -> containsAtTop(a.jsonb(1), a.jsonb(0), a.execution()));
        library.define(
                "JSONB_EXISTS(jsonb, text) boolean", a -> keys(a.jsonb(0)).contains(a.text(1)));
        library.define("?|(jsonb, text[]) boolean", a -> present(a.list(1)).anyMatch(keys(a.jsonb(0))::contains));
        library.define("?&(jsonb, text[]) boolean", a -> present(a.list(1)).allMatch(keys(a.jsonb(0))::contains));
        library.define("||(jsonb, jsonb) jsonb", a -> new Jsonb(concat(a.jsonb(0), a.jsonb(1))));
        library.define("-(jsonb, text) jsonb", a -> without(a.jsonb(0), List.of(a.text(1))));
        library.define("-(jsonb, text[]) jsonb", a -> without(a.jsonb(0), a.list(1)));
        library.define("-(jsonb, integer) jsonb", a -> {
            if (!a.jsonb(0).isArray()) {
                throw new IllegalArgumentException("only an array has numbered elements");
            }
            return change(a.jsonb(0), List.of(a.get(1).toString()), JsonbOperators::remove);
        });
        library.define(
                "#-(jsonb, text[]) jsonb",
                a -> change(a.jsonb(0), a.jsonb(0).isEmpty() ? List.of() : a.list(1), JsonbOperators::remove));
        library.define(
                "JSONB_SET(jsonb, text[], jsonb, boolean?) jsonb",
                a -> change(
                        a.jsonb(0),
                        a.jsonb(0).isEmpty() && !a.truth(3, true) ? List.of() : a.list(1),
                        (parent, step) -> set(parent, step, a.jsonb(2), a.truth(3, true))));
        library.define(
                "JSONB_INSERT(jsonb, text[], jsonb, boolean?) jsonb",
                a -> change(
                        a.jsonb(0), a.list(1), (parent, step) -> insert(parent, step, a.jsonb(2), a.truth(3, false))));
        library.define("JSONB_PRETTY(jsonb) text", a -> ((Jsonb) a.get(0)).pretty());
    }

    private static Stream<?> present(List<?> values) {
        return values.stream().filter(Objects::nonNull);
    }

    /** At the top, an array also contains each of its scalars. */
    private static boolean containsAtTop(JsonNode whole, JsonNode part, Execution execution) {
        return contains(whole, whole.isArray() && part.isValueNode() ? asArray(part) : part, execution);
    }

    private static boolean contains(JsonNode whole, JsonNode part, Execution execution) {
        execution.checkRunning();
        if (whole.isObject() && part.isObject()) {
            return part.properties().stream()
                    .allMatch(member -> whole.has(member.getKey())
                            && contains(whole.get(member.getKey()), member.getValue(), execution));
        }
        if (whole.isArray() && part.isArray()) {
            return Iterables.all(part, wanted -> Iterables.any(whole, element -> contains(element, wanted, execution)));
        }
        return Jsonb.compare(whole, part) == 0;
    }

    /** An object's keys, an array's strings, or a string itself. */
    private static Set<String> keys(JsonNode node) {
        Set<String> keys = new HashSet<>(Jsonb.keys(node));
        for (JsonNode element : asArray(node)) {
            if (element.isTextual()) {
                keys.add(element.textValue());
            }
        }
        return keys;
    }

    private static ArrayNode asArray(JsonNode node) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        return node instanceof ArrayNode elements ? array.addAll(elements) : array.add(node);
    }

    private static JsonNode concat(JsonNode left, JsonNode right) {
        Sizes.checkElements((long) left.size() + right.size());
        return left instanceof ObjectNode first && right instanceof ObjectNode second
                ? first.deepCopy().setAll(second)
                : asArray(left).addAll(asArray(right));
    }

    private static Jsonb without(JsonNode node, List<?> keys) {
        Set<?> removed = present(keys).collect(Collectors.toSet());
        JsonNode copy = copy(node);
        if (copy instanceof ObjectNode object) {
            object.properties().removeIf(member -> removed.contains(member.getKey()));
        } else {
            Iterables.removeIf(copy, element -> element.isTextual() && removed.contains(element.textValue()));
        }
        return new Jsonb(copy);
    }

    private static JsonNode copy(JsonNode node) {
        if (node.isValueNode()) {
            throw new IllegalArgumentException("only an object or an array can be changed");
        }
        return node.deepCopy();
    }

    /** A path that leads nowhere changes nothing. */
    private static Jsonb change(JsonNode node, List<?> path, JsonEdit change) {
        JsonNode copy = copy(node);
        JsonNode parent = copy;
        for (int i = 0; i < path.size() && parent.isContainerNode(); i++) {
            if (!(path.get(i) instanceof String step)) {
                throw new IllegalArgumentException("a step of the path is NULL");
            }
            if (i == path.size() - 1) {
                change.apply(parent, step);
            } else {
                parent = parent.isArray() ? parent.path(index(parent, step)) : parent.path(step);
            }
        }
        return new Jsonb(copy);
    }

    private static int index(JsonNode array, String step) {
        if (!(JsonAccess.index(step) instanceof Integer number)) {
            throw new IllegalArgumentException(Casts.quote(step) + " is not the number of an element");
        }
        return number < 0 ? array.size() + number : number;
    }

    private static void remove(JsonNode parent, String step) {
        if (parent instanceof ArrayNode array) {
            array.remove(index(array, step));
        } else {
            ((ObjectNode) parent).remove(step);
        }
    }

    private static void set(JsonNode parent, String step, JsonNode value, boolean creates) {
        boolean exists = parent.isArray() ? parent.has(index(parent, step)) : parent.has(step);
        if (exists && parent instanceof ArrayNode array) {
            array.set(index(array, step), value);
        } else if (exists || creates) {
            put(parent, step, value, false);
        }
    }

    private static void insert(JsonNode parent, String step, JsonNode value, boolean after) {
        if (parent.has(step)) {
            throw new IllegalArgumentException(
                    "the key " + Casts.quote(step) + " exists already. JSONB_SET replaces it");
        }
        put(parent, step, value, after);
    }

    private static void put(JsonNode parent, String step, JsonNode value, boolean after) {
        if (parent instanceof ArrayNode array) {
            array.insert(index(array, step) + (after ? 1 : 0), value);
        } else {
            ((ObjectNode) parent).set(step, value);
        }
    }
}
