package dev.sluice.planner.plan;

import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.Variable;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.spill.HeldRows;
import dev.sluice.planner.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * For an ANY whose test is one comparison, picks the few members that decide it. An inequality holds for some member only if
 * it does for the lowest or the highest, an equality needs only the equal one, and one NULL stands for all. They are picked
 * once, for as long as the subquery or the array stays the same.
 */
final class DecidingMembers {
    private static final int FEW = 8;

    /** The lowest member, the highest and a NULL one; and for an equality, a member for each value. */
    private record Picked(List<@Nullable Object> extremes, Map<Object, Object> byValue) implements PlanRun.Resource {
        @Override
        public void close() {}
    }

    private final VariableCell cell;
    private final Expr subject;
    private final Expr value;
    private final boolean equality;
    private @Nullable Object lastArray;
    private @Nullable Picked picked;

    private DecidingMembers(VariableCell cell, Expr subject, Expr value, boolean equality) {
        this.cell = cell;
        this.subject = subject;
        this.value = value;
        this.equality = equality;
    }

    /** The binder puts the member on the right of its test. While this is called, the variable is read from the cell. */
    static Optional<DecidingMembers> of(RexNode test, Variable member, VariableCell cell, Compiler compiler) {
        boolean negated = test.isA(SqlKind.NOT);
        RexNode comparison = negated ? ((RexCall) test).getOperands().get(0) : test;
        if (!comparison.isA(SqlKind.ORDER_COMPARISON) && !comparison.isA(List.of(SqlKind.EQUALS, SqlKind.NOT_EQUALS))) {
            return Optional.empty();
        }
        RexNode subject = ((RexCall) comparison).getOperands().get(0);
        RexNode value = ((RexCall) comparison).getOperands().get(1);
        if (!RexTrees.isDeterministic(comparison)
                || RexTrees.contains(subject, member::equals)
                || RexTrees.readsRow(value)
                || RexTrees.contains(value, part -> part instanceof Variable && !part.equals(member))) {
            return Optional.empty();
        }
        RelDataType type = Objects.requireNonNull(Types.forComparison(subject.getType(), value.getType()));
        return Optional.of(new DecidingMembers(
                cell,
                compiler.compile(subject, type),
                compiler.compile(value, type),
                comparison.isA(negated ? SqlKind.NOT_EQUALS : SqlKind.EQUALS)));
    }

    /** Members over which the test gives what it would over all of them. */
    @SuppressWarnings("ReferenceEquality") // To compare two arrays would take as long as to search one.
    Iterable<?> among(Iterable<?> members, @Nullable Object[] row) {
        if (members instanceof HeldRows rows && rows.size() > FEW && !equality) {
            return rows.derive(this, Picked.class, space -> pick(rows)).extremes;
        }
        if (!(members instanceof List<?> array) || array.size() <= FEW) {
            return members;
        }
        if (array != lastArray) {
            lastArray = array;
            picked = null;
            return members;
        }
        picked = picked == null ? pick(array) : picked;
        Object wanted = equality ? subject.eval(row) : null;
        Object equal = wanted == null ? null : picked.byValue.get(Ordering.keyOf(wanted));
        return equal == null ? picked.extremes : List.of(equal);
    }

    private Picked pick(Iterable<?> members) {
        List<@Nullable Object> extremes = new ArrayList<>();
        Map<Object, Object> byValue = new HashMap<>();
        Map.Entry<Object, Object> lowest = null;
        Map.Entry<Object, Object> highest = null;
        for (Object member : members) {
            cell.set(member);
            Object own = value.eval(Expr.NO_ROW);
            if (own == null) {
                extremes.clear();
                extremes.add(member);
                continue;
            }
            if (lowest == null || Ordering.compare(own, lowest.getKey()) < 0) {
                lowest = Map.entry(own, member);
            }
            if (highest == null || Ordering.compare(own, highest.getKey()) > 0) {
                highest = Map.entry(own, member);
            }
            if (equality) {
                byValue.put(Ordering.keyOf(own), member);
            }
        }
        Stream.of(lowest, highest).filter(Objects::nonNull).forEach(entry -> extremes.add(entry.getValue()));
        return new Picked(extremes, byValue);
    }
}
