package dev.sluice.database.warehouse;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;

/** One staged file. It is built in memory, so that no disk can fill and a killed load leaves no local file. */
public final class StagedFile extends ByteArrayOutputStream {
    /** Under a power of two, so that the last rows seldom double the buffer. */
    private static final int FULL = 7 * 1024 * 1024;

    public boolean isFull() {
        return size() >= FULL;
    }

    /** The bytes so far, not copied. */
    public synchronized InputStream open() {
        return new ByteArrayInputStream(buf, 0, count);
    }
}
