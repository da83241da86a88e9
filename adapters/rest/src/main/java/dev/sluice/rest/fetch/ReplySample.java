package dev.sluice.rest.fetch;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.http.HttpClient;
import dev.sluice.http.HttpRequest;
import dev.sluice.http.Json;
import dev.sluice.http.JsonTreeReader;
import dev.sluice.http.RefusalException;
import dev.sluice.http.Reply;
import dev.sluice.rest.format.ReplyJson;
import dev.sluice.rest.format.SampleLimit;
import dev.sluice.rest.infer.ColumnGuesser;
import dev.sluice.rest.infer.RowFinder;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Param;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.rest.profile.RowLocation;
import dev.sluice.rest.profile.RowShape;
import dev.sluice.rest.reply.ChunkedInput;
import dev.sluice.rest.reply.RecordReader;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The start of a reply, held in memory to learn from. When it is the whole reply, it can also serve as a scan's first page. */
public final class ReplySample {
    public static final int MAX_BYTES = 8 << 20;

    private static final int ACCEPTED = 202;

    private final RestApi api;
    private final Map<Param, JsonNode> values;
    private final PageRequest first;
    private final PageRequest request;
    private final ReplyHead head;
    private final byte[] bytes;

    private final boolean lines;
    private final JsonNode outline;
    private long records;

    /** With no reply, this stands for a status that means no rows. */
    private ReplySample(
            RestApi api,
            Endpoint endpoint,
            Map<Param, JsonNode> values,
            PageRequest first,
            PageRequest request,
            @Nullable Reply reply)
            throws IOException {
        this.api = api;
        this.values = values;
        this.first = first;
        this.request = request;
        this.head = reply == null ? ReplyHead.blank(request) : ReplyHead.of(reply);
        this.bytes = reply == null ? new byte[0] : reply.body().readNBytes(MAX_BYTES);

        ArrayNode holder = JsonNodes.FACTORY.arrayNode();
        boolean more = false;
        try (JsonParser parser = parser(endpoint)) {
            if (parser.nextToken() != null) {
                JsonTreeReader.abridging(1000, 50_000).read(parser, holder::add);
                more = parser.nextToken() != null;
            }
        } catch (SampleLimit e) {
            // The outline is what has been read so far.
        }
        this.outline = holder.path(0);
        this.lines = more || (reply != null && reply.mediaType().matches(".*(ndjson|jsonl(ines)?)"));
    }

    /** Sends the request once, or again only as the client retries any request. */
    public static ReplySample take(RestApi api, Endpoint endpoint, Map<Param, JsonNode> values, Execution execution) {
        PageRequest first = api.firstRequest(endpoint, values);
        PageRequest request = api.firstPage(endpoint, first, execution);
        return take(api, endpoint, values, first, request, api.http(request, endpoint), execution);
    }

    /** As {@link #take}, for a request that may turn out to start an export. A reply with the status 202 has no records. */
    public static ReplySample takeEvenIfAccepted(
            RestApi api, Endpoint endpoint, Map<Param, JsonNode> values, Execution execution) {
        PageRequest first = api.firstRequest(endpoint, values);
        return take(
                api, endpoint, values, first, first, api.http(first, endpoint).takingAccepted(), execution);
    }

    /** The reply from an address that this one led to, such as an export's state or its result. Its status may be 202. */
    public ReplySample following(Endpoint endpoint, HttpUrl address, Execution execution) {
        PageRequest next = api.get(address);
        return take(
                api,
                endpoint,
                values,
                first,
                next,
                api.http(next, endpoint).repeatable().takingAccepted(),
                execution);
    }

    private static ReplySample take(
            RestApi api,
            Endpoint endpoint,
            Map<Param, JsonNode> values,
            PageRequest first,
            PageRequest request,
            HttpRequest http,
            Execution execution) {
        HttpClient.BodyReader<ReplySample> reader = reply -> {
            try {
                ReplySample sample = new ReplySample(api, endpoint, values, first, request, reply);
                sample.records = reply.status() == ACCEPTED
                        ? 0
                        : sample.read(sample.locate(endpoint), record -> {}).records();
                reply.rows(sample.records);
                return sample;
            } catch (IOException e) {
                if (api.diagnose(e, request) instanceof SluiceException known) {
                    throw known;
                }
                throw e;
            } catch (SluiceException e) {
                throw api.failure(e.code(), e.getMessage(), request);
            }
        };
        try {
            return api.client().fetch(http, execution, reader);
        } catch (RefusalException e) {
            if (endpoint.reply().emptyOn().contains(e.status())) {
                return blank(api, endpoint, values, first, request);
            }
            throw e;
        }
    }

