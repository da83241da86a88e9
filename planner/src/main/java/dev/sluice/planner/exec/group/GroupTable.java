package dev.sluice.planner.exec.group;

import dev.sluice.planner.eval.Accumulator;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.spill.RowStore;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Some groups of one grouping set, in memory. */
final class GroupTable {
    private static final int ACCUMULATOR_SIZE = 72;

    static final class HeldGroup {
        private final @Nullable Object[] key;
        private final Accumulator[] accumulators;

        private HeldGroup(@Nullable Object[] key, Accumulator[] accumulators) {
            this.key = key;
            this.accumulators = accumulators;
        }

        void add(@Nullable Object[] row) {
            for (Accumulator accumulator : accumulators) {
                accumulator.add(row);
            }
        }

        private @Nullable Object[] result() {
            @Nullable Object[] row = new @Nullable Object[key.length + accumulators.length];
            for (int i = 0; i < row.length; i++) {
                row[i] = i < key.length ? key[i] : accumulators[i - key.length].result();
            }
            return row;
        }
    }

    private final List<IntFunction<Accumulator>> measures;
    private final SpillSpace space;
    private Map<Object, HeldGroup> groups = new LinkedHashMap<>();

    GroupTable(List<CompiledAggregate> measures, ImmutableBitSet set, SpillSpace space, Supplier<RowStore> collected) {
        this.measures = measures.stream()
                .map(measure -> measure.open(set, space, collected))
                .toList();
        this.space = space;
    }

    /** The group's first row stands for its key, and for the values that MIN and its like will keep. */
    long costOfGroup(@Nullable Object[] row) {
        return MemoryReservation.costOf(row) + ACCUMULATOR_SIZE * (measures.size() + 1L);
    }

    boolean addIfKnown(@Nullable Object[] key, @Nullable Object[] row) {
        HeldGroup group = groups.get(Ordering.key(key));
        if (group != null) {
            group.add(row);
        }
        return group != null;
    }

    HeldGroup start(@Nullable Object[] key) {
        Accumulator[] accumulators = new Accumulator[measures.size()];
        Arrays.setAll(accumulators, i -> measures.get(i).apply(groups.size()));
        HeldGroup group = new HeldGroup(key, accumulators);
        groups.put(Ordering.key(key), group);
        return group;
    }

    /** A row for each group, in the order that they were started. The table is dropped when the stream is closed. */
    RowStream results() {
        Queue<HeldGroup> remaining = new ArrayDeque<>(groups.values());
        groups = Map.of();
        return RowStreams.of(
                () -> remaining.isEmpty() ? null : remaining.remove().result(), space);
    }
}
