package dev.sluice.planner.remote;

import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.type.Interval;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.engine.Declined;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/** Rewrites the calls that databases lack, or understand each in its own way, as ones that they all share. */
record PlainForms(Compiler compiler) {
    private static final Set<String> REPEATING = Set.of("NULLIF", "GREATEST", "LEAST", "DECODE");
    private static final int MAX_NODES = 10_000;

    /** An expression with the same value, unless the call is plain already. */
    Optional<RexNode> of(RexCall call) throws Declined {
        String name = call.getOperator().getName();
        List<RexNode> operands = call.getOperands();
        if (REPEATING.contains(name) && (size(call) > MAX_NODES || !RexUtil.isDeterministic(call))) {
            throw new Declined("its " + name + " would have to repeat what cannot be repeated");
        }
        return Optional.ofNullable(
                switch (name) {
                    case "+", "-" -> sum(name, operands, TypeKind.of(call));
                    case "ROUND", "TRUNC", "FLOOR", "CEIL" ->
                        operands.size() == 1 && TypeKind.of(operands.get(0)).isInteger() ? operands.get(0) : null;
                    case "NULLIF" -> call("CASE", Calls.call("=", operands), Calls.untyped(null), operands.get(0));
                    case "GREATEST" -> extreme(">=", operands);
                    case "LEAST" -> extreme("<=", operands);
                    case "DECODE" -> operands.size() > 2 ? decode(operands) : null;
                    default -> null;
                });
    }

    /** No fewer than the nodes that an expression has once it is rewritten. */
    private static double size(RexNode node) {
        if (!(node instanceof RexCall call)) {
            return 1;
        }
        int copies = REPEATING.contains(call.getOperator().getName()) ? call.operandCount() + 1 : 1;
        return 1
                + copies
                        * call.getOperands().stream()
                                .mapToDouble(PlainForms::size)
                                .sum();
    }

    private @Nullable RexNode sum(String symbol, List<RexNode> operands, TypeKind result) throws Declined {
        RexNode first = operands.get(0);
        if (operands.size() == 1) {
            return symbol.equals("+") ? first : null;
        }
        if (result == TypeKind.INTEGER && TypeKind.of(first) == TypeKind.DATE) {
            return call("-", call("UNIX_DATE", first), call("UNIX_DATE", operands.get(1)));
        }
        if (result.isNumber()) {
            return null;
        }
        int time = TypeKind.of(first).isDated() ? 0 : 1;
        Interval length = length(operands.get(1 - time));
        long sign = symbol.equals("+") ? 1 : -1;
        RexNode moved = add(operands.get(time), "month", sign * length.months());
        return add(add(moved, "day", sign * length.days()), "microsecond", sign * length.micros());
    }

    private Interval length(RexNode amount) throws Declined {
        boolean fixed = !RexUtil.containsInputRef(amount) && compiler.isFixed(amount);
        Object value = fixed && compiler.compile(amount) instanceof Expr.Constant constant ? constant.value() : null;
        if (value instanceof Interval interval) {
            return interval;
        }
        if (value instanceof Integer days) {
            return new Interval(0, days, 0);
        }
        if (value instanceof LocalTime time) {
            return Interval.sinceMidnight(time);
        }
        throw new Declined("it adds an interval that is not constant");
    }

    private static RexNode add(RexNode time, String unit, long count) {
        return count == 0 ? time : call("TIMESTAMPADD", Calls.untyped(unit), Calls.constant(count, Types.BIGINT), time);
    }

    /** The first value that no later one beats. */
    private static RexNode extreme(String beats, List<RexNode> values) {
        List<RexNode> parts = new ArrayList<>();
        for (int i = 0; i < values.size() - 1; i++) {
            RexNode value = values.get(i);
            List<RexNode> tests = values.subList(i + 1, values.size()).stream()
                    .map(later -> call("OR", call("IS NULL", later), call(beats, value, later)))
                    .toList();
            parts.addAll(List.of(Calls.call("AND", tests), value));
        }
        parts.add(values.get(values.size() - 1));
        return parts.size() == 1 ? parts.get(0) : Calls.call("CASE", parts);
    }

    private static RexNode decode(List<RexNode> operands) {
        List<RexNode> parts = new ArrayList<>(operands.subList(1, operands.size()));
        for (int i = 0; i + 1 < parts.size(); i += 2) {
            parts.set(i, call("IS NOT DISTINCT FROM", operands.get(0), parts.get(i)));
        }
        return Calls.call("CASE", parts);
    }

    private static RexNode call(String name, RexNode... arguments) {
        return Calls.call(name, List.of(arguments));
    }
}
