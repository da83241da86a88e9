package dev.sluice.planner.type;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.jspecify.annotations.Nullable;

/** Reads and writes JSON text, with every digit of its numbers. */
public final class JsonText {
    /** Kept apart so that Jackson's mapper is not built until a query needs it. */
    private static final class MapperHolder {
        static final ObjectMapper MAPPER = JsonMapper.builder()
                .enable(
                        DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .build();
    }

    /** A member of an object, or with an empty key an element of an array, as it was written. */
    public record JsonMember(String key, String json) {}

    private JsonText() {}

    public static ObjectMapper mapper() {
        return MapperHolder.MAPPER;
    }

    public static JsonNode parse(String text) {
        try {
            return mapper().readValue(text, JsonNode.class);
        } catch (JsonProcessingException e) {
            throw malformed(text, e);
        }
    }

    /** The members or elements of well-formed text. A scalar has none. */
    public static List<JsonMember> parts(String json) {
        List<JsonMember> parts = new ArrayList<>();
        try (JsonParser parser = mapper().createParser(json)) {
            if (parser.nextToken().isStructStart()) {
                while (!parser.nextValue().isStructEnd()) {
                    String key = Objects.toString(parser.currentName(), "");
                    int start = (int) parser.currentTokenLocation().getCharOffset();
                    parser.skipChildren().finishToken();
                    int end = (int) parser.currentLocation().getCharOffset();
                    parts.add(new JsonMember(key, json.substring(start, end)));
                }
            }
        } catch (IOException e) {
            throw malformed(json, e);
        }
        return parts;
    }

    private static SluiceException malformed(String text, IOException cause) {
        return new SluiceException(ErrorCode.INVALID_VALUE, Casts.quote(text) + " is not JSON.", cause);
    }

    public static String quote(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            int escape = "\"\\\b\f\n\r\t".indexOf(next);
            if (escape >= 0) {
                json.append('\\').append("\"\\bfnrt".charAt(escape));
            } else if (next < ' ') {
                json.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                json.append(next);
            }
        }
        return json.append('"').toString();
    }

    /** A SQL value as the key of an object, with its quotes. */
    public static String key(@Nullable Object value) {
        if (value == null || value instanceof List<?> || value instanceof Jsonb) {
            throw new SluiceException(
                    ErrorCode.INVALID_VALUE,
                    "A JSON key cannot be " + (value == null ? "NULL." : "an array, a row or JSON."));
        }
        return quote(isoText(value));
    }

    /** A SQL value as TO_JSON writes it. */
    public static String write(@Nullable Object value, RelDataType type) {
        return write(value, type, JsonText::isoText);
    }

    /** A SQL value as a result shows it, where times and binary are written as they are in columns of their own. */
    public static String show(@Nullable Object value, RelDataType type) {
        return write(value, type, Values::toText);
    }

    private static String write(@Nullable Object value, RelDataType type, Function<Object, String> text) {
        if (value instanceof List<?> parts) {
            StringBuilder json = new StringBuilder(type.isStruct() ? "{" : "[");
            for (int i = 0; i < parts.size(); i++) {
                RelDataTypeField field = type.isStruct() ? type.getFieldList().get(i) : null;
                json.append(i == 0 ? "" : ",")
                        .append(field == null ? "" : quote(field.getName()) + ":")
                        .append(write(parts.get(i), field == null ? Types.elementOf(type) : field.getType(), text));
                Sizes.checkText(json.length());
            }
            return json.append(type.isStruct() ? '}' : ']').toString();
        }
        if (value == null) {
            return "null";
        }
        boolean bare = value instanceof Number number
                ? number instanceof BigDecimal || Double.isFinite(number.doubleValue())
                : value instanceof Boolean || TypeKind.of(type).isJson();
        return bare ? TextForms.write(value) : quote(text.apply(value));
    }

    /** A value's text as JSON has it, with times in ISO 8601. */
    public static String isoText(Object value) {
        String text = TextForms.write(value);
        return value instanceof LocalDateTime || value instanceof Instant || value instanceof OffsetDateTime
                ? text.replaceFirst(" ", "T").replaceFirst("[+-]\\d\\d(?= BC|$)", "$0:00")
                : text;
    }
}
