package dev.sluice.http;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * Builds JSON trees with exact numbers, and can keep them small by leaving out the later members of long arrays and
 * objects. It does without an ObjectMapper, which is slow to start.
 */
public final class JsonTreeReader {
    /** What an array of containers, and an object, still keep once the budget is spent. */
    private static final int FEW_ELEMENTS = 10;

    private static final int FEW_FIELDS = 200;
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final int maxElements;
    private long budget;

    private JsonTreeReader(int maxElements, long budget) {
        this.maxElements = maxElements;
        this.budget = budget;
    }

    static JsonTreeReader whole() {
        return new JsonTreeReader(Integer.MAX_VALUE, Long.MAX_VALUE);
    }

    /**
     * A reader that cuts arrays at a length, and cuts much harder once it has kept a number of values in all. Arrays of
     * scalars that are equally long stay so.
     */
    public static JsonTreeReader abridging(int maxElements, long values) {
        return new JsonTreeReader(maxElements, values);
    }

    /** Consumes the value that the parser is on. */
    public JsonNode read(JsonParser parser) throws IOException {
        ArrayNode holder = NODES.arrayNode(1);
        read(parser, holder::add);
        return holder.get(0);
    }

    /** Hands over a container before filling it, so the caller keeps what was read even if the input then fails. */
    public void read(JsonParser parser, Consumer<JsonNode> owner) throws IOException {
        budget--;
        switch (parser.currentToken()) {
            case START_OBJECT -> {
                ObjectNode object = NODES.objectNode();
                owner.accept(object);
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    String key = name;
                    parser.nextToken();
                    readIf(budget > 0 || object.size() < FEW_FIELDS, parser, value -> object.set(key, value));
                }
            }
            case START_ARRAY -> {
                ArrayNode array = NODES.arrayNode();
                owner.accept(array);
                for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
                    int room = budget > 0 || token.isScalarValue() ? maxElements : FEW_ELEMENTS;
                    readIf(array.size() < room, parser, array::add);
                }
            }
            case VALUE_STRING -> owner.accept(NODES.textNode(parser.getText()));
            case VALUE_NUMBER_INT -> owner.accept(NODES.numberNode(parser.getBigIntegerValue()));
            case VALUE_NUMBER_FLOAT -> owner.accept(decimal(parser));
            case VALUE_TRUE, VALUE_FALSE -> owner.accept(NODES.booleanNode(parser.getBooleanValue()));
            default -> owner.accept(NODES.nullNode());
        }
    }

    private static JsonNode decimal(JsonParser parser) throws IOException {
        try {
            return DecimalNode.valueOf(parser.getDecimalValue());
        } catch (NumberFormatException e) {
            throw new JsonParseException(parser, "A number's exponent is out of range", e);
        }
    }

    private void readIf(boolean wanted, JsonParser parser, Consumer<JsonNode> owner) throws IOException {
        if (wanted) {
            read(parser, owner);
        } else {
            parser.skipChildren();
        }
    }
}
