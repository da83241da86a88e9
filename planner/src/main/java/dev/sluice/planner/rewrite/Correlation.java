package dev.sluice.planner.rewrite;

import com.google.common.collect.Maps;
import dev.sluice.planner.algebra.Failures;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.SubqueryFunction;
import dev.sluice.planner.algebra.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * How one call of a subquery depends on the row that it is made for.
 *
 * @param own the value of each parameter that differs from row to row. The other parameters come from further out.
 */
record Correlation(SubqueryFunction subquery, Map<Variable, RexNode> own) {
    /** An equality between the subquery's rows and the outer row, each side over the fields of its own rel. */
    record CorrelationKey(RexNode inner, RexNode outer) {}

    /** A rel that no longer depends on the outer row. Its last fields are keys, each to equal one of the outer values. */
    record KeyedInput(RelNode rel, List<RexNode> outerKeys) {
        List<RexNode> keys() {
            return Rels.fields(rel).subList(Rels.width(rel) - outerKeys.size(), Rels.width(rel));
        }
    }

    static Correlation of(RexCall call) {
        SubqueryFunction subquery = SubqueryFunction.of(call).orElseThrow();
        return new Correlation(
                subquery,
                Maps.filterEntries(
                        subquery.arguments(call), entry -> !entry.getKey().equals(entry.getValue())));
    }

    /** Whether it is the same for every outer row, and so could be computed outside the subquery. */
    boolean isIndependent(Set<Variable> variables) {
        return variables.stream()
                .allMatch(variable -> subquery.parameters().contains(variable) && !own.containsKey(variable));
    }

    boolean isIndependent(RexNode node) {
        return isIndependent(RexTrees.variables(node)) && RexTrees.isDeterministic(node);
    }

    boolean isIndependent(RelNode rel) {
        return isIndependent(Rels.freeVariables(rel));
    }

    Optional<CorrelationKey> asKey(RexNode condition) {
        for (int inner = 0; inner < 2 && condition.isA(SqlKind.EQUALS); inner++) {
            List<RexNode> sides = ((RexCall) condition).getOperands();
            RexNode outer = sides.get(1 - inner);
            if (isIndependent(sides.get(inner))
                    && RexTrees.readsRow(sides.get(inner))
                    && !isIndependent(outer)
                    && !RexTrees.readsRow(outer)
                    && subquery.parameters().containsAll(RexTrees.variables(outer))
                    && Failures.cannotFail(RexTrees.substitute(outer, asFields()))
                    && Failures.cannotFail(sides.get(inner))) {
                return Optional.of(new CorrelationKey(sides.get(inner), RexTrees.substitute(outer, own)));
            }
        }
        return Optional.empty();
    }

    /** Makes the outer values look like fields, so that an expression of them is not taken for a constant. */
    private Map<Variable, RexNode> asFields() {
        return Maps.toMap(own.keySet(), variable -> new RexInputRef(0, variable.getType()));
    }

    /**
     * Lifts the equalities with the outer row to the top of a rel, if nothing else in it depends on that row. What they pass
     * on the way will then see the rows of every key, so it must not be able to fail.
     */
    Optional<KeyedInput> lift(RelNode rel) {
        if (isIndependent(rel)) {
            return Optional.of(new KeyedInput(rel, List.of()));
        } else if (rel instanceof Filter filter) {
            return lift(filter.getInput()).flatMap(input -> lift(filter, input));
        } else if (rel instanceof Project project && isHarmless(project.getProjects())) {
            return lift(project.getInput())
                    .map(input -> new KeyedInput(
                            Rels.project(input.rel(), concat(project.getProjects(), input.keys())), input.outerKeys()));
        } else if (rel instanceof Join join && isHarmless(List.of(join.getCondition()))) {
            return lift(join.getLeft())
                    .flatMap(left -> lift(join.getRight()).flatMap(right -> lift(join, left, right)));
        } else if (rel instanceof Aggregate aggregate
                && Aggregate.isSimple(aggregate)
                && aggregate.getGroupCount() > 0) {
            return liftGrouping(aggregate);
        }
        return Optional.empty();
    }

    private Optional<KeyedInput> lift(Filter filter, KeyedInput input) {
        List<RexNode> plain = new ArrayList<>();
        List<CorrelationKey> keys = new ArrayList<>();
        RexTrees.conjuncts(filter.getCondition())
                .forEach(condition -> asKey(condition).ifPresentOrElse(keys::add, () -> plain.add(condition)));
        return isHarmless(plain)
                ? Optional.of(new KeyedInput(
                        Rels.extend(
                                Rels.filter(input.rel(), plain),
                                keys.stream().map(CorrelationKey::inner).toList()),
                        concat(
                                input.outerKeys(),
                                keys.stream().map(CorrelationKey::outer).toList())))
                : Optional.empty();
    }

    /** Keys cannot come from a side that is filled with NULL where it has no match. */
    private static Optional<KeyedInput> lift(Join join, KeyedInput left, KeyedInput right) {
        if ((join.getJoinType().generatesNullsOnLeft() && !left.outerKeys().isEmpty())
                || (join.getJoinType().generatesNullsOnRight()
                        && !right.outerKeys().isEmpty())) {
            return Optional.empty();
        }
        int width = Rels.width(join.getLeft());
        int wider = Rels.width(left.rel());
        int end = wider + Rels.width(join.getRight());
        RelNode joined = Rels.join(
                left.rel(),
                right.rel(),
                join.getJoinType(),
                List.of(RexUtil.shift(join.getCondition(), width, wider - width)));
        List<RexNode> fields = Rels.fields(joined);
        return Optional.of(new KeyedInput(
                Rels.project(
                        joined,
                        concat(
                                concat(fields.subList(0, width), fields.subList(wider, end)),
                                concat(fields.subList(width, wider), fields.subList(end, fields.size())))),
                concat(left.outerKeys(), right.outerKeys())));
    }

    /** Groups by the keys too. A key with no rows then has no group, even if the aggregate had no keys of its own. */
    Optional<KeyedInput> liftGrouping(Aggregate aggregate) {
        return lift(aggregate.getInput()).map(input -> {
            ImmutableBitSet keys = aggregate.getGroupSet().union(RelOptUtil.InputFinder.bits(input.keys(), null));
            RelNode grouped =
                    aggregate.copy(aggregate.getTraitSet(), input.rel(), keys, null, aggregate.getAggCallList());
            List<RexNode> fields = Rels.fields(grouped);
            List<RexNode> own = concat(
                    fields.subList(0, aggregate.getGroupCount()), fields.subList(keys.cardinality(), fields.size()));
            return new KeyedInput(
                    Rels.project(grouped, concat(own, fields.subList(aggregate.getGroupCount(), keys.cardinality()))),
                    input.outerKeys());
        });
    }

    private boolean isHarmless(List<RexNode> expressions) {
        return expressions.stream().allMatch(node -> isIndependent(node) && Failures.cannotFail(node));
    }

    static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
