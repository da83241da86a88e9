package dev.sluice.planner.bind;

import dev.sluice.planner.algebra.PlannerFunction;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.spi.ErrorCode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.sql.SqlAggFunction;
import org.jspecify.annotations.Nullable;

/**
 * Marks a call that needs a rel of its own: an aggregate, GROUPING, or a function that gives rows. It stays inside its
 * expression while names are bound. The SELECT that it belongs to then moves it into that rel, and leaves a field.
 */
final class PendingCall extends PlannerFunction {
    static final PendingCall GROUPING = new PendingCall("GROUPING", Optional.empty());

    /** Its one operand is the array of the function's rows. */
    static final PendingCall ROWS = new PendingCall("ROWS", Optional.empty());

    /**
     * How an aggregate is called. The operands are its arguments, then its sort keys, then the condition of FILTER.
     *
     * @param order each key's direction, and its place among the operands
     */
    record AggregateUse(
            SqlAggFunction function,
            int arguments,
            boolean distinct,
            List<RelFieldCollation> order,
            boolean filtered) {}

    private final Optional<AggregateUse> aggregate;

    private PendingCall(String name, Optional<AggregateUse> aggregate) {
        super(name);
        this.aggregate = aggregate;
    }

    static PendingCall of(AggregateUse use) {
        return new PendingCall(use.function().getName(), Optional.of(use));
    }

    RexNode on(RelDataType type, List<RexNode> operands) {
        return call(type, operands);
    }

    static Optional<AggregateUse> aggregateOf(RexNode node) {
        return node instanceof RexCall call && call.getOperator() instanceof PendingCall pending
                ? pending.aggregate
                : Optional.empty();
    }

    /** Whether a node is an aggregate or GROUPING. */
    static boolean needsGroups(RexNode node) {
        return aggregateOf(node).isPresent() || GROUPING.isCall(node);
    }

    static boolean needsGroups(List<RexNode> nodes) {
        return nodes.stream().anyMatch(node -> RexTrees.contains(node, PendingCall::needsGroups));
    }

    boolean isCall(RexNode node) {
        return node instanceof RexCall call && call.getOperator().equals(this);
    }

    /** Refuses an aggregate, a window function or a function that gives rows. */
    static RexNode requirePlain(RexNode node, String place, TextPosition at) {
        return refuse(node, part -> needsGroups(part) || part instanceof RexOver || ROWS.isCall(part), place, at);
    }

    static RexNode refuse(RexNode node, Predicate<RexNode> refused, String place, TextPosition at) {
        for (RexNode found : RexTrees.find(node, refused)) {
            String what = found instanceof RexOver
                    ? "A window function"
                    : ROWS.isCall(found) ? "A function that gives rows" : "An aggregate";
            String advice = !place.equals("WHERE") || ROWS.isCall(found)
                    ? ""
                    : found instanceof RexOver ? " Use QUALIFY." : " Use HAVING.";
            throw at.error(
                    needsGroups(found) ? ErrorCode.GROUPING : ErrorCode.INVALID_QUERY,
                    what + " cannot stand in " + place + "." + advice);
        }
        return node;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PendingCall pending
                && getName().equals(pending.getName())
                && aggregate.equals(pending.aggregate);
    }

    @Override
    public int hashCode() {
        return Objects.hash(getName(), aggregate);
    }
}