    private static ReplySample blank(
            RestApi api, Endpoint endpoint, Map<Param, JsonNode> values, PageRequest first, PageRequest request) {
        try {
            return new ReplySample(api, endpoint, values, first, request, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Whether this is the reply to that request, or the result of the export that it starts. */
    public boolean answers(PageRequest other) {
        return first.identity().equals(other.identity());
    }

    /** The number of whole records, as the endpoint that was sampled reads them. */
    public long size() {
        return records;
    }

    public boolean hasRecords() {
        return records > 0;
    }

    /** The parameters' values that the request was made with. */
    public Map<Param, JsonNode> values() {
        return values;
    }

    /** The request for this page. */
    public PageRequest request() {
        return request;
    }

    public ReplyHead head() {
        return head;
    }

    public boolean isWhole() {
        return bytes.length < MAX_BYTES;
    }

    /** The reply's first value, with long arrays cut short. */
    public JsonNode outline() {
        return outline;
    }

    /** Where the rows could be, likeliest first. */
    public List<RowLocation> layouts(Endpoint endpoint) {
        if (lines) {
            return List.of(new RowLocation(JsonNodes.ROOT, RowShape.LINES));
        }
        return RowFinder.choices(outline, endpoint.request().path(), endpoint.columns());
    }

    /** The endpoint with as much of its layout filled in as the profile leaves out. */
    public Endpoint locate(Endpoint endpoint) {
        RowLocation layout =
                endpoint.reply().layout().orElseGet(() -> layouts(endpoint).get(0));
        return endpoint.with(
                layout.shape() == RowShape.AUTO
                        ? new RowLocation(layout.rows(), RowFinder.shapeOf(outline.at(layout.rows())))
                        : layout);
    }

    /** Columns for the records of an endpoint whose layout is known. */
    public List<RecordField> columns(Endpoint endpoint) {
        ColumnGuesser guesser = new ColumnGuesser(endpoint.reply().shape());
        return guesser.columns(read(endpoint, guesser::add).envelope());
    }

    /** The first records, for an endpoint whose layout is known. */
    public List<JsonNode> records(Endpoint endpoint, int most) {
        List<JsonNode> kept = new ArrayList<>();
        read(endpoint, record -> {
            if (kept.size() < most) {
                kept.add(record);
            }
        });
        return kept;
    }

    /** Hands over each whole record of the sample, for an endpoint whose layout is known. */
    public ReplySummary read(Endpoint endpoint, Consumer<JsonNode> taker) {
        long count = 0;
        try (JsonParser parser = parser(endpoint)) {
            RecordReader reader = new RecordReader(parser, endpoint);
            try {
                for (JsonParser record; !head.isBlank() && (record = reader.next()) != null; count++) {
                    taker.accept(Json.tree(record));
                }
            } catch (SampleLimit e) {
                if (count == 0) {
                    throw new SluiceException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "The first 8 MB of the reply hold no whole record. Write the endpoint's rows and columns in the"
                                    + " profile.");
                }
            }
            return new ReplySummary(head, reader.envelope(), count, reader.isList());
        } catch (IOException e) {
            throw api.failure(ErrorCode.BAD_REPLY, "The reply is not JSON, or is cut off.", request);
        } catch (SluiceException e) {
            throw api.failure(e.code(), e.getMessage(), request);
        }
    }

    private JsonParser parser(Endpoint endpoint) throws IOException {
        Iterator<byte[]> once = List.of(bytes).iterator();
        InputStream body = new ChunkedInput(() -> {
            if (!once.hasNext() && !isWhole()) {
                throw new SampleLimit();
            }
            return once.hasNext() ? once.next() : null;
        });
        return Json.FACTORY.createParser(head.isBlank() ? body : ReplyJson.of(endpoint, head.headers(), body));
    }

    /** The sample as a scan's first page. It must be whole. */
    RestPage page(Endpoint endpoint) {
        return new RestPage(api, endpoint, request, head, new ByteArrayInputStream(bytes));
    }
}
