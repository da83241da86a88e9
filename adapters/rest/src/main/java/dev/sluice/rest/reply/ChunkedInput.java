package dev.sluice.rest.reply;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** A stream whose bytes are made a chunk at a time, as they are read. */
public final class ChunkedInput extends InputStream {
    /** Makes the chunks. */
    public interface Chunks {
        /** The next chunk, or null after the last. */
        byte @Nullable [] next() throws IOException;
    }

    private final Chunks chunks;
    private @Nullable ByteArrayInputStream current = new ByteArrayInputStream(new byte[0]);

    public ChunkedInput(Chunks chunks) {
        this.chunks = chunks;
    }

    @Override
    public int read() throws IOException {
        return fill().read();
    }

    @Override
    public int read(byte[] buffer, int offset, int most) throws IOException {
        return fill().read(buffer, offset, most);
    }

    private InputStream fill() throws IOException {
        while (current != null && current.available() == 0) {
            byte[] chunk = chunks.next();
            current = chunk == null ? null : new ByteArrayInputStream(chunk);
        }
        return current == null ? nullInputStream() : current;
    }
}
