package dev.sluice.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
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

    /** Apart, so that a scan which builds no tree does not wait for the mapper to load. */
    private static final class Trees {
        static final ObjectMapper MAPPER = JsonMapper.builder(FACTORY.copy())
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .build();
    }

    private Json() {}

    /** Reads the value at the parser's current token, or at its first. A missing node stands for no input. */
    public static JsonNode tree(JsonParser parser) throws IOException {
        try {
            JsonNode tree = Trees.MAPPER.readTree(parser);
            return tree == null ? MissingNode.getInstance() : tree;
        } catch (NumberFormatException e) {
            throw new JsonParseException(parser, "A number's exponent is out of range", e);
        }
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
