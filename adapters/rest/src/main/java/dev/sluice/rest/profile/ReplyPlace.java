package dev.sluice.rest.profile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import java.util.Optional;
import okhttp3.Headers;

/**
 * Where a reply gives its total, or says that more follows.
 *
 * @param written as in the profile: a JSON Pointer, a header's name, or {@code none}
 */
public record ReplyPlace(String written) {
    /** The profile does not say, so the value is looked for under its usual names. */
    public static final ReplyPlace UNSTATED = new ReplyPlace("");

    /** The profile says not to look. */
    public static final ReplyPlace NONE = new ReplyPlace("none");

    static ReplyPlace parse(String text) {
        if (!text.startsWith("/") && !text.matches("none|\\w+(-\\w+)+|[A-Z]\\w*")) {
            throw new IllegalArgumentException(
                    "must be a JSON Pointer such as /meta/total, a header such as X-Total-Count, or none");
        }
        return new ReplyPlace(text);
    }

    public boolean isWritten() {
        return !equals(UNSTATED) && !equals(NONE);
    }

    /** The value in a reply. Of a header such as {@code Content-Range: 0-24/319}, it is what follows the slash. */
    public Optional<JsonNode> find(JsonNode envelope, Headers headers) {
        if (written.startsWith("/")) {
            return Optional.of(envelope.at(written));
        }
        return Optional.ofNullable(isWritten() ? headers.get(written) : null)
                .map(value -> JsonNodes.FACTORY.textNode(value.substring(value.lastIndexOf('/') + 1)));
    }
}
