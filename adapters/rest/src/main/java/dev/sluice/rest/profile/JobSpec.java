package dev.sluice.rest.profile;

import com.fasterxml.jackson.core.JsonPointer;
import dev.sluice.spi.Names;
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
