package dev.sluice.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.Json;
import dev.sluice.rest.LoadSurvey.EndpointSurvey;
import dev.sluice.rest.fetch.EndpointSampler;
import dev.sluice.rest.fetch.PageOpener;
import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.RecordMapper;
import dev.sluice.rest.fetch.ReplySample;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.infer.ColumnGuesser;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.paging.EndpointPages;
import dev.sluice.rest.paging.ReadAhead;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.Profile;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fills in what a profile leaves out of an endpoint, and remembers it. A reply that was fetched to learn from is held for
 * the scan that follows, so that the request is not sent twice.
 */
final class EndpointInference {
    /** How long the reply to a POST stays good for a later statement, as when one is prepared and then run. */
    private static final Duration POST_HELD = Duration.ofMinutes(1);

    private static final int LATER_RECORDS = 20;

    /** The names of parameters with which a query turns the pages itself. */
    private static final Pattern POSITION =
            Pattern.compile("page(number|num|no|index|token|offset)?|offset|skip|start(at|index|cursor)|cursor");

    private record Held(ReplySample sample, Execution execution, Instant until) {
        boolean isGoodFor(Execution other) {
            return execution == other || Instant.now().isBefore(until);
        }
    }

    private final RestApi api;
    private final Profile profile;
    private final EndpointSampler sampler;
    private final Map<String, Endpoint> learnt = new ConcurrentHashMap<>();
    private final Map<String, Held> held = new ConcurrentHashMap<>();

    private final Map<Execution, LoadSurvey> loads = Collections.synchronizedMap(new WeakHashMap<>());

    EndpointInference(RestApi api, Profile profile, EndpointSampler sampler) {
        this.profile = profile;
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
        Endpoint known =
                survey(endpoint, execution).flatMap(EndpointSurvey::widened).orElseGet(() -> known(endpoint));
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
        EndpointSurvey survey = survey(endpoint, execution).orElseGet(() -> startSurvey(endpoint, execution));
        return survey.located.withColumns(survey.columns());
    }

    private EndpointSurvey startSurvey(Endpoint endpoint, Execution execution) {
        held.values().removeIf(reply -> !reply.isGoodFor(execution));
        Held earlier = held.get(endpoint.name());
        ReplySample sample =
                earlier == null ? hold(endpoint, sampler.sample(endpoint, execution), execution) : earlier.sample();
        Endpoint located = sample.locate(endpoint);
        ColumnGuesser guesser = new ColumnGuesser(located.reply().shape());
        EndpointSurvey survey = new EndpointSurvey(
                located, sample, guesser, sample.read(located, guesser::add).envelope());
        LoadSurvey load = loads.get(execution);
        if (load != null) {
            load.endpoints.put(endpoint.name(), survey);
            load.samples.put(api.firstRequest(endpoint, sample.values()).identity(), sample);
        }
        if (!sample.hasRecords()
                && endpoint.paging().isPresent()
                && endpoint.request().pagesAreRepeatable()) {
            // An empty first page may be followed by full ones.
            PageOpener opener = opener(located, sample.request(), execution).startingWith(sample);
            try (EndpointPages<JsonNode> pages =
                    new EndpointPages<>(api, located, sample.request(), opener, Json::tree, execution)) {
                Stream.generate(pages::next)
                        .limit(LATER_RECORDS)
                        .takeWhile(Objects::nonNull)
                        .forEach(guesser::add);
            }
        }
        return survey;
    }

    /** What a statement has seen of an endpoint, if it is a load and has inferred some of the endpoint's columns. */
    Optional<EndpointSurvey> survey(Endpoint endpoint, Execution statement) {
        return Optional.ofNullable(loads.get(statement)).map(load -> load.endpoints.get(endpoint.name()));
    }

    /** Reads the rest of each call that a load has sampled, and says whether that has changed any columns. */
    boolean surveyFurther(Execution statement) {
        boolean changed = false;
        LoadSurvey load = loads.get(statement);
        for (EndpointSurvey survey : load == null ? List.<EndpointSurvey>of() : load.endpoints.values()) {
            Endpoint planned = survey.widened().orElseGet(() -> withoutCalling(survey.located));
            try (EndpointPages<JsonNode> pages =
                    pages(survey.located, survey.sample.values(), Json::tree, ReadAhead.NONE, statement, statement)) {
                Stream.generate(pages::next).takeWhile(Objects::nonNull).forEach(survey::add);
            }
            changed |= survey.widen(
                    planned, planned.columns().stream().map(RecordField::column).toList());
        }
        return changed;
    }

