package dev.sluice.planner.exec.group;

import dev.sluice.planner.eval.Accumulator;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.index.RowSet;
import dev.sluice.planner.exec.spill.HeldRows;
import dev.sluice.planner.exec.spill.RowBuffer;
import dev.sluice.planner.exec.spill.RowSorter;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.run.RowSize;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What one accumulator at a time keeps. */
public final class AggregateStorage implements Accumulator.Storage {
    private static final Comparator<@Nullable Object[]> BY_FIRST = (left, right) -> Ordering.compare(left[0], right[0]);

    private final SpillSpace space;
    private final List<PlanRun.Resource> kept = new ArrayList<>(0);
    private @Nullable RowBuffer lastSorted;
    private long held;

    public AggregateStorage(SpillSpace space) {
        this.space = space;
    }

    @Override
    public void hold(@Nullable Object value) {
        // Text is about to be joined, and so loses the overhead of its own object.
        long bytes = value instanceof String text ? 8 + 3L * text.length() : 8 + RowSize.ofValue(value);
        space.memory().grow(bytes);
        held += bytes;
    }

    @Override
    public List<@Nullable Object[]> newList() {
        RowBuffer list = new RowBuffer(space);
        kept.add(list);
        return list;
    }

    @Override
    public List<@Nullable Object[]> sorted(List<@Nullable Object[]> rows) {
        dropSorted();
        if (rows.size() <= HeldRows.FEW) {
            List<@Nullable Object[]> few = new ArrayList<>(rows);
            few.sort(BY_FIRST);
            return few;
        }
        RowSorter sorter = RowSorter.byOrder(space, BY_FIRST, Long.MAX_VALUE);
        rows.forEach(sorter::add);
        RowBuffer sorted = new RowBuffer(space);
        lastSorted = sorted;
        RowStreams.drain(sorter.sorted(), sorted::add);
        return sorted;
    }

    private void dropSorted() {
        if (lastSorted != null) {
            lastSorted.close();
            lastSorted = null;
        }
    }

    @Override
    public Predicate<@Nullable Object[]> newSet() {
        SpillSpace own = space.child();
        kept.add(own);
        return new RowSet(own)::add;
    }

    /** Frees it all, for the next accumulator. */
    public void clear() {
        dropSorted();
        kept.forEach(PlanRun.Resource::close);
        kept.clear();
        if (held > 0) {
            space.memory().recycle(held);
            held = 0;
        }
    }
}
