package dev.sluice.planner.rewrite;

import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.catalog.SourceScan;
import dev.sluice.spi.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.Mapping;
import org.apache.calcite.util.mapping.Mappings;

/**
 * Reorders a run of inner joins, only as far as it must: so that a table comes after those that supply its inputs, and
 * no two are crossed while a third could link them, by an equality or else by any condition.
 */
final class JoinOrder {
    /** One input of the run, and where its fields lie in the run's row. */
    private record JoinedInput(RelNode rel, ImmutableBitSet fields) {}

    private JoinOrder() {}

    static RelNode apply(RelNode rel) {
        if (!isInnerJoin(rel)) {
            return Rels.mapInputs(rel, JoinOrder::apply);
        }
        List<JoinedInput> members = new ArrayList<>();
        List<RexNode> conditions = new ArrayList<>();
        flatten(rel, 0, members, conditions);
        List<ImmutableBitSet> links = conditions.stream()
                .filter(condition -> condition.isA(List.of(SqlKind.EQUALS, SqlKind.IS_NOT_DISTINCT_FROM)))
                .map(RelOptUtil.InputFinder::bits)
                .toList();

        List<ImmutableBitSet> ties = conditions.stream().map(RexTrees::fields).toList();
        List<Integer> oldFields = new ArrayList<>();
        RelNode chain = null;
        while (!members.isEmpty()) {
            ImmutableBitSet joined = ImmutableBitSet.of(oldFields);
            JoinedInput next = members.stream()
                    .min(Comparator.comparing(
                                    (JoinedInput member) -> !canRun(member, linkedFields(member, joined, links)))
                            .thenComparing(member ->
                                    linkedFields(member, joined, links).isEmpty())
                            .thenComparing(
                                    member -> linkedFields(member, joined, ties).isEmpty()))
                    .orElseThrow();
            members.remove(next);
            oldFields.addAll(next.fields().asList());
            chain = chain == null ? next.rel() : Rels.join(chain, next.rel(), JoinRelType.INNER, List.of());
        }
        Mapping toNew = Mappings.bijection(oldFields).inverse();
        RelNode filtered = Rels.filter(Objects.requireNonNull(chain), RexUtil.apply(toNew, conditions));
        return Rels.project(
                filtered,
                Mappings.asListNonNull(toNew).stream()
                        .map(field -> Rels.field(filtered, field))
                        .toList());
    }

    private static boolean isInnerJoin(RelNode rel) {
        return rel instanceof Join join && join.getJoinType() == JoinRelType.INNER;
    }

    private static void flatten(RelNode rel, int offset, List<JoinedInput> members, List<RexNode> conditions) {
        if (isInnerJoin(rel)) {
            Join join = (Join) rel;
            flatten(join.getLeft(), offset, members, conditions);
            flatten(join.getRight(), offset + join.getLeft().getRowType().getFieldCount(), members, conditions);
            conditions.addAll(RexTrees.conjuncts(RexUtil.shift(join.getCondition(), offset)));
        } else {
            members.add(new JoinedInput(
                    apply(rel),
                    ImmutableBitSet.range(offset, offset + rel.getRowType().getFieldCount())));
        }
    }

    /** The member's fields, counted from its first, that one of the links ties to what is joined so far. */
    private static ImmutableBitSet linkedFields(
            JoinedInput member, ImmutableBitSet joined, List<ImmutableBitSet> links) {
        ImmutableBitSet linked = ImmutableBitSet.union(links.stream()
                .filter(link ->
                        link.intersects(joined) && joined.union(member.fields()).contains(link))
                .toList());
        return linked.intersect(member.fields()).shift(-member.fields().nextSetBit(0));
    }

    private static boolean canRun(JoinedInput member, ImmutableBitSet linked) {
        RelNode rel = member.rel();
        ImmutableBitSet given = rel instanceof Filter filter
                ? linked.union(RelOptUtil.InputFinder.bits(filter.getCondition()))
                : linked;
        if (!((rel instanceof Filter filter ? filter.getInput() : rel) instanceof SourceScan scan)) {
            return true;
        }
        List<Column> all = scan.columns();
        Set<Column> columns = new HashSet<>();
        given.forEachInt(field -> columns.add(all.get(field)));
        return scan.source().table().inputs().satisfiedBy(columns);
    }
}
