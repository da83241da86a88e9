package dev.sluice.rest.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.rest.json.JsonNodes;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A POST's body as {@code application/x-www-form-urlencoded}. It is held as a JSON object, like any other body. */
public final class FormBody {
    public static final String MEDIA_TYPE = "application/x-www-form-urlencoded";

    private FormBody() {}

    /** Reads text such as {@code a=1&b=x%20y}. A name that repeats gives an array. Fails as {@link YamlNode#parse} expects. */
    public static JsonNode parse(String text) {
        ObjectNode fields = JsonNodes.FACTORY.objectNode();
        for (String pair : text.strip().split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts.length < 2 || parts[0].isBlank()) {
                throw new IllegalArgumentException("must be a form, such as a=1&b=2");
            }
            String name = decode(parts[0]);
            JsonNode value = ProfileValues.unquoted(decode(parts[1]));
            JsonNode earlier = fields.get(name);
            if (earlier == null) {
                fields.set(name, value);
            } else {
                (earlier instanceof ArrayNode list
                                ? list
                                : fields.putArray(name).add(earlier))
                        .add(value);
            }
        }
        return fields;
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("must have %25 for a percent sign", e);
        }
    }

    /** An array repeats its name, an object goes as its JSON, and a null is left out. */
    public static String write(JsonNode fields) {
        StringJoiner form = new StringJoiner("&");
        fields.forEachEntry((name, value) -> (value.isArray() ? value.valueStream() : Stream.of(value))
                .filter(one -> !one.isNull())
                .forEach(one -> form.add(
                        URLEncoder.encode(name, UTF_8) + "=" + URLEncoder.encode(JsonNodes.plain(one), UTF_8))));
        return form.toString();
    }
}
