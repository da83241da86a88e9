package dev.sluice.rest.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.RequestSlot;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import okhttp3.HttpUrl;

/**
 * A request as a value, into which parameters go as data.
 *
 * @param body present exactly for a POST. It must not be changed.
 */
public record PageRequest(HttpUrl url, Map<String, String> headers, Optional<JsonNode> body) {
    /** This request with a value in that place, instead of any that was there. */
    public PageRequest with(RequestSlot slot, JsonNode value) {
        return switch (slot.in()) {
            case QUERY ->
                at(url.newBuilder()
                        .removeAllQueryParameters(slot.name())
                        .removeAllEncodedQueryParameters(slot.name())
                        .addEncodedQueryParameter(
                                encode(slot.name()).replace("%24", "$"), encode(JsonNodes.plain(value)))
                        .build());
            case HEADER -> {
                Map<String, String> changed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
                changed.putAll(headers);
                changed.put(slot.name(), JsonNodes.plain(value));
                yield new PageRequest(url, changed, body);
            }
            case BODY -> {
                JsonNode changed = body.orElseThrow().deepCopy();
                JsonNodes.put(changed, slot.pointer(), value);
                yield new PageRequest(url, headers, Optional.of(changed));
            }
            case PATH -> throw new IllegalArgumentException("A path is filled in before the request is made");
        };
    }

    public PageRequest at(HttpUrl other) {
        return new PageRequest(other, headers, body);
    }

    /** Text that is the same for two requests exactly when they send the same. */
    public String identity() {
        return url + "\n" + headers + "\n" + body.map(JsonNodes::text).orElse("");
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
