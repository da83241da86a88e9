package dev.sluice.cli.authoring;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.fetch.ReplyHead;
import dev.sluice.rest.fetch.ReplySummary;
import dev.sluice.rest.infer.ColumnGuesser;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.paging.PagingGuesses;
import dev.sluice.rest.paging.PagingHints;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.RequestPart;
import dev.sluice.rest.profile.RequestSlot;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.rest.profile.RowLocation;
import dev.sluice.rest.profile.RowShape;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/**
 * One operation of an OpenAPI document.
 *
 * @param item the path item that holds it
 */
record OpenApiOperation(
        SchemaExamples schemas, RequestSpec.Method method, String path, JsonNode item, JsonNode operation) {
    private static final Set<String> OWN_HEADERS = Set.of("accept", "content-type", "authorization");
    private static final HttpUrl ANYWHERE = HttpUrl.get("https://example.com/");

    /** The endpoint, unless the operation returns something other than JSON records. */
    Optional<Endpoint> endpoint(String name) {
        JsonNode response = schemas.resolve(operation
                .path("responses")
                .propertyStream()
                .filter(status -> status.getKey().startsWith("2"))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(operation.at("/responses/default")));
        String description = operation
                .path(operation.has("summary") ? "summary" : "description")
                .asText();
        RequestSpec request =
                new RequestSpec(method, path, Optional.empty(), params(), method == RequestSpec.Method.GET);
        Endpoint endpoint =
                Endpoint.of(name, description.strip().lines().findFirst().orElse(""), request);
        return jsonSchema(response).flatMap(schema -> withReply(endpoint, schema, response.path("headers")));
    }

    private Optional<JsonNode> jsonSchema(JsonNode owner) {
        return owner.path("content")
                .propertyStream()
                .filter(content -> content.getKey().matches(".*[/+]json\\b.*|\\*/\\*"))
                .map(content -> schemas.resolve(content.getValue().path("schema")))
                .findFirst();
    }

    private Optional<Endpoint> withReply(Endpoint bare, JsonNode schema, JsonNode headers) {
        JsonNode reply = schemas.of(schema);
        if (reply.isValueNode() && !reply.isNull()) {
            return Optional.empty();
        }
        RowLocation layout = DescribedRows.find(reply, path);
        JsonNode rows = reply.at(layout.rows());
        if (reply.isEmpty() && schema.path("additionalProperties").has("type")) {
            layout = new RowLocation(JsonNodes.ROOT, RowShape.MAP);
            rows = JsonNodes.FACTORY
                    .objectNode()
                    .put("key", "text")
                    .set("value", schemas.of(schema.get("additionalProperties")));
        } else if (layout.shape() == RowShape.PARALLEL) {
            rows = JsonNodes.FACTORY.objectNode().setAll(firsts(rows));
        }
        List<JsonNode> records = rows.isArray() ? rows.valueStream().toList() : List.of(rows);
        Endpoint endpoint = reply.isArray() || JsonNodes.isSet(rows) ? bare.with(layout) : bare;
        // Records of no stated fields are left to be inferred from a real reply.
        if (records.stream().anyMatch(record -> JsonNodes.isSet(record) && !record.isArray())) {
            ColumnGuesser guesser = new ColumnGuesser(layout.shape());
            records.forEach(guesser::add);
            endpoint = endpoint.withColumns(guesser.columns(reply));
        }
        if (rows.isArray()) {
            endpoint = withPaging(endpoint, reply, headers);
        }
        // In /users/{id}/posts, the records' id is not the parameter.
        return Optional.of(ParamNames.apartFromFields(
                endpoint,
                (param, field) -> param.slot().in() != RequestPart.PATH
                        || path.replaceFirst("/$", "")
                                .endsWith("{" + param.slot().name() + "}")));
    }

    private static Map<String, JsonNode> firsts(JsonNode arrays) {
        Map<String, JsonNode> record = new LinkedHashMap<>();
        arrays.forEachEntry((name, value) -> record.put(name, value.isArray() ? value.get(0) : value));
        return record;
    }

    /** Nothing can be proved here, so a guess is taken only if the document declares all that it uses. */
    private static Endpoint withPaging(Endpoint endpoint, JsonNode reply, JsonNode described) {
        Headers.Builder headers = new Headers.Builder();
        described
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> name.matches("[\\w-]+"))
                .forEach(name -> headers.add(name, "<" + ANYWHERE + ">; rel=next"));
        JsonNode envelope = reply.isArray() ? JsonNodes.FACTORY.missingNode() : reply;
        PagingGuesses guesses = new PagingGuesses(
                endpoint,
                new PagingHints(
                        endpoint, new ReplySummary(new ReplyHead(200, ANYWHERE, headers.build()), envelope, 1, true)));
        return guesses.suggested().stream()
                .filter(guesses::isDeclared)
                .findFirst()
                .map(endpoint::with)
                .orElse(endpoint);
    }

    private List<Param> params() {
        Map<RequestSlot, Param> params = new LinkedHashMap<>();
        RequestSpec.PLACEHOLDER.matcher(path).results().forEach(found -> {
            RequestSlot slot = new RequestSlot(RequestPart.PATH, found.group(1));
            params.put(slot, param(slot, true, JsonNodes.FACTORY.missingNode(), JsonNodes.FACTORY.missingNode()));
        });
        Stream.of(item, operation)
                .flatMap(owner -> owner.path("parameters").valueStream())
                .map(schemas::resolve)
                .forEach(declared -> slot(declared)
                        .filter(slot -> slot.in() != RequestPart.PATH || params.containsKey(slot))
                        .ifPresent(slot -> params.put(
                                slot,
                                param(
                                        slot,
                                        declared.path("required").asBoolean(),
                                        declared.path("schema"),
                                        declared.path("example")))));
        jsonSchema(schemas.resolve(operation.path("requestBody")))
                .filter(body -> method == RequestSpec.Method.POST)
                .ifPresent(body -> body.path("properties").forEachEntry((name, schema) -> {
                    RequestSlot slot = new RequestSlot(RequestPart.BODY, name);
                    boolean required = body.path("required")
                            .valueStream()
                            .anyMatch(key -> key.asText().equals(name));
                    params.put(slot, param(slot, required, schema, JsonNodes.FACTORY.missingNode()));
                }));
        return ParamNames.unique(new ArrayList<>(params.values()));
    }

    private static Optional<RequestSlot> slot(JsonNode declared) {
        String name = declared.path("name").asText();
        return Arrays.stream(RequestPart.values())
                .filter(in -> in != RequestPart.BODY
                        && in.name().equalsIgnoreCase(declared.path("in").asText()))
                .filter(in -> in != RequestPart.HEADER
                        || (name.matches("[\\w-]+") && !OWN_HEADERS.contains(Names.fold(name))))
                .map(in -> new RequestSlot(in, name))
                .filter(slot -> !name.isBlank())
                .findFirst();
    }

    /** An optional parameter gets no default, since the server applies its own. */
    private Param param(RequestSlot slot, boolean required, JsonNode written, JsonNode ownExample) {
        JsonNode schema = schemas.resolve(written);
        JsonNode value = schemas.of(schema);
        DataType type = value.isContainerNode() && slot.in() != RequestPart.BODY
                ? DataType.VARCHAR
                : value.isTextual() ? ColumnGuesser.typeOfText(value.asText()) : Param.typeOf(value);
        boolean needed = required || slot.in() == RequestPart.PATH;
        Optional<JsonNode> example = Stream.of(
                        ownExample, schema.path("example"), schema.path("default"), schema.at("/enum/0"))
                .filter(candidate -> needed && !CredentialSettings.isSecret(slot.name()))
                .filter(candidate -> candidate.isNumber() || (!type.kind().isNumber() && candidate.isTextual()))
                .findFirst();
        return Param.variable(slot.name(), slot, needed, type, example);
    }
}
