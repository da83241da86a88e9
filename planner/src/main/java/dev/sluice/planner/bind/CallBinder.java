package dev.sluice.planner.bind;

import dev.sluice.planner.algebra.Failures;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.Variable;
import dev.sluice.planner.function.AggregateBinding;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.syntax.ExpressionNode.CallClauses;
import dev.sluice.planner.syntax.ExpressionNode.FunctionCall;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/** Binds one call of a function: a plain one, an aggregate, a window function, or one that gives rows. */
record CallBinder(ExpressionBinder binder, FunctionCall call) {
    private static final Set<String> ORDERED_SETS = Set.of("PERCENTILE_CONT", "PERCENTILE_DISC", "MODE");

    RexNode bind() {
        String name = call.qualifiedFunction();
        CallClauses clauses = call.clauses();
        QueryDialect dialect = binder.dialect();
        if (call.name().size() > 1 && !dialect.isFunction(name)) {
            throw call.at()
                    .error(
                            ErrorCode.UNKNOWN_FUNCTION,
                            "There is no function " + String.join(".", call.name())
                                    + ". A source's function goes after FROM.");
        }
        if (clauses.window().isPresent()) {
            return dialect.aggregate(
                    call,
                    other -> new WindowBinder(binder, other)
                            .bind(clauses.window().get()));
        }
        if (WindowBinder.needsWindow(name)) {
            throw call.at().invalid(name + " needs OVER.");
        }
        // Inside an aggregate, a name is a column and never an entry of the select list.
        ExpressionBinder columns = new ExpressionBinder(binder.scope());
        if (name.equals("GROUPING") || name.equals("GROUPING_ID")) {
            return placed(PendingCall.GROUPING, Types.INTEGER, binder.bind(call.arguments()));
        }
        if (Calls.isAggregate(name) || ORDERED_SETS.contains(name)) {
            return dialect.aggregate(call, other -> new CallBinder(binder, other).aggregate(columns));
        }
        List<RexNode> arguments = binder.bind(call.arguments());
        RexNode result = sessionValue(name)
                .filter(unused -> !dialect.isFunction(name))
                .orElseGet(() -> call.at()
                        .locating(() -> dialect.call(name, Calls.inOrder(name, arguments, call.argumentNames()))));
        if (!clauses.equals(CallClauses.NONE)) {
            throw call.at().invalid(name + " is not an aggregate, so it takes no DISTINCT, ORDER BY or FILTER.");
        }
        return dialect.isSetReturning(name)
                ? PendingCall.ROWS.on(Types.elementOf(result.getType()), List.of(result))
                : result;
    }

    private Optional<RexNode> sessionValue(String name) {
        return Optional.ofNullable(
                        switch (name) {
                            case "CURRENT_SCHEMA" ->
                                binder.scope().analyzer().catalog().defaultSchema();
                            case "CURRENT_DATABASE",
                                    "CURRENT_CATALOG",
                                    "CURRENT_USER",
                                    "SESSION_USER",
                                    "CURRENT_ROLE" -> "sluice";
                            default -> null;
                        })
                .map(text -> Calls.constant(text, Types.TEXT));
    }

    private RexNode aggregate(ExpressionBinder columns) {
        CallClauses clauses = call.clauses();
        List<RexNode> arguments = columns.bind(call.arguments());
        List<RexNode> keys =
                clauses.order().stream().map(key -> columns.typed(key.value())).toList();
        boolean orderedSet = clauses.withinGroup() && ORDERED_SETS.contains(call.function());
        AggregateBinding binding = call.at()
                .locating(() -> orderedSet
                        ? Calls.orderedSet(call.function(), arguments, keys)
                        : Calls.aggregate(call.function(), arguments));
        List<RexNode> operands = new ArrayList<>(binding.arguments());
        List<RelFieldCollation> order = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            order.add(OrderBinder.collation(clauses.order().get(i), operands.size()));
            operands.add(keys.get(i));
        }
        clauses.filter().map(filter -> columns.as(Types.BOOLEAN, filter)).ifPresent(filter -> {
            // The operands are computed for every row, so those that FILTER leaves out must not make one fail.
            operands.replaceAll(operand -> Failures.cannotFail(operand)
                    ? operand
                    : RexTrees.call("CASE", filter, operand, Calls.untyped(null)));
            operands.add(filter);
        });
        PendingCall.AggregateUse use = new PendingCall.AggregateUse(
                binding.function(),
                binding.arguments().size(),
                clauses.distinct(),
                order,
                clauses.filter().isPresent());
        return placed(PendingCall.of(use), binding.type(), operands);
    }

    /**
     * An aggregate belongs to the innermost query whose columns it reads. If that is an outer one, the aggregate is one
     * more value that this subquery takes from it.
     */
    private RexNode placed(PendingCall function, RelDataType type, List<RexNode> operands) {
        RexNode own = function.on(type, operands);
        Set<Variable> variables = RexTrees.readsRow(own) ? Set.of() : RexTrees.variables(own);
        Optional<Scope> outer = binder.scope().outwards().stream()
                .filter(scope -> variables.stream().anyMatch(scope::owns))
                .findFirst();
        RexCall whole = (RexCall) outer.map(scope -> scope.adopt(own)).orElse(own);
        whole.getOperands().forEach(operand -> PendingCall.requirePlain(operand, "an aggregate", call.at()));
        return outer.<RexNode>map(scope -> scope.variable(whole, function.getName()))
                .orElse(own);
    }
}
