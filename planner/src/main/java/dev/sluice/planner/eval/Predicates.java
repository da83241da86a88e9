package dev.sluice.planner.eval;

import dev.sluice.planner.eval.Expr.Constant;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Filter;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.LikePattern;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.jspecify.annotations.Nullable;

/** Conditions, in SQL's three-valued logic. */
public final class Predicates {
    private Predicates() {}

    /** AND or OR. Terms are evaluated from the left until one decides, so an earlier one can guard a later one. */
    static Expr connective(CompiledCall call) {
        Boolean deciding = call.node().isA(SqlKind.OR);
        List<Expr> terms = call.operands();
        if (terms.contains(new Constant(deciding))) {
            return new Constant(deciding);
        }
        return row -> {
            boolean unknown = false;
            for (Expr term : terms) {
                Object truth = term.eval(row);
                if (deciding.equals(truth)) {
                    return deciding;
                }
                unknown |= truth == null;
            }
            return unknown ? null : !deciding;
        };
    }

    /** The terms of an OR. An IN list arrives as equalities, and those on one expression become one look into a set. */
    static List<Expr> alternatives(RexCall or, Compiler compiler) {
        List<Supplier<Expr>> terms = new ArrayList<>();
        Map<RexNode, Set<Object>> lists = new HashMap<>();
        for (RexNode term : or.getOperands()) {
            List<RexNode> sides = term.isA(SqlKind.EQUALS) ? ((RexCall) term).getOperands() : List.of();
            Object member = sides.isEmpty() ? null : constant(sides.get(1), compiler);
            if (member == null || !sides.get(0).getType().equals(sides.get(1).getType())) {
                terms.add(() -> compiler.compile(term));
                continue;
            }
            lists.computeIfAbsent(sides.get(0), subject -> {
                        Set<Object> keys = new HashSet<>();
                        terms.add(() -> compiler.compile(subject).map(value -> keys.contains(Ordering.keyOf(value))));
                        return keys;
                    })
                    .add(Ordering.keyOf(member));
        }
        return terms.stream().map(Supplier::get).toList();
    }

    /** The value of a literal, or of a cast of one that was left for the session to make. */
    private static @Nullable Object constant(RexNode node, Compiler compiler) {
        boolean cast = node instanceof RexCall call
                && call.operandCount() == 1
                && Literals.isLiteral(call.getOperands().get(0))
                && compiler.isFixed(call);
        return cast && compiler.compile(node) instanceof Constant constant ? constant.value() : Literals.valueOf(node);
    }

    static Expr comparison(CompiledCall call) {
        Filter.Operator operator = operator(call.node().getKind());
        List<Expr> sides = compared(call);
        return sides.get(0).combine(sides.get(1), (left, right) -> operator.holds(Ordering.compare(left, right)));
    }

    /** The two operands in one type, which those of a comparison made by one of Calcite's rules may lack. */
    private static List<Expr> compared(CompiledCall call) {
        RelDataType type = Objects.requireNonNull(Types.forComparison(call.operandType(0), call.operandType(1)));
        return List.of(
                Compiler.cast(call.operand(0), call.operandType(0), type),
                Compiler.cast(call.operand(1), call.operandType(1), type));
    }

    public static Filter.Operator operator(SqlKind comparison) {
        return switch (comparison) {
            case EQUALS -> Filter.Operator.EQ;
            case NOT_EQUALS -> Filter.Operator.NE;
            case LESS_THAN -> Filter.Operator.LT;
            case LESS_THAN_OR_EQUAL -> Filter.Operator.LE;
            case GREATER_THAN -> Filter.Operator.GT;
            case GREATER_THAN_OR_EQUAL -> Filter.Operator.GE;
            default -> throw new IllegalArgumentException(comparison + " is not a comparison");
        };
    }

    static Expr distinctness(CompiledCall call) {
        boolean wantsSame = call.node().isA(SqlKind.IS_NOT_DISTINCT_FROM);
        List<Expr> sides = compared(call);
        return row -> Ordering.same(sides.get(0).eval(row), sides.get(1).eval(row)) == wantsSame;
    }

    static Expr truthTest(CompiledCall call) {
        Expr operand = call.operand(0);
        return switch (call.node().getKind()) {
            case IS_NULL -> row -> operand.eval(row) == null;
            case IS_NOT_NULL -> row -> operand.eval(row) != null;
            case IS_TRUE -> operand::isTrue;
            case IS_NOT_TRUE -> row -> !operand.isTrue(row);
            case IS_FALSE -> row -> Boolean.FALSE.equals(operand.eval(row));
            default -> row -> !Boolean.FALSE.equals(operand.eval(row));
        };
    }

    static Expr like(CompiledCall call) {
        boolean withCase = ((SqlLikeOperator) call.node().getOperator()).isCaseSensitive();
        List<Expr> operands = call.operands().stream()
                .map(operand -> withCase ? operand : operand.map(text -> Names.fold((String) text)))
                .toList();
        Expr pattern = operands.size() == 2
                ? operands.get(1).map(text -> likePattern((String) text, null))
                : operands.get(1)
                        .combine(operands.get(2), (text, escape) -> likePattern((String) text, (String) escape));
        boolean fixed = operands.stream().skip(1).allMatch(Constant.class::isInstance);
        Runnable checkpoint = call.execution()::checkRunning;
        return operands.get(0)
                .combine(
                        fixed ? pattern.folded() : pattern,
                        (text, parsed) -> ((LikePattern) parsed).matches((String) text, checkpoint));
    }

    public static LikePattern likePattern(String pattern, @Nullable String escape) {
        if (escape != null && escape.codePoints().count() > 1) {
            throw new SluiceException(
                    ErrorCode.INVALID_VALUE, "ESCAPE takes one character, not " + Casts.quote(escape) + ".");
        }
        return LikePattern.parse(
                pattern,
                escape == null ? OptionalInt.empty() : escape.codePoints().findFirst());
    }
}
