package dev.sluice.odata.slice;

import dev.sluice.odata.fetch.KeyLedger;
import dev.sluice.odata.fetch.PageChain;
import dev.sluice.odata.fetch.RowSink;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.spi.Execution;
import dev.sluice.spi.run.ChildTask;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rest of a large part in ranges of its key, side by side. Each page is asked for by the key that it starts at,
 * so rows that come or go elsewhere shift nothing. Pages are reviewed in the order that they were asked for, so the
 * requests follow from the replies alone, however long those take.
 */
public final class SliceReader {
    /** Slicing starts once the consumer has taken more rows than this, and has used some pages of them. */
    private static final int MIN_TAKEN = 2_500;

    private static final int MIN_USED = 1_500;

    /** Enough to cut the widest range down to a page. More are earned by pages that are read. */
    private static final int FREE_SPLITS = 64;

    private static final int PAGES_PER_SPLIT = 4;

    /** A slice that seems to hold more pages than this is more likely to be mostly empty. */
    private static final int MAX_LIKELY_PAGES = 2_000;

    private record Running(SlicePage page, ChildTask<Boolean> task) {}

    private final ScanContext scan;
    private final SlicePlan plan;
    private final KeyLedger given;
    private final KeyOrder order;
    private final Deque<Slice> unread = new ArrayDeque<>();
    private final Deque<Running> running = new ArrayDeque<>();
    private boolean decided;
    private long pages;
    private long splits;
    private long turns;
    private long finished;

    private SliceReader(ScanContext scan, SlicePlan plan, KeyLedger given) {
        this.scan = scan;
        this.plan = plan;
        this.given = given;
        KeyProbes probes = new KeyProbes(scan, plan);
        this.order = plan.hasIntegerKey()
                ? new IntegerKeyOrder(plan, probes)
                : new ServiceKeyOrder(scan, plan, probes, given);
    }

    /**
     * Empty if the plan may not be sliced.
     *
     * @param given holds the rows that have been given out, by links or by slices
     */
    public static Optional<SliceReader> of(ScanContext scan, CollectionPlan plan, ODataAddress base, KeyLedger given) {
        return SlicePlan.of(plan, base).map(slices -> new SliceReader(scan, slices, given));
    }

    /** Sees each chunk of the rows that come by links. */
    public void note(List<@Nullable Object[]> chunk) {
        if (!decided) {
            order.note(chunk);
        }
    }

    /** Asked between pages. It decides once, when the consumer has shown that it wants many rows. */
    public boolean areWorthwhile(PageChain links) {
        // The consumer has taken the last page, so it is done with those before it.
        if (decided || links.rows() <= MIN_TAKEN || links.rows() - links.lastPageRows() < MIN_USED) {
            return false;
        }
        decided = true;
        if (scan.welcomeRequests() > 1) {
            unread.addAll(order.start(links, window()));
        }
        return !unread.isEmpty();
    }

    /** Gives the sink each row that is not in the ledger. Returns null when that is done, or else a sentence on why not. */
    public @Nullable String read(RowSink sink) {
        String obstacle = null;
        try {
            while (!running.isEmpty() || (obstacle == null && !unread.isEmpty())) {
                while (obstacle == null && !unread.isEmpty() && running.size() < window()) {
                    SlicePage page = new SlicePage(scan, plan, order, given, unread.remove());
                    long turn = turns++;
                    running.add(new Running(page, scan.fork(() -> inTurn(turn, () -> page.read(sink)))));
                }
                Running oldest = running.remove();
                try (ChildTask<Boolean> task = oldest.task) {
                    task.join();
                }
                String met = oldest.page.review();
                obstacle = obstacle == null ? met : obstacle;
                pages++;
                oldest.page.rest().ifPresent(rest -> unread.addAll(share(rest, oldest.page)));
            }
        } finally {
            running.forEach(each -> each.task.close());
        }
        return obstacle == null ? order.doubt() : obstacle;
    }

    /** What is left of a slice is shared out when too few others are left to keep every request busy. */
    private List<Slice> share(Slice rest, SlicePage page) {
        int others = running.size() + unread.size();
        int ways = (int) Math.min(window() - others, FREE_SPLITS + pages / PAGES_PER_SPLIT - splits + 1);
        KeyCuts cuts = order.cuts().orElse(null);
        if (cuts == null || others >= scan.welcomeRequests() || ways < 2) {
            return List.of(rest);
        }
        List<Object> low = rest.overlap().isEmpty() ? rest.from() : page.run().last();
        if (rest.highest().isEmpty() && !page.soughtHighest() && cuts.pages(low, rest, page.run()) > MAX_LIKELY_PAGES) {
            return List.of(rest.seekingHighest());
        }
        List<Slice> parts = cuts.split(low, rest, page.run(), ways);
        splits += parts.size() - 1;
        return parts;
    }

    /** Twice as many pages are under way as are in flight, so that a slow one at the head does not leave the others idle. */
    private int window() {
        return 2 * scan.welcomeRequests();
    }

    /** Requests start in the order of their turns, since the oldest page holds up the review of all the others. */
    private void inTurn(long turn, Runnable request) {
        synchronized (this) {
            try {
                while (turn >= finished + scan.welcomeRequests()) {
                    wait();
                }
            } catch (InterruptedException e) {
                throw Execution.interrupted(e);
            }
        }
        try {
            request.run();
        } finally {
            synchronized (this) {
                finished++;
                notifyAll();
            }
        }
    }
}
