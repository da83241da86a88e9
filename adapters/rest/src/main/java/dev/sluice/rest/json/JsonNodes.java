package dev.sluice.rest.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.http.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Optional;

/** Small operations on JSON trees and pointers. */
public final class JsonNodes {
    public static final JsonNodeFactory FACTORY = JsonNodeFactory.instance;
    public static final JsonPointer ROOT = JsonPointer.empty();

    private JsonNodes() {}

    /** A parser on the first token of the text. */
    public static JsonParser parserOn(String text) throws IOException {
        JsonParser parser = Json.FACTORY.createParser(text);
        parser.nextToken();
        return parser;
    }

    /** The one value that the text holds, or nothing if it is not JSON. */
    public static Optional<JsonNode> parse(String text) {
        try (JsonParser parser = parserOn(text)) {
            if (!parser.hasCurrentToken()) {
                return Optional.empty();
            }
            JsonNode tree = Json.tree(parser);
            return parser.nextToken() == null ? Optional.of(tree) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    public static String text(JsonNode tree) {
        try (JsonParser parser = tree.traverse()) {
            parser.nextToken();
            return Json.text(parser);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A scalar's own text, without quotes; for an array or an object, its JSON. */
    public static String plain(JsonNode value) {
        if (value.isBigDecimal() && Math.abs(value.decimalValue().scale()) <= Json.MAX_NUMBER_CHARS) {
            return value.decimalValue().toPlainString();
        }
        return value.isContainerNode() ? text(value) : value.asText();
    }

    /** Whether there is something there: not absent, null, false, or an empty text, array or object. */
    public static boolean isSet(JsonNode value) {
        return value.isTextual()
                ? !value.textValue().isEmpty()
                : value.isNumber() || value.booleanValue() || !value.isEmpty();
    }

    /** The last key of a pointer, or empty text for the root. */
    public static String lastKey(JsonPointer pointer) {
        return pointer.matches() ? "" : pointer.last().getMatchingProperty();
    }

    /** A key in the form that {@code next_page}, {@code nextPage} and {@code Next-Page} share: {@code nextpage}. */
    public static String word(String key) {
        return key.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    /** Where a text first stands as a whole value inside a tree. */
    public static Optional<JsonPointer> find(String text, JsonNode tree) {
        return find(text, tree, ROOT);
    }

    private static Optional<JsonPointer> find(String text, JsonNode node, JsonPointer at) {
        Optional<JsonPointer> found = text.equals(node.textValue()) ? Optional.of(at) : Optional.empty();
        for (int i = 0; found.isEmpty() && node.isArray() && i < node.size(); i++) {
            found = find(text, node.get(i), at.appendIndex(i));
        }
        return found.or(() -> node.propertyStream()
                .flatMap(field -> find(text, field.getValue(), at.appendProperty(field.getKey())).stream())
                .findFirst());
    }

    /** Sets a value, making any object that is missing on the way to it. The pointer is not the root. */
    public static void put(JsonNode root, JsonPointer pointer, JsonNode value) {
        int index = pointer.last().getMatchingIndex();
        if (root.at(pointer.head()) instanceof ArrayNode array && array.has(index)) {
            array.set(index, value);
        } else {
            root.withObject(pointer.head(), JsonNode.OverwriteMode.ALL, true).set(lastKey(pointer), value);
        }
    }

    /** Removes a placeholder such as "{name}", if there is one. In an array it leaves null, to keep the others' places. */
    public static void removePlaceholder(JsonNode root, JsonPointer pointer) {
        if (!root.at(pointer).asText().matches("\\{[^{}]+}")) {
            return;
        }
        JsonNode parent = root.at(pointer.head());
        if (parent instanceof ObjectNode object) {
            object.remove(lastKey(pointer));
        } else if (parent instanceof ArrayNode array) {
            array.setNull(pointer.last().getMatchingIndex());
        }
    }
}
