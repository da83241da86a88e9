package dev.sluice.rest.paging;

import com.fasterxml.jackson.core.JsonParser;
import dev.sluice.http.RefusalException;
import dev.sluice.http.paging.PageReport;
import dev.sluice.http.paging.PagingGuard;
import dev.sluice.http.paging.PagingGuard.NextMove;
import dev.sluice.rest.fetch.PageOpener;
import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.fetch.RecordMapper;
import dev.sluice.rest.fetch.ReplySummary;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.fetch.RestPage;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.reply.RecordText;
import dev.sluice.rest.reply.ReplyErrors;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The records of one call of an endpoint, through all its pages. A page is not asked for until a record of it is, unless {@link EarlyPages} may. */
public final class EndpointPages<T> implements AutoCloseable {
    private static final String ADVICE = "Check the endpoint's paging in the profile.";

    /** How an API refuses to page any deeper, as opposed to saying that there is no such page. */
    private static final Pattern TOO_DEEP = Pattern.compile(
            "(?i)maximum|\\bmax\\b|limit|exceed|too (large|high|deep|many|big)|window|at most|(less|greater|more) than|only the first");

    private final RestApi api;
    private final Endpoint endpoint;
    private final EarlyPages opener;
    private final RecordMapper<T> mapper;
    private final Execution execution;
    private final Paging paging;
    private final PagingGuard guard;
    private final PageClaims.ClaimReader claims;
    private final Paginator paginator;
    private final PageHistory history = new PageHistory();

    /** The records of a page that began like an earlier one, and turned out to differ. */
    private final Queue<T> held = new ArrayDeque<>();

    private @Nullable PageRequest request;
    private @Nullable RestPage page;
    private int pageNumber;
    private long fresh;
    private boolean promised;
    private boolean repeated;

    /**
     * Sends nothing yet.
     *
     * @param endpoint one whose rows have been located
     */
    public EndpointPages(
            RestApi api,
            Endpoint endpoint,
            PageRequest first,
            PageOpener opener,
            RecordMapper<T> mapper,
            Execution execution) {
        this(api, endpoint, first, opener, mapper, ReadAhead.NONE, execution);
    }

    /** The same, for a call that may fetch pages side by side. */
    public EndpointPages(
            RestApi api,
            Endpoint endpoint,
            PageRequest first,
            PageOpener opener,
            RecordMapper<T> mapper,
            ReadAhead ahead,
            Execution execution) {
        this.api = api;
        this.endpoint = endpoint;
        this.opener = new EarlyPages(api.client(), endpoint, opener, ahead, execution);
        this.mapper = mapper;
        this.execution = execution;
        this.request = first;
        this.paging = endpoint.paging().orElse(Paging.NONE);
        this.paginator = Paginator.of(endpoint, api);
        this.claims = new PageClaims.ClaimReader(endpoint);
        this.guard = new PagingGuard(first.identity(), new PagingGuard.Habits(1000, true, ADVICE));
    }

    /** The next record, or null after the last. */
    public @Nullable T next() {
        for (PageRequest current = request; held.isEmpty() && current != null; current = request) {
            RestPage open = page == null ? open(current) : page;
            T record = open.next(mapper);
            if (record == null) {
                finish(current, open);
            } else if (history.startsLikeEarlier(open.latest().checksum()) || (guard.isConfirming() && fresh == 0)) {
                hold(record, open);
                finish(current, open);
            } else if (paginator.accept(open.latest())) {
                fresh++;
                return record;
            }
        }
        return held.poll();
    }

    /** The number of the page that the latest record came from. */
    public int pageNumber() {
        return pageNumber;
    }

    /** Whether the pages ended because one came again. */
    public boolean endedAtRepeat() {
        return repeated;
    }

    private RestPage open(PageRequest current) {
        pageNumber++;
        fresh = 0;
        try {
            page = opener.open(current, pageNumber, paginator.forecast(), guard.rows());
        } catch (RefusalException e) {
            if (!meansNoRows(e)) {
                throw e;
            }
            page = RestPage.empty(api, endpoint, current);
        }
        return page;
    }

    /** A position past the end may be refused, but a cursor that the API gave out may not. */
    private boolean meansNoRows(RefusalException refusal) {
        int status = refusal.status();
        boolean counted = paging.scheme() instanceof Paging.Counted;
        if ((pageNumber == 1 || counted) && endpoint.reply().emptyOn().contains(status)) {
            return true;
        }
        if (!counted) {
            return guard.isConfirming() && status / 100 == 4 && status != 429;
        }
        boolean pastTheEnd = pageNumber > 1
                && !promised
                && !TOO_DEEP.matcher(refusal.refusal().body()).find();
        return Set.of(400, 404, 416, 422).contains(status) && (pastTheEnd || paginator.mayBeRefused());
    }

    /** Reads the rest of a page without giving any of it out, since it may be an earlier page again. */
    private void hold(T first, RestPage open) {
        try (MemoryReservation memory = execution.reserve("page")) {
            for (T record = first; record != null; ) {
                if (paginator.accept(open.latest())) {
                    memory.grow(2L * open.latest().length() + 64);
                    held.add(record);
                    fresh++;
                }
                record = open.next(mapper);
                if (record != null) {
                    history.add(open.latest().checksum());
                }
            }
        }
    }

