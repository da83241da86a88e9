package dev.sluice.jdbc.pgdialect;

import dev.sluice.planner.function.overload.Coercions;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ExpressionNode.FunctionCall;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/** The aggregates and window functions to which PostgreSQL gives other digits or another type than Sluice does. */
final class PgAggregates {
    private static final Set<String> SPREADS =
            Set.of("VAR_POP", "VAR_SAMP", "VARIANCE", "STDDEV_POP", "STDDEV_SAMP", "STDDEV");

    private PgAggregates() {}

    static RexNode bind(FunctionCall call, Function<FunctionCall, RexNode> binder) {
        String name = call.function();
        RexNode plain = binder.apply(call);
        List<RexNode> operands = plain instanceof RexCall bound ? bound.getOperands() : List.of();
        TypeKind first = operands.isEmpty() ? TypeKind.UNKNOWN : TypeKind.of(operands.get(0));
        if (SPREADS.contains(name) && first.isExact()) {
            return binder.apply(call.renamed("NUMERIC_" + name));
        }
        if (name.startsWith("JSON")
                && operands.stream()
                        .limit(call.arguments().size())
                        .anyMatch(operand -> PgDisplay.holds(
                                operand.getType(), type -> type == PgType.TIMESTAMPTZ || type.namesObject()))) {
            return binder.apply(ofJson(call));
        }
        boolean decimal = TypeKind.of(plain) == TypeKind.DECIMAL;
        return switch (name) {
            case "AVG" ->
                decimal
                        ? PgMeanings.divide(
                                List.of(binder.apply(call.renamed("SUM")), binder.apply(call.renamed("COUNT"))))
                        : plain;
            case "SUM" -> first == TypeKind.REAL ? Coercions.cast(plain, first.type()) : plain;
            case "PERCENTILE_CONT" -> decimal ? Coercions.cast(plain, Types.DOUBLE) : plain;
            case "NTILE" -> Coercions.cast(plain, Types.INTEGER);
            default -> plain;
        };
    }

    /** An aggregate knows nothing of the session, so TO_JSON writes its values first. */
    private static FunctionCall ofJson(FunctionCall call) {
        List<ExpressionNode> arguments = new ArrayList<>(call.arguments());
        arguments.add(FunctionCall.of(call.at(), "TO_JSON", List.of(arguments.remove(arguments.size() - 1))));
        return new FunctionCall(call.at(), call.name(), arguments, call.argumentNames(), call.clauses());
    }
}
