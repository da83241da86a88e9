package dev.sluice.rest.paging;

import dev.sluice.http.RefusalException;
import dev.sluice.http.paging.PageReport;
import dev.sluice.http.paging.PagingGuard;
import dev.sluice.http.paging.PagingGuard.NextMove;
import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.RecordMapper;
import dev.sluice.rest.fetch.ReplySample;
import dev.sluice.rest.fetch.ReplySummary;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.fetch.RestPage;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.profile.RowShape;
import dev.sluice.rest.reply.ReplyErrors;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Names;
import dev.sluice.spi.SluiceException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The records of one call of an endpoint, through all its pages. A page is not asked for until a record of it is. */
public final class EndpointPages<T> implements AutoCloseable {
    /** A page is known by this many first records, which are held back until it is seen not to be a repeat. */
    private static final int HEAD = 20;

    private static final String ADVICE = "Check the endpoint's paging in the profile.";

    private final RestApi api;
    private final Endpoint endpoint;
    private final RecordMapper<T> mapper;
    private final Execution execution;
    private final Optional<ReplySample> firstReply;
    private final Paging paging;
    private final PagingGuard guard;
    private final Queue<T> head = new ArrayDeque<>();
    private final Map<List<Long>, Integer> pageByHead = new HashMap<>();
    private Paginator paginator;
    private @Nullable PageRequest request;
    private @Nullable RestPage page;
    private long fresh;
    private boolean repeated;

    /**
     * Sends nothing yet.
     *
     * @param endpoint one whose rows have been located
     * @param firstReply the whole reply to the first request, if it is already at hand
     */
    public EndpointPages(
            RestApi api,
            Endpoint endpoint,
            PageRequest first,
            Optional<ReplySample> firstReply,
            RecordMapper<T> mapper,
            Execution execution) {
        this.api = api;
        this.endpoint = endpoint;
        this.mapper = mapper;
        this.execution = execution;
        this.firstReply = firstReply;
        this.request = first;
        this.paging = endpoint.paging().orElse(Paging.NONE);
        this.paginator = Paginator.of(paging, api);
        this.guard = new PagingGuard(first.identity(), new PagingGuard.Habits(1000, true, ADVICE));
    }

    /** The next record, or null after the last. */
    public @Nullable T next() {
        for (PageRequest current = request; current != null; current = request) {
            if (page == null) {
                begin(current);
                continue;
            }
            T record = head.isEmpty() ? nextAccepted(page) : head.remove();
            if (record != null) {
                fresh++;
                return record;
            }
            ReplySummary reply = page.finish();
            page = null;
            PageRequest ended = current;
            naming(ended, () -> end(ended, reply));
        }
        return null;
    }

    /** The number of the page that the latest record came from. */
    public int pageNumber() {
        return guard.pages() + 1;
    }

    /** Whether the pages ended because one came again. */
    public boolean endedAtRepeat() {
        return repeated;
    }

    private void begin(PageRequest current) {
        fresh = 0;
        RestPage opened = open(current);
        page = opened;
        List<Long> checksums = new ArrayList<>();
        boolean mayRepeat = endpoint.paging().isEmpty()
                ? endpoint.reply().shape() != RowShape.LINES
                : !(paging.scheme() instanceof Paging.None);
        for (T record; mayRepeat && head.size() < HEAD && (record = nextAccepted(opened)) != null; ) {
            head.add(record);
            checksums.add(opened.latest().checksum());
        }
        Integer earlier = head.isEmpty() ? null : pageByHead.putIfAbsent(checksums, pageNumber());
        repeated = earlier != null;
        if (earlier != null) {
            PageReport report = report(opened.finish(), Optional.empty());
            naming(current, () -> endAtRepeat(earlier, report));
            close();
        } else if (guard.isConfirming() && !head.isEmpty()) {
            naming(current, () -> guard.after(new PageReport(head.size(), Optional.empty())));
        }
    }

    private RestPage open(PageRequest current) {
        if (pageNumber() == 1 && firstReply.isPresent()) {
            return RestPage.of(api, endpoint, firstReply.get());
        }
        try {
            return RestPage.send(api, endpoint, current, "page " + pageNumber(), execution);
        } catch (RefusalException e) {
            // A position past the end may be refused, but a cursor that the API gave out may not.
            boolean mayBeEmpty = pageNumber() == 1 || paging.scheme() instanceof Paging.Counted;
            if ((mayBeEmpty && endpoint.reply().emptyOn().contains(e.status()))
                    || (guard.isConfirming() && e.status() / 100 == 4 && e.status() != 429)) {
                return RestPage.empty(api, endpoint, current);
            }
            throw e;
        }
    }

