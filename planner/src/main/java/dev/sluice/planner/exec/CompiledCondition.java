package dev.sluice.planner.exec;

import dev.sluice.planner.eval.Expr;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** One of the conditions that AND joins, with its test and its text. */
public record CompiledCondition(RexNode node, Expr test, String text) {
    public static boolean allTrue(List<CompiledCondition> conditions, @Nullable Object[] row) {
        for (CompiledCondition condition : conditions) {
            if (!condition.test().isTrue(row)) {
                return false;
            }
        }
        return true;
    }
}
