package dev.sluice.odata.scan;

import dev.sluice.http.RefusalException;
import dev.sluice.odata.fetch.KeyLedger;
import dev.sluice.odata.fetch.PageChain;
import dev.sluice.odata.fetch.RowSink;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.fetch.SizeProbes;
import dev.sluice.odata.query.KeyOrderPlan;
import dev.sluice.spi.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a {@link KeyOrderPlan}. No cap can cut such a read short, and no row that comes or goes can shift another. */
final class KeyOrderReader {
    private static final String DISORDERED = "it ignores the order or the filter";

    /** How many of the last rows are asked for again in reverse, to show that the service does sort. */
    static final int REVERSED_ROWS = 8;

    private static final int REMEMBERED_ROWS = 1_000;

    private final ScanContext scan;
    private final KeyOrderPlan order;

    /** The identities of the latest rows, the last one first. */
    private final Deque<Long> tail = new ArrayDeque<>();

    private @Nullable Object @Nullable [] last;
    private @Nullable String obstacle;
    private long rows;

    KeyOrderReader(ScanContext scan, KeyOrderPlan order) {
        this.scan = scan;
        this.order = order;
    }

    /** Reads until the service has no more, or the sink wants none. Returns what stood in the way, or null if nothing did. */
    @Nullable
    String read(RowSink sink) {
        if (!order.isPossible()) {
            return "there is no key that the service can sort and filter by";
        }
        try (KeyLedger seen = new KeyLedger(scan.execution(), order.plan())) {
            RowSink checking = chunk -> advance(chunk, seen) && sink.accept(chunk);
            if (readToEnd(checking)) {
                PageChain reversed = new PageChain(scan, order.plan(), order.last(REVERSED_ROWS));
                List<Long> ending = reversed.sample().stream()
                        .limit(REVERSED_ROWS)
                        .map(seen::identity)
                        .toList();
                // Rows may have been added since the end was reached.
                if (isAnswered(reversed) && (tail.containsAll(ending) || readToEnd(checking)) && !endsWith(ending)) {
                    obstacle = DISORDERED;
                }
            }
        }
        return obstacle;
    }

    /** The number of rows that came in order. */
    long rows() {
        return rows;
    }

    /** Returns whether the end was reached. */
    private boolean readToEnd(RowSink sink) {
        PageChain step;
        do {
            step = new PageChain(scan, order.plan(), order.after(last)).readFirstPage(sink);
        } while (step.rows() > 0 && (step.hasNext() || step.reachedEnd()));
        if (step.reachedEnd() && step.count() > 0) {
            obstacle = "it counts " + step.count() + " rows in a reply that has none";
        }
        return isAnswered(step) && step.reachedEnd();
    }

    private boolean isAnswered(PageChain pages) {
        RefusalException refusal = pages.refusal();
        if (refusal != null) {
            SizeProbes.requireRefusedOnItsMerits(refusal);
            obstacle = "it refuses to sort and filter by the key";
        }
        return obstacle == null;
    }

    /** Whether the rows that the service calls its last are those that came last, but for a few that came or went since. */
    private boolean endsWith(List<Long> ending) {
        List<Long> latest = List.copyOf(tail);
        int[] places = ending.stream()
                .mapToInt(latest::indexOf)
                .filter(place -> place >= 0)
                .toArray();
        int newcomers = ending.size() - places.length;
        return ending.isEmpty() == tail.isEmpty()
                && newcomers <= REVERSED_ROWS / 4
                && IntStream.range(1, places.length).allMatch(i -> places[i] > places[i - 1]);
    }

    /** Returns whether these rows can have come after the last. */
    private boolean advance(List<@Nullable Object[]> chunk, KeyLedger seen) {
        int first = order.plan().columns().indexOf(order.plan().resource().key().get(0));
        boolean ordered = seen.keepNew(chunk).size() == chunk.size();
        for (@Nullable Object[] row : chunk) {
            ordered &= !(last != null
                    && last[first] instanceof Number before
                    && row[first] instanceof Number now
                    && Values.compare(now, before) < 0);
            last = row;
            tail.addFirst(seen.identity(row));
            if (tail.size() > REMEMBERED_ROWS) {
                tail.removeLast();
            }
        }
        rows += ordered ? chunk.size() : 0;
        obstacle = ordered ? obstacle : DISORDERED;
        return ordered;
    }
}
