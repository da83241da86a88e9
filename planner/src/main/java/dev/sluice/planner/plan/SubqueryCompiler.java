package dev.sluice.planner.plan;

import dev.sluice.planner.algebra.BindingFunction;
import dev.sluice.planner.algebra.MemberTest;
import dev.sluice.planner.algebra.SubqueryFunction;
import dev.sluice.planner.algebra.Variable;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Expr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Compiles what only a plan can: subqueries, the variables that they read, and the functions that set variables. */
final class SubqueryCompiler implements Compiler.Extension {
    private final PlanContext context;
    private final Map<Variable, VariableCell> cells;

    SubqueryCompiler(PlanContext context, Map<Variable, VariableCell> cells) {
        this.context = context;
        this.cells = new HashMap<>(cells);
    }

    @Override
    public @Nullable Expr compile(RexNode node, Compiler compiler) {
        if (node instanceof Variable variable) {
            return Objects.requireNonNull(cells.get(variable), variable.label());
        }
        if (!(node instanceof RexCall call)) {
            return null;
        }
        if (call.getOperator() instanceof SubqueryFunction subquery) {
            SubqueryRunner runner = context.runner(subquery);
            List<Expr> arguments = compiler.compile(call.getOperands());
            return row -> runner.call(Expr.evalAll(arguments, row));
        }
        if (!(call.getOperator() instanceof BindingFunction function)) {
            return null;
        }
        Expr first = compiler.compile(call.getOperands().get(0));
        Optional<MemberTest> equalities = BindingFunction.ANY.isCall(call) ? MemberTest.of(call) : Optional.empty();
        if (equalities.isPresent()) {
            return new MemberLookup(
                    first,
                    compiler.compile(equalities.get().memberSides()),
                    compiler.compile(equalities.get().outerSides()));
        }
        Variable variable = function.variable(call.getOperands().get(0));
        VariableCell cell = new VariableCell(variable);
        VariableCell hidden = cells.put(variable, cell);
        Expr body = compiler.compile(call.getOperands().get(1));
        Optional<DecidingMembers> deciding = BindingFunction.ANY.isCall(call)
                ? DecidingMembers.of(call.getOperands().get(1), variable, cell, compiler)
                : Optional.empty();
        cells.compute(variable, (unused, own) -> hidden);
        if (BindingFunction.ANY.isCall(call)) {
            return row -> first.eval(row) instanceof Iterable<?> members
                    ? any(deciding.isEmpty() ? members : deciding.get().among(members, row), cell, body, row)
                    : null;
        }
        return row -> {
            cell.set(first.eval(row));
            return body.eval(row);
        };
    }

    private @Nullable Boolean any(Iterable<?> members, VariableCell cell, Expr test, @Nullable Object[] row) {
        context.execution().checkRunning();
        boolean unknown = false;
        for (Object member : members) {
            cell.set(member);
            Object truth = test.eval(row);
            if (Boolean.TRUE.equals(truth)) {
                return true;
            }
            unknown |= truth == null;
        }
        return unknown ? null : false;
    }
}
