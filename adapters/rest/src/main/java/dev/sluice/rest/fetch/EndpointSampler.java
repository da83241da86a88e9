package dev.sluice.rest.fetch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.RefusalException;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.Profile;
import dev.sluice.rest.profile.RequestSpec;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Samples an endpoint before any scan of it, which needs values for its required parameters. They come from the
 * statement, else from the profile's examples, else from the records of the endpoint that looks like its parent.
 */
public final class EndpointSampler {
    private static final int MAX_PARENTS = 5;
    private static final Set<Integer> WRONG_VALUE = Set.of(400, 404, 422);

    private final RestApi api;
    private final Profile profile;

    public EndpointSampler(RestApi api, Profile profile) {
        this.api = api;
        this.profile = profile;
    }

    /** Whether this is a GET for which the profile has all the values. */
    public boolean isFreeToCall(Endpoint endpoint) {
        return endpoint.request().isHarmless()
                && lacking(endpoint, examples(endpoint)).isEmpty();
    }

    /** A sample, with records if any of the values tried gives some. A POST is sent only once. */
    public ReplySample sample(Endpoint endpoint, Execution execution) {
        Map<Param, JsonNode> examples = examples(endpoint);
        Map<Param, JsonNode> stated = new HashMap<>(examples);
        for (Param param : endpoint.request().variables()) {
            execution
                    .statedValue(param.name())
                    .ifPresent(value -> stated.put(param, WireValues.ofStated(value, param)));
        }
        List<Supplier<List<Map<Param, JsonNode>>>> ways =
                List.of(() -> List.of(stated, examples), () -> fromParent(endpoint, stated, execution));
        ReplySample empty = null;
        SluiceException refusal = null;
        for (Supplier<List<Map<Param, JsonNode>>> way : ways) {
            for (Map<Param, JsonNode> values : way.get().stream().distinct().toList()) {
                if (!lacking(endpoint, values).isEmpty()) {
                    continue;
                }
                try {
                    empty = ReplySample.take(api, endpoint, values, execution);
                    if (empty.hasRecords() || !endpoint.request().idempotent()) {
                        return empty;
                    }
                } catch (RefusalException e) {
                    if (!WRONG_VALUE.contains(e.status()) || !endpoint.request().idempotent()) {
                        throw e;
                    }
                    refusal = refusal == null ? e : refusal;
                }
            }
        }
        if (empty == null) {
            throw refusal == null ? noValue(endpoint, lacking(endpoint, stated).get(0)) : refusal;
        }
        return empty;
    }

    private static SluiceException noValue(Endpoint endpoint, Param param) {
        return new SluiceException(
                ErrorCode.MISSING_INPUT,
                endpoint.name() + " needs a value for " + param.name()
                        + " before it can be called to learn its columns."
                        + " Write one in the query, as in WHERE " + param.name()
                        + " = '...', or in the profile give the"
                        + " parameter an example or the endpoint its columns.");
    }

    private static Map<Param, JsonNode> examples(Endpoint endpoint) {
        Map<Param, JsonNode> examples = new HashMap<>();
        endpoint.request().variables().stream()
                .filter(Param::needsValue)
                .forEach(param -> param.example().ifPresent(example -> examples.put(param, example)));
        return examples;
    }

    private static List<Param> lacking(Endpoint endpoint, Map<Param, JsonNode> values) {
        return endpoint.request().params().stream()
                .filter(param -> param.needsValue() && !values.containsKey(param))
                .toList();
    }

    private List<Map<Param, JsonNode>> fromParent(Endpoint endpoint, Map<Param, JsonNode> known, Execution execution) {
        List<Param> lacking = lacking(endpoint, known);
        if (lacking.isEmpty()) {
            return List.of();
        }
        Param wanted = lacking.get(lacking.size() - 1);
        Optional<Endpoint> parent = parentOf(endpoint, wanted);
        if (parent.isEmpty()) {
            return List.of();
        }
        ReplySample sample = sample(parent.get(), execution);
        Map<Param, JsonNode> shared = new HashMap<>(known);
        examples(parent.get())
                .forEach((theirs, value) -> lacking.stream()
                        .filter(param -> param.name().equalsIgnoreCase(theirs.name()))
                        .forEach(param -> shared.put(param, value)));
        List<Map<Param, JsonNode>> found = new ArrayList<>();
        for (JsonNode record : sample.records(sample.locate(parent.get()), MAX_PARENTS)) {
            Map<Param, JsonNode> values = new HashMap<>(shared);
            fieldFor(wanted, record).ifPresent(value -> values.put(wanted, value));
            found.add(values);
        }
        return found;
    }

    /** /users for /users/{id}/posts, or users for user_id. It has fewer required parameters, so the search ends. */
    private Optional<Endpoint> parentOf(Endpoint child, Param wanted) {
        String path = child.request().path();
        String prefix =
                path.substring(0, Math.max(0, path.indexOf("{" + wanted.slot().name() + "}")));
        String stem = JsonNodes.word(wanted.name()).replaceFirst("(id|number|key|name|code)$", "");
        List<Endpoint> possible = profile.endpoints().stream()
                .filter(other -> other.request().isHarmless())
                .filter(other -> lacking(other, Map.of()).size()
                        < lacking(child, Map.of()).size())
                .toList();
        return Stream.concat(
                        possible.stream()
                                .filter(other -> !prefix.isEmpty()
                                        && outline(other.request().path()).equals(outline(prefix))),
                        possible.stream()
                                .filter(other -> !stem.isEmpty()
                                        && JsonNodes.word(other.name()).matches(stem + "e?s?")))
                .findFirst();
    }

    private static String outline(String path) {
        return RequestSpec.PLACEHOLDER.matcher(path).replaceAll("{}").replaceAll("^/|(\\.json|/)?(\\?.*)?$", "");
    }

    /** The record's field of the parameter's name, else one that its name ends with, as user_id does with id. */
    private static Optional<JsonNode> fieldFor(Param param, JsonNode record) {
        String name = JsonNodes.word(param.name());
        return Stream.of(
                        record.propertyStream().filter(field -> name.equals(JsonNodes.word(field.getKey()))),
                        record.propertyStream()
                                .filter(field ->
                                        field.getKey().length() > 1 && name.endsWith(JsonNodes.word(field.getKey()))),
                        record.propertyStream().filter(field -> field.getKey().equalsIgnoreCase("id")))
                .flatMap(fields -> fields.map(Map.Entry::getValue))
                .filter(value -> value.isValueNode() && JsonNodes.isSet(value))
                .findFirst();
    }
}
