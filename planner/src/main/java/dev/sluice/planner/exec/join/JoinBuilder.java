package dev.sluice.planner.exec.join;

import static java.util.stream.Collectors.joining;

import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.exec.CompiledCondition;
import dev.sluice.planner.exec.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Splits a join's condition into equalities of keys and the rest. */
public final class JoinBuilder {
    /** An equality's two sides, each over its own input's fields and in the type that they are compared in. */
    private record Equality(RexNode left, RexNode right, boolean matchesNull) {}

    private final Join join;
    private final Compiler compiler;
    private final int leftWidth;
    private final List<Equality> equalities = new ArrayList<>();
    private final List<RexNode> residual = new ArrayList<>();

    public JoinBuilder(Join join, Compiler compiler) {
        this.join = join;
        this.compiler = compiler;
        this.leftWidth = join.getLeft().getRowType().getFieldCount();
        for (RexNode condition : RexTrees.conjuncts(join.getCondition())) {
            if (!(condition instanceof RexCall call
                    && RexTrees.isDeterministic(call)
                    && call.isA(List.of(SqlKind.EQUALS, SqlKind.IS_NOT_DISTINCT_FROM))
                    && (addKey(call, 0) || addKey(call, 1)))) {
                residual.add(condition);
            }
        }
    }

    private boolean addKey(RexCall equality, int leftOperand) {
        RexNode left = equality.getOperands().get(leftOperand);
        RexNode right = equality.getOperands().get(1 - leftOperand);
        ImmutableBitSet leftFields = RelOptUtil.InputFinder.bits(left);

        if (leftFields.isEmpty()
                || leftFields.length() > leftWidth
                || RelOptUtil.InputFinder.bits(right).nextSetBit(0) < leftWidth) {
            return false;
        }
        return equalities.add(
                new Equality(left, RexUtil.shift(right, -leftWidth), equality.isA(SqlKind.IS_NOT_DISTINCT_FROM)));
    }

    public Operator build(
            Operator left, Operator right, Function<List<RexNode>, List<CompiledCondition>> conditions, long wanted) {
        JoinRelType type = join.getJoinType();
        String name = switch (type) {
            case INNER -> "Join";
            case LEFT -> "Left join";
            case RIGHT -> "Right join";
            case FULL -> "Full join";
            default -> throw Compiler.unsupported("A join of type " + type);
        };
        String condition = join.getCondition().isAlwaysTrue()
                ? ", every row with every row"
                : " on "
                        + conditions.apply(RexTrees.conjuncts(join.getCondition())).stream()
                                .map(CompiledCondition::text)
                                .collect(joining(" AND "));
        return new HashJoin(
                side(left, true, type.generatesNullsOnRight()),
                side(right, false, type.generatesNullsOnLeft()),
                conditions.apply(residual),
                wanted,
                name + " locally" + condition);
    }

    private JoinSide side(Operator input, boolean isLeft, boolean preserved) {
        List<RexNode> nodes = equalities.stream()
                .map(equality -> isLeft ? equality.left() : equality.right())
                .toList();
        List<JoinSide.Key> keys = new ArrayList<>();
        for (int i = 0; i < nodes.size(); i++) {
            keys.add(new JoinSide.Key(
                    compiler.compile(nodes.get(i)), equalities.get(i).matchesNull()));
        }
        int width = isLeft ? leftWidth : join.getRight().getRowType().getFieldCount();
        return new JoinSide(
                input, width, isLeft, preserved, keys, preserved ? KeyLookup.NONE : KeyLookup.of(nodes, input));
    }
}
