package dev.sluice.planner.exec;

import dev.sluice.planner.algebra.CollectRows;
import dev.sluice.planner.algebra.GroupingBits;
import dev.sluice.planner.eval.Accumulator;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.function.aggregate.Aggregates;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** One aggregate call of a GROUP BY, with its FILTER and its order. Its accumulators take whole input rows. */
@FunctionalInterface
public interface CompiledAggregate {
    Accumulator start(ImmutableBitSet groupingSet, MemoryReservation memory);

    static CompiledAggregate of(AggregateCall call, RelDataType inputType) {
        if (call.getAggregation() instanceof GroupingBits) {
            return (set, memory) -> new Fixed(call.getArgList().stream()
                    .mapToLong(field -> set.get(field) ? 0 : 1)
                    .reduce(0, (bits, bit) -> bits * 2 + bit));
        }
        Accumulator.Factory function = call.getAggregation() instanceof CollectRows
                ? holding -> new Collecting(new HeldRows(), holding)
                : Aggregates.of(call.getAggregation(), call.getType(), call.isDistinct());
        List<Expr> arguments =
                call.getArgList().stream().<Expr>map(field -> row -> row[field]).toList();
        Comparator<@Nullable Object[]> order = Ordering.of(call.getCollation().getFieldCollations(), inputType);
        boolean ordered = !call.getCollation().getFieldCollations().isEmpty();
        return (set, memory) -> {
            Accumulator selecting = new Selecting(function.start(memory::hold), arguments, call.filterArg);
            return ordered ? new Sorting(selecting, order, new ArrayList<>(), memory) : selecting;
        };
    }

    record Collecting(HeldRows result, Consumer<Object> holding) implements Accumulator {
        @Override
        public void add(@Nullable Object[] row) {
            holding.accept(row);
            result.rows().add(row);
        }
    }

    record Fixed(@Nullable Object result) implements Accumulator {
        @Override
        public void add(@Nullable Object[] row) {}
    }

    /** Takes the arguments from the rows in which the filter's field, if there is one, is true. */
    record Selecting(Accumulator function, List<Expr> arguments, int filter) implements Accumulator {
        @Override
        public void add(@Nullable Object[] row) {
            if (filter < 0 || Boolean.TRUE.equals(row[filter])) {
                function.add(Expr.evalAll(arguments, row));
            }
        }

        @Override
        public @Nullable Object result() {
            return function.result();
        }
    }

    record Sorting(
            Accumulator function,
            Comparator<@Nullable Object[]> order,
            List<@Nullable Object[]> rows,
            MemoryReservation memory)
            implements Accumulator {
        @Override
        public void add(@Nullable Object[] row) {
            memory.hold(row);
            rows.add(row);
        }

        @Override
        public @Nullable Object result() {
            rows.sort(order);
            rows.forEach(function::add);
            rows.clear();
            return function.result();
        }
    }
}
