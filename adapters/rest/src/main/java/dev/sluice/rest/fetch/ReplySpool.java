package dev.sluice.rest.fetch;

import dev.sluice.http.Reply;
import dev.sluice.rest.reply.ChunkedInput;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.disk.TemporaryFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import okio.ByteString;

/**
 * Keeps the replies that a load has read, so that it can read them again without asking twice. The first few megabytes
 * stay in memory, and the rest go to a temporary file that only this user can read. Safe for many threads.
 */
public final class ReplySpool implements AutoCloseable {
    private static final int MAX_IN_MEMORY = 8 << 20;
    private static final int CHUNK_BYTES = 256 << 10;

    private record KeptReply(ReplyHead head, List<Supplier<byte[]>> chunks) {
        InputStream body() {
            Iterator<Supplier<byte[]>> rest = chunks.iterator();
            return new ChunkedInput(() -> rest.hasNext() ? rest.next().get() : null);
        }
    }

    private final RestApi api;
    private final Map<ByteString, KeptReply> replies = new ConcurrentHashMap<>();
    private final Set<ByteString> sentOnce = ConcurrentHashMap.newKeySet();
    private final TemporaryFile file = new TemporaryFile();
    private long inMemory;

    public ReplySpool(RestApi api) {
        this.api = api;
    }

    /** Opens the pages of the call that starts with this request. */
    public PageOpener opener(PageRequest first) {
        return (endpoint, request, number, execution) -> {
            ByteString key = ByteString.encodeUtf8(first.identity() + number + request.identity())
                    .sha256();
            KeptReply kept = replies.get(key);
            if (kept != null) {
                return new RestPage(api, endpoint, request, kept.head(), kept.body());
            }
            if (!endpoint.request().pagesAreRepeatable() && !sentOnce.add(key)) {
                throw api.failure(
                        ErrorCode.NOT_SUPPORTED,
                        "The load needs this reply again, but a POST is not sent twice. In the profile, write the columns of"
                                + " the endpoints that the load reads, or add idempotent: true.",
                        request);
            }
            return RestPage.send(api, endpoint, request, "page " + number, reply -> new Copying(key, reply), execution);
        };
    }

    /** A body that is kept once it has been read to its end. */
    private final class Copying extends InputStream {
        private final ByteString key;
        private final InputStream body;
        private final KeptReply kept;
        private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();

        Copying(ByteString key, Reply reply) {
            this.key = key;
            this.body = reply.body();
            this.kept = new KeptReply(ReplyHead.of(reply), new ArrayList<>());
            if (kept.head().isBlank()) {
                replies.put(key, kept);
            }
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] buffer, int offset, int most) throws IOException {
            int count = body.read(buffer, offset, most);
            chunk.write(buffer, offset, Math.max(count, 0));
            if (chunk.size() >= (count < 0 ? 1 : CHUNK_BYTES)) {
                kept.chunks().add(store(chunk.toByteArray()));
                chunk.reset();
            }
            if (count < 0) {
                replies.put(key, kept);
            }
            return count;
        }
    }

    private synchronized Supplier<byte[]> store(byte[] bytes) {
        if (inMemory + bytes.length <= MAX_IN_MEMORY) {
            inMemory += bytes.length;
            return () -> bytes;
        }
        try {
            int length = bytes.length;
            long position = file.append(bytes, length);
            return () -> load(position, length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private byte[] load(long position, int length) {
        try {
            return file.read(position, length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static SluiceException failure(IOException cause) {
        return new SluiceException(
                ErrorCode.IO,
                "A load that infers its columns keeps the replies in java.io.tmpdir, and cannot: " + cause.getMessage()
                        + ". Make room there, or write the endpoint's columns in the profile.");
    }

    @Override
    public void close() {
        replies.clear();
        file.close();
    }
}
