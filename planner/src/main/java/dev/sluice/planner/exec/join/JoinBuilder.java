package dev.sluice.planner.exec.join;

import static java.util.stream.Collectors.joining;

import dev.sluice.planner.algebra.RecursiveUnion;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.exec.CompiledCondition;
import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.index.MatchFinder;
import dev.sluice.planner.exec.index.RowMatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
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
        Optional<RexNode> left = over(equality.getOperands().get(leftOperand), true);
        Optional<RexNode> right = over(equality.getOperands().get(1 - leftOperand), false);
        return left.isPresent()
                && right.isPresent()
                && equalities.add(new Equality(left.get(), right.get(), equality.isA(SqlKind.IS_NOT_DISTINCT_FROM)));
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
        List<CompiledCondition> all = conditions.apply(RexTrees.conjuncts(join.getCondition()));
        String condition = join.getCondition().isAlwaysTrue()
                ? ", every row with every row"
                : " on " + all.stream().map(CompiledCondition::text).collect(joining(" AND "));
        return new HashJoin(
                side(left, true, type.generatesNullsOnRight()),
                side(right, false, type.generatesNullsOnLeft()),
                all,
                conditions.apply(residual),
                wanted,
                name + " locally" + condition);
    }

    private JoinSide side(Operator input, boolean isLeft, boolean preserved) {
        List<RexNode> nodes = equalities.stream()
                .map(equality -> isLeft ? equality.left() : equality.right())
                .toList();
        List<JoinSide.JoinKey> keys = new ArrayList<>();
        for (int i = 0; i < nodes.size(); i++) {
            keys.add(new JoinSide.JoinKey(
                    compiler.compile(nodes.get(i)), equalities.get(i).matchesNull()));
        }
        int width = isLeft ? leftWidth : join.getRight().getRowType().getFieldCount();
        boolean constant = !preserved && isConstant(isLeft);
        List<RowMatch> matches = new MatchFinder(
                        compiler,
                        node -> over(node, isLeft)
                                .filter(held ->
                                        !constant || RexTrees.variables(held).isEmpty()),
                        node -> over(node, !isLeft))
                .alternatives(RexTrees.conjuncts(join.getCondition()));
        return new JoinSide(
                input,
                width,
                isLeft,
                preserved,
                keys,
                preserved ? KeyLookup.NONE : KeyLookup.of(nodes, input),
                matches,
                constant && matches.get(0).width() > 0);
    }

    /** A table that takes inputs cannot be read whole, and a recursive query may have no end. */
    private boolean isConstant(boolean isLeft) {
        RelNode own = isLeft ? join.getLeft() : join.getRight();
        return !Rels.freeVariables(isLeft ? join.getRight() : join.getLeft()).isEmpty()
                && Rels.freeVariables(own).isEmpty()
                && Rels.isDeterministic(own)
                && !Rels.takesInputs(own)
                && Rels.tree(own).stream().noneMatch(RecursiveUnion.class::isInstance);
    }

    /** An expression over one side's own fields, if it reads that side and not the other. */
    private Optional<RexNode> over(RexNode node, boolean isLeft) {
        ImmutableBitSet fields = RexTrees.fields(node);
        if (fields.isEmpty() || (isLeft ? fields.length() > leftWidth : fields.nextSetBit(0) < leftWidth)) {
            return Optional.empty();
        }
        return Optional.of(isLeft ? node : RexUtil.shift(node, -leftWidth));
    }
}
