package dev.sluice.rest.reply;

import com.fasterxml.jackson.core.JsonParser;
import dev.sluice.http.Json;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * A parser's input, which can give back the text of a record that the parser has just read. Without it, each record
 * would be written out token by token to be compared, or to fill a column for the whole record.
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
    public void begin(JsonParser parser) {
        start = parser.currentLocation().getByteOffset() - 1;
    }

    /** The parser is on that object's closing brace. */
    RecordText text(JsonParser parser) {
        return new RecordText(
                kept, (int) (start - base), (int) (parser.currentLocation().getByteOffset() - start));
    }

    /** Gives the object's text, and stops keeping more. */
    public RecordText end(JsonParser parser) {
        RecordText text = text(parser);
        start = -1;
        return text;
    }
}