    boolean infersColumns(Endpoint endpoint) {
        return profile.endpoint(endpoint.name()).orElseThrow().columns().isEmpty();
    }

    boolean infersView(Endpoint endpoint, RecordField array) {
        return profile.endpoint(endpoint.name())
                .orElseThrow()
                .column(array.name())
                .map(written -> written.children().isEmpty())
                .orElse(true);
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
        if (!sample.isWhole() && !endpoint.request().pagesAreRepeatable()) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The reply is over 8 MB, too large to keep while learning from it, and a POST is not sent twice. In the"
                            + " profile, write the endpoint's rows and columns, or add idempotent: true.");
        }
        return sample.isWhole() || endpoint.request().job().isPresent();
    }

    /** Whether a POST has been sent whose reply a scan of this statement can use. */
    boolean holdsPost(Endpoint endpoint, Execution statement) {
        Held reply = held.get(endpoint.name());
        return (reply != null && Instant.now().isBefore(reply.until()))
                || (!endpoint.request().idempotent()
                        && survey(endpoint, statement).isPresent());
    }

    /** The pages of one call. If the endpoint's repeating element is still unknown, the first page shows it. */
    <T> EndpointPages<T> pages(
            Endpoint endpoint,
            Map<Param, JsonNode> values,
            RecordMapper<T> mapper,
            ReadAhead ahead,
            Execution execution,
            Execution statement) {
        PageRequest request = api.firstRequest(endpoint, values);
        LoadSurvey load = loads.get(statement);
        Held reply = held.get(endpoint.name());
        Optional<ReplySample> first = Optional.ofNullable(reply)
                .filter(found -> found.sample().answers(request) && held.remove(endpoint.name(), found))
                .filter(found -> found.isGoodFor(statement))
                .map(Held::sample)
                .or(() -> Optional.ofNullable(load).map(kept -> kept.samples.get(request.identity())));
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
        if (load != null) {
            first.ifPresent(sample -> load.samples.put(request.identity(), sample));
        }
        if (located.paging().isEmpty() && values.keySet().stream().anyMatch(EndpointInference::isPosition)) {
            located = located.with(Paging.NONE);
        }
        PageRequest page =
                first.map(ReplySample::request).orElseGet(() -> firstPage(endpoint, request, load, execution));
        PageOpener opener = opener(located, page, statement);
        return new EndpointPages<>(
                api, located, page, first.map(opener::startingWith).orElse(opener), mapper, ahead, execution);
    }

    /** A load that is planned again reads the result of the export that it has already started. */
    private PageRequest firstPage(
            Endpoint endpoint, PageRequest request, @Nullable LoadSurvey load, Execution execution) {
        if (load == null || endpoint.request().job().isEmpty()) {
            return api.firstPage(endpoint, request, execution);
        }
        PageRequest result = Optional.ofNullable(load.exports.get(request.identity()))
                .orElseGet(() -> api.firstPage(endpoint, request, execution));
        load.exports.put(request.identity(), result);
        return result;
    }

    private static boolean isPosition(Param param) {
        return param.tie().isEmpty()
                && POSITION.matcher(
                                JsonNodes.word(JsonNodes.lastKey(param.slot().pointer())))
                        .matches();
    }

    /** A load that may be planned again keeps the replies that it infers from, and those that it cannot ask for twice. */
    private PageOpener opener(Endpoint endpoint, PageRequest first, Execution statement) {
        LoadSurvey load = loads.get(statement);
        boolean keeps = load != null
                && (load.endpoints.containsKey(endpoint.name())
                        || (!load.endpoints.isEmpty() && !endpoint.request().idempotent()));
        return load != null && keeps ? load.replies.opener(first) : PageOpener.sending(api);
    }

    /** Forgets what was learnt before this statement, which is a load or a refresh. */
    void restart(Execution statement) {
        if (!loads.containsKey(statement)) {
            learnt.clear();
            LoadSurvey load = new LoadSurvey(api);
            loads.put(statement, load);
            statement.onStop(() -> {
                loads.remove(statement);
                load.replies.close();
            });
        }
    }
}
