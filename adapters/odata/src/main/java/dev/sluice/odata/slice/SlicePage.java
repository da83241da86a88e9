package dev.sluice.odata.slice;

import dev.sluice.http.RefusalException;
import dev.sluice.odata.fetch.KeyLedger;
import dev.sluice.odata.fetch.PageChain;
import dev.sluice.odata.fetch.RowSink;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The first rows of one slice. One thread reads them, and another then asks what is left. */
final class SlicePage {
    /** The next page starts at one of this many last keys, or at a first part that only some of them share. */
    private static final int LAST_KEYS = 256;

    /**
     * The rows of a page.
     *
     * @param overlapping those that ended the page before
     * @param fresh those that had not come at all
     */
    record SliceTally(long rows, long overlapping, long fresh) {}

    private final ScanContext scan;
    private final SlicePlan plan;
    private final KeyOrder order;
    private final KeyLedger given;
    private final Set<List<Object>> overlap;
    private final List<List<Object>> lastKeys = new ArrayList<>();
    private Slice slice;
    private List<Object> firstKey = SlicePlan.OPEN;
    private long rows;
    private long overlapping;
    private long freshRows;
    private boolean disordered;
    private @Nullable Slice rest;
    private @Nullable String obstacle;

    SlicePage(ScanContext scan, SlicePlan plan, KeyOrder order, KeyLedger given, Slice slice) {
        this.scan = scan;
        this.plan = plan;
        this.order = order;
        this.given = given;
        this.slice = slice;
        this.overlap = new HashSet<>(slice.overlap());
    }

    static List<List<Object>> lastKeys(SlicePlan plan, List<@Nullable Object[]> rows) {
        return plan.keysOf(rows.subList(Math.max(0, rows.size() - keysKept(plan)), rows.size()));
    }

    private static int keysKept(SlicePlan plan) {
        return plan.hasIntegerKey() ? 1 : LAST_KEYS;
    }

    void read(RowSink sink) {
        ODataAddress address = plan.rows(slice);
        PageChain page = new PageChain(scan, plan.collection(), address);
        while (page.hasNext() && rows == overlapping) {
            page.readPage(chunk -> receive(chunk, sink));
        }
        RefusalException refusal = page.refusal();
        if (refusal != null) {
            obstacle = refusal.getMessage();
        } else if (disordered || page.hasShifted()) {
            obstacle = "The service ignores the range or the order in "
                    + scan.service().show(address) + ".";
        } else if (leavesRows(page)) {
            if (slice.seeksHighest()) {
                slice = new KeyProbes(scan, plan)
                        .keysAt(plan.highest(slice, 1)).stream()
                                .findFirst()
                                .map(key -> new Slice(slice.from(), slice.to(), key, slice.overlap(), true))
                                .orElse(slice);
            }
            rest = order.after(slice, lastKeys).orElse(null);
            obstacle = rest == null
                    ? "No filter can ask for the rows after those of "
                            + scan.service().show(address) + "."
                    : null;
        }
    }

    /** A page with no link may be a cap, which one more request gets past. */
    private boolean leavesRows(PageChain page) {
        return rows > overlapping
                && !order.endsAt(slice, lastKey())
                && (page.hasNext()
                        || page.rows() < page.count()
                        || scan.service().memory().mayBeCut(page));
    }

    private boolean receive(List<@Nullable Object[]> chunk, RowSink sink) {
        List<Object> previous = lastKey();
        List<@Nullable Object[]> fresh = List.of();
        disordered = !order.admits(slice, previous, chunk);
        if (!disordered) {
            List<@Nullable Object[]> unseen = withoutOverlap(chunk);
            fresh = given.keepNew(unseen);
            // The page was asked for from a later key than the first of the overlap.
            disordered = (slice.overlap().size() > 1 && overlap.isEmpty())
                    || (fresh.size() < unseen.size() && !order.explainsRepeats(unseen, fresh));
            note(chunk);
        }
        if (disordered) {
            requireNoTwinGiven(previous, chunk);
        }
        freshRows += fresh.size();
        return sink.accept(fresh) && !disordered;
    }

    /** The ledger may be full, so it is not relied on to know these rows. They can only be near the page's start. */
    private List<@Nullable Object[]> withoutOverlap(List<@Nullable Object[]> chunk) {
        int near = (int) Math.min(chunk.size(), 2L * slice.overlap().size() - rows);
        if (near <= 0) {
            return chunk;
        }
        List<@Nullable Object[]> others = new ArrayList<>(chunk);
        others.subList(0, near).removeIf(row -> overlap.remove(plan.keyOf(row)));
        overlapping += chunk.size() - others.size();
        return others;
    }

    private void note(List<@Nullable Object[]> chunk) {
        firstKey = rows == 0 ? plan.keyOf(chunk.get(0)) : firstKey;
        rows += chunk.size();
        lastKeys.addAll(lastKeys(plan, chunk));
        lastKeys.subList(0, Math.max(0, lastKeys.size() - keysKept(plan))).clear();
    }

    /** A plain read leaves out every row whose key has been given, so it would lose the second of two with one key. */
    private void requireNoTwinGiven(List<Object> previous, List<@Nullable Object[]> chunk) {
        Set<List<Object>> keys = new HashSet<>(List.of(previous));
        for (@Nullable Object[] row : chunk) {
            List<Object> key = plan.keyOf(row);
            if (key.size() == plan.keyLength() && !keys.add(key) && given.holds(row)) {
                throw new SluiceException(
                        ErrorCode.BAD_REPLY,
                        "The service has two rows with one key, so it cannot be read in ranges of that key ("
                                + scan.service().show(plan.rows(slice)) + "). Set parallelism=1.");
            }
        }
    }

    private List<Object> lastKey() {
        return lastKeys.isEmpty() ? SlicePlan.OPEN : lastKeys.get(lastKeys.size() - 1);
    }

    /** Tells the order what was read. Returns why the service cannot be read in slices, or null. */
    @Nullable
    String review() {
        order.noteRead(slice, new SliceTally(rows, overlapping, freshRows));
        return obstacle;
    }

    /** What is left of the slice, if anything is. */
    Optional<Slice> rest() {
        return Optional.ofNullable(rest);
    }

    /** Whether the service has just been asked for the slice's highest key. */
    boolean soughtHighest() {
        return slice.seeksHighest();
    }

    KeyCuts.Run run() {
        return new KeyCuts.Run(firstKey, lastKey(), rows, rows);
    }
}
