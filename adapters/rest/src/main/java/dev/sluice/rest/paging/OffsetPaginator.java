package dev.sluice.rest.paging;

import dev.sluice.http.paging.PageReport;
import dev.sluice.rest.fetch.PageRequest;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.paging.RecentRecords.Identity;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Paging;
import dev.sluice.rest.reply.RecordText;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts rows, and starts each page at the last row of the one before, since an insert or a delete moves every later
 * row. If the page starts with an earlier row, the known rows are dropped. If it starts with an unknown one, some may
 * have been skipped, so the page is dropped and the offset steps back.
 */
final class OffsetPaginator implements Paginator {
    private static final int MAX_STEPS_WITHOUT_PROGRESS = 50;

    private enum OffsetMode {
        /** The page should start with a known row, or is the first. */
        OVERLAP,
        /** The overlap brought nothing new, so this page only shows whether there are rows after it. */
        PEEK,
        /** The API allows no overlap, so the pages follow one another. */
        ADJACENT
    }

    /** The request that is being answered, and what its records have shown so far. */
    private static final class Request {
        final OffsetMode mode;
        final long offset;

        @Nullable
        Identity first;

        @Nullable
        Identity last;

        boolean startsKnown;

        /** Whether it starts with the row that ended the page before, just where that was. */
        boolean anchored;

        /** Whether it starts where rows may have been skipped. */
        boolean astray;

        Request(OffsetMode mode, long offset) {
            this.mode = mode;
            this.offset = offset;
        }
    }

    /**
     * The latest page that joined on to the rows before it. Totals and offsets shift together, so only this page can
     * say whether rows are still owed.
     *
     * @param end the offset after its last row, which is the anchor
     */
    private record JoinedPage(
            long end, long size, long checksum, @Nullable Identity anchor, Optional<Boolean> more, OptionalLong total) {
        boolean owesRows() {
            return more.orElse(false) || total.orElse(0) > end;
        }
    }

    private final Paging.Offset scheme;
    private final RecentRecords seen;
    private final OverlapEvidence evidence;
    private MovementWatch watch;
    private Request request = new Request(OffsetMode.OVERLAP, 0);
    private JoinedPage joined = new JoinedPage(0, 0, 0, null, Optional.empty(), OptionalLong.empty());
    private long rows;
    private long largestPage;
    private long furthestEnd;
    private boolean moved;
    private int stepsBack;
    private int stepsWithoutProgress;

    /** During a second pass for rows that moved to the front, the number of rows at which it can stop. Otherwise 0. */
    private long sought;

    OffsetPaginator(Paging.Offset scheme, Endpoint endpoint) {
        this.scheme = scheme;
        this.seen = new RecentRecords(endpoint);
        this.evidence = new OverlapEvidence(seen);
        this.watch = new MovementWatch(seen, OptionalLong.empty());
    }

    @Override
    public boolean accept(RecordText text) {
        if (request.mode == OffsetMode.ADJACENT) {
            watch.note(text);
            return true;
        }
        Identity record = seen.identify(text);
        boolean isFirst = request.first == null;
        if (isFirst) {
            start(record);
        }
        request.last = record;
        if (joined.anchor() != null) {
            evidence.noteRecord(record);
        }
        if (request.mode == OffsetMode.PEEK
                || request.astray
                || (request.anchored && isFirst)
                || ((moved || hasShifted()) && seen.knows(record))) {
            return false;
        }
        seen.add(record);
        return true;
    }

    private void start(Identity record) {
        request.first = record;
        request.startsKnown = seen.knows(record);
        evidence.noteStart(record, request.offset);
        if (joined.anchor() != null && request.mode == OffsetMode.OVERLAP) {
            request.anchored = request.offset == joined.end() - 1 && seen.isSame(record, joined.anchor());
            // Nothing precedes the row at the front, so it may well be new.
            boolean joins =
                    request.startsKnown || (request.offset == 0 && evidence.recordsAreStable() && !seen.hasForgotten());
            request.astray = !request.anchored && !(joins && seen.tellsApart());
        }
    }

    private boolean hasShifted() {
        return joined.anchor() != null && !request.anchored;
    }

    @Override
    public boolean overlaps() {
        return true;
    }

    @Override
    public boolean mayBeRefused() {
        return request.mode == OffsetMode.OVERLAP && joined.anchor() != null && !evidence.overlapWorks();
    }

    @Override
    public Optional<PageRequest> next(FinishedPage page) {
        rows += page.fresh();
        Request next = switch (request.mode) {
            case OVERLAP -> afterOverlap(page);
            case PEEK -> afterPeek(page);
            case ADJACENT -> afterAdjacent(page);
        };
        if (next == null) {
            return Optional.empty();
        }
        request = next;
        return Optional.of(
                page.request().with(scheme.slot(), JsonNodes.FACTORY.numberNode(scheme.first() + next.offset)));
    }

    private @Nullable Request afterOverlap(FinishedPage page) {
        long records = page.reply().records();
        boolean unchanged = page.checksum() == joined.checksum();
        evidence.requireOffsetsHeeded();
        if (page.repeat()) {
            return stopOverlapping();
        }
        if (unchanged && hasShifted() && sought == 0 && !(evidence.overlapWorks() && stepsBack > 0)) {
            return new Request(OffsetMode.PEEK, joined.end());
        }
        boolean allDeleted = request.offset == 0
                && (page.claims().total().orElse(-1) == 0 || page.claims().saysLast());
        if (request.astray || (records == 0 && hasShifted() && !allDeleted)) {
            return stepBack();
        }
        moved |= hasShifted();
        evidence.noteJoined(request.offset > 0 && page.fresh() > 0, unchanged);
        join(page);
        long end = joined.end();
        boolean offsetIsSure = request.anchored || request.offset == 0;
        if (records == 0
                || page.claims().saysLast()
                || (offsetIsSure && page.claims().endsAt(end))
                || (sought > 0 && rows >= sought)) {
            return finish();
        }
        return records == 1 ? new Request(OffsetMode.PEEK, end) : new Request(OffsetMode.OVERLAP, end - 1);
    }

