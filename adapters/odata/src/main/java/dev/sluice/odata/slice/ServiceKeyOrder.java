package dev.sluice.odata.slice;

import dev.sluice.odata.fetch.KeyLedger;
import dev.sluice.odata.fetch.PageChain;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.fetch.ServiceMemory;
import dev.sluice.spi.run.ChildTask;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An order that only the service knows, as that of GUIDs and text. No two keys are compared here. Each page is asked for
 * from a key near the end of the one before, no row may come from two pages, and a {@link SliceAudit} looks for rows that
 * came from none.
 */
final class ServiceKeyOrder implements KeyOrder {
    /** The rows to ask for at a position, in case the first cannot be a bound. */
    private static final int ROWS_AT_A_CUT = 4;

    /** The keys that came by links are held as objects until they come again. */
    private static final int MAX_HEAD = 200_000;

    private final ScanContext scan;
    private final SlicePlan plan;
    private final KeyProbes probes;
    private final KeyLedger given;
    private final SliceAudit audit;
    private List<@Nullable Object[]> latest = List.of();
    private @Nullable KeyCuts cuts;

    ServiceKeyOrder(ScanContext scan, SlicePlan plan, KeyProbes probes, KeyLedger given) {
        this.scan = scan;
        this.plan = plan;
        this.probes = probes;
        this.given = given;
        this.audit = new SliceAudit(plan, probes);
    }

    @Override
    public void note(List<@Nullable Object[]> chunk) {
        latest = chunk;
    }

    @Override
    public List<Slice> start(PageChain links, int ways) {
        List<Object> known = boundAmong(SlicePage.lastKeys(plan, latest)).orElse(null);
        latest = List.of();
        if (known == null || links.rows() > MAX_HEAD) {
            return List.of();
        }
        List<List<Object>> lowest;
        List<List<Object>> highest;
        OptionalLong count;
        try (ChildTask<OptionalLong> counting =
                scan.execution().fork(task -> new KeyProbes(new ScanContext(scan.service(), task), plan).count())) {
            List<List<List<Object>>> found = probes.keysAt(List.of(
                    plan.lowest(0, KeyProbes.SAMPLE_ROWS),
                    plan.highest(SlicePlan.OPEN, SlicePlan.OPEN, KeyProbes.SAMPLE_ROWS),
                    plan.highest(known, known, 2)));
            lowest = found.get(0);
            highest = found.get(1);
            if (lowest.size() < 2
                    || highest.isEmpty()
                    || lowest.contains(highest.get(0))
                    || !allStartWith(found.get(2), known)) {
                return List.of();
            }
            count = counting.join();
        }
        List<Slice> slices = firstSlices(lowest, highest, count, links, ways);
        if (slices.size() < 2) {
            return List.of();
        }
        audit.begin(given.identities(), count);
        return slices;
    }

    private static boolean allStartWith(List<List<Object>> keys, List<Object> bound) {
        return !keys.isEmpty()
                && keys.stream().allMatch(key -> key.subList(0, bound.size()).equals(bound));
    }

    private List<Slice> firstSlices(
            List<List<Object>> lowest, List<List<Object>> highest, OptionalLong count, PageChain links, int ways) {
        List<List<Object>> ascending = new ArrayList<>(lowest);
        highest.forEach(key -> ascending.add(lowest.size(), key));
        KeyCuts guesses = new KeyCuts(plan, ascending);
        cuts = guesses;
        Slice whole = new Slice(SlicePlan.OPEN, SlicePlan.OPEN, highest.get(0));
        List<Object> low = lowest.get(0);
        long pageRows = links.lastPageRows();
        long enough = (MIN_REST + 1) * links.rows();
        long counted = count.orElse(0);
        if (counted >= enough) {
            List<List<Object>> found = guesses.areEven(low, whole) ? List.of() : cutsByPosition(low, counted);
            return found.isEmpty()
                    ? guesses.split(low, whole, new KeyCuts.Run(low, whole.highest(), counted, pageRows), ways)
                    : whole.cutAt(found);
        }
        // With no count, or one that may be a cap, the size is judged by how close the keys lie at either end.
        boolean mayBeMore = counted < links.rows() || ServiceMemory.isRound(counted);
        return Stream.of(
                        new KeyCuts.Run(low, lowest.get(lowest.size() - 1), lowest.size(), pageRows),
                        new KeyCuts.Run(highest.get(highest.size() - 1), whole.highest(), highest.size(), pageRows))
                .filter(run -> mayBeMore && guesses.pages(low, whole, run) * pageRows >= enough)
                .findFirst()
                .map(run -> guesses.split(low, whole, run, ways))
                .orElse(List.of());
    }

