package dev.sluice.rest.fetch;

import static java.time.ZoneOffset.UTC;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.TimeFormat;
import dev.sluice.spi.DataType;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.spi.text.TextValues;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Optional;

/** SQL values as they are sent in a request. */
public final class WireValues {
    private WireValues() {}

    /** The JSON for a value of that type. Outside a body, only its text is sent. */
    public static JsonNode of(Object value, DataType type, Optional<TimeFormat> format) {
        if (type.kind().isDated() && format.isPresent()) {
            return format.get().write(instant(value));
        }
        if (value instanceof Boolean flag) {
            return JsonNodes.FACTORY.booleanNode(flag);
        }
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return DecimalNode.valueOf(new BigDecimal(number.toString()));
        }
        if (value instanceof LocalDateTime timestamp) {
            return JsonNodes.FACTORY.textNode(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(timestamp));
        }
        if (value instanceof byte[] bytes) {
            return JsonNodes.FACTORY.textNode(Base64.getEncoder().encodeToString(bytes));
        }
        String text = value instanceof Instant ? value.toString() : Values.toText(value);
        return (type.kind() == DataType.Kind.JSON ? JsonNodes.parse(text) : Optional.<JsonNode>empty())
                .orElseGet(() -> JsonNodes.FACTORY.textNode(text));
    }

    /** The JSON for the text of a statement's literal, as a scan of the same statement would most likely send it. */
    static JsonNode ofStated(String text, Param param) {
        DataType type = param.columnType(DataType.VARCHAR);
        try {
            return of(TextValues.parse(text, type), type, param.format());
        } catch (SluiceException notOfTheType) {
            return JsonNodes.FACTORY.textNode(text);
        }
    }

    /** A date, timestamp or instant as an instant, in UTC. */
    public static Instant instant(Object value) {
        if (value instanceof LocalDate date) {
            return date.atStartOfDay().toInstant(UTC);
        }
        return value instanceof LocalDateTime timestamp ? timestamp.toInstant(UTC) : (Instant) value;
    }
}
