package dev.sluice.planner.rewrite;

import dev.sluice.planner.algebra.Expansion;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.spi.Execution;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Moves each condition as near to its table as it can go, in one pass from the top. A condition that was lower stays
 * before one that arrives, so it can still guard it.
 *
 * @param derives whether a table also gets what an OR over several tables implies for it
 */
record FilterPushdown(Execution execution, boolean derives) {
    /** A condition that would grow past this, by taking in the expressions that it reads, stays above them. */
    private static final int MAX_GROWTH = 200;

    RelNode apply(RelNode rel) {
        return push(rel, List.of());
    }

    /** The rel with these conditions applied to its rows. They are all deterministic. */
    private RelNode push(RelNode rel, List<RexNode> conditions) {
        execution.checkRunning();
        if (rel instanceof Filter filter) {
            return filter(filter.getInput(), concat(terms(filter.getCondition()), conditions));
        } else if (rel instanceof Join join) {
            return join(join, conditions);
        } else if (rel instanceof SetOp || (rel instanceof Sort sort && sort.fetch == null && sort.offset == null)) {
            return Rels.mapInputs(rel, input -> push(input, conditions));
        }
        List<RexNode> lower = new ArrayList<>();
        List<RexNode> kept = new ArrayList<>();
        conditions.forEach(condition -> below(rel, condition).ifPresentOrElse(lower::add, () -> kept.add(condition)));
        return Rels.filter(
                Rels.mapInputs(rel, input -> push(input, lower)),
                kept.stream().distinct().toList());
    }

    /** A condition that reads no field stays here, where it can spare all of the work below it. */
    private RelNode filter(RelNode input, List<RexNode> conditions) {
        Map<Boolean, List<RexNode>> movable =
                conditions.stream().collect(Collectors.partitioningBy(FilterPushdown::isMovable));
        RelNode pushed = push(input, movable.getOrDefault(true, List.of()));
        List<RexNode> kept = movable.getOrDefault(false, List.of());
        return pushed instanceof Filter own
                ? Rels.filter(own.getInput(), concat(List.of(own.getCondition()), kept))
                : Rels.filter(pushed, kept);
    }

    private static boolean isMovable(RexNode condition) {
        return RexTrees.readsRow(condition) && RexTrees.isDeterministic(condition);
    }

    private static List<RexNode> terms(RexNode condition) {
        return RexTrees.conjuncts(condition).stream()
                .flatMap(term -> Disjunctions.factor(term).stream())
                .toList();
    }

    /** The condition over the fields of a rel's one input, if it keeps the same rows there. */
    private static Optional<RexNode> below(RelNode rel, RexNode condition) {
        ImmutableBitSet read = RexTrees.fields(condition);
        if (rel instanceof Project project
                && read.asList().stream()
                        .allMatch(field -> canInline(project.getProjects().get(field), project))) {
            return Optional.of(RexTrees.inline(condition, project.getProjects()))
                    .filter(inlined -> inlined.nodeCount() <= Math.max(MAX_GROWTH, 2 * condition.nodeCount()));
        }
        if (rel instanceof Aggregate aggregate && !read.isEmpty() && read.length() <= aggregate.getGroupCount()) {
            List<Integer> keys = aggregate.getGroupSet().asList();
            ImmutableBitSet needed =
                    ImmutableBitSet.of(read.asList().stream().map(keys::get).toList());
            return Optional.of(RexTrees.inline(
                            condition,
                            keys.stream()
                                    .map(key -> Rels.field(aggregate.getInput(), key))
                                    .toList()))
                    .filter(unused -> aggregate.getGroupSets().stream().allMatch(set -> set.contains(needed)));
        }
        return Optional.of(condition)
                .filter(unused -> rel instanceof Expansion && read.length() <= Rels.width(rel.getInput(0)));
    }

    /** Below window functions, a condition may drop only whole partitions. */
    private static boolean canInline(RexNode field, Project project) {
        return RexTrees.isDeterministic(field)
                && !RexTrees.hasSubquery(field)
                && (!project.containsOver()
                        || project.getProjects().stream()
                                .flatMap(other -> RexTrees.find(other, RexOver.class::isInstance).stream())
                                .allMatch(over -> ((RexOver) over)
                                        .getWindow()
                                        .partitionKeys
                                        .contains(field)));
    }

    private RelNode join(Join join, List<RexNode> above) {
        int width = Rels.width(join.getLeft());
        PushedSide left = new PushedSide(ImmutableBitSet.range(width), new ArrayList<>());
        PushedSide right = new PushedSide(ImmutableBitSet.range(width, Rels.width(join)), new ArrayList<>());
        // An outer join is a plainer one if the rows that it fills with NULL are then dropped.
        JoinRelType type = join.getJoinType();
        type = type.generatesNullsOnLeft() && left.rejectsNulls(above) ? type.cancelNullsOnLeft() : type;
        type = type.generatesNullsOnRight() && right.rejectsNulls(above) ? type.cancelNullsOnRight() : type;
        boolean inner = type == JoinRelType.INNER;

        List<RexNode> on = terms(join.getCondition());
        List<RexNode> matching = offer(
                inner ? concat(on, above) : on,
                type.generatesNullsOnRight() ? null : left,
                type.generatesNullsOnLeft() ? null : right);
        List<RexNode> kept = inner
                ? List.of()
                : offer(above, type.generatesNullsOnLeft() ? null : left, type.generatesNullsOnRight() ? null : right);
        RelNode joined = Rels.join(
                push(join.getLeft(), left.taken()),
                push(
                        join.getRight(),
                        right.taken().stream()
                                .map(condition -> RexUtil.shift(condition, -width))
                                .toList()),
                type,
                matching);
        return Rels.filter(joined, kept);
    }

    /** One input of a join: where its fields lie in the joined row, and the conditions that it has taken. */
    private record PushedSide(ImmutableBitSet fields, List<RexNode> taken) {
        boolean rejectsNulls(List<RexNode> conditions) {
            return conditions.stream().anyMatch(condition -> Nulls.reject(condition, fields));
        }
    }

    /** Gives each side that may have them the conditions that read only its fields, and returns the others. */
    private List<RexNode> offer(List<RexNode> conditions, @Nullable PushedSide left, @Nullable PushedSide right) {
        List<PushedSide> sides =
                Stream.concat(Stream.ofNullable(left), Stream.ofNullable(right)).toList();
        List<RexNode> rest = new ArrayList<>();
        for (RexNode condition : conditions) {
            Optional<PushedSide> owner = sides.stream()
                    .filter(side -> isMovable(condition) && side.fields().contains(RexTrees.fields(condition)))
                    .findFirst();
            owner.map(PushedSide::taken).orElse(rest).add(condition);
            if (owner.isEmpty() && derives) {
                sides.forEach(side -> Disjunctions.implied(condition, side.fields())
                        .ifPresent(implied -> side.taken().addAll(terms(implied))));
            }
        }
        return rest;
    }

    private static List<RexNode> concat(List<RexNode> first, List<RexNode> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
