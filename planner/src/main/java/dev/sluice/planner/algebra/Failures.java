package dev.sluice.planner.algebra;

import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.type.Types;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlKind;

/** Tells which expressions are harmless to compute for rows that the query as written would never give them. */
public final class Failures {
    /** A sum or a product could overflow, but one that does so for any row of a table is a broken query. */
    private static final Set<String> TOTAL_FUNCTIONS = Set.of(
            "+",
            "-",
            "*",
            "||",
            "COALESCE",
            "NULLIF",
            "GREATEST",
            "LEAST",
            "ABS",
            "UPPER",
            "LOWER",
            "LENGTH",
            "BTRIM",
            "EXTRACT",
            "YEAR",
            "DATE_TRUNC");

    private Failures() {}

    public static boolean cannotFail(RexNode node) {
        return !RexTrees.contains(node, part -> part instanceof RexCall call && !isTotal(call));
    }

    private static boolean isTotal(RexCall call) {
        return switch (call.getKind()) {
            case AND, OR, NOT, CASE, LIKE, IS_NULL, IS_NOT_NULL, IS_TRUE, IS_NOT_TRUE, IS_FALSE, IS_NOT_FALSE -> true;
            case CAST -> Types.isWidening(call.getOperands().get(0).getType(), call.getType()) || isConstant(call);
            default ->
                call.isA(SqlKind.BINARY_COMPARISON)
                        || TOTAL_FUNCTIONS.contains(call.getOperator().getName())
                        || dividesByPositive(call)
                        || isConstant(call);
        };
    }

    private static boolean dividesByPositive(RexCall call) {
        return Set.of("/", "%", "MOD").contains(call.getOperator().getName())
                && call.getOperands().size() == 2
                && Literals.valueOf(call.getOperands().get(1)) instanceof Number divisor
                && divisor.doubleValue() >= 1;
    }

    private static boolean isConstant(RexCall call) {
        return !RexTrees.readsRow(call)
                && !(call instanceof RexOver)
                && !RexTrees.hasSubquery(call)
                && RexTrees.isDeterministic(call);
    }
}
