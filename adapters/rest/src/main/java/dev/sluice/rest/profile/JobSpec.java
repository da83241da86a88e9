package dev.sluice.rest.profile;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.spi.text.Names;
import dev.sluice.spi.yaml.YamlFile;
import dev.sluice.spi.yaml.YamlNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How to wait for an export that an endpoint's request starts, and where its rows then are.
 *
 * @param poll the address to ask about the job; by default the Location header of the start's reply
 * @param state where the poll's reply gives the job's state. Without it, the job is done once the status is not 202.
 * @param done the states in which the result is ready, in lower case
 * @param failed the states in which it never will be
 * @param result the address of the rows; by default the one that was polled
 */
public record JobSpec(
        Optional<String> poll,
        Optional<JsonPointer> state,
        List<String> done,
        List<String> failed,
        Optional<String> result,
        Duration timeout) {
    /** A value of an earlier reply in an address, with its JSON Pointer as group 1. */
    public static final Pattern REFERENCE = Pattern.compile("\\{(/[^{}]*)}");

    private static final List<String> USUAL_DONE =
            List.of("done", "complete", "completed", "succeeded", "success", "finished", "ready", "jobcomplete");
    private static final List<String> USUAL_FAILED =
            List.of("failed", "failure", "error", "errored", "canceled", "cancelled", "aborted", "expired");
    private static final Duration USUAL_TIMEOUT = Duration.ofHours(1);

    /** A job whose states have the usual names. */
    public static JobSpec usual(Optional<String> poll, Optional<JsonPointer> state, Optional<String> result) {
        return new JobSpec(poll, state, USUAL_DONE, USUAL_FAILED, result, USUAL_TIMEOUT);
    }

    /** Reads a job as a profile writes it. */
    public static JobSpec parse(String name, String text) {
        YamlFile file = YamlFile.parse(name, text);
        Optional<JobSpec> job = read(file.root());
        file.check();
        return job.orElseGet(() -> usual(Optional.empty(), Optional.empty(), Optional.empty()));
    }

    /** The fields that a profile needs for this job. */
    public ObjectNode fields() {
        ObjectNode fields = JsonNodes.FACTORY.objectNode();
        poll.ifPresent(address -> fields.put("poll", address));
        state.ifPresent(at -> fields.put("state", at.toString()));
        if (!done.equals(USUAL_DONE)) {
            done.forEach(fields.putArray("done")::add);
        }
        if (!failed.equals(USUAL_FAILED)) {
            failed.forEach(fields.putArray("failed")::add);
        }
        result.ifPresent(address -> fields.put("result", address));
        return timeout.equals(USUAL_TIMEOUT) ? fields : fields.put("timeout", timeout.toSeconds());
    }

    static Optional<JobSpec> read(YamlNode node) {
        if (!node.isGiven()) {
            return Optional.empty();
        }
        node.allowing("poll", "state", "done", "failed", "result", "timeout");
        if (node.get("done").isGiven() || node.get("failed").isGiven()) {
            node.get("state").required("a pointer to the job's state");
        }
        return Optional.of(new JobSpec(
                node.get("poll").parse(JobSpec::address),
                node.get("state").parse(ProfileValues::pointer),
                states(node.get("done"), USUAL_DONE),
                states(node.get("failed"), USUAL_FAILED),
                node.get("result").parse(JobSpec::address),
                node.get("timeout").parse(ProfileValues::duration).orElse(USUAL_TIMEOUT)));
    }

    private static String address(String text) {
        if (text.matches("(?is)https?://.*")
                || REFERENCE.matcher(text).replaceAll("").matches("(?s).*[{}].*")) {
            throw new IllegalArgumentException(
                    "must follow the base URL, with pointers into the reply in braces, as in /exports/{/id}");
        }
        return text;
    }

    private static List<String> states(YamlNode node, List<String> usual) {
        return node.isGiven()
                ? EndpointReader.oneOrMany(node).stream()
                        .flatMap(state -> state.text().stream())
                        .map(Names::fold)
                        .toList()
                : usual;
    }
}
