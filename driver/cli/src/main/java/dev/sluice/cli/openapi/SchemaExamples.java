package dev.sluice.cli.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.rest.json.JsonNodes;
import io.swagger.v3.oas.models.media.Schema;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes up a value for a schema, so that a described reply can be read by the code that reads real ones. */
final class SchemaExamples {
    /** Stands for a value that may be of several types. Its column is VARCHAR, which holds any. */
    static final JsonNode MIXED = JsonNodes.FACTORY.textNode("mixed");

    private static final int MAX_DEPTH = 9;

    /** Schemas that share parts can multiply, so an example stops at the last level that keeps it this small. */
    private static final int MAX_VALUES = 2_000;

    /** An object or array whose members are still to be made. */
    private record Unfilled(
            JsonNode container,
            SchemaParts schema,
            @Nullable Unfilled parent) {
        boolean isInsideItself() {
            return container.isObject()
                    && Stream.iterate(parent, Objects::nonNull, Unfilled::parent)
                            .anyMatch(outer -> outer.schema().hasSameFieldsAs(schema));
        }
    }

    private SchemaExamples() {}

    /** A value of the schema. Where the type is unknown it is null, for which the column is VARCHAR. */
    static JsonNode of(SchemaParts schema) {
        JsonNode example = unfilled(schema);
        Deque<Unfilled> level = new ArrayDeque<>(List.of(new Unfilled(example, schema, null)));
        int values = 0;
        for (int depth = 0; depth < MAX_DEPTH && values < MAX_VALUES; depth++) {
            for (int left = level.size(); left > 0 && values < 5 * MAX_VALUES; left--) {
                Unfilled next = level.remove();
                fill(next, level);
                values += next.container().size();
            }
        }
        return example;
    }

    private static void fill(Unfilled outer, Deque<Unfilled> inner) {
        if (outer.container() instanceof ArrayNode array) {
            SchemaParts items = outer.schema().items();
            inner.add(new Unfilled(array.add(unfilled(items)).get(0), items, outer));
        } else if (outer.container() instanceof ObjectNode object && !outer.isInsideItself()) {
            outer.schema().fields().forEach((name, field) -> {
                if (field.all(Schema::getWriteOnly).noneMatch(Boolean::booleanValue)) {
                    JsonNode value = unfilled(field);
                    object.set(name, value);
                    inner.add(new Unfilled(value, field, outer));
                }
            });
        }
    }

    /** A scalar, or an empty object or array. */
    private static JsonNode unfilled(SchemaParts schema) {
        return switch (schema.types().stream().sorted().collect(Collectors.joining(","))) {
            case "" -> JsonNodes.FACTORY.nullNode();
            case "object" -> JsonNodes.FACTORY.objectNode();
            case "array" -> JsonNodes.FACTORY.arrayNode();
            case "integer" -> JsonNodes.FACTORY.numberNode(1);
            case "number", "float", "integer,number" -> JsonNodes.FACTORY.numberNode(1.5);
            case "boolean" -> JsonNodes.FACTORY.booleanNode(false);
            case "string", "file" -> JsonNodes.FACTORY.textNode(text(schema));
            default -> MIXED;
        };
    }

    private static String text(SchemaParts schema) {
        List<String> formats = schema.all(part -> part.getType() == null && part.getTypes() == null
                        ? part.getFormat()
                        : Objects.equals(part.getTypes(), Set.of("null"))
                                ? null
                                : Objects.requireNonNullElse(part.getFormat(), ""))
                .distinct()
                .toList();
        boolean shownAsLink = schema.all(Schema::getExample)
                .anyMatch(shown -> shown.toString().matches("https?://.*"));
        return switch (shownAsLink ? "uri" : String.join(",", formats)) {
            case "date" -> "2000-01-01";
            case "date-time", "datetime", "dateTime", "timestamp" -> "2000-01-01T00:00:00Z";
            case "uri", "url", "uri-reference" -> "https://example.com/";
            default -> "text";
        };
    }
}
