package dev.sluice.odata.slice;

import dev.sluice.odata.fetch.PageChain;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The order of a key that is one integer. Every service shares it, so each row is checked as it comes. */
final class IntegerKeyOrder implements KeyOrder {
    private final SlicePlan plan;
    private final KeyProbes probes;
    private final KeyCuts cuts;
    private final long typeMax;
    private final LongSummaryStatistics head = new LongSummaryStatistics();
    private LongSummaryStatistics latest = new LongSummaryStatistics();

    IntegerKeyOrder(SlicePlan plan, KeyProbes probes) {
        this.plan = plan;
        this.probes = probes;
        this.cuts = new KeyCuts(plan, List.of());
        this.typeMax = switch (plan.ranked().get(0).type()) {
            case INT16 -> Short.MAX_VALUE;
            case INT32 -> Integer.MAX_VALUE;
            default -> Long.MAX_VALUE;
        };
    }

    @Override
    public void note(List<@Nullable Object[]> chunk) {
        latest = chunk.stream()
                .mapToLong(row -> ((Number) Objects.requireNonNull(plan.part(row, 0))).longValue())
                .summaryStatistics();
        head.combine(latest);
    }

    @Override
    public List<Slice> start(PageChain links, int ways) {
        // The request has both bounds, to show that the service finds rows by such a filter.
        List<List<Object>> top = probes.keysAt(plan.highest(key(head.getMax()), key(typeMax), 2));
        if (top.size() < 2
                || value(top.get(1)) <= head.getMax()
                || IntStream.range(1, top.size()).anyMatch(i -> value(top.get(i)) >= value(top.get(i - 1)))) {
            return List.of();
        }
        KeyCuts.Run run =
                new KeyCuts.Run(key(latest.getMin()), key(latest.getMax()), latest.getCount(), links.lastPageRows());
        Slice above = new Slice(key(head.getMax() + 1), SlicePlan.OPEN, top.get(0));
        if (cuts.pages(above.from(), above, run) * links.lastPageRows() < MIN_REST * head.getCount()) {
            return List.of();
        }
        if (head.getMax() - head.getMin() + 1 != head.getCount()) {
            // Other rows may lie in the gaps between those read, since they came in no stated order.
            return cuts.split(key(head.getMin()), new Slice(SlicePlan.OPEN, SlicePlan.OPEN, top.get(0)), run, ways);
        }
        List<Slice> slices = new ArrayList<>(cuts.split(above.from(), above, run, ways));
        if (head.getMin() > -typeMax - 1) {
            slices.add(new Slice(SlicePlan.OPEN, key(head.getMin()), SlicePlan.OPEN));
        }
        return slices;
    }

    @Override
    public Optional<KeyCuts> cuts() {
        return Optional.of(cuts);
    }

    @Override
    public boolean admits(Slice slice, List<Object> previous, List<@Nullable Object[]> rows) {
        long last = lastOf(slice);
        boolean started = !previous.isEmpty();
        long floor = started ? value(previous) : slice.from().isEmpty() ? Long.MIN_VALUE : value(slice.from());
        for (@Nullable Object[] row : rows) {
            if (!(plan.part(row, 0) instanceof Number number)) {
                return false;
            }
            long key = number.longValue();
            if (key < floor || (started && key == floor) || key > last) {
                return false;
            }
            floor = key;
            started = true;
        }
        return true;
    }

    /** No two slices admit the same key, so a repeat is of a row that came by links. */
    @Override
    public boolean explainsRepeats(List<@Nullable Object[]> rows, List<@Nullable Object[]> fresh) {
        return true;
    }

    @Override
    public boolean endsAt(Slice slice, List<Object> key) {
        return value(key) == lastOf(slice);
    }

    @Override
    public Optional<Slice> after(Slice slice, List<List<Object>> lastKeys) {
        return Optional.of(new Slice(key(value(lastKeys.get(lastKeys.size() - 1)) + 1), slice.to(), slice.highest()));
    }

    private long lastOf(Slice slice) {
        return slice.to().isEmpty() ? typeMax : value(slice.to()) - 1;
    }

    private static List<Object> key(long value) {
        return List.of(value);
    }

    private static long value(List<Object> key) {
        return (Long) key.get(0);
    }
}
