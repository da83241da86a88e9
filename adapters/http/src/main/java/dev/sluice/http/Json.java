package dev.sluice.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringWriter;

/** The one way to read a service's JSON: within limits, and with no number passing through a double. */
public final class Json {
    public static final int MAX_DEPTH = 200;
    public static final int MAX_STRING_CHARS = 20_000_000;
    public static final int MAX_NUMBER_CHARS = 1000;

    /** Its parsers skip a byte-order mark at the start of bytes, and leave their stream open. */
    public static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(MAX_STRING_CHARS)
                    .maxNumberLength(MAX_NUMBER_CHARS)
                    .build())
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .build();

    private Json() {}

    /** Reads the value at the parser's current token, or at its first. A missing node stands for no input. */
    public static JsonNode tree(JsonParser parser) throws IOException {
        return parser.hasCurrentToken() || parser.nextToken() != null
                ? JsonTreeReader.whole().read(parser)
                : MissingNode.getInstance();
    }

    public static JsonNode tree(String text) throws IOException {
        try (JsonParser parser = FACTORY.createParser(text)) {
            return tree(parser);
        }
    }

    /** Reads a whole reply. */
    public static JsonNode tree(Reply reply) throws IOException {
        try (JsonParser parser = FACTORY.createParser(reply.body())) {
            if (parser.nextToken() == null) {
                throw new EOFException();
            }
            return tree(parser);
        }
    }

    /** Reads a whole reply that holds secrets, so a failure must not quote it. */
    public static JsonNode privateTree(Reply reply) throws IOException {
        try {
            return tree(reply);
        } catch (JsonParseException e) {
            throw new IOException("it is not whole JSON");
        }
    }

    /** The value at the parser's current token as compact JSON, with numbers as written. Stops on its last token. */
    public static String text(JsonParser parser) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
                if (token.isNumeric()) {
                    out.writeNumber(parser.getText());
                } else {
                    out.copyCurrentEvent(parser);
                }
                if (out.getOutputContext().inRoot()) {
                    break;
                }
                if (text.getBuffer().length() > MAX_STRING_CHARS) {
                    FACTORY.streamReadConstraints()
                            .validateStringLength(text.getBuffer().length());
                }
            }
        }
        return text.toString();
    }
}
