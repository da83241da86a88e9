package dev.sluice.http;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import java.util.zip.GZIPInputStream;
import okhttp3.Protocol;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** A reply's bytes, unpacked and within the size limits. It remembers how it ended, which tells a cut from a fault. */
final class ReplyBody extends InputStream {
    /** Repetitive JSON packs up to about 300 to 1, and a gzip bomb about 1,000 to 1. */
    private static final int MAX_PACKING = 600;

    private static final long PACKING_CHECKED_FROM = 64L << 20;

    private final Wire wire;
    private final boolean packed;
    private final long maxBytes;
    private final Function<String, String> message;
    private @Nullable InputStream unpacked;
    private ByteArrayInputStream peeked = new ByteArrayInputStream(new byte[0]);
    private long bytes;
    private boolean ended;
    private @Nullable IOException failure;

    /** The function turns words such as "is too long" into a whole error message. */
    ReplyBody(Response response, long maxBytes, Function<String, String> message) {
        if (response.protocol() == Protocol.HTTP_1_1) {
            // The socket has the same timeout, and Okio's own would wake another thread for every 8 KB.
            response.body().source().timeout().clearTimeout();
        }
        this.wire = new Wire(response.body().byteStream());
        this.packed = "gzip".equalsIgnoreCase(response.header("Content-Encoding"))
                && response.body().contentLength() != 0;
        this.maxBytes = maxBytes;
        this.message = message;
    }

    @Override
    public int read() throws IOException {
        return readOne(this);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        return peeked.available() > 0 ? peeked.read(buffer, offset, length) : unpack(buffer, offset, length);
    }

    /** The first bytes, which are left to be read again. */
    byte[] peek(int count) throws IOException {
        byte[] start = readNBytes(count);
        peeked = new ByteArrayInputStream(start);
        ended = false;
        return start;
    }

    private int unpack(byte[] buffer, int offset, int length) throws IOException {
        int count;
        try {
            if (unpacked == null) {
                unpacked = packed ? new GZIPInputStream(wire, 16 * 1024) : wire;
            }
            count = unpacked.read(buffer, offset, length);
        } catch (IOException e) {
            failure = e;
            throw e;
        }
        ended = count < 0;
        bytes += Math.max(count, 0);
        if (bytes > maxBytes) {
            throw tooLarge("passed the limit of " + (maxBytes >> 20) + " MB for one reply (see maxReplyMb)");
        }
        if (bytes > PACKING_CHECKED_FROM && bytes / MAX_PACKING > wire.bytes) {
            throw tooLarge("has a reply that unpacks to over " + MAX_PACKING + " times its size, which is the limit");
        }
        return count;
    }

    private SluiceException tooLarge(String what) {
        return new SluiceException(ErrorCode.LIMIT_EXCEEDED, message.apply(what));
    }

    long bytes() {
        return bytes;
    }

    /** Whether a reader asked for more than there was. */
    boolean ended() {
        return ended;
    }

    @Nullable
    IOException failure() {
        return failure;
    }

    /** Frees the inflater. {@link #close} does nothing, since parsers call it unasked. */
    void release() {
        try {
            if (unpacked != null) {
                unpacked.close();
            }
        } catch (IOException e) {
            failure = e;
        }
    }

    private static int readOne(InputStream in) throws IOException {
        byte[] one = new byte[1];
        return in.read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    /** The bytes as they were sent. Closing it leaves the response open. */
    private static final class Wire extends InputStream {
        private final InputStream in;
        private long bytes;

        Wire(InputStream in) {
            this.in = in;
        }

        @Override
        public int read() throws IOException {
            return readOne(this);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = in.read(buffer, offset, length);
            bytes += Math.max(count, 0);
            return count;
        }

        /** GZIPInputStream looks for a further member only if bytes seem to be waiting. */
        @Override
        public int available() {
            return 1;
        }
    }
}
