package dev.sluice.rest.reply;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.http.Json;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The records of one repeating element. Each factory takes a parser on the element's first token. */
interface RecordSource {
    RecordSource NONE = () -> null;

    /** A parser on the next record's first token, which the caller moves to its last; null at the end. */
    @Nullable
    JsonParser next() throws IOException;

    static RecordSource elements(JsonParser parser) {
        return () -> parser.nextToken() == JsonToken.END_ARRAY ? null : parser;
    }

    static RecordSource one(JsonParser record) {
        Iterator<JsonParser> once = List.of(record).iterator();
        return () -> once.hasNext() ? once.next() : null;
    }

    static RecordSource entries(JsonParser parser) {
        return () -> {
            String key = parser.nextFieldName();
            if (key == null) {
                return null;
            }
            parser.nextToken();
            return JsonNodes.parserOn("{\"key\":" + JsonNodes.text(JsonNodes.FACTORY.textNode(key)) + ",\"value\":"
                    + Json.text(parser) + "}");
        };
    }

    static RecordSource headed(JsonParser parser) throws IOException {
        if (parser.nextToken() == JsonToken.END_ARRAY) {
            return NONE;
        }
        JsonNode names = Json.tree(parser);
        return () -> {
            if (parser.nextToken() == JsonToken.END_ARRAY) {
                return null;
            }
            JsonNode values = Json.tree(parser);
            if (!names.isArray() || !values.isArray() || values.size() > names.size()) {
                throw new SluiceException(ErrorCode.BAD_REPLY, "A row does not match the row of names before it.");
            }
            ObjectNode record = JsonNodes.FACTORY.objectNode();
            for (int i = 0; i < values.size(); i++) {
                String name = names.get(i).asText();
                record.set(record.has(name) ? name + "_" + (i + 1) : name, values.get(i));
            }
            return JsonNodes.parserOn(JsonNodes.text(record));
        };
    }

    /** A field that is not an array is the same in every record. */
    static RecordSource parallel(JsonNode object) {
        int[] lengths = object.valueStream()
                .filter(JsonNode::isArray)
                .mapToInt(JsonNode::size)
                .distinct()
                .toArray();
        if (lengths.length != 1) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    lengths.length == 0
                            ? "The reply has no arrays where the parallel ones should be."
                            : "The parallel arrays differ in length, so their values cannot be paired.");
        }
        Iterator<Integer> positions = IntStream.range(0, lengths[0]).iterator();
        return () -> {
            if (!positions.hasNext()) {
                return null;
            }
            int position = positions.next();
            ObjectNode record = JsonNodes.FACTORY.objectNode();
            object.forEachEntry((name, value) -> record.set(name, value.isArray() ? value.get(position) : value));
            return JsonNodes.parserOn(JsonNodes.text(record));
        };
    }
}
