package dev.sluice.odata.payload;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** Decodes a reply in whichever format the service chose. */
public final class PayloadReader {
    /** The most that is decoded before it is handed on, by {@link RowSize}. Most pages fit whole. */
    public static final int CHUNK_BYTES = 5 << 20;

    /** Takes each row as it is decoded, and returns whether it wants more. */
    public interface Receiver {
        boolean accept(@Nullable Object[] row);
    }

    private PayloadReader() {}

    /**
     * Reads to the end of the payload, unless the receiver stops it.
     * @throws IOException if the payload is malformed or stops short
     */
    public static PageEnd read(String mediaType, InputStream content, EntityLayout layout, Receiver receiver)
            throws IOException {
        PushbackInputStream body = new PushbackInputStream(content);
        if (!layout.many) {
            // Some services answer for an entity that is null with status 200 and no body.
            int first = body.read();
            if (first < 0) {
                return PageEnd.NOTHING;
            }
            body.unread(first);
        }
        try {
            return mediaType.endsWith("xml")
                    ? AtomPayloadReader.read(body, layout, receiver)
                    : JsonPayloadReader.read(body, layout, receiver);
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
