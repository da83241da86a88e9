package dev.sluice.rest.fetch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.Json;
import dev.sluice.http.RefusalException;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.RowShape;
import dev.sluice.rest.reply.ReplyErrors;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The records of one call of an endpoint, through all its pages. A page is not asked for until a record of it is. */
public final class EndpointPages implements AutoCloseable {
    /** A page is known by this many first records, which are held back until it is seen not to be a repeat. */
    private static final int HEAD = 20;

    private final RestApi api;
    private final Endpoint endpoint;
    private final Execution execution;
    private final Optional<ReplySample> firstReply;
    private final Queue<String> head = new ArrayDeque<>();
    private final @Nullable RowCursor rowCursor;
    private Progress progress;
    private List<String> firstHead = List.of();
    private @Nullable PageRequest request;
    private @Nullable RestPage page;
    private int number;
    private long fresh;
    private boolean repeated;

    /**
     * Sends nothing yet.
     *
     * @param endpoint one whose layout is known
     * @param firstReply the whole reply to the first request, if it is already at hand
     */
    public EndpointPages(
            RestApi api, Endpoint endpoint, PageRequest first, Optional<ReplySample> firstReply, Execution execution) {
        this.api = api;
        this.endpoint = endpoint;
        this.execution = execution;
        this.firstReply = firstReply;
        this.request = first;
        Paging paging = endpoint.paging().orElse(Paging.NONE);
        this.progress = new Progress(api, paging, endpoint.request().idempotent());
        this.rowCursor = paging.scheme() instanceof Paging.RowCursor cursor ? new RowCursor(cursor.field()) : null;
    }

    /** The next record, or null after the last. */
    public <T> @Nullable T next(RecordMapper<T> mapper) {
        for (PageRequest current = request; current != null; current = request) {
            if (page == null) {
                begin(current);
                continue;
            }
            String text = !head.isEmpty() ? head.remove() : rowCursor == null ? null : nextText(page);
            T record = text == null ? page.next(mapper) : page.map(text, mapper);
            if (record != null) {
                fresh++;
                return record;
            }
            end(page, current);
        }
        return null;
    }

    /** The next records, up to a number. */
    public <T> List<T> take(int most, RecordMapper<T> mapper) {
        List<T> records = new ArrayList<>();
        for (T record; records.size() < most && (record = next(mapper)) != null; ) {
            records.add(record);
        }
        return records;
    }

    /** The number of the page that the latest record came from. */
    public int pageNumber() {
        return number;
    }

    /** Whether the pages ended because one came again. */
    public boolean endedAtRepeat() {
        return repeated;
    }

    private void begin(PageRequest current) {
        number++;
        fresh = 0;
        RestPage opened = open(current);
        page = opened;
        if (rowCursor != null) {
            rowCursor.startPage();
        }
        boolean mayRepeat = endpoint.paging()
                .map(paging -> !(paging.scheme() instanceof Paging.None))
                .orElse(endpoint.reply().shape() != RowShape.LINES);
        for (String text; mayRepeat && head.size() < HEAD && (text = nextText(opened)) != null; ) {
            head.add(text);
        }
        firstHead = number == 1 ? List.copyOf(head) : firstHead;
        int earlier = naming(current, () -> progress.begin(List.copyOf(head)));
        repeated = earlier > 0;
        if (repeated) {
            ReplySummary reply = opened.finish();
            naming(current, () -> progress.endAtRepeat(earlier, reply)).ifPresent(this::warn);
            close();
        }
    }

    private RestPage open(PageRequest current) {
        if (number == 1 && firstReply.isPresent()) {
            return RestPage.of(api, endpoint, firstReply.get());
        }
        try {
            return RestPage.of(
                    api,
                    endpoint,
                    current,
                    api.client().send(api.http(current, endpoint).named("page " + number), execution));
        } catch (RefusalException e) {
            // A position past the end may be refused, but a cursor that the API gave out may not.
            boolean mayBeEmpty = number == 1
                    || endpoint.paging()
                            .filter(paging -> paging.scheme() instanceof Paging.Counted)
                            .isPresent();
            if ((mayBeEmpty && endpoint.reply().emptyOn().contains(e.status()))
                    || (progress.isProbing() && e.status() / 100 == 4 && e.status() != 429)) {
                return RestPage.empty(api, endpoint, current);
            }
            throw e;
        }
    }

    private @Nullable String nextText(RestPage from) {
        String text = from.next(Json::text);
        while (text != null && rowCursor != null && !rowCursor.accept(text)) {
            text = from.next(Json::text);
        }
        return text;
    }

    private void end(RestPage ended, PageRequest current) {
        ReplySummary reply = ended.finish();
        page = null;
        if (reply.list() && endpoint.reply().error().isEmpty()) {
            ReplyErrors.usual(reply.envelope())
                    .ifPresent(error -> warn("Beside its rows, page " + number + " reports an error: " + error));
        }
        if (number == 1 && endpoint.paging().isEmpty() && reply.list()) {
            heedHints(new PagingHints(endpoint, reply), current);
        }
        JsonNode cursor = rowCursor == null ? JsonNodes.FACTORY.missingNode() : rowCursor.value();
        request = naming(current, () -> progress.after(current, reply, fresh, cursor));
        if (number == 1
                && request == null
                && endpoint.paging().filter(Paging::endsOnlyByToken).isPresent()) {
            PagingHints hints = new PagingHints(endpoint, reply);
            if (hints.promisesMore()
                    || hints.link()
                            .filter(link -> !link.target().equals(reply.url()))
                            .isPresent()) {
                throw api.failure(
                        ErrorCode.BAD_REPLY,
                        "The reply tells of a next page, but not where the endpoint's paging looks for it. Check the profile.",
                        current);
            }
        }
    }

    /** With no word on paging in the profile, a first page that tells of more must still not pass as the whole. */
    private void heedHints(PagingHints hints, PageRequest current) {
        String advice = " Give the endpoint paging in the profile, or paging: {scheme: none} to read one page.";
        Optional<PagingHints.Link> link = hints.link();
        if (link.isPresent() && api.client().isHome(link.get().target())) {
            if (!link.get().movesAColumn(endpoint, current)) {
                progress = new Progress(
                        api, Paging.of(link.get().scheme()), endpoint.request().idempotent());
                progress.begin(firstHead);
            }
        } else if (link.isPresent()) {
            warn("The reply links to a next page on " + link.get().target().host() + ", which was not read." + advice);
        } else if (hints.promisesMore()) {
            throw api.failure(ErrorCode.BAD_REPLY, "The reply says that there are more pages." + advice, current);
        } else if (hints.countsMore()) {
            warn("The reply counts more rows than the " + fresh + " that it holds." + advice);
        }
    }

    private <T extends @Nullable Object> T naming(PageRequest current, Supplier<T> rule) {
        try {
            return rule.get();
        } catch (SluiceException e) {
            throw api.failure(e.code(), e.getMessage(), current);
        }
    }

    private void warn(String message) {
        execution.listener().warning(endpoint.name() + ": " + api.safe(message));
    }

    @Override
    public void close() {
        request = null;
        if (page != null) {
            page.close();
        }
    }
}
