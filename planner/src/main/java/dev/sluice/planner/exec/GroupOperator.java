package dev.sluice.planner.exec;

import dev.sluice.planner.eval.Accumulator;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** GROUP BY, with one or more grouping sets. Groups come out in the order that they were first seen. */
public final class GroupOperator extends SingleInputOperator {
    private static final int ACCUMULATOR_SIZE = 72;

    private record Group(List<@Nullable Object> key, List<Accumulator> accumulators) {}

    private final int[] keyFields;
    private final List<ImmutableBitSet> sets;
    private final List<CompiledAggregate> measures;

    public GroupOperator(
            Operator input,
            ImmutableBitSet keys,
            List<ImmutableBitSet> sets,
            List<CompiledAggregate> measures,
            String description) {
        super(input, description);
        this.keyFields = keys.toArray();
        this.sets = sets;
        this.measures = measures;
    }

    @Override
    public RowStream open(PlanRun run) {
        MemoryReservation memory = run.reserve("GROUP BY");
        List<Map<Object, Group>> tables = new ArrayList<>();
        for (ImmutableBitSet set : sets) {
            Map<Object, Group> groups = new LinkedHashMap<>();
            tables.add(groups);
            if (set.isEmpty()) {
                // The grand total has a row even when the input has none.
                group(groups, set, new @Nullable Object[keyFields.length], memory);
            }
        }
        RowStreams.drain(input.open(run), row -> {
            for (int i = 0; i < sets.size(); i++) {
                for (Accumulator accumulator : group(tables.get(i), sets.get(i), key(row, sets.get(i)), memory)
                        .accumulators()) {
                    accumulator.add(row);
                }
            }
        });
        RowStream rows = RowStreams.concat(tables, groups -> {
            Iterator<Group> remaining = groups.values().iterator();
            return RowStreams.of(() -> remaining.hasNext() ? result(remaining.next()) : null);
        });
        return RowStreams.of(rows::next, memory::close);
    }

    private @Nullable Object[] key(@Nullable Object[] row, ImmutableBitSet set) {
        @Nullable Object[] key = new @Nullable Object[keyFields.length];
        for (int i = 0; i < key.length; i++) {
            key[i] = set.get(keyFields[i]) ? row[keyFields[i]] : null;
        }
        return key;
    }

    private Group group(
            Map<Object, Group> groups, ImmutableBitSet set, @Nullable Object[] key, MemoryReservation memory) {
        return groups.computeIfAbsent(Ordering.key(key), unused -> {
            memory.hold(key);
            memory.grow(ACCUMULATOR_SIZE * (measures.size() + 1L));
            return new Group(
                    Arrays.<@Nullable Object>asList(key),
                    measures.stream().map(measure -> measure.start(set, memory)).toList());
        });
    }

    private @Nullable Object[] result(Group group) {
        @Nullable Object[] row = new @Nullable Object[keyFields.length + measures.size()];
        for (int i = 0; i < row.length; i++) {
            row[i] = i < keyFields.length
                    ? group.key().get(i)
                    : group.accumulators().get(i - keyFields.length).result();
        }
        return row;
    }

    @Override
    public Extent extent(PlanRun run) {
        return keyFields.length == 0 ? Extent.FEW_ROWS : input.extent(run);
    }

    @Override
    public List<Origin> origins(int field) {
        return sets.size() == 1 && field < keyFields.length ? input.origins(keyFields[field]) : List.of();
    }

    @Override
    public boolean startsSlowly() {
        return true;
    }
}
