package dev.sluice.odata.scan;

import dev.sluice.http.RefusalException;
import dev.sluice.odata.query.KeyOrderPlan;
import dev.sluice.spi.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a {@link KeyOrderPlan}. No cap can cut such a read short, and no row that comes or goes can shift another. */
final class KeyOrderReader {
    private static final String DISORDERED = "it ignores the order or the filter";

    private final ScanContext scan;
    private final KeyOrderPlan order;
    private @Nullable Object @Nullable [] last;
    private long rows;
    private boolean disordered;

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
            PageChain step;
            do {
                step = new PageChain(scan, order.plan(), order.after(last))
                        .readFirstPage(chunk -> advance(chunk, seen) && sink.accept(chunk));
            } while (step.rows() > 0 && (step.hasNext() || step.reachedEnd()));
            RefusalException refusal = step.refusal();
            if (refusal != null && !Setback.objectsToOptions(refusal)) {
                throw refusal;
            }
            return refusal != null ? "it refuses to sort and filter by the key" : disordered ? DISORDERED : null;
        }
    }

    /** The number of rows that came in order. */
    long rows() {
        return rows;
    }

    /** Returns whether these rows can have come after the last. */
    private boolean advance(List<@Nullable Object[]> chunk, KeyLedger seen) {
        int first = order.plan().columns().indexOf(order.plan().resource().key().get(0));
        disordered |= seen.keepNew(chunk).size() < chunk.size();
        for (@Nullable Object[] row : chunk) {
            disordered |= last != null
                    && last[first] instanceof Number before
                    && row[first] instanceof Number now
                    && Values.compare(now, before) < 0;
            last = row;
        }
        rows += disordered ? 0 : chunk.size();
        return !disordered;
    }
}
