package dev.sluice.planner.exec.spill;

import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.RowSize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Sorts any number of rows, keeping equal ones in the order that they came. Whenever memory is refused, the rows so far go to
 * disk as a sorted run, and at the end the runs are merged.
 *
 * <p>Rows may be sorted by a rank before their order. Sorting by a hash is how rows with one key are brought together, and
 * unlike a partitioning it needs no second thought when one key has most of the rows.
 */
public final class RowSorter implements PlanRun.Resource {
    private static final int SLOT_BYTES = 32;
    private static final int MAX_MERGED_RUNS = 128;
    private static final int SPARE_ROWS = 1_000;

    /** A sorted run, and how many merges its rows have been through. */
    private record SortedRun(DiskRows rows, int merges) {}

    private final SpillSpace space;
    private final @Nullable ToIntFunction<@Nullable Object[]> rank;
    private final @Nullable Comparator<@Nullable Object[]> order;
    private final long wanted;
    private final List<SortedRun> runs = new ArrayList<>();
    private List<@Nullable Object[]> rows = new ArrayList<>();
    private long widest;

    private RowSorter(
            SpillSpace parent,
            @Nullable ToIntFunction<@Nullable Object[]> rank,
            @Nullable Comparator<@Nullable Object[]> order,
            long wanted) {
        this.space = parent.child();
        this.rank = rank;
        this.order = order;
        this.wanted = wanted;
    }

    /** When only the first rows are wanted, it holds few more than those, and may give few more. */
    public static RowSorter byOrder(SpillSpace space, Comparator<@Nullable Object[]> order, long wanted) {
        return new RowSorter(space, null, order, wanted);
    }

    /** Rows of one rank are sorted by the order, if there is one. */
    public static RowSorter byRank(
            SpillSpace space, ToIntFunction<@Nullable Object[]> rank, @Nullable Comparator<@Nullable Object[]> order) {
        return new RowSorter(space, rank, order, Long.MAX_VALUE);
    }

    public void add(@Nullable Object[] row) {
        long cost = SLOT_BYTES + RowSize.of(row);
        widest = Math.max(widest, cost);
        rows.add(row);
        if (!space.memory().tryShare(cost)) {
            spill();
        } else if ((rows.size() - SPARE_ROWS) / 2 > wanted) {
            long dropped = 0;
            sort();
            while (rows.size() > wanted) {
                dropped += SLOT_BYTES + RowSize.of(rows.remove(rows.size() - 1));
            }
            space.memory().shrink(dropped);
        }
    }

    public boolean isSpilled() {
        return !runs.isEmpty();
    }

    /** Ends the adding. The sorter lets go of the rows as they are read, and is closed with the stream. */
    public RowStream sorted() {
        if (runs.isEmpty()) {
            sort();
            return RowStreams.of(new DepartingRows(rows, space), this);
        }
        if (!rows.isEmpty()) {
            spill();
        }
        while (runs.size() > mergeWidth()) {
            mergeLast(Math.min(mergeWidth(), runs.size() - mergeWidth() + 1));
        }
        return RowStreams.of(merge(runs), this);
    }

    private void sort() {
        if (rank == null) {
            rows.sort(order);
            return;
        }
        // Sorting numbers that each hold a rank and a place is many times quicker than comparing rows.
        long[] places = new long[rows.size()];
        Arrays.setAll(places, i -> (long) rank.applyAsInt(rows.get(i)) << 32 | i);
        Arrays.sort(places);
        List<@Nullable Object[]> ranked = new ArrayList<>(places.length);
        for (int i = 0, first = 0; i < places.length; i++) {
            ranked.add(rows.get((int) places[i]));
            if (i + 1 == places.length || places[i + 1] >> 32 != places[i] >> 32) {
                if (order != null && i > first) {
                    ranked.subList(first, i + 1).sort(order);
                }
                first = i + 1;
            }
        }
        rows = ranked;
    }

    /** Runs of like size are merged as they pile up, so that there are never many, however small memory is. */
    private void spill() {
        sort();
        Iterator<@Nullable Object[]> sorted = rows.iterator();
        write(() -> sorted.hasNext() ? sorted.next() : null, 0);
        rows = new ArrayList<>();
        space.memory().clear();
        int width = mergeWidth();
        while (runs.size() >= width
                && runs.get(runs.size() - width).merges()
                        <= runs.get(runs.size() - 1).merges()) {
            mergeLast(width);
        }
    }

    /** Each run that is being merged has a block and a row in the heap. */
    private int mergeWidth() {
        long room = space.execution().memory().workingLimit() / 32;
        return (int) Math.max(4, Math.min(MAX_MERGED_RUNS, room / (DiskRows.BLOCK_BYTES + 2 * widest)));
    }

    private void mergeLast(int count) {
        List<SortedRun> last = runs.subList(runs.size() - count, runs.size());
        int merges = last.get(0).merges() + 1;
        List<SortedRun> merged = List.copyOf(last);
        last.clear();
        write(merge(merged), merges);
        merged.forEach(run -> run.rows().close());
    }

    private void write(RowStreams.Next sorted, int merges) {
        DiskRows run = new DiskRows(space);
        for (@Nullable Object[] row = sorted.next(); row != null && run.size() < wanted; row = sorted.next()) {
            run.add(row);
        }
        run.flush();
        runs.add(new SortedRun(run, merges));
    }

    private RowStreams.Next merge(List<SortedRun> merged) {
        return new RunMerge(merged.stream().map(run -> run.rows().drain()).toList(), rank, order);
    }

    @Override
    public void close() {
        rows = List.of();
        space.close();
    }
}