    private void finish(PageRequest current, RestPage open) {
        ReplySummary reply = open.finish();
        page = null;
        request = null;
        PageHistory.SeenPage entry =
                history.endPage(pageNumber, paginator.overlaps() ? fresh > 0 : reply.records() > 0);
        repeated = entry.firstSeen() < pageNumber;
        if (repeated) {
            held.clear();
            fresh = 0;
        }
        if (endpoint.reply().allowErrors()) {
            ReplyErrors.usual(reply.envelope())
                    .ifPresent(error -> execution
                            .listener()
                            .warning(endpoint.name() + ": beside its rows, page " + pageNumber + " reports "
                                    + api.safe(error)));
        }
        try {
            request = turn(
                    new FinishedPage(current, reply, claims.read(reply, pageNumber), fresh, entry.checksum(), repeated),
                    entry);
        } catch (SluiceException e) {
            throw api.failure(e.code(), e.getMessage(), current);
        }
    }

    /** The next request, or null if every row is in. */
    private @Nullable PageRequest turn(FinishedPage finished, PageHistory.SeenPage entry) {
        Optional<PageRequest> next = paginator.next(finished);
        // A count may well be sent twice. Only a position that the API gave out can show a loop.
        boolean counted = paging.scheme() instanceof Paging.Counted;
        PageReport report =
                paginator.report(finished, next.map(position -> position.identity() + (counted ? pageNumber : "")));
        boolean wasConfirming = guard.isConfirming();
        NextMove move = repeated ? afterRepeat(finished, entry, report) : guard.after(report);
        if (finished.reply().records() > 0) {
            promised = finished.claims().saysMore() || finished.claims().total().orElse(0) > guard.rows();
        }
        if (move == NextMove.END) {
            if (!wasConfirming && !counted) {
                checkEnd(finished);
            }
            opener.close();
            if (opener.wereUsed()) {
                paginator.watch().ifPresent(watch -> watch.checkLastPageAgain(this::firstRecord));
            }
            return null;
        }
        return next.orElseThrow();
    }

    private Optional<RecordText> firstRecord(PageRequest again) {
        try (RestPage last = RestPage.send(api, endpoint, again, "the last page", execution)) {
            return Optional.ofNullable(last.next(RecordMapper.TEXT));
        }
    }

    private NextMove afterRepeat(FinishedPage finished, PageHistory.SeenPage entry, PageReport report) {
        boolean settled = guard.isConfirming()
                || report.saysLast()
                || report.total().orElse(Long.MAX_VALUE) <= guard.rows()
                || guard.hasReachedTotal();
        if (!settled && entry.startsAsItEnds()) {
            throw failure("Page " + pageNumber + " repeats page " + entry.firstSeen() + ", and its records have nothing"
                    + " to tell them from new ones that are alike.");
        }
        if (!settled && entry.firstSeen() == 1 && !firstPageHeldAll(finished.request())) {
            throw failure(
                    "Page 2 repeats page 1, so the API may ignore the paging parameter, and there may be rows that paging does not reach.");
        }
        return guard.afterRepeat(entry.firstSeen(), report);
    }

    /**
     * Whether a first page that comes again was short, and not cut at the API's own size. A page of one row from the
     * second position shows whether the API heeds positions. If it heeds no size either, the page's length must tell.
     */
    private boolean firstPageHeldAll(PageRequest sent) {
        long rows = guard.rows();
        Optional<Paging.Size> size = paging.size().filter(asked -> asked.rows() > rows);
        if (size.isPresent()
                && rows > 1
                && paging.scheme() instanceof Paging.Counted counted
                && endpoint.request().idempotent()) {
            PageRequest probe = sent.with(size.get().slot(), JsonNodes.FACTORY.numberNode(1))
                    .with(counted.slot(), JsonNodes.FACTORY.numberNode(counted.first() + 1));
            try (RestPage second = RestPage.send(api, endpoint, probe, "page 2", execution)) {
                boolean moves = second.next(JsonParser::skipChildren) != null
                        && !history.isFirstOfAPage(second.latest().checksum());
                if (moves || second.finish().records() != rows) {
                    return moves;
                }
            }
        }
        boolean round = rows % 5 == 0 || rows % 12 == 0 || rows % 100 == 99 || (rows > 4 && Long.bitCount(rows) == 1);
        return size.isPresent() && !round;
    }

    /** Fails if the last page under a scheme of links or cursors, or under none, gives reason to doubt that it is. */
    private void checkEnd(FinishedPage last) {
        ReplySummary reply = last.reply();
        boolean settled = last.claims().saysLast() || guard.hasReachedTotal();
        if (pageNumber > 1
                && !reply.list()
                && reply.records() == 0
                && !settled
                && !endpoint.reply().allowMissing()
                && !(paging.scheme() instanceof Paging.RowCursor)) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    "Page " + (pageNumber - 1) + " leads to more, but page " + pageNumber
                            + " has no list of rows (status " + reply.status()
                            + "). If that is how the API ends, give the endpoint allowMissingRows: true.");
        }
        if (pageNumber == 1 && paging.endsOnlyByToken() && !settled) {
            PagingHints hints = new PagingHints(endpoint, reply);
            if (hints.showsMore()
                    && (hints.link().isPresent() || hints.tokens(true).findAny().isPresent())) {
                throw failure("The reply tells of a next page, but not where the endpoint's paging looks for it.");
            }
        }
    }

    static SluiceException failure(String message) {
        return new SluiceException(ErrorCode.BAD_REPLY, message + " " + ADVICE);
    }

    @Override
    public void close() {
        request = null;
        held.clear();
        if (page != null) {
            page.close();
        }
        opener.close();
    }
}
