package dev.sluice.planner.type;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Values;
import dev.sluice.spi.run.RowSize;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSONB value: JSON without its spacing, its repeated keys or the order of its keys. The tree is never changed. */
public record Jsonb(JsonNode node) implements Comparable<Jsonb>, RowSize.Sized {
    private static final Comparator<String> KEY_ORDER = Comparator.<String>comparingInt(
                    key -> key.getBytes(StandardCharsets.UTF_8).length)
            .thenComparing(Values::compare);
    private static final List<JsonNodeType> TYPE_ORDER = List.of(
            JsonNodeType.NULL,
            JsonNodeType.STRING,
            JsonNodeType.NUMBER,
            JsonNodeType.BOOLEAN,
            JsonNodeType.ARRAY,
            JsonNodeType.OBJECT);

    public static Jsonb parse(String text) {
        return new Jsonb(JsonText.parse(text));
    }

    /** An object's keys, shortest first. */
    public static List<String> keys(JsonNode object) {
        return object.properties().stream()
                .map(Map.Entry::getKey)
                .sorted(KEY_ORDER)
                .toList();
    }

    @Override
    public int compareTo(Jsonb other) {
        // In PostgreSQL an empty array comes before every scalar, though only at the top.
        int order =
                Boolean.compare(!(node.isArray() && node.isEmpty()), !(other.node.isArray() && other.node.isEmpty()));
        return order != 0 ? order : compare(node, other.node);
    }

    public static int compare(JsonNode left, JsonNode right) {
        if (left.getNodeType() != right.getNodeType()) {
            return TYPE_ORDER.indexOf(left.getNodeType()) - TYPE_ORDER.indexOf(right.getNodeType());
        }
        if (left.isValueNode()) {
            return left.isNumber()
                    ? left.decimalValue().compareTo(right.decimalValue())
                    : Values.compare(left.asText(), right.asText());
        }
        int order = left.size() - right.size();
        List<String> leftKeys = keys(left);
        List<String> rightKeys = keys(right);
        for (int i = 0; order == 0 && i < left.size(); i++) {
            if (left.isArray()) {
                order = compare(left.get(i), right.get(i));
            } else {
                String key = leftKeys.get(i);
                order = key.equals(rightKeys.get(i))
                        ? compare(left.get(key), right.get(key))
                        : Values.compare(key, rightKeys.get(i));
            }
        }
        return order;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Jsonb json && compare(node, json.node) == 0;
    }

    @Override
    public int hashCode() {
        return hash(node);
    }

    private static int hash(JsonNode node) {
        int hash = node.isNumber()
                ? Double.hashCode(node.doubleValue() + 0.0)
                : node.asText().hashCode();
        for (JsonNode part : node) {
            hash = (node.isArray() ? 31 * hash : hash) + hash(part);
        }
        return hash;
    }

    @Override
    public long heapBytes() {
        return heapBytes(node);
    }

    private static long heapBytes(JsonNode node) {
        long bytes = 96 + RowSize.ofValue(node.textValue());
        for (JsonNode part : node) {
            bytes += heapBytes(part);
        }
        return bytes;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        write(node, -1, text);
        return text.toString();
    }

    /** With each member and element on a line of its own. */
    public String pretty() {
        StringBuilder text = new StringBuilder();
        write(node, 0, text);
        return text.toString();
    }

    /** A negative depth keeps everything on one line. */
    private static void write(JsonNode node, int depth, StringBuilder text) {
        if (node.isValueNode()) {
            text.append(
                    node.isTextual()
                            ? JsonText.quote(node.textValue())
                            : node.isNumber()
                                    ? Values.toText(
                                            Casts.cast(node.decimalValue().toString(), DataType.ANY_DECIMAL))
                                    : node.asText());
            return;
        }
        List<String> keys = keys(node);
        text.append(node.isArray() ? '[' : '{');
        for (int i = 0; i < node.size(); i++) {
            text.append(i == 0 ? "" : depth < 0 ? ", " : ",")
                    .append(depth < 0 ? "" : "\n" + "    ".repeat(depth + 1))
                    .append(node.isArray() ? "" : JsonText.quote(keys.get(i)) + ": ");
            write(node.isArray() ? node.get(i) : node.get(keys.get(i)), depth < 0 ? depth : depth + 1, text);
        }
        text.append(depth < 0 ? "" : "\n" + "    ".repeat(depth)).append(node.isArray() ? ']' : '}');
    }
}
