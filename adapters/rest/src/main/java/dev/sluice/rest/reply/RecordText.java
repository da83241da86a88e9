package dev.sluice.rest.reply;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.Json;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** The JSON of the record that has just been read, in UTF-8. Its bytes are overwritten when the next one is read. */
public final class RecordText {
    public static final RecordText NULL = of("null");

    private final byte[] bytes;
    private final int from;
    private final int length;

    RecordText(byte[] bytes, int from, int length) {
        this.bytes = bytes;
        this.from = from;
        this.length = length;
    }

    public static RecordText of(String json) {
        byte[] bytes = json.getBytes(UTF_8);
        return new RecordText(bytes, 0, bytes.length);
    }

    /** A copy that stays as it is. */
    public RecordText copy() {
        return new RecordText(Arrays.copyOfRange(bytes, from, from + length), 0, length);
    }

    public int length() {
        return length;
    }

    /** A parser on the record's first token. */
    public JsonParser parser() throws IOException {
        RecordingInput input = new RecordingInput(new ByteArrayInputStream(bytes, from, length));
        JsonParser parser = Json.FACTORY.createParser(input);
        if (parser.nextToken() == JsonToken.START_OBJECT) {
            input.begin(parser);
        }
        return parser;
    }

    /** 64 bits by which the same text is known again. Processors compute both halves in hardware. */
    public long checksum() {
        CRC32C high = new CRC32C();
        CRC32 low = new CRC32();
        high.update(bytes, from, length);
        low.update(bytes, from, length);
        return high.getValue() << 32 | low.getValue();
    }

    /** The value at a pointer, or a missing node. The record is parsed only as far as that value. */
    public JsonNode at(JsonPointer pointer) {
        try (JsonParser parser = Json.FACTORY.createParser(bytes, from, length)) {
            return Json.tree(
                    pointer.matches()
                            ? parser
                            : new FilteringParserDelegate(
                                    parser,
                                    new JsonPointerBasedFilter(pointer),
                                    TokenFilter.Inclusion.ONLY_INCLUDE_ALL,
                                    false));
        } catch (IOException e) {
            throw new SluiceException(ErrorCode.BAD_REPLY, "A record cannot be read: " + e.getMessage());
        }
    }

    /** What {@link Json#text} gives for the record, without parsing it again unless it has unusual escapes. */
    String compact() throws IOException {
        byte[] compact = new byte[length];
        int written = 0;
        boolean quoted = false;
        boolean oddEscape = false;
        for (int i = from; i < from + length; i++) {
            byte next = bytes[i];
            if (next == '\\') {
                compact[written++] = next;
                next = bytes[++i];
                oddEscape |= next == 'u' || next == '/';
            } else if (next == '"') {
                quoted = !quoted;
            } else if (!quoted && next <= ' ') {
                continue;
            }
            compact[written++] = next;
        }
        String text = new String(compact, 0, written, UTF_8);
        return oddEscape ? Json.text(JsonNodes.parserOn(text)) : text;
    }
}
