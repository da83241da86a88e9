package dev.sluice.planner.exec.group;

import dev.sluice.planner.algebra.CollectRows;
import dev.sluice.planner.algebra.GroupingBits;
import dev.sluice.planner.eval.Accumulator;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.exec.spill.RowStore;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.planner.function.aggregate.Aggregates;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** One aggregate call of a GROUP BY, with its FILTER and its order. Its accumulators take whole input rows. */
@FunctionalInterface
public interface CompiledAggregate {
    /**
     * Prepares for a table of groups, and returns the way to start the group of a given number. Once all rows have come, each
     * group's result is asked for once, in the order of the numbers.
     *
     * @param collected where the groups of a {@link CollectRows} are kept
     */
    IntFunction<Accumulator> open(ImmutableBitSet groupingSet, SpillSpace space, Supplier<RowStore> collected);

    static CompiledAggregate of(AggregateCall call, RelDataType inputType) {
        if (call.getAggregation() instanceof GroupingBits) {
            return (set, space, collected) -> group -> new FixedResult(call.getArgList().stream()
                    .mapToLong(field -> set.get(field) ? 0 : 1)
                    .reduce(0, (bits, bit) -> bits * 2 + bit));
        }
        if (call.getAggregation() instanceof CollectRows) {
            return (set, space, collected) -> new DeferredAggregate(
                    call,
                    inputType,
                    storage -> new Collecting(
                            collected.get(), collected.get().rows().size()),
                    true,
                    space);
        }
        Accumulator.Factory function = Aggregates.of(call.getAggregation(), call.getType(), false);
        boolean waits = function.gathers() || !call.getCollation().getKeys().isEmpty();
        if (waits || call.isDistinct()) {
            return (set, space, collected) -> new DeferredAggregate(call, inputType, function, waits, space);
        }
        Supplier<Accumulator> plain = plain(call);
        return (set, space, collected) -> group -> plain.get();
    }

    /** Starts accumulators for a call that keeps no values. */
    static Supplier<Accumulator> plain(AggregateCall call) {
        Accumulator.Factory function = Aggregates.of(call.getAggregation(), call.getType(), false);
        List<Expr> arguments = fields(call.getArgList());
        return () -> new Selecting(function.start(Accumulator.Storage.NONE), arguments, call.filterArg);
    }

    static List<Expr> fields(List<Integer> indexes) {
        return indexes.stream().<Expr>map(field -> row -> row[field]).toList();
    }

    record Collecting(RowStore store, int from) implements Accumulator {
        @Override
        public void add(@Nullable Object[] row) {
            store.rows().add(row);
        }

        @Override
        public Object result() {
            return store.since(from);
        }
    }

    record FixedResult(@Nullable Object result) implements Accumulator {
        @Override
        public void add(@Nullable Object[] row) {}
    }

    /** Takes the arguments from the rows in which the filter's field, if there is one, is true. It merges if its function does. */
    record Selecting(Accumulator function, List<Expr> arguments, int filter) implements Accumulator.Mergeable {
        @Override
        public void add(@Nullable Object[] row) {
            if (filter < 0 || Boolean.TRUE.equals(row[filter])) {
                function.add(Expr.evalAll(arguments, row));
            }
        }

        @Override
        public void merge(Accumulator later) {
            function.merge(((Selecting) later).function);
        }

        @Override
        public @Nullable Object result() {
            return function.result();
        }
    }
}
