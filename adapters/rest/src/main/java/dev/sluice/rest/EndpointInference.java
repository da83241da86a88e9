package dev.sluice.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.Json;
import dev.sluice.rest.fetch.EndpointSampler;
import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.RecordMapper;
import dev.sluice.rest.fetch.ReplySample;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.infer.ColumnGuesser;
import dev.sluice.rest.paging.EndpointPages;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Fills in what a profile leaves out of an endpoint, and remembers it. A reply that was fetched to learn from is held for
 * the scan that follows, so that the request is not sent twice.
 */
final class EndpointInference {
    /** How long the reply to a POST stays good for a later statement, as when one is prepared and then run. */
    private static final Duration POST_HELD = Duration.ofMinutes(1);

    private static final int LATER_RECORDS = 20;

    private record Held(ReplySample sample, Execution execution, Instant until) {
        boolean isGoodFor(Execution other) {
            return execution == other || Instant.now().isBefore(until);
        }
    }

    private final RestApi api;
    private final EndpointSampler sampler;
    private final Map<String, Endpoint> learnt = new ConcurrentHashMap<>();
    private final Map<String, Held> held = new ConcurrentHashMap<>();

    EndpointInference(RestApi api, EndpointSampler sampler) {
        this.api = api;
        this.sampler = sampler;
    }

    /** The endpoint with whatever has been learnt of it. */
    Endpoint known(Endpoint endpoint) {
        return learnt.getOrDefault(endpoint.name(), endpoint);
    }

    /** The endpoint with columns, which until it has been sampled are only the whole record. */
    Endpoint withoutCalling(Endpoint endpoint) {
        Endpoint known = known(endpoint);
        return known.columns().isEmpty() ? known.withColumns(List.of(ColumnGuesser.RECORD)) : known;
    }

    /** The endpoint with columns. */
    Endpoint describe(Endpoint endpoint, Execution execution) {
        Endpoint known = known(endpoint);
        if (!known.columns().isEmpty()) {
            return known;
        }
        Endpoint inferred = infer(endpoint, execution);
        if (inferred.columns().equals(List.of(ColumnGuesser.RECORD))) {
            execution
                    .listener()
                    .warning(endpoint.name() + " has no rows to infer columns from. Write them in the profile.");
            return withoutCalling(endpoint);
        }
        Stream.concat(
                        endpoint.key().stream(),
                        endpoint.request().params().stream()
                                .flatMap(param -> param.tie().stream())
                                .map(Param.Tie::column))
                .filter(name -> inferred.column(name).isEmpty()
                        && endpoint.request().variables().stream()
                                .noneMatch(param -> param.name().equalsIgnoreCase(name)))
                .forEach(name -> execution
                        .listener()
                        .warning(endpoint.name() + ": the profile names a column " + name
                                + ", which the sampled rows do not have."));
        learnt.put(endpoint.name(), inferred);
        return inferred;
    }

    /** A written JSON column, with the columns of its elements if a sample shows it to be an array. */
    RecordField describeArray(Endpoint endpoint, RecordField array, Execution execution) {
        RecordField described = infer(endpoint, execution).columns().stream()
                .filter(field -> field.path().equals(array.path()))
                .findFirst()
                .map(field -> array.withChildren(field.children()))
                .orElse(array);
        learnt.put(
                endpoint.name(),
                endpoint.withColumns(endpoint.columns().stream()
                        .map(field -> field.equals(array) ? described : field)
                        .toList()));
        return described;
    }

    private Endpoint infer(Endpoint endpoint, Execution execution) {
        held.values().removeIf(reply -> !reply.isGoodFor(execution));
        Held earlier = held.get(endpoint.name());
        ReplySample sample =
                earlier == null ? hold(endpoint, sampler.sample(endpoint, execution), execution) : earlier.sample();
        Endpoint located = sample.locate(endpoint);
        if (sample.hasRecords()
                || endpoint.paging().isEmpty()
                || !endpoint.request().idempotent()) {
            return located.withColumns(sample.columns(located));
        }
        // An empty first page may be followed by full ones.
        ColumnGuesser guesser = new ColumnGuesser(located.reply().shape());
        try (EndpointPages<JsonNode> pages =
                new EndpointPages<>(api, located, sample.request(), Optional.of(sample), Json::tree, execution)) {
            Stream.generate(pages::next)
                    .limit(LATER_RECORDS)
                    .takeWhile(Objects::nonNull)
                    .forEach(guesser::add);
        }
        return located.withColumns(guesser.columns(sample.outline()));
    }

    private ReplySample hold(Endpoint endpoint, ReplySample sample, Execution execution) {
        if (isReusable(endpoint, sample)) {
            Instant until = endpoint.request().idempotent()
                    ? Instant.MIN
                    : Instant.now().plus(POST_HELD);
            held.put(endpoint.name(), new Held(sample, execution, until));
        }
        return sample;
    }

    private static boolean isReusable(Endpoint endpoint, ReplySample sample) {
        if (!sample.isWhole() && !endpoint.request().idempotent()) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The reply is over 8 MB, too large to keep while learning from it, and a POST is not sent twice. In the"
                            + " profile, write the endpoint's rows and columns, or add idempotent: true.");
        }
        return sample.isWhole();
    }

    /** Whether a POST has been sent whose reply no scan has used yet. */
    boolean holdsPost(Endpoint endpoint) {
        Held reply = held.get(endpoint.name());
        return reply != null && Instant.now().isBefore(reply.until());
    }

    /** The pages of one call. If the endpoint's repeating element is still unknown, the first page shows it. */
    <T> EndpointPages<T> pages(
            Endpoint endpoint,
            Map<Param, JsonNode> values,
            RecordMapper<T> mapper,
            Execution execution,
            Execution statement) {
        PageRequest request = api.firstRequest(endpoint, values);
        Held reply = held.get(endpoint.name());
        Optional<ReplySample> first = Optional.ofNullable(reply)
                .filter(found -> found.sample().answers(request) && held.remove(endpoint.name(), found))
                .filter(found -> found.isGoodFor(statement))
                .map(Held::sample);
        Endpoint located = endpoint.reply().rows().isPresent()
                ? endpoint
                : known(endpoint).reply().layout().map(endpoint::with).orElse(endpoint);
        if (located.reply().rows().isEmpty()) {
            ReplySample sample = first.orElseGet(() -> ReplySample.take(api, endpoint, values, execution));
            first = Optional.of(sample).filter(taken -> isReusable(endpoint, taken));
            located = sample.locate(endpoint);
            if (sample.hasRecords() && !endpoint.columns().equals(List.of(ColumnGuesser.RECORD))) {
                learnt.putIfAbsent(endpoint.name(), located);
            }
        }
        return new EndpointPages<>(api, located, request, first, mapper, execution);
    }

    void forget() {
        learnt.clear();
    }
}
