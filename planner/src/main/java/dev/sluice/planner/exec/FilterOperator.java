package dev.sluice.planner.exec;

import static java.util.stream.Collectors.joining;

import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.eval.Expr;
import dev.sluice.spi.RowStream;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Keeps the rows that meet some conditions. One that reads no row is tested first, and if it fails the input is not opened. */
public final class FilterOperator extends SingleInputOperator {
    private final List<CompiledCondition> once;
    private final List<CompiledCondition> eachRow;

    public FilterOperator(Operator input, List<CompiledCondition> conditions) {
        super(
                input,
                conditions.stream().map(CompiledCondition::text).collect(joining(" AND ", "Filter locally: ", "")));
        this.once = conditions.stream()
                .filter(condition -> isRowless(condition.node()))
                .toList();
        this.eachRow = conditions.stream()
                .filter(condition -> !isRowless(condition.node()))
                .toList();
    }

    /** Whether a condition is the same for every row. */
    public static boolean isRowless(RexNode condition) {
        return !RexTrees.readsRow(condition) && RexTrees.isDeterministic(condition);
    }

    @Override
    public RowStream open(PlanRun run) {
        return CompiledCondition.allTrue(once, Expr.NO_ROW)
                ? RowStreams.filter(input.open(run), row -> CompiledCondition.allTrue(eachRow, row))
                : RowStreams.NONE;
    }

    private boolean isEmpty() {
        return once.stream()
                .anyMatch(condition -> condition.test() instanceof Expr.Constant
                        && !condition.test().isTrue(Expr.NO_ROW));
    }

    @Override
    public Explanation explain(PlanRun run) {
        return isEmpty()
                ? Explanation.of("Give no rows: none can meet the conditions, so nothing is sent")
                : super.explain(run);
    }

    @Override
    public Extent extent(PlanRun run) {
        return isEmpty() ? Extent.FEW_ROWS : input.extent(run).orSmaller(Extent.FILTERED);
    }

    @Override
    public List<ColumnOrigin> origins(int field) {
        return input.origins(field);
    }
}
