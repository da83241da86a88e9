package dev.sluice.cli.authoring;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.RefusalException;
import dev.sluice.rest.fetch.ReplySample;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.JobSpec;
import dev.sluice.rest.profile.RowShape;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** Follows an export that the wizard's one call has started, to learn how a profile should wait for it. */
final class JobDiscovery {
    private static final int ACCEPTED = 202;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
    private static final Pattern STATE = Pattern.compile("(job|export|task)?(status|state)");
    private static final Pattern ID = Pattern.compile("(job|export|task|report|query)?(id|uuid)");
    private static final Pattern POLL =
            Pattern.compile("(status|poll|job|self|progress)(url|uri|link|href)?|url|href|location");
    private static final Pattern RESULT =
            Pattern.compile(".*(download|result|file|output|data|export).*|url|href|location|link");
    private static final Pattern EXPORTS = Pattern.compile("(?i).*(export|job|report|bulk|task|extract).*");
    private static final String WAITING =
            "queued|pending|running|inprogress|processing|started|created|scheduled|waiting|submitted|accepted|uploadcomplete";
    private static final String ADVICE = " Describe the export with --job.";

    /** How to wait, and the address of the rows that this export made. */
    record Found(JobSpec job, HttpUrl result) {}

    private JobDiscovery() {}

    /** Whether a POST's reply tells of work that is under way, and is not itself the data. */
    static boolean isStart(ReplySample reply, String path) {
        return reply.head().status() == ACCEPTED
                || (EXPORTS.matcher(path).matches()
                        && find(reply.outline(), STATE)
                                .anyMatch(at -> JsonNodes.word(
                                                reply.outline().at(at).asText())
                                        .matches(WAITING)));
    }

    static Found follow(RestApi api, Endpoint endpoint, ReplySample start, Execution execution) {
        JsonNode started = start.outline();
        Optional<String> location = Optional.ofNullable(start.head().headers().get("Location"));
        Optional<JsonPointer> link = addresses(started, POLL).findFirst();
        Optional<JsonPointer> id = find(started, ID).findFirst();
        String parent = endpoint.request().path().replaceAll("\\?.*|/$", "");
        if (location.isEmpty() && link.isEmpty() && (id.isEmpty() || parent.contains("{"))) {
            throw failure("The call started an export, but its reply does not say where to ask about it." + ADVICE);
        }
        Optional<String> poll = location.isPresent()
                ? Optional.empty()
                : link.map(JobDiscovery::reference).or(() -> id.map(at -> parent + "/" + reference(at)));
        HttpUrl polled = location.or(() -> link.map(at -> started.at(at).asText()))
                .map(address -> resolve(start, address))
                .orElseGet(() -> api.underRoot(parent)
                        .newBuilder()
                        .addPathSegment(started.at(id.orElseThrow()).asText())
                        .build());

        ReplySample done = await(api, endpoint, start, polled, execution);
        Optional<JsonPointer> state = find(done.outline(), STATE).findFirst();
        Optional<JsonPointer> result = addresses(done.outline(), RESULT)
                .filter(at -> !resolve(done, done.outline().at(at).asText()).equals(polled))
                .findFirst();
        JobSpec job = JobSpec.usual(poll, state, result.map(JobDiscovery::reference));
        if (result.isPresent()) {
            return new Found(job, resolve(done, done.outline().at(result.get()).asText()));
        }
        if (state.isEmpty() || done.layouts(endpoint).get(0).shape() == RowShape.ARRAY) {
            return new Found(job, polled);
        }
        for (String last :
                poll.isPresent() && link.isEmpty() ? List.of("result", "results", "download") : List.<String>of()) {
            HttpUrl beneath = polled.newBuilder().addPathSegment(last).build();
            try {
                start.following(endpoint, beneath, execution);
                return new Found(JobSpec.usual(poll, state, poll.map(path -> path + "/" + last)), beneath);
            } catch (RefusalException elsewhere) {
                // The next name is tried.
            }
        }
        throw failure("The export is done, but its reply does not say where the rows are." + ADVICE);
    }

    private static ReplySample await(
            RestApi api, Endpoint endpoint, ReplySample start, HttpUrl polled, Execution execution) {
        JobSpec usual = JobSpec.usual(Optional.empty(), Optional.empty(), Optional.empty());
        Duration waited = Duration.ZERO;
        for (Duration pause = api.firstPause(); waited.compareTo(LONGEST_WAIT) < 0; waited = waited.plus(pause)) {
            ReplySample reply = start.following(endpoint, polled, execution);
            Optional<String> state = find(reply.outline(), STATE)
                    .findFirst()
                    .map(at -> Names.fold(reply.outline().at(at).asText()));
            if (state.map(usual.done()::contains).orElse(reply.head().status() != ACCEPTED)) {
                return reply;
            }
            if (state.isPresent()
                    && reply.head().status() != ACCEPTED
                    && !JsonNodes.word(state.get()).matches(WAITING)) {
                throw failure("The export's state is " + api.safe(state.get()) + "."
                        + (usual.failed().contains(state.get()) ? "" : ADVICE));
            }
            execution.sleep(pause, "export not done");
            pause = Collections.min(List.of(pause.multipliedBy(2).plusMillis(1), Duration.ofSeconds(10)));
        }
        throw failure("The export is not done after " + LONGEST_WAIT.toMinutes() + " minutes." + ADVICE);
    }

    /** The values with such a name, outside any array, and the outermost first. */
    private static Stream<JsonPointer> find(JsonNode object, Pattern names) {
        Stream<JsonPointer> own = object.propertyStream()
                .filter(field ->
                        (field.getValue().isTextual() || field.getValue().isNumber())
                                && names.matcher(JsonNodes.word(field.getKey())).matches())
                .map(field -> JsonNodes.ROOT.appendProperty(field.getKey()));
        return Stream.concat(
                own,
                object.propertyStream()
                        .flatMap(field -> find(field.getValue(), names)
                                .map(JsonNodes.ROOT.appendProperty(field.getKey())::append)));
    }

    private static Stream<JsonPointer> addresses(JsonNode reply, Pattern names) {
        return find(reply, names).filter(at -> reply.at(at).asText().matches("(https?://|/)\\S+"));
    }

    private static String reference(JsonPointer at) {
        return "{" + at + "}";
    }

    private static HttpUrl resolve(ReplySample reply, String address) {
        return Optional.ofNullable(reply.head().url().resolve(address))
                .orElseThrow(() -> failure("The export's reply has an address that is not valid." + ADVICE));
    }

    private static SluiceException failure(String message) {
        return new SluiceException(ErrorCode.BAD_REPLY, message);
    }
}
