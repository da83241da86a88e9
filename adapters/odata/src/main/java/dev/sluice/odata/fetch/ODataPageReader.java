package dev.sluice.odata.fetch;

import dev.sluice.http.HttpClient;
import dev.sluice.http.HttpRequest;
import dev.sluice.http.RefusalException;
import dev.sluice.http.Reply;
import dev.sluice.odata.payload.EntityLayout;
import dev.sluice.odata.payload.PageEnd;
import dev.sluice.odata.payload.PayloadReader;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.run.MemoryReservation;
import dev.sluice.spi.run.RowSize;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one page, again if its body is cut off. A page that fits in a chunk is given out only once it is whole. A larger
 * one streams, and then a second try must start with the rows already given out. Chunks shrink as the heap fills.
 */
public final class ODataPageReader {
    private static final int NO_CONTENT = 204;
    private static final int MAX_MESSAGE = 500;
    private static final int MIN_CHUNK_BYTES = 32 << 10;

    /**
     * What a page turned out to be.
     *
     * @param stopped whether the sink wanted no more
     * @param tracked whether the service says that it is tracking changes
     * @param refusal the service's answer, if that was an error status
     */
    public record Page(
            long rows,
            PageEnd end,
            boolean stopped,
            boolean tracked,
            @Nullable RefusalException refusal) {}

    private final EntityLayout layout;
    private final RowSink sink;
    private final long chunkBytes;

    private long given;
    private long givenHash;
    private boolean stopped;
    private boolean tracked;

    /** Kept aside until the request has ended, so that it is not taken for a failure of this page. */
    private @Nullable SluiceException sinkFailure;

    // These start afresh with each try.
    private List<@Nullable Object[]> chunk = new ArrayList<>();
    private long weight;
    private long rows;
    private long replayHash;

    private ODataPageReader(EntityLayout layout, RowSink sink, long chunkBytes) {
        this.layout = layout;
        this.sink = sink;
        this.chunkBytes = chunkBytes;
    }

    /** Reads a page, which errors call by this name. */
    public static Page read(ScanContext scan, HttpRequest request, String name, EntityLayout layout, RowSink sink) {
        try (MemoryReservation memory = scan.execution().reserve("read")) {
            // There is room for two chunks, since the consumer holds one while the next is filled.
            long chunkBytes = memory.growSparingly(2L * PayloadReader.CHUNK_BYTES) / 2;
            return new ODataPageReader(layout, sink, Math.max(chunkBytes, MIN_CHUNK_BYTES)).fetch(scan, request, name);
        }
    }

    /** The same in chunks of the full size, for a check that must be no weaker when memory is short. */
    static Page readSample(ScanContext scan, HttpRequest request, String name, EntityLayout layout, RowSink sink) {
        return new ODataPageReader(layout, sink, PayloadReader.CHUNK_BYTES).fetch(scan, request, name);
    }

    private Page fetch(ScanContext scan, HttpRequest request, String name) {
        HttpClient http = scan.service().http();
        PageEnd end;
        try {
            end = http.fetch(request.named(name), scan.execution(), reply -> {
                try {
                    return decode(reply);
                } catch (SluiceException e) {
                    // The words may be the service's own, or one of its values.
                    String words = http.redact(e.getMessage());
                    String where = words.startsWith(name) ? "" : name + " (" + http.show(request) + "): ";
                    throw new SluiceException(
                            e.code(), where + words.substring(0, Math.min(words.length(), MAX_MESSAGE)));
                } finally {
                    reply.rows(rows);
                }
            });
        } catch (RefusalException e) {
            return new Page(given, PageEnd.NOTHING, false, false, e);
        }
        if (!stopped) {
            flush();
        }
        if (sinkFailure != null) {
            throw sinkFailure;
        }
        return new Page(rows, end, stopped, tracked, null);
    }

    private PageEnd decode(Reply reply) throws IOException {
        chunk = new ArrayList<>();
        weight = 0;
        rows = 0;
        replayHash = 0;
        tracked = reply.headers().values("Preference-Applied").stream()
                .anyMatch(applied -> applied.contains("track-changes"));
        PageEnd end = reply.status() == NO_CONTENT
                ? PageEnd.NOTHING
                : PayloadReader.read(reply.mediaType(), reply.body(), layout, this::receive);
        if (rows < given) {
            throw changed();
        }
        return end;
    }

    private boolean receive(@Nullable Object[] row) {
        if (++rows <= given) {
            replayHash = RowFingerprints.addRow(replayHash, row);
            if (rows == given && replayHash != givenHash) {
                throw changed();
            }
            return true;
        }
        chunk.add(row);
        weight += RowSize.of(row);
        if (weight >= chunkBytes) {
            chunk.forEach(sent -> givenHash = RowFingerprints.addRow(givenHash, sent));
            given = rows;
            flush();
        }
        return !stopped;
    }

    private void flush() {
        try {
            stopped = !chunk.isEmpty() && !sink.accept(chunk);
        } catch (SluiceException e) {
            sinkFailure = e;
            stopped = true;
        }
        chunk = new ArrayList<>();
        weight = 0;
    }

    private static SluiceException changed() {
        return new SluiceException(
                ErrorCode.CONNECTION_LOST,
                "It ended early, and when asked again it no longer started with the rows already read.");
    }
}