    private Request stepBack() {
        if (request.offset == 0 && request.first != null && seen.tellsApart() && !seen.hasForgotten()) {
            return evidence.isWorthAnotherLook(request.first) ? new Request(OffsetMode.OVERLAP, 0) : stopOverlapping();
        }
        if (request.offset == 0 || ++stepsWithoutProgress > MAX_STEPS_WITHOUT_PROGRESS) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    "The page at offset " + (scheme.first() + joined.end() - 1)
                            + " does not start with the row that ended"
                            + " the one before, so rows moved during the scan, and Sluice cannot find its place again."
                            + " Run the statement again" + (seen.isKeyed() ? "." : ", or give the endpoint a key."));
        }
        long step = Math.max(1, largestPage - 1) << Math.min(stepsBack++, 20);
        return new Request(OffsetMode.OVERLAP, Math.max(0, request.offset - step));
    }

    private @Nullable Request afterPeek(FinishedPage page) {
        Identity last = request.last;
        Identity anchor = joined.anchor();
        long total = page.claims().total().orElse(0);
        if (last == null
                && joined.owesRows()
                && total > 0
                && total < joined.total().orElse(0)
                && ++stepsWithoutProgress < MAX_STEPS_WITHOUT_PROGRESS) {
            // The rows that were owed may only have moved forward.
            return new Request(OffsetMode.OVERLAP, joined.end() - 1);
        }
        // Some APIs answer an offset past the end with the last rows.
        if (last == null
                || (joined.size() == 1 && evidence.overlapWorks() && anchor != null && seen.isSame(last, anchor))) {
            return finish();
        }
        boolean stuck = page.checksum() == joined.checksum() && joined.size() > 1;
        if (evidence.hasMissedTooOften(stuck, request.startsKnown)) {
            Request adjacent = stopOverlapping();
            // A short page that keeps coming is the last. Asking on without overlap could only meet rows that move.
            return page.checksum() == joined.checksum() && joined.size() < largestPage ? null : adjacent;
        }
        boolean movedByAWholePage = request.startsKnown && !stuck && seen.tellsApart();
        return new Request(OffsetMode.OVERLAP, joined.end() - (movedByAWholePage ? 0 : 1));
    }

    private Request stopOverlapping() {
        evidence.requireFrontOnlyAsFirstPage(joined.end() > joined.size());
        watch = new MovementWatch(seen, joined.total());
        return new Request(OffsetMode.ADJACENT, joined.end());
    }

    private @Nullable Request afterAdjacent(FinishedPage page) {
        watch.check(page);
        long records = page.reply().records();
        if (records > 0 && !page.repeat()) {
            join(page);
        }
        // An API that rounds offsets answers the one after a short last page with that page.
        boolean rounded = page.repeat() && records < largestPage;
        return records == 0 || rounded || page.claims().endsAt(joined.end())
                ? null
                : new Request(OffsetMode.ADJACENT, request.offset + records);
    }

    private void join(FinishedPage page) {
        long size = page.reply().records();
        OptionalLong total = page.claims().total().isPresent() ? page.claims().total() : joined.total();
        joined = new JoinedPage(
                request.offset + size,
                size,
                page.checksum(),
                request.last,
                page.claims().more(),
                total);
        largestPage = Math.max(largestPage, size);
        stepsBack = 0;
        if (page.fresh() > 0 || joined.end() > furthestEnd) {
            stepsWithoutProgress = 0;
        }
        furthestEnd = Math.max(furthestEnd, joined.end());
    }

    /**
     * If more rows lie before the end than were read, some arrived at the front. They may be new, but in a list with
     * the latest change first they may also have come from further on. So the front is read again, once.
     */
    private @Nullable Request finish() {
        if (sought > 0 || joined.end() <= rows || joined.owesRows() || !seen.isKeyed() || seen.hasForgotten()) {
            return null;
        }
        sought = joined.end();
        furthestEnd = 0;
        return new Request(OffsetMode.OVERLAP, 0);
    }

    @Override
    public Optional<PageForecast> forecast() {
        int overlap = request.mode == OffsetMode.OVERLAP ? 1 : 0;
        long step = joined.size() - overlap;
        boolean steady = request.mode != OffsetMode.PEEK && request.offset == joined.end() - overlap && sought == 0;
        return steady && step > 0 && joined.size() == largestPage
                ? Optional.of(new PageForecast(
                        scheme.slot(),
                        scheme.first() + request.offset + step,
                        step,
                        joined.end() + step,
                        step,
                        joined.total()))
                : Optional.empty();
    }

    @Override
    public Optional<MovementWatch> watch() {
        return request.mode == OffsetMode.ADJACENT ? Optional.of(watch) : Optional.empty();
    }

    @Override
    public PageReport report(FinishedPage page, Optional<String> next) {
        if (sought > 0 || (next.isPresent() && !page.repeat())) {
            return new PageReport(page.fresh(), next);
        }
        OptionalLong total = joined.total().stream()
                .map(claimed -> rows + claimed - joined.end())
                .findAny();
        return new PageReport(page.fresh(), next, joined.more(), total);
    }
}
