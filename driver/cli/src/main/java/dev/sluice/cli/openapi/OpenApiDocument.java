package dev.sluice.cli.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import io.swagger.parser.util.SwaggerDeserializer;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.parser.converter.SwaggerConverter;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import io.swagger.v3.parser.util.OpenAPIDeserializer;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A Swagger 2 or OpenAPI 3 document, in swagger-parser's model of OpenAPI 3.
 *
 * <p>The parser is given the document's outline, in which the only references left are those that stand for schemas. A
 * schema is parsed when it is first needed, and always as OpenAPI 3.1 has it. That reads the older forms too, and keeps
 * what converting Swagger 2 would drop, such as {@code oneOf}.
 */
final class OpenApiDocument {
    private static final int MAX_DEPTH = 20;
    private static final int MAX_VALUES = 2_000_000;

    /** Fields that a profile takes nothing from, so that a mistake in one does no harm. */
    private static final Pattern UNUSED = Pattern.compile(
            "x-.*|[1345](\\d\\d|XX)|put|patch|delete|head|options|trace|callbacks|links|examples|externalDocs|webhooks");

    private final DocumentReferences references;
    private final Map<String, Optional<JsonNode>> targets = new HashMap<>();
    private final IdentityHashMap<JsonNode, Optional<Schema<?>>> schemas = new IdentityHashMap<>();
    private final OpenAPI model;
    private int values;

    OpenApiDocument(DocumentFolder folder) {
        references = new DocumentReferences(folder);
        String name = folder.document().name();
        JsonNode root = references.root();
        boolean swagger = root.path("swagger").asText().matches("2(\\..*)?");
        if (!swagger && !root.path("openapi").asText().matches("3(\\..*)?")) {
            throw new SluiceException(ErrorCode.CONFIGURATION, name + " is not an OpenAPI 3 or Swagger 2 document.");
        }
        model = parse(name, outline(root), swagger);
    }

    OpenAPI model() {
        return model;
    }

    /** A sentence for each reference so far that could not be followed. */
    List<String> problems() {
        return references.problems();
    }

    /** The schema that this one refers to, if it has a reference that can be followed. */
    Optional<Schema<?>> target(Schema<?> schema) {
        return Optional.ofNullable(schema.get$ref())
                .flatMap(label -> targets.computeIfAbsent(label, references::target))
                .flatMap(node -> schemas.computeIfAbsent(node, this::parseSchema));
    }

    private Optional<Schema<?>> parseSchema(JsonNode node) {
        OpenAPIDeserializer.ParseResult asVersion31 = new OpenAPIDeserializer.ParseResult().openapi31(true);
        return references
                .resolve(node)
                .map(followable -> new OpenAPIDeserializer().getJsonSchema(node, "", asVersion31));
    }

    private static OpenAPI parse(String name, ObjectNode outline, boolean swagger) {
        SwaggerParseResult result;
        try {
            result = swagger
                    ? new SwaggerConverter()
                            .convert(new SwaggerDeserializer().deserialize(outline.put("swagger", "2.0")))
                    : new OpenAPIDeserializer().deserialize(outline.put("openapi", "3.1.0"));
        } catch (RuntimeException e) {
            // The parser lets through whatever a field of the wrong kind makes it throw.
            result = SwaggerParseResult.ofError(e.getMessage());
        }
        if (result.getOpenAPI() == null) {
            throw new SluiceException(
                    ErrorCode.CONFIGURATION, name + " is not a valid document: " + result.getMessages());
        }
        return result.getOpenAPI();
    }

    /** The root, without the definitions that count only where something refers to them. */
    private ObjectNode outline(JsonNode root) {
        ObjectNode used = JsonNodes.FACTORY.objectNode();
        root.forEachEntry(used::set);
        used.remove(List.of("definitions", "parameters", "responses", "components", "tags", "$ref"));
        references
                .resolve(root.path("components"))
                .filter(components -> components.has("securitySchemes"))
                .ifPresent(components ->
                        used.putObject("components").set("securitySchemes", components.get("securitySchemes")));
        return (ObjectNode) copy(used, "", 0);
    }

    /** A part of the outline, with what its references lead to in their places. */
    private JsonNode copy(JsonNode node, String key, int depth) {
        if (++values > MAX_VALUES || depth > MAX_DEPTH) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The document's paths hold over two million values, or are nested over " + MAX_DEPTH
                            + " levels deep, counting each use of a reference.");
        }
        if (node.isArray()) {
            ArrayNode array = JsonNodes.FACTORY.arrayNode();
            node.forEach(element -> resolve(element).ifPresent(found -> array.add(copy(found, "", depth + 1))));
            return array;
        }
        if (!node.isObject()) {
            return node;
        }
        ObjectNode object = JsonNodes.FACTORY.objectNode();
        boolean keysAreNames = key.matches("headers|variables|securitySchemes|securityDefinitions");
        node.forEachEntry((name, value) -> {
            if (!keysAreNames && name.equals("schema")) {
                object.set(name, references.referenceTo(value));
            } else if (keysAreNames || isUsed(name, value)) {
                resolve(value).ifPresent(found -> object.set(name, copy(found, name, depth + 1)));
            }
        });
        return object;
    }

    private static boolean isUsed(String name, JsonNode value) {
        return !UNUSED.matcher(name).matches() && !(name.equals("example") && value.isContainerNode());
    }

    /** A field that is left blank is no field, where the parser would make the word "null" of it. */
    private Optional<JsonNode> resolve(JsonNode node) {
        return references
                .resolve(node)
                .filter(found -> !found.isNull() && !found.asText().equals("~"));
    }
}
