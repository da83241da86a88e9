package dev.sluice.odata.fetch;

import dev.sluice.http.HttpRequest;
import dev.sluice.http.RefusalException;
import dev.sluice.http.paging.PageReport;
import dev.sluice.http.paging.PagingGuard;
import dev.sluice.odata.payload.EntityLayout;
import dev.sluice.odata.payload.NextLink;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.odata.query.SelectPlan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The pages at one address, followed link by link. The caller asks for each page, so it can stop between any two. */
public final class PageChain {
    public static final PagingGuard.Habits HABITS =
            new PagingGuard.Habits(10_000, false, "The fault is the service's.");

    private final ScanContext scan;
    private final CollectionPlan plan;
    private final EntityLayout layout;
    private final PagingGuard guard;
    private final PageOverlap overlap;
    private final boolean limited;
    private Collection<String> expected = List.of();
    private @Nullable HttpUrl next;
    private @Nullable Setback setback;
    private @Nullable DeltaWatch watch;
    private boolean sampling;
    private boolean stopped;
    private long lastPageRows;
    private long count;

    public PageChain(ScanContext scan, CollectionPlan plan, ODataAddress address) {
        this.scan = scan;
        this.plan = plan;
        this.layout = new EntityLayout(plan);
        this.overlap = new PageOverlap(plan);
        this.limited = !address.option("$top").isEmpty();
        this.next = scan.service().url(address);
        this.guard = new PagingGuard(next.toString(), HABITS);
    }

    /** A chain that ends with a setback, in place of its first rows, if they lack properties that the plan expects. */
    public static PageChain watching(ScanContext scan, CollectionPlan plan, ODataAddress address) {
        return new PageChain(scan, plan, address).expecting(plan.expectedProperties(address));
    }

    public PageChain expecting(Collection<String> properties) {
        expected = properties;
        if (!expected.isEmpty()) {
            layout.watch();
        }
        return this;
    }

    /** Asks the service to end the chain with a delta link, if the scan wants one. */
    public PageChain tracked() {
        watch = scan.watch();
        return this;
    }

    public boolean leadsToDeltaLink() {
        return watch != null && watch.isPromised();
    }

    public boolean hasNext() {
        return next != null;
    }

    /** Reads the next page. A refusal of the first is a {@link #setback}; that of a later one fails the scan. */
    public void readPage(RowSink sink) {
        HttpUrl url = Objects.requireNonNull(next);
        next = null;
        ODataService service = scan.service();
        HttpRequest request = watch == null ? service.page(url, limited) : service.trackedPage(url);
        String name = "page " + (guard.pages() + 1);
        RowSink checked = rows -> holdsExpected() && overlap.pass(rows, sink);
        ODataPageReader.Page page = sampling
                ? ODataPageReader.readSample(scan, request, name, layout, checked)
                : ODataPageReader.read(scan, request, name, layout, checked);
        if (page.refusal() != null && watch != null && guard.pages() == 0 && declinesTracking(page.refusal())) {
            watch = null;
            next = url;
            return;
        }
        if (page.refusal() != null) {
            refused(page.refusal(), guard.pages() == 0 && page.rows() == 0);
            return;
        }
        stopped = page.stopped();
        noteTracking(page, url);
        count = count == 0 ? page.end().count() : count;
        lastPageRows = page.rows() == 0 ? lastPageRows : page.rows();
        if (!limited) {
            service.memory().notePage(page.rows());
        }
        Optional<HttpUrl> link = Optional.ofNullable(stopped ? null : page.end().next())
                .map(found -> withParameters(plan, NextLinkResolver.resolve(service, found, url)));
        if (guard.after(new PageReport(page.rows(), link.map(HttpUrl::toString))) == PagingGuard.NextMove.CONTINUE) {
            next = limited || page.rows() < 2 ? link.orElseThrow() : overlap.stepBack(link.orElseThrow(), rows());
        }
    }

    public static boolean declinesTracking(RefusalException refusal) {
        return Set.of(400, 404, 405, 406, 412, 415, 501).contains(refusal.status());
    }

    private void noteTracking(ODataPageReader.Page page, HttpUrl url) {
        if (watch != null && page.tracked()) {
            watch.promise();
        }
        NextLink delta = page.end().delta();
        if (watch != null && delta != null && !stopped && page.end().next() == null) {
            watch.found(NextLinkResolver.resolve(scan.service(), delta, url));
        }
    }

    private void refused(RefusalException refusal, boolean first) {
        next = refusal.status() < 500 ? overlap.giveUp() : null;
        if (first) {
            setback = new Setback.Refused(refusal);
        } else if (!plan.paging().isEmpty() && refusal.status() == 500) {
            setback = new Setback.SnapshotLost(refusal);
        } else if (next == null) {
            throw refusal;
        }
    }

    public static HttpUrl withParameters(CollectionPlan plan, HttpUrl link) {
        HttpUrl.Builder complete = link.newBuilder();
        plan.parameters().forEach((name, value) -> {
            if (!link.queryParameterNames().contains(name)) {
                complete.addQueryParameter(name, value);
            }
        });
        return complete.build();
    }

    /** Reads to the end, or until the sink wants no more. */
    public PageChain readAll(RowSink sink) {
        while (hasNext()) {
            readPage(sink);
        }
        return this;
    }

    /** Reads up to and including the first page that has rows. */
    public PageChain readFirstPage(RowSink sink) {
        while (hasNext() && rows() == 0) {
            readPage(sink);
        }
        return this;
    }

    /** The first chunk of rows, for a request that only asks the service a question. None if it is refused. */
    public List<@Nullable Object[]> sample() {
        List<@Nullable Object[]> sample = new ArrayList<>();
        sampling = true;
        readAll(rows -> !sample.addAll(rows));
        return sample;
    }

    /** Whether no row has yet shown which of the expected properties come. */
    public boolean isExpecting() {
        return !expected.isEmpty();
    }

    /** Why the chain ended, if it needs another plan. */
    public @Nullable Setback setback() {
        return setback;
    }

    /** The service's refusal of the first page, or null. */
    public @Nullable RefusalException refusal() {
        return setback instanceof Setback.Refused refused ? refused.cause() : null;
    }

    /** Whether the service's last page has been read. */
    public boolean reachedEnd() {
        return next == null && setback == null && !stopped;
    }

    /** Whether the chain ended because rows moved from one page to another. */
    public boolean hasShifted() {
        return next == null && setback == null && overlap.isBroken();
    }

    public long rows() {
        return guard.rows() - overlap.repeats();
    }

    /** How many rows the service first said that there are, or 0. */
    public long count() {
        return count;
    }

    /** The rows of the last page that had any. */
    public long lastPageRows() {
        return lastPageRows;
    }

    /** Whether any link has been followed. */
    public boolean isLinked() {
        return guard.pages() > 1;
    }

    private boolean holdsExpected() {
        if (isExpecting()) {
            Set<String> sent = layout.takeSent();
            if (sent.isEmpty() && plan.expansion() != null) {
                // No parent so far has had children.
                layout.watch();
                return true;
            }
            List<String> lacking =
                    expected.stream().filter(name -> !sent.contains(name)).toList();
            expected = List.of();
            setback = lacking.isEmpty() ? null : new Setback.Lacking(new SelectPlan.Withheld(lacking, sent));
        }
        return setback == null;
    }
}