    /** Asks for the keys at even steps through the rows: as many as can be asked for at once. */
    private List<List<Object>> cutsByPosition(List<Object> lowest, long rows) {
        int steps = plan.collection().resource().canSkip() ? scan.welcomeRequests() + 1 : 1;
        List<List<Object>> found = new ArrayList<>();
        List<Object> previous = lowest;
        for (List<List<Object>> keys : probes.keysAt(IntStream.range(1, steps)
                .mapToObj(step -> plan.lowest(rows * step / steps, ROWS_AT_A_CUT))
                .toList())) {
            // A service that ignores $skip gives the lowest key each time.
            if (!keys.isEmpty() && !keys.contains(previous)) {
                List<Object> below = previous;
                plan.bestBound(keys.stream()
                                .map(key ->
                                        key.subList(0, Math.min(key.size(), KeyCuts.firstDifference(below, key) + 1)))
                                .toList())
                        .ifPresent(found::add);
                previous = keys.get(0);
            }
        }
        return found;
    }

    /** Cuts that are out of the service's order make slices overlap, which only the ledger can show. */
    @Override
    public Optional<KeyCuts> cuts() {
        return Optional.ofNullable(given.isComplete() ? cuts : null);
    }

    /** Rows with no key, or with the key of the row before, could not be told from repeats. */
    @Override
    public boolean admits(Slice slice, List<Object> previous, List<@Nullable Object[]> rows) {
        for (int i = 0; i < rows.size(); i++) {
            boolean same = i > 0;
            for (int part = 0; part < plan.keyLength(); part++) {
                Object value = plan.part(rows.get(i), part);
                if (value == null) {
                    return false;
                }
                same = same && value.equals(plan.part(rows.get(i - 1), part));
            }
            if (same) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean explainsRepeats(List<@Nullable Object[]> rows, List<@Nullable Object[]> fresh) {
        int next = 0;
        for (int i = 0; i < rows.size(); i++) {
            if (next < fresh.size() && fresh.get(next) == rows.get(i)) {
                next++;
            } else if (!audit.cameByLinks(given.identity(rows.get(i)))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean endsAt(Slice slice, List<Object> key) {
        return false;
    }

    @Override
    public Optional<Slice> after(Slice slice, List<List<Object>> lastKeys) {
        return boundAmong(lastKeys).map(from -> new Slice(from, slice.to(), slice.highest(), lastKeys, false));
    }

    /**
     * A bound from which only some of these keys would come again. It has as few parts as will do, since some services
     * refuse an {@code or} of several properties.
     */
    private Optional<List<Object>> boundAmong(List<List<Object>> keys) {
        List<Object> middle = keys.get((keys.size() - 1) / 2);
        List<List<Object>> candidates = new ArrayList<>();
        for (int parts = 1; parts <= plan.ranked().size(); parts++) {
            for (int i = keys.size() - 1; i >= keys.size() / 2; i--) {
                if (parts == plan.keyLength() || KeyCuts.firstDifference(middle, keys.get(i)) < parts) {
                    candidates.add(keys.get(i).subList(0, parts));
                }
            }
        }
        return plan.bestBound(candidates);
    }

    @Override
    public void noteRead(Slice slice, SlicePage.SliceTally page) {
        audit.noteRead(slice, page);
    }

    @Override
    public @Nullable String doubt() {
        return audit.doubt();
    }
}
