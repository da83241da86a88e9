package dev.sluice.rest.reply;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import dev.sluice.http.Json;
import dev.sluice.rest.json.JsonNodes;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * A parser's input, which can give back the text of an object that the parser has just read. That makes a column for the
 * whole record cheap: without it, each record is written out token by token and then parsed again.
 */
public final class RecordingInput extends FilterInputStream {
    /** The parser's latest read, and during an object, every read since it began. */
    private byte[] kept = new byte[0];

    private int length;

    /** The position in the input of the first byte kept. */
    private long base;

    /** The position of the object's opening brace, or -1. */
    private long start = -1;

    /** Only for Jackson, which reads in blocks. */
    public RecordingInput(InputStream in) {
        super(in);
    }

    @Override
    public int read(byte[] buffer, int offset, int most) throws IOException {
        int count = in.read(buffer, offset, most);
        if (count > 0) {
            int dropped = start < 0 ? length : (int) (start - base);
            if (dropped > 0) {
                System.arraycopy(kept, dropped, kept, 0, length - dropped);
                base += dropped;
                length -= dropped;
            }
            Json.FACTORY.streamReadConstraints().validateStringLength(length);
            if (length + count > kept.length) {
                kept = Arrays.copyOf(kept, Math.max(length + count, length * 2));
            }
            System.arraycopy(buffer, offset, kept, length, count);
            length += count;
        }
        return count;
    }

    /** The parser is on an object's opening brace. */
    void begin(JsonParser parser) {
        start = parser.currentLocation().getByteOffset() - 1;
    }

    /** The parser is on that object's closing brace. Gives what {@link Json#text} would have. */
    String end(JsonParser parser) throws IOException {
        int from = (int) (start - base);
        int to = (int) (parser.currentLocation().getByteOffset() - base);
        start = -1;
        int written = from;
        boolean quoted = false;
        boolean oddEscape = false;
        for (int i = from; i < to; i++) {
            byte next = kept[i];
            if (next == '\\') {
                kept[written++] = next;
                next = kept[++i];
                oddEscape |= next == 'u' || next == '/';
            } else if (next == '"') {
                quoted = !quoted;
            } else if (!quoted && next <= ' ') {
                continue;
            }
            kept[written++] = next;
        }
        String text = new String(kept, from, written - from, UTF_8);
        if (!oddEscape) {
            return text;
        }
        try (JsonParser again = JsonNodes.parserOn(text)) {
            return Json.text(again);
        }
    }
}
