package dev.sluice.odata.payload;

import java.io.IOException;
import java.io.InputStream;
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
     *
     * @return the link to the next page, or null
     * @throws IOException if the payload is malformed or stops short
     */
    public static @Nullable NextLink read(String mediaType, InputStream body, EntityLayout layout, Receiver receiver)
            throws IOException {
        try {
            return mediaType.endsWith("xml")
                    ? AtomPayloadReader.read(body, layout, receiver)
                    : JsonPayloadReader.read(body, layout, receiver);
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
