package dev.sluice.cli.openapi;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.authoring.ParamNames;
import dev.sluice.rest.infer.ColumnGuesser;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.RequestPart;
import dev.sluice.rest.profile.RequestSlot;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.rest.profile.RowLocation;
import dev.sluice.rest.profile.RowShape;
import dev.sluice.spi.text.Names;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.parameters.RequestBody;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.servers.Server;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One operation of a document.
 *
 * @param item the path item that holds it
 */
record OpenApiOperation(
        OpenApiDocument document, RequestSpec.Method method, String path, PathItem item, Operation operation) {
    private static final Set<String> OWN_HEADERS = Set.of("accept", "content-type", "authorization");

    String id() {
        return requireNonNullElse(operation.getOperationId(), "");
    }

    /** A name for its table, from its id or else its path. */
    String name() {
        return Stream.of(id(), path)
                .map(handle -> handle.replaceAll("[^\\p{L}\\p{N}]+", "_").replaceAll("^_|_$", ""))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("root");
    }

    List<String> tags() {
        return requireNonNullElse(operation.getTags(), List.of());
    }

    /** The servers that it or its path names, in place of the document's. */
    List<Server> servers() {
        return Stream.of(operation.getServers(), item.getServers())
                .filter(servers -> servers != null && !servers.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** The endpoint, unless the operation returns something other than records in JSON, CSV or XML. */
    Optional<Endpoint> endpoint(String name) {
        Map<RequestSlot, DescribedParameter> parameters = parameters();
        List<Param> params = ParamNames.unique(
                parameters.values().stream().map(DescribedParameter::param).toList());
        RequestSpec request =
                new RequestSpec(method, sentPath(), Optional.empty(), params, method == RequestSpec.Method.GET);
        Endpoint bare = Endpoint.of(name, summary(), request);
        ApiResponse response = success();
        Optional<SchemaParts> schema = jsonSchema(response.getContent());
        if (schema.isEmpty()) {
            // How CSV and XML become records depends on more than their schemas say, so a real reply decides.
            return Optional.of(bare)
                    .filter(endpoint -> mediaType(response.getContent(), "(text|application)/(csv|xml)\\b.*")
                            .isPresent());
        }
        JsonNode reply = SchemaExamples.of(schema.get());
        if (!reply.isContainerNode()) {
            Set<String> types = schema.get().types();
            return Optional.of(bare)
                    .filter(endpoint -> types.isEmpty() || types.contains("object") || types.contains("array"));
        }
        Endpoint endpoint = withRows(bare, schema.get(), reply);
        if (endpoint.reply().rows().filter(rows -> reply.at(rows).isArray()).isPresent()) {
            Set<String> headers = response.getHeaders() == null
                    ? Set.of()
                    : response.getHeaders().keySet();
            endpoint = DescribedPaging.find(endpoint, parameters, reply, headers)
                    .map(endpoint::with)
                    .orElse(endpoint);
        }
        // In /users/{id}/posts, the records' id is not the parameter.
        return Optional.of(ParamNames.apartFromFields(
                endpoint,
                (param, field) -> param.slot().in() != RequestPart.PATH
                        || sentPath()
                                .replaceFirst("/$", "")
                                .endsWith("{" + param.slot().name() + "}")));
    }

    @Override
    public String toString() {
        return method + " " + path;
    }

    /** Some documents tell two operations on one path apart by a fragment, which is never sent. */
    private String sentPath() {
        return path.replaceFirst("(?s)#.*", "");
    }

    private String summary() {
        return Stream.of(operation.getSummary(), operation.getDescription())
                .filter(Objects::nonNull)
                .flatMap(text -> text.strip().lines())
                .findFirst()
                .orElse("");
    }

    /** The reply with the lowest status of success that has a body, or else the default one. */
    private ApiResponse success() {
        Map<String, ApiResponse> responses = requireNonNullElse(operation.getResponses(), Map.of());
        List<ApiResponse> successes = responses.keySet().stream()
                .filter(status -> status.startsWith("2"))
                .sorted()
                .map(responses::get)
                .toList();
        return successes.stream()
                .filter(response -> mediaType(response.getContent(), ".*").isPresent())
                .findFirst()
                .orElse(successes.isEmpty() ? responses.getOrDefault("default", new ApiResponse()) : successes.get(0));
    }

    private Optional<SchemaParts> jsonSchema(@Nullable Content content) {
        return Stream.of("application/json\\b(?!-).*", ".*[/+]json\\b.*", "(\\*|application)/\\*")
                .flatMap(types -> mediaType(content, types).stream())
                .findFirst()
                .map(type -> SchemaParts.of(document, type.getSchema()));
    }

    private static Optional<MediaType> mediaType(@Nullable Content content, String types) {
        return requireNonNullElse(content, new Content()).entrySet().stream()
                .filter(entry -> Names.fold(entry.getKey()).matches(types))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private Endpoint withRows(Endpoint bare, SchemaParts schema, JsonNode reply) {
        RowLocation layout = new DescribedRows(sentPath()).find(reply);
        JsonNode rows = reply.at(layout.rows());
        if (reply.isEmpty() && !schema.mapValues().types().isEmpty()) {
            layout = new RowLocation(JsonNodes.ROOT, RowShape.MAP);
            rows = JsonNodes.FACTORY
                    .objectNode()
                    .put("key", "text")
                    .set("value", SchemaExamples.of(schema.mapValues()));
        } else if (layout.shape() == RowShape.PARALLEL) {
            ObjectNode firsts = JsonNodes.FACTORY.objectNode();
            rows.forEachEntry((name, value) -> firsts.set(name, value.isArray() ? value.get(0) : value));
            rows = firsts;
        }
        Endpoint endpoint = rows.isArray() || JsonNodes.isSet(rows) ? bare.with(layout) : bare;
        if (rows.isArray() && !schema.requires(layout.rows())) {
            endpoint = endpoint.with(endpoint.reply().allowingMissing());
        }
        // Records of no stated fields are left to be inferred from a real reply.
        JsonNode record = rows.isArray() ? rows.path(0) : rows;
        if (record.isArray() || record.equals(SchemaExamples.MIXED) || !JsonNodes.isSet(record)) {
            return endpoint;
        }
        ColumnGuesser guesser = new ColumnGuesser(layout.shape());
        guesser.add(record);
        return endpoint.withColumns(guesser.columns(reply));
    }

    private Map<RequestSlot, DescribedParameter> parameters() {
        Map<RequestSlot, DescribedParameter> parameters = new LinkedHashMap<>();
        Consumer<DescribedParameter> add = parameter -> parameters.put(parameter.slot(), parameter);
        RequestSpec.PLACEHOLDER
                .matcher(sentPath())
                .results()
                .map(found -> new RequestSlot(RequestPart.PATH, found.group(1)))
                .forEach(slot -> add.accept(new DescribedParameter(slot, true, SchemaParts.of(document, null), null)));
        Stream.of(item.getParameters(), operation.getParameters())
                .filter(Objects::nonNull)
                .flatMap(List::stream)
                .filter(Objects::nonNull)
                .forEach(declared -> slot(declared)
                        .filter(slot -> slot.in() != RequestPart.PATH || parameters.containsKey(slot))
                        .map(slot -> new DescribedParameter(
                                slot,
                                Boolean.TRUE.equals(declared.getRequired()),
                                SchemaParts.of(document, declared.getSchema()),
                                declared.getExample()))
                        .ifPresent(add));
        Optional.ofNullable(operation.getRequestBody())
                .filter(body -> method == RequestSpec.Method.POST)
                .map(RequestBody::getContent)
                .flatMap(this::jsonSchema)
                .ifPresent(body -> body.fields()
                        .forEach((name, field) -> add.accept(new DescribedParameter(
                                new RequestSlot(RequestPart.BODY, name),
                                body.requires(JsonNodes.ROOT.appendProperty(name)),
                                field,
                                null))));
        return parameters;
    }

    private static Optional<RequestSlot> slot(Parameter declared) {
        String name = requireNonNullElse(declared.getName(), "");
        return Stream.of(RequestPart.PATH, RequestPart.QUERY, RequestPart.HEADER)
                .filter(in -> in.name().equalsIgnoreCase(declared.getIn()) && !name.isBlank())
                .filter(in -> in != RequestPart.HEADER
                        || (name.matches("[\\w-]+") && !OWN_HEADERS.contains(Names.fold(name))))
                .map(in -> new RequestSlot(in, name))
                .findFirst();
    }
}
