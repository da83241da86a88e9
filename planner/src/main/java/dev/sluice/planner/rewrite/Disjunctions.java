package dev.sluice.planner.rewrite;

import dev.sluice.planner.algebra.Failures;
import dev.sluice.planner.algebra.RexTrees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Draws out of an OR the conditions that a join or a single table can use. */
final class Disjunctions {
    private Disjunctions() {}

    /** The condition as terms for AND to join: each term that is in every branch of an OR, and then the OR of the rest. */
    static List<RexNode> factor(RexNode condition) {
        if (!condition.isA(SqlKind.OR) || !RexTrees.isDeterministic(condition)) {
            return List.of(condition);
        }
        List<List<RexNode>> branches = RexTrees.find(condition, part -> !part.isA(SqlKind.OR)).stream()
                .map(RexTrees::conjuncts)
                .toList();
        Set<RexNode> common = new LinkedHashSet<>(branches.get(0));
        branches.forEach(branch -> common.retainAll(new HashSet<>(branch)));
        if (common.isEmpty()) {
            return List.of(condition);
        }
        List<RexNode> terms = new ArrayList<>(common);
        if (branches.stream().noneMatch(common::containsAll)) {
            terms.add(RexTrees.or(branches.stream()
                    .map(branch -> RexTrees.and(branch.stream()
                            .filter(term -> !common.contains(term))
                            .toList()))
                    .toList()));
        }
        return terms;
    }

    /** A condition on just these fields that is true wherever the given one is. */
    static Optional<RexNode> implied(RexNode condition, ImmutableBitSet fields) {
        if (!condition.isA(SqlKind.OR) && !condition.isA(SqlKind.AND)) {
            // It will be tested on rows that the other terms would have kept from it, so it must not fail.
            return Optional.of(condition)
                    .filter(term -> RexTrees.readsRow(term)
                            && fields.contains(RexTrees.fields(term))
                            && Failures.cannotFail(term));
        }
        List<RexNode> terms = ((RexCall) condition).getOperands();
        List<RexNode> implied =
                terms.stream().flatMap(term -> implied(term, fields).stream()).toList();
        if (condition.isA(SqlKind.AND)) {
            return implied.isEmpty() ? Optional.empty() : Optional.of(RexTrees.and(implied));
        }
        return implied.size() < terms.size()
                ? Optional.empty()
                : Optional.of(RexTrees.or(implied.stream().distinct().toList()));
    }
}
