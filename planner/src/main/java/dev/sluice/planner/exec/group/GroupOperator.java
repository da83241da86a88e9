package dev.sluice.planner.exec.group;

import com.google.common.base.Suppliers;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.SingleInputOperator;
import dev.sluice.planner.exec.spill.KeyOverflow;
import dev.sluice.planner.exec.spill.RowStore;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** GROUP BY, with one or more grouping sets. Groups that fit in memory come out in the order that they were first seen. */
public final class GroupOperator extends SingleInputOperator {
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
        SpillSpace space = run.space("GROUP BY");
        Supplier<RowStore> collected = Suppliers.memoize(() -> new RowStore(run.lastingSpace()));
        List<Grouping> groupings = sets.stream()
                .map(set -> new Grouping(set, space.child(), collected))
                .toList();
        RowStreams.drain(input.open(run), row -> {
            for (Grouping grouping : groupings) {
                grouping.add(row);
            }
        });
        RowStream rows = RowStreams.concat(groupings, Grouping::results);
        return RowStreams.of(rows::next, space);
    }

    /** The work of one grouping set: a table of the groups that fit, and the rows of the others. */
    private final class Grouping {
        private final ImmutableBitSet set;
        private final SpillSpace space;
        private final Supplier<RowStore> collected;
        private final KeyOverflow overflow;
        private final GroupTable first;

        Grouping(ImmutableBitSet set, SpillSpace space, Supplier<RowStore> collected) {
            this.set = set;
            this.space = space;
            this.collected = collected;
            this.overflow = new KeyOverflow(space, row -> Ordering.hash(key(row)));
            this.first = newTable();
            if (set.isEmpty()) {
                // The grand total has a row even when the input has none.
                first.start(new @Nullable Object[keyFields.length]);
            }
        }

        private GroupTable newTable() {
            return new GroupTable(measures, set, space.child(), collected);
        }

        void add(@Nullable Object[] row) {
            @Nullable Object[] key = key(row);
            if (!first.addIfKnown(key, row) && overflow.admit(row, first.costOfGroup(row))) {
                first.start(key).add(row);
            }
        }

        RowStream results() {
            return RowStreams.andThen(first.results(), () -> overflow.inParts(this::group), space);
        }

        private RowStream group(RowStream part) {
            GroupTable table = newTable();
            RowStreams.drain(part, row -> {
                @Nullable Object[] key = key(row);
                if (!table.addIfKnown(key, row)) {
                    table.start(key).add(row);
                }
            });
            return table.results();
        }

        private @Nullable Object[] key(@Nullable Object[] row) {
            @Nullable Object[] key = new @Nullable Object[keyFields.length];
            for (int i = 0; i < key.length; i++) {
                key[i] = set.get(keyFields[i]) ? row[keyFields[i]] : null;
            }
            return key;
        }
    }

    @Override
    public Extent extent(PlanRun run) {
        return keyFields.length == 0 ? Extent.FEW_ROWS : input.extent(run);
    }

    @Override
    public List<ColumnOrigin> origins(int field) {
        return sets.size() == 1 && field < keyFields.length ? input.origins(keyFields[field]) : List.of();
    }

    @Override
    public boolean startsSlowly() {
        return true;
    }
}
