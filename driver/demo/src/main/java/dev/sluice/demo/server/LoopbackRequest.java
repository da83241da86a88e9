package dev.sluice.demo.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A GET request.
 *
 * @param path as it was sent, still encoded
 * @param parameters by decoded name, with values still encoded
 * @param headers by name in lower case
 */
public record LoopbackRequest(String path, Map<String, String> parameters, Map<String, String> headers) {
    /** Decodes as most servers do, so a plus sign that was not escaped becomes a space. */
    public static String decode(String encoded) {
        return URLDecoder.decode(encoded, UTF_8);
    }

    public Optional<String> parameter(String name) {
        return Optional.ofNullable(parameters.get(name)).map(LoopbackRequest::decode);
    }

    /** The header's value, or empty text. */
    public String header(String name) {
        return headers.getOrDefault(name.toLowerCase(Locale.ROOT), "");
    }

    /** This request with a parameter set to an encoded value, or removed by null. */
    public LoopbackRequest with(String name, @Nullable String value) {
        Map<String, String> changed = new LinkedHashMap<>(parameters);
        changed.compute(name, (key, old) -> value);
        return new LoopbackRequest(path, changed, headers);
    }

    public String query() {
        return parameters.entrySet().stream()
                .map(parameter -> parameter.getKey() + "=" + parameter.getValue())
                .collect(joining("&"));
    }

    /** The path and the query. */
    public String target() {
        return parameters.isEmpty() ? path : path + "?" + query();
    }
}
