package dev.sluice.planner.exec.index;

import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A set of rows of any size, which can be asked while it grows. The latest rows are in a hash table. When that is refused memory,
 * they move to an index on disk, together with the rows of any index that is no larger, so there are never many indexes.
 */
public final class RowSet implements PlanRun.Resource {
    private final SpillSpace space;
    private final Deque<RowIndex> indexes = new ArrayDeque<>(0);
    private final Map<Object, @Nullable Object[]> latest = new HashMap<>();
    private @Nullable SpillSpace indexSpace;
    private long bytes;

    public RowSet(SpillSpace space) {
        this.space = space;
    }

    public boolean contains(@Nullable Object[] row) {
        if (latest.containsKey(Ordering.key(row))) {
            return true;
        }
        for (RowIndex index : indexes) {
            if (index.search(row).next() != null) {
                return true;
            }
        }
        return false;
    }

    /** Says whether the row was new. */
    public boolean add(@Nullable Object[] row) {
        boolean isNew = !contains(row);
        if (isNew && !keep(row)) {
            spill(row.length, RowStreams.NONE);
        }
        return isNew;
    }

    /** Adds many rows, without looking on disk for any. */
    public void addAll(RowStream rows) {
        for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
            if (!keep(row)) {
                spill(row.length, rows);
                return;
            }
        }
    }

    /** Says whether there was memory for the row, which is kept either way. */
    private boolean keep(@Nullable Object[] row) {
        long cost = latest.put(Ordering.key(row), row) == null ? MemoryReservation.costOf(row) : 0;
        boolean fits = space.memory().tryShare(cost);
        bytes += fits ? cost : 0;
        return fits;
    }

    private void spill(int width, RowStream more) {
        List<RowStream> parts = new ArrayList<>();
        parts.add(RowStreams.of(latest.values().iterator(), this::forgetLatest));
        long size = latest.size();
        while (!indexes.isEmpty() && indexes.element().size() <= size) {
            RowIndex smaller = indexes.pop();
            size += smaller.size();
            parts.add(RowStreams.of(RowStreams.map(smaller.all(), RowIndex::row)::next, smaller));
        }
        parts.add(more);
        List<RowMatch.EqualKey> keys = IntStream.range(0, width)
                .mapToObj(i -> new RowMatch.EqualKey(row -> row[i], row -> row[i], true))
                .toList();
        indexSpace = indexSpace == null ? space.child() : indexSpace;
        indexes.push(new RowIndex(
                indexSpace, List.of(new RowMatch(keys, List.of())), RowStreams.concat(parts, part -> part), true));
    }

    private void forgetLatest() {
        latest.clear();
        space.memory().shrink(bytes);
        bytes = 0;
    }

    @Override
    public void close() {
        forgetLatest();
        if (indexSpace != null) {
            indexSpace.close();
        }
    }
}
