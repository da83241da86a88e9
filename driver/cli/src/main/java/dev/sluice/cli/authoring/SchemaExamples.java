package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.rest.json.JsonNodes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;

/** Makes up a value for an OpenAPI schema, so that a described reply can be read by the code that reads real ones. */
final class SchemaExamples {
    private static final int MAX_DEPTH = 12;
    private static final int MAX_REFERENCES = 20;

    /** Past this many values, only the outer levels are filled in, since schemas that share parts can multiply. */
    private static final int BUDGET = 5_000;

    private static final int OUTER_DEPTH = 4;

    private final JsonNode document;
    private final Deque<JsonNode> enclosing = new ArrayDeque<>();
    private int values;

    SchemaExamples(JsonNode document) {
        this.document = document;
    }

    /** The node that this one refers to, or itself. A reference to another file gives a missing node. */
    JsonNode resolve(JsonNode node) {
        JsonNode resolved = node;
        for (int i = 0; i < MAX_REFERENCES && resolved.path("$ref").isTextual(); i++) {
            String reference =
                    resolved.path("$ref").asText().replace("%7B", "{").replace("%7D", "}");
            resolved =
                    reference.startsWith("#/") ? document.at(reference.substring(1)) : JsonNodes.FACTORY.missingNode();
        }
        return resolved;
    }

    /** A value of the schema. Where the type is unknown or mixed it is null, for which the column is VARCHAR. */
    JsonNode of(JsonNode schema) {
        values = 0;
        return make(schema);
    }

    private JsonNode make(JsonNode written) {
        JsonNode schema = resolve(written);
        int depthLimit = ++values > 4 * BUDGET ? 1 : values > BUDGET ? OUTER_DEPTH : MAX_DEPTH;
        boolean composite =
                Stream.of("properties", "items", "allOf", "oneOf", "anyOf").anyMatch(schema::has);
        if (composite && (enclosing.size() >= depthLimit || enclosing.contains(schema))) {
            return schema.has("items") ? JsonNodes.FACTORY.arrayNode() : JsonNodes.FACTORY.objectNode();
        }
        enclosing.push(schema);
        JsonNode value = Stream.of("allOf", "oneOf", "anyOf")
                .flatMap(key -> schema.path(key).valueStream())
                .map(this::make)
                .reduce(own(schema), SchemaExamples::merge);
        enclosing.pop();
        return value;
    }

    private JsonNode own(JsonNode schema) {
        JsonNode written = schema.path("type");
        String type = written.isArray()
                ? String.join(
                        ",",
                        written.valueStream()
                                .map(JsonNode::asText)
                                .filter(name -> !name.equals("null"))
                                .toList())
                : written.asText();
        if (type.equals("object") || schema.has("properties")) {
            ObjectNode object = JsonNodes.FACTORY.objectNode();
            schema.path("properties").forEachEntry((name, property) -> {
                if (!resolve(property).path("writeOnly").asBoolean()) {
                    object.set(name, make(property));
                }
            });
            return object;
        }
        if (type.equals("array") || schema.has("items")) {
            ArrayNode array = JsonNodes.FACTORY.arrayNode();
            JsonNode element = make(schema.path("items"));
            return element.isContainerNode()
                    ? array.add(element)
                    : array.add(element).add(element);
        }
        return switch (type) {
            case "integer" -> JsonNodes.FACTORY.numberNode(1);
            case "number", "float", "integer,number", "number,integer" -> JsonNodes.FACTORY.numberNode(1.5);
            case "boolean" -> JsonNodes.FACTORY.booleanNode(false);
            case "string" ->
                JsonNodes.FACTORY.textNode(text(schema.path("format").asText()));
            default -> JsonNodes.FACTORY.nullNode();
        };
    }

    private static String text(String format) {
        return switch (format) {
            case "date" -> "2000-01-01";
            case "date-time" -> "2000-01-01T00:00:00Z";
            case "uri", "url" -> "https://example.com/";
            default -> "text";
        };
    }

    /** A value whose columns hold either of two. */
    private static JsonNode merge(JsonNode one, JsonNode other) {
        if (one.isNull() || other.isNull()) {
            return one.isNull() ? other : one;
        }
        if (one instanceof ObjectNode object && other.isObject()) {
            ObjectNode both = object.deepCopy();
            other.forEachEntry((key, value) -> both.set(key, both.has(key) ? merge(both.get(key), value) : value));
            return both;
        }
        if (one instanceof ArrayNode array && other.isArray()) {
            return array.deepCopy().addAll((ArrayNode) other);
        }
        if (one.isNumber() && other.isNumber()) {
            return one.isIntegralNumber() ? other : one;
        }
        return one.equals(other) ? one : JsonNodes.FACTORY.textNode("text");
    }
}
