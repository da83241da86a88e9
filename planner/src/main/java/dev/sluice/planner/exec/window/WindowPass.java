package dev.sluice.planner.exec.window;

import static dev.sluice.planner.exec.RowStreams.rowAt;

import com.google.common.primitives.Ints;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.spill.RowBuffer;
import dev.sluice.planner.exec.spill.RowSorter;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import dev.sluice.spi.run.RowSize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The functions that share one PARTITION BY and ORDER BY, and so one sort. */
final class WindowPass {
    private final List<WindowFunction> functions;

    /** The field of each function, counted back from the end of the row. */
    private final int[] fromEnd;

    private final List<Expr> partitionKeys;

    /** An entry has the keys of the order, then those of the partition, and then the row. */
    private final List<Expr> entryFields = new ArrayList<>();

    private final Comparator<@Nullable Object[]> order;
    private final int firstPartitionKey;
    private final int rowField;

    WindowPass(Map<Integer, WindowFunction> byPlaceFromEnd) {
        this.functions = List.copyOf(byPlaceFromEnd.values());
        this.fromEnd = Ints.toArray(byPlaceFromEnd.keySet());
        WindowFunction any = functions.get(0);
        this.partitionKeys = any.partitionKeys();
        this.order = any.order();
        this.firstPartitionKey = any.orderKeys().size();
        this.rowField = firstPartitionKey + partitionKeys.size();
        entryFields.addAll(any.orderKeys());
        entryFields.addAll(partitionKeys);
        entryFields.add(row -> row);
    }

    /** Sets the functions' fields in rows that are in memory. Gives up, and says so, if their values do not fit there too. */
    boolean fill(List<@Nullable Object[]> rows, SpillSpace space) {
        Map<Object, List<@Nullable Object[]>> partitions = new LinkedHashMap<>();
        for (@Nullable Object[] row : rows) {
            @Nullable Object[] entry = Expr.evalAll(entryFields, row);
            partitions
                    .computeIfAbsent(
                            Ordering.key(Arrays.copyOfRange(entry, firstPartitionKey, rowField)),
                            key -> new ArrayList<>(1))
                    .add(entry);
        }
        try (SpillSpace working = space.child()) {
            for (List<@Nullable Object[]> entries : partitions.values()) {
                entries.sort(order);
                try (WindowPartition partition = new WindowPartition(new ArrayList<>(entries.size()), working)) {
                    for (int i = 0; i < entries.size(); i++) {
                        add(partition, entries.get(i), i == 0 ? null : entries.get(i - 1));
                    }
                    if (!fill(partition, space.memory())) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /** Only a value that gathers a frame's rows can be much larger than the row that it is added to. */
    @SuppressWarnings("ReferenceEquality") // Rows with the same frame share one value, which is counted once.
    private boolean fill(WindowPartition partition, MemoryReservation memory) {
        for (int i = 0; i < fromEnd.length; i++) {
            IntFunction<@Nullable Object> values = functions.get(i).values(partition);
            boolean gathers = functions.get(i).gathers();
            Object last = null;
            for (int index = 0; index < partition.size(); index++) {
                partition.space().execution().checkRunning();
                Object value = values.apply(index);
                if (gathers && value != last && !memory.tryShare(RowSize.ofValue(value))) {
                    return false;
                }
                @Nullable Object[] row = partition.row(index);
                row[row.length - fromEnd[i]] = value;
                last = value;
            }
        }
        return true;
    }

    private void add(WindowPartition partition, @Nullable Object[] entry, @Nullable Object @Nullable [] previous) {
        partition.add(rowAt(entry, rowField), previous == null || order.compare(previous, entry) != 0);
    }

    /** Any number of rows with the functions' fields set, partition by partition. The space is closed with them. */
    RowStream stream(RowStream rows, SpillSpace space) {
        Comparator<@Nullable Object[]> byPartition = this::comparePartitions;
        RowSorter sorter = RowSorter.byRank(
                space, entry -> Ordering.hash(entry, firstPartitionKey, rowField), byPartition.thenComparing(order));
        RowStreams.drain(rows, row -> sorter.add(Expr.evalAll(entryFields, row)));
        return RowStreams.concat(new Partitions(sorter.sorted(), space)::next, space);
    }

    private int comparePartitions(@Nullable Object[] left, @Nullable Object[] right) {
        return Ordering.compareFields(left, right, firstPartitionKey, rowField);
    }

    /** Cuts sorted entries into partitions. */
    private final class Partitions {
        private final RowStream sorted;
        private final SpillSpace space;
        private @Nullable Object @Nullable [] next;

        Partitions(RowStream sorted, SpillSpace space) {
            this.sorted = sorted;
            this.space = space;
            this.next = sorted.next();
        }

        @Nullable
        RowStream next() {
            if (next == null) {
                return null;
            }
            RowBuffer rows = new RowBuffer(space);
            WindowPartition partition = new WindowPartition(rows, space);
            @Nullable Object[] previous = null;
            while (next != null && (previous == null || comparePartitions(previous, next) == 0)) {
                add(partition, next, previous);
                previous = next;
                next = sorted.next();
            }
            rows.flush();
            List<IntFunction<@Nullable Object>> values = new ArrayList<>(functions.size());
            functions.forEach(function -> values.add(function.values(partition)));
            int[] index = {0};
            return RowStreams.of(
                    () -> index[0] == rows.size() ? null : filled(partition, values, index[0]++), partition, rows);
        }

        /** A copy, so that the partition does not keep the values. */
        private @Nullable Object[] filled(
                WindowPartition partition, List<IntFunction<@Nullable Object>> values, int index) {
            space.execution().checkRunning();
            @Nullable Object[] row = partition.row(index).clone();
            for (int i = 0; i < fromEnd.length; i++) {
                row[row.length - fromEnd[i]] = values.get(i).apply(index);
            }
            return row;
        }
    }
}