    private @Nullable T nextAccepted(RestPage from) {
        T record = from.next(mapper);
        while (record != null && !paginator.accept(from.latest())) {
            record = from.next(mapper);
        }
        return record;
    }

    private void endAtRepeat(int earlier, PageReport report) {
        boolean unproved = earlier == 1 && !guard.isConfirming() && !report.saysLast() && !guard.hasReachedTotal();
        guard.endAtRepeat(earlier, report);
        if (unproved
                && paging.size().filter(size -> size.rows() != guard.rows()).isEmpty()) {
            throw failure(
                    "Page " + guard.pages() + " repeats page 1, so there may be rows that paging does not reach.");
        } else if (unproved) {
            warn("Page 2 repeats page 1, which was taken to hold every row. " + ADVICE);
        }
    }

    private void end(PageRequest current, ReplySummary reply) {
        boolean first = pageNumber() == 1;
        if (reply.list() && endpoint.reply().error().isEmpty()) {
            ReplyErrors.usual(reply.envelope())
                    .ifPresent(error -> warn("Beside its rows, page " + pageNumber() + " reports an error: " + error));
        }
        if (first && endpoint.paging().isEmpty() && reply.list()) {
            heedHints(new PagingHints(endpoint, reply), current);
        }
        PageReport claims = report(reply, Optional.empty());
        boolean counted = paging.scheme() instanceof Paging.Counted
                && claims.total().orElse(-1) == guard.rows() + fresh
                && !claims.saysMore();
        Optional<PageRequest> next =
                counted || claims.saysLast() ? Optional.empty() : paginator.next(current, reply, fresh);
        NextMove move = guard.after(report(reply, next));
        boolean goesOn = move == NextMove.CONTINUE
                || (move == NextMove.CONFIRM && endpoint.request().idempotent());
        request = goesOn ? next.orElseThrow() : null;
        if (first && !goesOn && paging.endsOnlyByToken()) {
            PagingHints hints = new PagingHints(endpoint, reply);
            if (hints.promisesMore()
                    || hints.link()
                            .filter(link -> !link.target().equals(reply.url()))
                            .isPresent()) {
                throw failure("The reply tells of a next page, but not where the endpoint's paging looks for it.");
            }
        }
    }

    private PageReport report(ReplySummary reply, Optional<PageRequest> next) {
        Optional<Boolean> more = paging.hasMore()
                .map(at -> Names.fold(reply.envelope().at(at).asText()))
                .filter(flag -> flag.matches("true|false|1|0"))
                .map(flag -> flag.matches("true|1"));
        long total =
                paging.total().map(at -> reply.envelope().at(at).asLong(-1)).orElse(-1L);
        return new PageReport(
                fresh,
                next.map(PageRequest::identity),
                more,
                total < 0 ? OptionalLong.empty() : OptionalLong.of(total));
    }

    /** With no word on paging in the profile, a first page that tells of more must still not pass as the whole. */
    private void heedHints(PagingHints hints, PageRequest current) {
        String advice = " Give the endpoint paging in the profile, or paging: {scheme: none} to read one page.";
        Optional<PagingHints.Link> link = hints.link();
        if (link.isPresent() && api.client().isHome(link.get().target())) {
            if (!link.get().movesAColumn(endpoint, current)) {
                paginator = Paginator.of(Paging.of(link.get().scheme()), api);
            }
        } else if (link.isPresent()) {
            warn("The reply links to a next page on " + link.get().target().host() + ", which was not read." + advice);
        } else if (hints.promisesMore()) {
            throw new SluiceException(ErrorCode.BAD_REPLY, "The reply says that there are more pages." + advice);
        } else if (hints.countsMore()) {
            warn("The reply counts more rows than the " + fresh + " that it holds." + advice);
        }
    }

    /** Runs a rule, and adds the request to any error. */
    private void naming(PageRequest current, Runnable rule) {
        try {
            rule.run();
        } catch (SluiceException e) {
            throw api.failure(e.code(), e.getMessage(), current);
        }
    }

    static SluiceException failure(String message) {
        return new SluiceException(ErrorCode.BAD_REPLY, message + " " + ADVICE);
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
