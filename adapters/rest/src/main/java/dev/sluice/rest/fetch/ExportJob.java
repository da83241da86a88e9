package dev.sluice.rest.fetch;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.HttpRequest;
import dev.sluice.http.Refusal;
import dev.sluice.http.Reply;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.JobSpec;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import okhttp3.HttpUrl;

/** One run of an export: its start is sent once, and it is then asked about until it is done or has failed. */
final class ExportJob {
    private static final int ACCEPTED = 202;
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
    private static final long MAX_REPLY_BYTES = 8 << 20;

    private record JobReply(ReplyHead head, JsonNode body) {}

    private final RestApi api;
    private final JobSpec job;
    private final PageRequest start;
    private final Execution execution;

    /** The latest first. */
    private final Deque<JobReply> answers = new ArrayDeque<>();

    ExportJob(RestApi api, JobSpec job, PageRequest start, Execution execution) {
        this.api = api;
        this.job = job;
        this.start = start;
        this.execution = execution;
    }

    /** Returns the address of the result. */
    HttpUrl run() {
        JobReply started = ask(api.http(start).once().named("the export's start"), true);
        answers.push(started);
        if (job.state().isPresent() && job.result().isPresent() && isDone(started)) {
            return address(job.result().get());
        }
        HttpUrl poll = job.poll().map(this::address).orElseGet(() -> location(started));
        boolean readsBody = job.state().isPresent() || job.result().isPresent();
        long deadline = System.nanoTime() + job.timeout().toNanos();
        Duration pause = api.firstPause();
        while (true) {
            JobReply answer = ask(api.http(api.get(poll)).named("the export's state"), readsBody);
            answers.clear();
            answers.addAll(List.of(answer, started));
            if (isDone(answer)) {
                return job.result().map(this::address).orElse(poll);
            }
            if (answer.head().status() != ACCEPTED
                    && job.state()
                            .filter(at -> !answer.body().at(at).isValueNode())
                            .isPresent()) {
                throw failure(
                        ErrorCode.BAD_REPLY,
                        "The reply has no state at " + job.state().orElseThrow() + ": "
                                + JsonNodes.plain(answer.body()));
            }
            Duration left = Duration.ofNanos(deadline - System.nanoTime());
            if (left.isNegative()) {
                throw failure(
                        ErrorCode.TIMEOUT,
                        "The export is not done within the job's timeout. Its state is "
                                + (state(answer).isEmpty() ? "HTTP 202" : state(answer)) + ".");
            }
            Duration asked = new Refusal(ACCEPTED, answer.head().headers(), "")
                    .retryAfter()
                    .orElse(Duration.ZERO);
            execution.sleep(
                    Collections.min(List.of(left.plusMillis(1), Collections.max(List.of(asked, pause)))),
                    "export not done");
            pause = Collections.min(List.of(pause.multipliedBy(2).plusMillis(1), LONGEST_PAUSE));
        }
    }

    private JobReply ask(HttpRequest request, boolean readsBody) {
        return api.client()
                .fetch(
                        request.takingAccepted().limitedTo(readsBody ? MAX_REPLY_BYTES : Long.MAX_VALUE),
                        execution,
                        reply -> {
                            ReplyHead head = ReplyHead.of(reply);
                            String text = readsBody ? Reply.text(reply.body().readAllBytes()) : "";
                            return new JobReply(
                                    head, JsonNodes.parse(text).orElseGet(() -> JsonNodes.FACTORY.textNode(text)));
                        });
    }

    private boolean isDone(JobReply answer) {
        String state = Names.fold(state(answer));
        if (job.done().contains(state)) {
            return true;
        }
        if (job.failed().contains(state)) {
            throw failure(ErrorCode.REMOTE_ERROR, "The export failed: " + JsonNodes.plain(answer.body()));
        }
        return job.state().isEmpty() && answer.head().status() != ACCEPTED;
    }

    private String state(JobReply answer) {
        return job.state().map(at -> answer.body().at(at).asText()).orElse("");
    }

    private HttpUrl location(JobReply started) {
        return Optional.ofNullable(started.head().headers().get("Location"))
                .map(started.head().url()::resolve)
                .orElseThrow(() -> failure(
                        ErrorCode.BAD_REPLY,
                        "The export's start has no Location header. In the profile, give the job poll."));
    }

    /** A reference by itself is a whole address. In a longer one, its value is encoded as data. */
    private HttpUrl address(String template) {
        Matcher references = JobSpec.REFERENCE.matcher(template);
        if (!references.matches()) {
            return api.underRoot(
                    references.replaceAll(found -> RestApi.pathValue(found.group(), value(found.group(1)))));
        }
        return Optional.ofNullable(answers.element().head().url().resolve(value(references.group(1))))
                .orElseThrow(
                        () -> failure(ErrorCode.BAD_REPLY, "The reply has no address at " + references.group(1) + "."));
    }

    private String value(String pointer) {
        JsonPointer at = JsonPointer.compile(pointer);
        JobReply answer = answers.stream()
                .filter(candidate -> candidate.body().at(at).isValueNode()
                        && JsonNodes.isSet(candidate.body().at(at)))
                .findFirst()
                .orElseThrow(() -> failure(
                        ErrorCode.BAD_REPLY,
                        "The export's reply has no single value at " + pointer + ": "
                                + JsonNodes.plain(answers.element().body())));
        for (JsonPointer outer = at.head(); outer != null; outer = outer.head()) {
            if (answer.body().at(outer).isArray() && answer.body().at(outer).size() > 1) {
                throw failure(
                        ErrorCode.NOT_SUPPORTED,
                        "The export has several parts at " + outer + ", and Sluice can read only one result.");
            }
        }
        return JsonNodes.plain(answer.body().at(at));
    }

    private SluiceException failure(ErrorCode code, String message) {
        return api.failure(code, message, start);
    }
}
