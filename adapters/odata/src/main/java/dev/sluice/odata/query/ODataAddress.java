package dev.sluice.odata.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A URL below the service root.
 *
 * @param path encoded already, by {@link #segment}
 * @param options not encoded: that happens once, in {@link #toString}
 */
public record ODataAddress(String path, Map<String, String> options) {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    public static ODataAddress of(String path) {
        return new ODataAddress(path, Map.of());
    }

    /** Encodes a name, perhaps with a key or arguments, so that it stays one segment of a path. */
    public static String segment(String text) {
        return encode(text, "-._~(),='$@");
    }

    public static int encodedLength(String value) {
        return encodeValue(value).length();
    }

    /** With an option set, or removed by empty text. */
    public ODataAddress with(String option, String value) {
        Map<String, String> changed = new LinkedHashMap<>(options);
        changed.compute(option, (name, old) -> value.isEmpty() ? null : value);
        return new ODataAddress(path, changed);
    }

    /** With more options set. */
    public ODataAddress with(Map<String, String> more) {
        Map<String, String> changed = new LinkedHashMap<>(options);
        changed.putAll(more);
        return new ODataAddress(path, changed);
    }

    /** The option's value, or empty text. */
    public String option(String name) {
        return options.getOrDefault(name, "");
    }

    /** The address of the number of rows here. */
    public ODataAddress count() {
        return new ODataAddress(path + "/$count", options).with("$select", "").with("$expand", "");
    }

    @Override
    public String toString() {
        return options.isEmpty()
                ? path
                : options.entrySet().stream()
                        .map(option -> encodeValue(option.getKey()) + "=" + encodeValue(option.getValue()))
                        .collect(joining("&", path + "?", ""));
    }

    private static String encodeValue(String value) {
        return encode(value, "-._~(),=$@/:*");
    }

    private static String encode(String text, String safe) {
        StringBuilder encoded = new StringBuilder();
        for (byte b : text.getBytes(UTF_8)) {
            if (b > 0 && (Character.isLetterOrDigit(b) || safe.indexOf(b) >= 0)) {
                encoded.append((char) b);
            } else {
                encoded.append('%').append(HEX.toHexDigits(b));
            }
        }
        return encoded.toString();
    }
}
