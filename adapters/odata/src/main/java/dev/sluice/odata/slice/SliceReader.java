package dev.sluice.odata.slice;

import dev.sluice.odata.fetch.PageChain;
import dev.sluice.odata.fetch.RowSink;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.odata.query.SlicePlan;
import dev.sluice.odata.query.SlicePlan.KeyRange;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.run.ChildTask;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rest of a large part in ranges of its key, side by side. Each page is asked for by the key that it starts at,
 * so rows that come or go elsewhere shift nothing. Pages are reviewed in the order that they were asked for, so the
 * requests follow from the replies alone, however long those take.
 */
public final class SliceReader {
    /** The rows that the consumer must have used before slicing starts. */
    private static final int MIN_HEAD = 2_500;

    /** Slices may read those rows again, so the rest must be this many times as large. */
    private static final int MIN_REST = 2;

    /** Enough to cut the widest range down to a page. More are earned by pages that are read. */
    private static final int FREE_SPLITS = 64;

    private static final int PAGES_PER_SPLIT = 4;

    private final ScanContext scan;
    private final CollectionPlan plan;
    private final ODataAddress base;
    private final @Nullable SlicePlan slices;
    private final LongSummaryStatistics head = new LongSummaryStatistics();
    private final Deque<KeyRange> unread = new ArrayDeque<>();
    private double pageSpanPerRow;
    private long highestKey;
    private boolean decided;
    private int inFlight;

    public SliceReader(ScanContext scan, CollectionPlan plan, ODataAddress base) {
        this.scan = scan;
        this.plan = plan;
        this.base = base;
        this.slices = SlicePlan.of(plan).orElse(null);
    }

    /** Sees each chunk of the rows that come by links. */
    public void note(List<@Nullable Object[]> chunk) {
        if (slices != null && !decided) {
            LongSummaryStatistics keys = chunk.stream().mapToLong(slices::keyOf).summaryStatistics();
            pageSpanPerRow = new KeyRange(keys.getMin(), keys.getMax()).pageSpan(chunk.size()) / chunk.size();
            head.combine(keys);
        }
    }

    /** Asked between pages. It decides once, when the consumer has shown that it wants many rows. */
    public boolean areWorthwhile(PageChain links) {
        // The consumer has taken the last page, so it is done with those before it.
        if (slices == null || decided || links.rows() - links.lastPageRows() < MIN_HEAD) {
            return false;
        }
        decided = true;
        if (scan.welcomeRequests() > 1
                && findHighestKey(slices)
                && new KeyRange(head.getMax(), highestKey).span() / pageSpanPerRow >= MIN_REST * head.getCount()) {
            KeyRange read = new KeyRange(head.getMin(), head.getMax());
            unread.addAll(
                    slices.rest(read, head.getCount(), highestKey, pageSpanPerRow * links.lastPageRows(), window()));
        }
        return !unread.isEmpty();
    }

    /** Returns whether the service has keys above those read, and sorts and filters by them. */
    private boolean findHighestKey(SlicePlan slices) {
        try {
            long[] keys = new PageChain(scan, plan, slices.highestFrom(base, head.getMax()))
                    .sample().stream().mapToLong(slices::keyOf).toArray();
            highestKey = Arrays.stream(keys).max().orElse(0);
            return keys.length > 1
                    && keys[1] > head.getMax()
                    && IntStream.range(1, keys.length).allMatch(i -> keys[i] < keys[i - 1]);
        } catch (SluiceException e) {
            // The read can do without this request, so its failure is not the read's.
            scan.execution().checkRunning();
            return false;
        }
    }

    /** Returns null when every range is read, or else a sentence on why the service cannot be read so. */
    public @Nullable String read(RowSink sink) {
        Deque<SlicePage> running = new ArrayDeque<>();
        String obstacle = null;
        try {
            for (long pages = 0, splits = 0; !running.isEmpty() || (obstacle == null && !unread.isEmpty()); ) {
                while (obstacle == null && !unread.isEmpty() && running.size() < window()) {
                    running.add(new SlicePage(Objects.requireNonNull(slices), unread.remove(), sink));
                }
                SlicePage page = running.remove();
                page.await();
                obstacle = obstacle == null ? page.obstacle : obstacle;
                if (page.leavesRows) {
                    // What is left of the range is shared with any threads that have nothing to do.
                    int idle = window() - running.size() - unread.size() - 1;
                    List<KeyRange> rest =
                            page.rest((int) Math.min(idle, FREE_SPLITS + ++pages / PAGES_PER_SPLIT - splits) + 1);
                    splits += rest.size() - 1;
                    unread.addAll(rest);
                }
            }
            return obstacle;
        } finally {
            running.forEach(page -> page.task.close());
        }
    }

    /** Twice as many pages are under way as are in flight, so that a slow one at the head does not leave the others idle. */
    private int window() {
        return 2 * scan.welcomeRequests();
    }

    private void inTurn(Runnable request) {
        synchronized (this) {
            try {
                while (inFlight >= scan.welcomeRequests()) {
                    wait();
                }
            } catch (InterruptedException e) {
                throw Execution.interrupted(e);
            }
            inFlight++;
        }
        try {
            request.run();
        } finally {
            synchronized (this) {
                inFlight--;
                notifyAll();
            }
        }
    }

    /** The first rows of one range, read on a thread of their own. */
    private final class SlicePage {
        private final SlicePlan slices;
        private final KeyRange range;
        private final ChildTask<Boolean> task;
        private final LongSummaryStatistics keys = new LongSummaryStatistics();
        private boolean leavesRows;
        private @Nullable String obstacle;

        SlicePage(SlicePlan slices, KeyRange range, RowSink sink) {
            this.slices = slices;
            this.range = range;
            this.task = scan.fork(() -> inTurn(() -> read(sink)));
        }

        private void read(RowSink sink) {
            ODataAddress address = slices.address(base, range);
            PageChain page =
                    new PageChain(scan, plan, address).readFirstPage(rows -> isInOrder(rows) && sink.accept(rows));
            if (page.refusal() != null) {
                obstacle = page.refusal().getMessage();
            } else if (keys.getCount() < page.rows()) {
                obstacle = "The service ignores the range or the order in "
                        + scan.service().show(address) + ".";
            } else {
                // A page with no link may be a cap, which one more request gets past.
                leavesRows = page.rows() > 0
                        && keys.getMax() < range.last()
                        && (page.hasNext()
                                || page.rows() < page.count()
                                || scan.service().memory().mayBeCut(page));
            }
        }

        private boolean isInOrder(List<@Nullable Object[]> rows) {
            for (@Nullable Object[] row : rows) {
                long key = slices.keyOf(row);
                if (key < range.first() || key > range.last() || (keys.getCount() > 0 && key <= keys.getMax())) {
                    return false;
                }
                keys.accept(key);
            }
            return true;
        }

        void await() {
            try (task) {
                task.join();
            }
        }

        List<KeyRange> rest(int ways) {
            double pageSpan = new KeyRange(keys.getMin(), keys.getMax()).pageSpan(keys.getCount());
            return new KeyRange(keys.getMax() + 1, range.last())
                    .split(ways, new KeyRange(keys.getMin(), highestKey), pageSpan);
        }
    }
}
