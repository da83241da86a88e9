package dev.sluice.rest.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.FormBody;
import dev.sluice.rest.profile.RequestSlot;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import okhttp3.HttpUrl;
import okio.ByteString;

/**
 * A request as a value, into which parameters go as data.
 *
 * @param body present exactly for a POST. It must not be changed.
 * @param form whether the body is sent as a form
 * @param numbers the values of paging's placeholders, which stand in the URL and the body as their {@link #mark}s
 */
public record PageRequest(
        HttpUrl url, Map<String, String> headers, Optional<JsonNode> body, boolean form, Map<String, String> numbers) {
    /** Makes a mark unlike any value that a query may give. */
    private static final String MARK = UUID.randomUUID().toString();

    /** What stands for a placeholder of paging until the request is sent. */
    static String mark(String name) {
        return MARK + ByteString.encodeUtf8(name).hex() + "x";
    }

    /** This request as it is sent. */
    PageRequest filled() {
        return numbers.isEmpty()
                ? this
                : new PageRequest(
                        HttpUrl.get(fill(url.toString())),
                        headers,
                        body.flatMap(json -> JsonNodes.parse(fill(JsonNodes.text(json)))),
                        form,
                        Map.of());
    }

    /** The body as it is sent, once this request is filled. */
    Optional<String> bodyText() {
        return body.map(form ? FormBody::write : JsonNodes::text);
    }

    private String fill(String text) {
        String filled = text;
        for (Map.Entry<String, String> number : numbers.entrySet()) {
            filled = filled.replace(mark(number.getKey()), number.getValue());
        }
        return filled;
    }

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
                yield new PageRequest(url, changed, body, form, numbers);
            }
            case BODY -> {
                JsonNode changed = body.orElseThrow().deepCopy();
                JsonNodes.put(changed, slot.pointer(), value);
                yield new PageRequest(url, headers, Optional.of(changed), form, numbers);
            }
            case PATH -> {
                Map<String, String> changed = new TreeMap<>(numbers);
                changed.put(slot.name(), JsonNodes.plain(value));
                yield new PageRequest(url, headers, body, form, changed);
            }
        };
    }

    public PageRequest at(HttpUrl other) {
        return new PageRequest(other, headers, body, form, numbers);
    }

    /** Text that is the same for two requests exactly when they send the same. */
    public String identity() {
        return url + "\n" + headers + numbers + "\n" + body.map(JsonNodes::text).orElse("");
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
