package dev.sluice.rest.fetch;

import com.fasterxml.jackson.core.JsonParser;
import dev.sluice.http.Json;
import dev.sluice.http.Reply;
import dev.sluice.rest.format.ReplyJson;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.reply.RecordReader;
import dev.sluice.rest.reply.RecordText;
import dev.sluice.rest.reply.RecordingInput;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The records of one reply. If the reply is cut off, it is asked for again and read on from the same record. */
public final class RestPage implements AutoCloseable {
    private final RestApi api;
    private final Endpoint endpoint;
    private final PageRequest request;
    private ReplyHead head;

    /** Null for a reply that is already in memory. */
    private @Nullable Reply reply;

    /** Null for a status that means no rows. */
    private @Nullable ReplayedBody body;

    private @Nullable RecordReader reader;
    private RecordText latest = RecordText.NULL;
    private Function<Reply, InputStream> bodyOf = Reply::body;
    private long given;
    private boolean ended;

    /** A page whose reply has been kept, and so cannot be cut off. */
    RestPage(RestApi api, Endpoint endpoint, PageRequest request, ReplyHead head, InputStream body) {
        this.api = api;
        this.endpoint = endpoint;
        this.request = request;
        this.head = head;
        this.body = head.isBlank() ? null : new ReplayedBody(body);
    }

    /** Sends the request. The name is for errors. */
    public static RestPage send(RestApi api, Endpoint endpoint, PageRequest request, String name, Execution execution) {
        return send(api, endpoint, request, name, Reply::body, execution);
    }

    static RestPage send(
            RestApi api,
            Endpoint endpoint,
            PageRequest request,
            String name,
            Function<Reply, InputStream> bodyOf,
            Execution execution) {
        Reply reply = api.client().send(api.http(request, endpoint).named(name), execution);
        RestPage page = new RestPage(api, endpoint, request, ReplyHead.of(reply), bodyOf.apply(reply));
        page.reply = reply;
        page.bodyOf = bodyOf;
        return page;
    }

    public static RestPage empty(RestApi api, Endpoint endpoint, PageRequest request) {
        return new RestPage(api, endpoint, request, ReplyHead.blank(request), InputStream.nullInputStream());
    }

    /** The next record, or null after the last. */
    public <T> @Nullable T next(RecordMapper<T> mapper) {
        while (body != null && !ended) {
            ReplayedBody current = body;
            try {
                JsonParser record = (reader == null ? start(current) : reader).next();
                if (record != null) {
                    T mapped = mapper.withText(map(record, mapper), latest);
                    given++;
                    return mapped;
                }
                if (!current.isProved()) {
                    throw ReplayedBody.changed();
                }
                ended = true;
            } catch (IOException | SluiceException e) {
                retry(e, current);
            }
        }
        return null;
    }

    /** The record that {@link #next} last gave. */
    public RecordText latest() {
        return latest;
    }

    private <T> T map(JsonParser record, RecordMapper<T> mapper) throws IOException {
        if (record.isExpectedStartObjectToken() && record.getInputSource() instanceof RecordingInput input) {
            input.begin(record);
            T mapped = mapper.map(record);
            latest = input.end(record);
            return mapped;
        }
        String text = Json.text(record);
        latest = RecordText.of(text);
        try (JsonParser again = JsonNodes.parserOn(text)) {
            return mapper.map(again);
        }
    }

    private RecordReader start(ReplayedBody from) throws IOException {
        RecordReader fresh = new RecordReader(
                Json.FACTORY.createParser(new RecordingInput(ReplyJson.of(endpoint, head.headers(), from))), endpoint);
        for (long skipped = 0; skipped < given; skipped++) {
            JsonParser record = fresh.next();
            if (record == null) {
                throw ReplayedBody.changed();
            }
            record.skipChildren();
        }
        reader = fresh;
        return fresh;
    }

    private void retry(Exception failure, ReplayedBody broken) {
        if (reply == null) {
            throw failure(failure);
        }
        reply.rows(given);
        reply = reply.retry(api.diagnose(failure, request));
        head = ReplyHead.of(reply);
        body = given == 0 ? new ReplayedBody(bodyOf.apply(reply)) : broken.again(bodyOf.apply(reply));
        reader = null;
    }

    private SluiceException failure(Exception cause) {
        return api.diagnose(cause, request) instanceof SluiceException known
                ? known
                : api.failure(ErrorCode.BAD_REPLY, "The reply cannot be read: " + cause.getMessage(), request);
    }

    /** Reads past any records that are left, and closes the page. */
    public ReplySummary finish() {
        while (next(JsonParser::skipChildren) != null) {
            // Only the envelope is wanted, and it may follow the records.
        }
        close();
        return reader == null
                ? new ReplySummary(head, JsonNodes.FACTORY.missingNode(), 0, false)
                : new ReplySummary(head, reader.envelope(), given, reader.isList());
    }

    @Override
    public void close() {
        if (reply != null) {
            reply.rows(given);
            reply.close();
        }
    }
}
