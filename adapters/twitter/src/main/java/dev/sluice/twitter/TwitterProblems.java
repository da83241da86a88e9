package dev.sluice.twitter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.http.ErrorPolicy;
import dev.sluice.http.Json;
import dev.sluice.http.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the problems that X reports, in an error's body or beside the data. */
final class TwitterProblems implements ErrorPolicy {
    private static final Set<String> SPENT = Set.of("usage-capped", "credits-depleted");
    private static final Set<String> ABSENT = Set.of(
            "resource-not-found", "resource-unavailable", "not-authorized-for-resource", "not-authorized-for-field");

    @Override
    public String explain(Refusal refusal) {
        JsonNode problem = parse(refusal);
        String words = words(problem.path("errors").path(0))
                .or(() -> words(problem))
                .orElseGet(() -> ErrorPolicy.super.explain(refusal));
        return isSpent(refusal) ? "the account's quota or credit is spent (" + kind(problem) + "): " + words : words;
    }

    @Override
    public boolean isTransient(Refusal refusal) {
        return refusal.status() != 403 && !isSpent(refusal) && ErrorPolicy.super.isTransient(refusal);
    }

    /** A 429 with requests to spare is for a limit by the second, which is over long before the window resets. */
    @Override
    public Optional<Duration> askedWait(Refusal refusal) {
        String reset = refusal.headers().get("x-rate-limit-reset");
        String remaining = refusal.headers().get("x-rate-limit-remaining");
        if (refusal.status() != 429
                || reset == null
                || !reset.matches("\\d{1,12}")
                || (remaining != null && !remaining.equals("0"))) {
            return refusal.retryAfter();
        }
        return Optional.of(refusal.until(Instant.ofEpochSecond(Long.parseLong(reset))))
                .filter(wait -> !wait.isZero());
    }

    /** Whether a problem says only that some post, user, list or field is gone or hidden. */
    static boolean isAbsence(JsonNode problem) {
        return ABSENT.contains(kind(problem));
    }

    static Optional<String> words(JsonNode problem) {
        return Stream.of("detail", "message", "title")
                .map(problem::path)
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .findFirst();
    }

    private static boolean isSpent(Refusal refusal) {
        return SPENT.contains(kind(parse(refusal)));
    }

    /** The host in a problem's type varies, so only its last segment counts. */
    private static String kind(JsonNode problem) {
        String type = problem.path("type").asText();
        return type.substring(type.lastIndexOf('/') + 1);
    }

    private static JsonNode parse(Refusal refusal) {
        try {
            return Json.tree(refusal.body());
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }
}
