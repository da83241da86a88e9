package dev.sluice.planner.rewrite;

import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.function.AggregateBinding;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Writes an exact AVG as a sum over a count. Any database can give those two exactly, though few can divide them so. */
final class Averages {
    private Averages() {}

    static RelNode split(RelNode original) {
        RelNode rel = Rels.mapInputs(original, Averages::split);
        if (!(rel instanceof Aggregate aggregate)
                || aggregate.getAggCallList().stream().noneMatch(Averages::isExactAverage)) {
            return rel;
        }
        // Each sum takes its average's place, and the counts go last. A sum of no values is NULL, so none is divided by
        // zero.
        List<AggregateCall> calls = new ArrayList<>(aggregate.getAggCallList());
        List<RexNode> fields = new ArrayList<>(Rels.fields(aggregate));
        int keys = aggregate.getGroupCount();
        for (int i = 0; i < aggregate.getAggCallList().size(); i++) {
            AggregateCall average = calls.get(i);
            if (isExactAverage(average)) {
                calls.set(i, as("SUM", average, aggregate));
                calls.add(as("COUNT", average, aggregate));
                RexNode sum =
                        Calls.coerce(new RexInputRef(keys + i, calls.get(i).getType()), Types.DECIMAL);
                fields.set(keys + i, RexTrees.call("/", sum, new RexInputRef(keys + calls.size() - 1, Types.BIGINT)));
            }
        }
        return Rels.project(
                aggregate.copy(
                        aggregate.getTraitSet(),
                        aggregate.getInput(),
                        aggregate.getGroupSet(),
                        aggregate.getGroupSets(),
                        calls),
                fields);
    }

    private static boolean isExactAverage(AggregateCall call) {
        return call.getAggregation().getName().equals("AVG") && call.getType().equals(Types.DECIMAL);
    }

    private static AggregateCall as(String function, AggregateCall call, Aggregate aggregate) {
        AggregateBinding binding = Calls.aggregate(
                function,
                List.of(Rels.field(aggregate.getInput(), call.getArgList().get(0))));
        return Rels.aggregateCall(binding.function(), call.getArgList(), binding.type())
                .withDistinct(call.isDistinct())
                .withFilter(call.filterArg);
    }
}
