package dev.sluice.planner.plan;

import static java.util.stream.Collectors.joining;

import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.SubqueryFunction;
import dev.sluice.planner.algebra.Variable;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.CompiledCondition;
import dev.sluice.planner.exec.Explanation;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Types;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Writes expressions as SQL for EXPLAIN, with constants worked out and casts that change nothing left out.
 *
 * @param names what to call each field
 */
record Describer(List<String> names, Compiler compiler, PlanContext context) {
    private static final int MAX_TERMS = 20;

    List<CompiledCondition> conditions(List<RexNode> nodes) {
        return nodes.stream()
                .map(node -> new CompiledCondition(
                        node, compiler.compile(node), isChoice(node) ? "(" + describe(node) + ")" : describe(node)))
                .toList();
    }

    String describe(RexNode node) {
        if (node instanceof RexInputRef ref) {
            return names.get(ref.getIndex());
        } else if (node instanceof Variable variable) {
            return variable.isLocal()
                    ? variable.label()
                    : variable.getType().getComponentType() == null ? "outer " + variable.label() : variable.label();
        } else if (node instanceof RexFieldAccess access) {
            return describe(access.getReferenceExpr()) + "." + access.getField().getName();
        } else if (isConstant(node) && compiler.compile(node) instanceof Expr.Constant constant) {
            return constant.value() == null ? "NULL" : Casts.quote(constant.value());
        }
        return node instanceof RexCall call ? Explanation.shorten(describeCall(call)) : node.toString();
    }

    private boolean isConstant(RexNode node) {
        return !RexTrees.readsRow(node) && compiler.isFixed(node);
    }

    private String describeCall(RexCall call) {
        List<RexNode> operands = call.getOperands().stream().limit(MAX_TERMS).toList();
        String more = operands.size() < call.getOperands().size() ? " ..." : "";
        String name = call.getOperator().getName();
        if (call.getOperator() instanceof SubqueryFunction subquery) {
            return (subquery.result() == SubqueryFunction.SubqueryResult.EXISTS ? "EXISTS (" : "(")
                    + context.runner(subquery).name() + ")";
        }
        if (call.isA(SqlKind.CAST)) {
            RexNode operand = operands.get(0);
            return Types.isWidening(operand.getType(), call.getType())
                    ? describe(operand)
                    : "CAST(" + describe(operand) + " AS " + Types.name(call.getType()) + ")";
        }
        if (call.isA(SqlKind.OR) && !isChoice(call)) {
            return describe(side(operands.get(0), 0))
                    + operands.stream()
                            .map(test -> describe(side(test, 1)))
                            .collect(joining(", ", " IN (", more + ")"));
        }
        if (call.isA(SqlKind.CASE)) {
            StringBuilder text = new StringBuilder("CASE");
            for (int i = 0; i < operands.size(); i++) {
                text.append(i % 2 == 1 ? " THEN " : i == operands.size() - 1 ? " ELSE " : " WHEN ")
                        .append(describe(operands.get(i)));
            }
            return text + " END";
        }
        if (!isOperator(call)) {
            return operands.stream()
                    .map(this::describe)
                    .collect(joining(", ", name + "(", call instanceof RexOver ? ") OVER (...)" : ")"));
        }
        if (operands.size() > 1) {
            return operands.stream().map(operand -> nested(operand, call)).collect(joining(" " + name + " ", "", more));
        }
        String operand = nested(operands.get(0), call);
        return call.getOperator().getSyntax() == SqlSyntax.POSTFIX ? operand + " " + name : name + " " + operand;
    }

    private static boolean isOperator(RexCall call) {
        return !Character.isLetter(call.getOperator().getName().charAt(0))
                || (call.isA(SqlKind.LIKE) && call.getOperands().size() == 2)
                || List.of(SqlSyntax.BINARY, SqlSyntax.PREFIX, SqlSyntax.POSTFIX)
                        .contains(call.getOperator().getSyntax());
    }

    /** An operator inside another has parentheses, unless it is of a kind that always binds more tightly. */
    private String nested(RexNode operand, RexCall outer) {
        boolean loose = RexUtil.removeCast(operand) instanceof RexCall inner
                && isOperator(inner)
                && !isConstant(inner)
                && rank(inner) <= rank(outer);
        return loose ? "(" + describe(operand) + ")" : describe(operand);
    }

    private static int rank(RexCall call) {
        return call.isA(SqlKind.AND) || isChoice(call) || call.isA(SqlKind.NOT)
                ? 0
                : SqlTypeUtil.isBoolean(call.getType()) ? 1 : 2;
    }

    /** Whether it is an OR that cannot be written as IN. */
    private static boolean isChoice(RexNode node) {
        List<RexNode> tests = node.isA(SqlKind.OR) ? ((RexCall) node).getOperands() : List.of();
        return !tests.stream()
                .allMatch(test -> test.isA(SqlKind.EQUALS) && side(test, 0).equals(side(tests.get(0), 0)));
    }

    private static RexNode side(RexNode comparison, int index) {
        return ((RexCall) comparison).getOperands().get(index);
    }

    String describe(AggregateCall call) {
        String arguments = call.getArgList().isEmpty() ? "*" : fields(call.getArgList());
        return Explanation.shorten(
                call.getAggregation().getName() + "(" + (call.isDistinct() ? "DISTINCT " : "") + arguments + ")");
    }

    String describe(List<RelFieldCollation> order) {
        return order.stream()
                .map(key -> {
                    boolean descending = key.direction.isDescending();
                    String nulls =
                            Ordering.nullsFirst(key) == descending ? "" : descending ? " NULLS LAST" : " NULLS FIRST";
                    return names.get(key.getFieldIndex()) + (descending ? " DESC" : "") + nulls;
                })
                .collect(joining(", "));
    }

    String fields(List<Integer> fields) {
        return fields.stream().map(names::get).collect(joining(", "));
    }
}
