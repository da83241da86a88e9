package dev.sluice.rest.fetch;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32C;

/**
 * A body that knows what has been read of it, so that the body of a retry can be made to prove that it starts the same.
 * Only then is it safe to skip the records that were already given out.
 */
final class ReplayedBody extends InputStream {
    private record ReadMark(long length, long checksum) {}

    private final InputStream in;
    private final ReadMark expected;
    private final CRC32C checksum = new CRC32C();
    private long length;

    ReplayedBody(InputStream in) {
        this(in, new ReadMark(0, 0));
    }

    private ReplayedBody(InputStream in, ReadMark expected) {
        this.in = in;
        this.expected = expected;
    }

    /** A body that fails unless it starts with what has been read so far. */
    ReplayedBody again(InputStream body) {
        return new ReplayedBody(
                body, length < expected.length() ? expected : new ReadMark(length, checksum.getValue()));
    }

    /** Whether this is past all that it had to repeat. */
    boolean isProved() {
        return length >= expected.length();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int most) throws IOException {
        int count = in.read(buffer, offset, isProved() ? most : (int) Math.min(most, expected.length() - length));
        if (count > 0) {
            checksum.update(buffer, offset, count);
            length += count;
            if (length == expected.length() && checksum.getValue() != expected.checksum()) {
                throw changed();
            }
        }
        return count;
    }

    static SluiceException changed() {
        return new SluiceException(
                ErrorCode.CONNECTION_LOST,
                "The reply ended early, and was different when asked for again. Run the statement again.");
    }
}
