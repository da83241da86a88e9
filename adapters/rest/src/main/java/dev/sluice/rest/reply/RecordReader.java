package dev.sluice.rest.reply;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.http.Json;
import dev.sluice.http.JsonTreeReader;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.RowLocation;
import dev.sluice.rest.profile.RowShape;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Streams the records out of one reply. What surrounds the repeating element, the envelope, is kept as an abridged tree
 * for paging and errors. The reply is read to its very end, so a cut after the last record still fails.
 */
public final class RecordReader {
    private static final int ENVELOPE_ELEMENTS = 20;
    private static final int ENVELOPE_VALUES = 50_000;

    private final JsonParser parser;
    private final Endpoint endpoint;
    private final RowLocation layout;

    /** The containers that enclose the parser's position, innermost first. */
    private final Deque<JsonNode> enclosing = new ArrayDeque<>();

    private final ArrayNode envelope = JsonNodes.FACTORY.arrayNode();
    private JsonTreeReader trees = JsonTreeReader.abridging(ENVELOPE_ELEMENTS, ENVELOPE_VALUES);
    private @Nullable RecordSource records;
    private long documents;
    private long count;
    private boolean list;

    /** The endpoint's layout must be known. The parser has read nothing yet. */
    public RecordReader(JsonParser parser, Endpoint endpoint) {
        this.parser = parser;
        this.endpoint = endpoint;
        this.layout = endpoint.reply().layout().orElseThrow();
    }

    /** A parser on the next record's first token, which the caller must move to its last; null at the end. */
    public @Nullable JsonParser next() throws IOException {
        while (true) {
            if (records != null) {
                JsonParser record = records.next();
                if (record != null) {
                    count++;
                    return record;
                }
                records = null;
                finishDocument();
            }
            if (parser.nextToken() == null) {
                if (documents == 0 && layout.shape() != RowShape.LINES) {
                    throw new SluiceException(ErrorCode.BAD_REPLY, "The reply is empty, which is not JSON.");
                }
                return null;
            }
            records = startDocument();
        }
    }

    /** All of the reply but its rows. It is complete once {@link #next} has returned null. */
    public JsonNode envelope() {
        return envelope.path(0);
    }

    /** Whether the repeating element was an array, of which there could be further pages. */
    public boolean isList() {
        return list;
    }

    private RecordSource startDocument() throws IOException {
        documents++;
        envelope.removeAll();
        enclosing.push(envelope);
        trees = JsonTreeReader.abridging(ENVELOPE_ELEMENTS, ENVELOPE_VALUES);
        for (JsonPointer rest = layout.rows(); !rest.matches(); rest = rest.tail()) {
            if (!enter(rest)) {
                return absent();
            }
        }
        return parser.hasToken(JsonToken.VALUE_NULL) ? RecordSource.NONE : open();
    }

    /** Moves from a container's start to its member that the pointer names first, or else to the container's end. */
    private boolean enter(JsonPointer pointer) throws IOException {
        if (!parser.currentToken().isStructStart()) {
            keep(trees.read(parser));
            return false;
        }
        JsonNode container =
                parser.isExpectedStartArrayToken() ? JsonNodes.FACTORY.arrayNode() : JsonNodes.FACTORY.objectNode();
        keep(container);
        enclosing.push(container);
        while (nextMember()) {
            if (container.isArray()
                    ? pointer.matchesElement(container.size())
                    : pointer.matchesProperty(parser.currentName())) {
                return true;
            }
            keep(trees.read(parser));
        }
        enclosing.pop();
        return false;
    }

    private boolean nextMember() throws IOException {
        return !parser.nextValue().isStructEnd();
    }

    /** Adds the member that the parser is on, or has just read, to the envelope. */
    private void keep(JsonNode value) throws IOException {
        JsonNode container = enclosing.element();
        if (container instanceof ObjectNode object) {
            object.set(parser.currentName(), value);
        } else {
            ((ArrayNode) container).add(value);
        }
    }

    private RecordSource absent() throws IOException {
        if (endpoint.reply().allowMissing()) {
            return RecordSource.NONE;
        }
        finishDocument();
        throw unexpected("The reply has nothing at " + layout.place() + ", where its rows should be.");
    }

    private RecordSource open() throws IOException {
        RowShape shape = layout.shape();
        if (shape == RowShape.LINES) {
            return endpoint.reply().error().isEmpty() ? RecordSource.one(parser) : whole();
        }
        if (parser.isExpectedStartArrayToken()
                && List.of(RowShape.AUTO, RowShape.ARRAY, RowShape.HEADED).contains(shape)) {
            list = true;
            keep(JsonNodes.FACTORY.arrayNode());
            return shape == RowShape.HEADED ? RecordSource.headed(parser) : RecordSource.elements(parser);
        }
        if (parser.isExpectedStartObjectToken() && shape == RowShape.MAP) {
            keep(JsonNodes.FACTORY.objectNode());
            return RecordSource.entries(parser);
        }
        return whole();
    }

    /** The shapes that cannot be streamed, and values that are not of the shape at all. */
    private RecordSource whole() throws IOException {
        String text = Json.text(parser);
        JsonNode value = Json.tree(JsonNodes.parserOn(text));
        keep(value);
        RowShape shape = layout.shape() == RowShape.AUTO ? RowShape.of(value) : layout.shape();
        if (layout.rows().matches()) {
            ReplyErrors.checkRecord(value, endpoint.reply());
        }
        if (shape == RowShape.PARALLEL && value.isObject()) {
            return RecordSource.parallel(value);
        }
        if (shape == RowShape.LINES || (shape == RowShape.OBJECT && (documents > 1 || fitsColumns(value)))) {
            return RecordSource.one(JsonNodes.parserOn(text));
        }
        if (value.isContainerNode() && value.isEmpty() && endpoint.reply().allowMissing()) {
            return RecordSource.NONE;
        }
        finishDocument();
        String found = shape == RowShape.OBJECT && value.isObject()
                ? "an object with none of the columns' fields"
                : value.isArray() ? "an array" : value.isObject() ? "an object" : "a single value";
        throw unexpected("The reply has " + found + " at " + layout.place() + ", where its rows should be.");
    }

    /** An object that has none of the fields is some other reply, and must not pass as a row of NULLs. */
    private boolean fitsColumns(JsonNode value) {
        List<String> keys = endpoint.fieldNames();
        return value.isObject() && (keys.isEmpty() || keys.stream().anyMatch(value::has));
    }

    private void finishDocument() throws IOException {
        while (enclosing.size() > 1) {
            if (nextMember()) {
                keep(trees.read(parser));
            } else {
                enclosing.pop();
            }
        }
        enclosing.clear();
        ReplyErrors.checkEnvelope(envelope(), endpoint.reply(), count > 0);
    }

    private SluiceException unexpected(String what) {
        return new SluiceException(
                ErrorCode.BAD_REPLY,
                what + ReplyErrors.describe(envelope())
                        + " Correct the endpoint's rows, or set allowMissingRows if this is how the API says there are none.");
    }
}
