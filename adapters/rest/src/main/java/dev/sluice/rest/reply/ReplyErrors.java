package dev.sluice.rest.reply;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.ReplySpec;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Notices an error in a reply whose status is 200: where the profile says, or else in the usual places. Messages quote
 * the reply in full, so the caller must redact them and only then shorten them.
 */
public final class ReplyErrors {
    private static final Set<String> ERRORS = Set.of("error", "errors", "errormessage", "errormessages");
    private static final Set<String> SUCCESS_FLAGS = Set.of("ok", "success");
    private static final Set<String> STATUSES = Set.of("status", "result", "stat");
    private static final Set<String> FAILURES = Set.of("error", "fail", "failure");
    private static final Pattern PART_OF_ERROR = Pattern.compile(
            "err.*|ok|success|stat(us)?(code)?|result|code|message|msg|reason|details?|title|type|data|documentation.*"
                    + "|requestid|timestamp");

    private ReplyErrors() {}

    /** The error that a reply reports in one of the usual ways, as JSON. */
    public static Optional<String> usual(JsonNode reply) {
        return reply.propertyStream()
                .filter(ReplyErrors::isFailure)
                .findFirst()
                .map(field ->
                        JsonNodes.text(field.getValue().isBoolean() || isStatus(field) ? reply : field.getValue()));
    }

    private static boolean isFailure(Map.Entry<String, JsonNode> field) {
        String key = JsonNodes.word(field.getKey());
        JsonNode value = field.getValue();
        return (ERRORS.contains(key) && isRaised(value))
                || (SUCCESS_FLAGS.contains(key) && value.isBoolean() && !value.booleanValue())
                || isStatus(field);
    }

    private static boolean isStatus(Map.Entry<String, JsonNode> field) {
        return STATUSES.contains(JsonNodes.word(field.getKey()))
                && FAILURES.contains(Names.fold(field.getValue().asText()));
    }

    private static boolean isRaised(JsonNode value) {
        return JsonNodes.isSet(value) && !value.asText().equals("0");
    }

    /** A record may well have a field called error, so a whole reply fails only if it has nothing else to say. */
    public static void checkRecord(JsonNode reply, ReplySpec spec) {
        Stream<String> words = reply.propertyStream().map(field -> JsonNodes.word(field.getKey()));
        check(reply, spec, !words.allMatch(PART_OF_ERROR.asMatchPredicate()), "");
    }

    /** An error beside rows may mean that some are missing, so it fails too, unless the profile expects it. */
    static void checkEnvelope(JsonNode envelope, ReplySpec spec, boolean hasRows) {
        boolean isRecord = spec.rows().filter(JsonPointer::matches).isPresent();
        check(
                envelope,
                spec,
                hasRows && (isRecord || spec.allowErrors()),
                hasRows && spec.error().isEmpty()
                        ? " beside its rows, which may not be all. If that is expected, give the endpoint allowErrors: true. The error"
                        : "");
    }

    private static void check(JsonNode reply, ReplySpec spec, boolean excused, String remark) {
        Optional<String> error = spec.error().isPresent()
                ? spec.error().map(reply::at).filter(ReplyErrors::isRaised).map(JsonNodes::text)
                : usual(reply).filter(found -> !excused);
        if (error.isPresent()) {
            throw new SluiceException(
                    ErrorCode.REMOTE_ERROR, "The reply reports an error" + remark + ": " + error.get());
        }
    }

    /** A sentence on what a reply holds, for when it is not what was expected. */
    static String describe(JsonNode reply) {
        JsonNode top = reply.isArray() ? reply.path(0) : reply;
        if (JsonNodes.isSet(top.path("message"))) {
            return " It says " + JsonNodes.text(top.get("message")) + ".";
        }
        List<String> keys =
                reply.propertyStream().map(Map.Entry::getKey).limit(10).toList();
        return keys.isEmpty() ? "" : " Its fields are " + String.join(", ", keys) + ".";
    }
}
