package dev.sluice.planner.exec.index;

import dev.sluice.planner.algebra.BindingFunction;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Rewrites a condition so that as much of it as can be is a comparison with one table on each side. */
final class ComparisonForms {
    private static final Map<SqlKind, String> SYMBOLS = Map.of(
            SqlKind.EQUALS, "=",
            SqlKind.NOT_EQUALS, "<>",
            SqlKind.LESS_THAN, "<",
            SqlKind.LESS_THAN_OR_EQUAL, "<=",
            SqlKind.GREATER_THAN, ">",
            SqlKind.GREATER_THAN_OR_EQUAL, ">=");

    private ComparisonForms() {}

    /** A condition that is true of the same rows. Where the original has a value, this one may still overflow. */
    static RexNode of(RexNode condition) {
        if (!(condition instanceof RexCall call) || !RexTrees.isDeterministic(call)) {
            return condition;
        }
        if (call.isA(SqlKind.AND) || call.isA(SqlKind.OR)) {
            List<RexNode> terms =
                    call.getOperands().stream().map(ComparisonForms::of).toList();
            return call.isA(SqlKind.AND) ? RexTrees.and(terms) : RexTrees.or(terms);
        }
        Optional<RexNode> simpler = call.isA(SqlKind.NOT)
                ? negation(call.getOperands().get(0))
                : BindingFunction.LET.isCall(call)
                        ? writtenOut(call)
                        : difference(call, 0).or(() -> difference(call, 1));
        return simpler.map(ComparisonForms::of).orElse(condition);
    }

    private static Optional<RexNode> negation(RexNode condition) {
        if (condition.isA(SqlKind.AND) || condition.isA(SqlKind.OR)) {
            List<RexNode> terms = ((RexCall) condition)
                    .getOperands().stream()
                            .map(term -> RexTrees.call("NOT", term))
                            .toList();
            return Optional.of(condition.isA(SqlKind.AND) ? RexTrees.or(terms) : RexTrees.and(terms));
        }
        return SYMBOLS.containsKey(condition.getKind())
                ? Optional.of(
                        compare(operand(condition, 0), condition.getKind().negateNullSafe(), operand(condition, 1)))
                : Optional.empty();
    }

    /** A long subject of BETWEEN or IN is bound to a variable. */
    private static Optional<RexNode> writtenOut(RexCall let) {
        RexNode subject = operand(let, 0);
        return Optional.of(operand(let, 1))
                .filter(body -> !RexTrees.contains(body, BindingFunction.LET::isCall))
                .map(body -> RexTrees.substitute(body, Map.of(BindingFunction.LET.variable(subject), subject)));
    }

    /** Turns {@code a - b < 5} into {@code a < b + 5}, and likewise with ABS. Floating-point numbers could round otherwise. */
    private static Optional<RexNode> difference(RexCall comparison, int side) {
        if (!SYMBOLS.containsKey(comparison.getKind())) {
            return Optional.empty();
        }
        SqlKind kind = side == 0 ? comparison.getKind() : comparison.getKind().reverse();
        RexNode limit = operand(comparison, 1 - side);
        RexNode measured = withoutWidening(operand(comparison, side));
        boolean absolute =
                isCall(measured, "ABS", 1) && (kind == SqlKind.LESS_THAN || kind == SqlKind.LESS_THAN_OR_EQUAL);
        RexNode gap = absolute ? withoutWidening(operand(measured, 0)) : measured;
        if (!isCall(gap, "-", 2)
                || !(TypeKind.of(limit).isExact() || TypeKind.of(limit) == TypeKind.INTERVAL)
                || varies(limit)
                || !varies(operand(gap, 0))
                || !varies(operand(gap, 1))
                || TypeKind.of(operand(gap, 0)).isDated()
                        != TypeKind.of(operand(gap, 1)).isDated()) {
            return Optional.empty();
        }
        return fromZero(operand(gap, 0))
                .flatMap(left -> fromZero(operand(gap, 1)).map(right -> {
                    RexNode forwards = compare(left, kind, RexTrees.call("+", right, limit));
                    return absolute
                            ? RexTrees.and(List.of(forwards, compare(right, kind, RexTrees.call("+", left, limit))))
                            : forwards;
                }));
    }

    /** A time is measured from a fixed one, since a month that is added to it need not have the 30 days of a compared one. */
    private static Optional<RexNode> fromZero(RexNode value) {
        TypeKind kind = TypeKind.of(value);
        if (kind.isDated()) {
            Object zero = Casts.cast(LocalDate.EPOCH, Types.of(value.getType()));
            return Optional.of(RexTrees.call("-", value, Calls.constant(zero, value.getType())));
        }
        return Optional.of(value).filter(unused -> kind.isExact());
    }

    private static boolean varies(RexNode node) {
        return RexTrees.readsRow(node) || !RexTrees.variables(node).isEmpty();
    }

    private static RexNode withoutWidening(RexNode node) {
        return node.isA(SqlKind.CAST) && Types.isWidening(operand(node, 0).getType(), node.getType())
                ? operand(node, 0)
                : node;
    }

    private static boolean isCall(RexNode node, String name, int operands) {
        return node instanceof RexCall call
                && call.getOperator().getName().equals(name)
                && call.getOperands().size() == operands;
    }

    private static RexNode operand(RexNode call, int index) {
        return ((RexCall) call).getOperands().get(index);
    }

    private static RexNode compare(RexNode left, SqlKind kind, RexNode right) {
        return RexTrees.call(Objects.requireNonNull(SYMBOLS.get(kind)), left, right);
    }
}
