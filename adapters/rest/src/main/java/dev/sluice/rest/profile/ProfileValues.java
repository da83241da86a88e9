package dev.sluice.rest.profile;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.spi.DataType;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Written;
import dev.sluice.spi.text.Names;
import dev.sluice.spi.yaml.YamlNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parsers for a profile's values. Each fails as {@link YamlNode#parse} expects. */
public final class ProfileValues {
    private static final Pattern DECIMAL =
            Pattern.compile("(?:DECIMAL|NUMERIC) ?\\( ?(\\d{1,2}) ?(?:, ?(\\d{1,2}) ?)?\\)");
    private static final Pattern NUMBER = Pattern.compile("0|-?[1-9]\\d{0,99}|-?(?:0|[1-9]\\d{0,99})(\\.\\d{1,99})");
    private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Map<String, DataType> TYPES = new LinkedHashMap<>();
    private static final Map<String, DataType> ALIASES =
            Map.of("TEXT", DataType.VARCHAR, "INT", DataType.INTEGER, "TIMESTAMPTZ", DataType.INSTANT);

    static {
        for (DataType.Kind kind : DataType.Kind.values()) {
            TYPES.put(DataType.of(kind).toString(), DataType.of(kind));
        }
    }

    private ProfileValues() {}

    public static JsonPointer pointer(String text) {
        if (text.isEmpty() || text.equals("/")) {
            return JsonNodes.ROOT;
        }
        if (!text.startsWith("/")) {
            throw new IllegalArgumentException("must be a JSON Pointer, such as /data/items, or \"\" for the whole");
        }
        return JsonPointer.compile(text);
    }

    static DataType type(String text) {
        String name = text.toUpperCase(Locale.ROOT).replaceAll("\\s+", " ");
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            int precision = Integer.parseInt(decimal.group(1));
            int scale = decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2));
            if (precision < 1 || scale > precision) {
                throw new IllegalArgumentException("must have a precision of at least 1 and at least its scale");
            }
            return DataType.decimal(precision, scale);
        }
        if (name.matches("VARCHAR ?\\([1-9]\\d{0,8}\\)")) {
            return DataType.varchar(Integer.parseInt(name.replaceAll("\\D", "")));
        }
        DataType type = TYPES.getOrDefault(name, ALIASES.get(name));
        if (type == null) {
            String nearest = Names.suggestion(name, TYPES.keySet()).replace(" Did you mean ", "; the nearest is ");
            throw new IllegalArgumentException(
                    "must be one of " + String.join(", ", TYPES.keySet()) + nearest.replace("?", ""));
        }
        return type;
    }

    static Duration duration(String text) {
        return Setting.duration("duration", "a length of time").parser().apply(new Written.Text(text, Path.of("")));
    }

    static ZoneId zone(String text) {
        try {
            return ZoneId.of(text);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("must be a time zone, such as UTC, +02:00 or Europe/Oslo", e);
        }
    }

    public static String headerName(String text) {
        if (!HEADER_NAME.matcher(text).matches()) {
            throw new IllegalArgumentException("must be a header's name, with no spaces, colons or accents");
        }
        return text;
    }

    /** What unquoted text means: a number or a flag only if it would be sent back exactly as it was typed. */
    public static JsonNode unquoted(String text) {
        Matcher number = NUMBER.matcher(text);
        if (number.matches()) {
            JsonNode value = number.group(1) == null
                    ? JsonNodes.FACTORY.numberNode(new BigInteger(text))
                    : DecimalNode.valueOf(new BigDecimal(text));
            return value.asText().equals(text) ? value : JsonNodes.FACTORY.textNode(text);
        }
        return List.of("true", "false").contains(text)
                ? JsonNodes.FACTORY.booleanNode(Boolean.parseBoolean(text))
                : JsonNodes.FACTORY.textNode(text);
    }

    /** YAML as the JSON that it stands for. */
    public static JsonNode json(YamlNode node) {
        return switch (node.kind()) {
            case ABSENT, EMPTY -> JsonNodes.FACTORY.nullNode();
            case TEXT -> {
                String text = node.text().orElseThrow();
                yield node.isQuoted()
                        ? JsonNodes.FACTORY.textNode(text)
                        : text.equals("null") ? JsonNodes.FACTORY.nullNode() : unquoted(text);
            }
            case LIST -> {
                ArrayNode array = JsonNodes.FACTORY.arrayNode();
                node.items().forEach(item -> array.add(json(item)));
                yield array;
            }
            case MAPPING -> {
                ObjectNode object = JsonNodes.FACTORY.objectNode();
                node.entries().forEach((key, value) -> object.set(key, json(value)));
                yield object;
            }
        };
    }
}
