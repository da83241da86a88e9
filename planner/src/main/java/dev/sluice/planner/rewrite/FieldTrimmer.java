package dev.sluice.planner.rewrite;

import dev.sluice.planner.algebra.Expansion;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.catalog.SourceScan;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql2rel.RelFieldTrimmer;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.Mapping;
import org.apache.calcite.util.mapping.MappingType;
import org.apache.calcite.util.mapping.Mappings;

/** Calcite's trimming of unused fields, taught Sluice's own rels. It is public because Calcite finds its methods by reflection. */
public final class FieldTrimmer extends RelFieldTrimmer {
    /**
     * Calcite's simplifier is off, since it orders text and rounds numbers in its own way. Projections are not merged, which
     * would call RANDOM() once for each use of its column.
     */
    private static final RelBuilderFactory BUILDER = RelBuilder.proto(RelBuilder.Config.DEFAULT
            .withSimplify(false)
            .withSimplifyValues(false)
            .withSimplifyLimit(false)
            .withBloat(-1));

    private FieldTrimmer(RelOptCluster cluster) {
        super(null, BUILDER.create(cluster, null));
    }

    static RelNode apply(RelNode rel) {
        return new FieldTrimmer(rel.getCluster()).trim(rel);
    }

    public TrimResult trimFields(SourceScan scan, ImmutableBitSet used, Set<RelDataTypeField> extra) {
        RelNode narrow = new SourceScan(
                scan.getCluster(),
                scan.source(),
                used.asList().stream().map(scan.columns()::get).toList());
        return used.isEmpty()
                ? dummyProject(Rels.width(scan), narrow)
                : result(narrow, createMapping(used, Rels.width(scan)));
    }

    /** A scan of no columns is as narrow as can be, and Calcite cannot map its fields. */
    @Override
    public TrimResult trimFields(Project project, ImmutableBitSet used, Set<RelDataTypeField> extra) {
        return Rels.width(project.getInput()) == 0
                ? result(project, Mappings.createIdentity(Rels.width(project)))
                : super.trimFields(project, used, extra);
    }

    /** Calcite's own way simplifies the condition even when it is told not to. */
    @Override
    public TrimResult trimFields(Filter filter, ImmutableBitSet used, Set<RelDataTypeField> extra) {
        TrimResult input =
                trimChild(filter, filter.getInput(), used.union(RexTrees.fields(filter.getCondition())), Set.of());
        return result(
                filter.copy(filter.getTraitSet(), input.left, RexUtil.apply(input.right, filter.getCondition())),
                input.right);
    }

    public TrimResult trimFields(Expansion expansion, ImmutableBitSet used, Set<RelDataTypeField> extra) {
        int width = Rels.width(expansion.getInput());
        ImmutableBitSet read = RelOptUtil.InputFinder.bits(expansion.arrays(), null)
                .union(used.intersect(ImmutableBitSet.range(width)));
        TrimResult input = trimChild(expansion, expansion.getInput(), read, Set.of());
        RelNode trimmed = expansion.with(input.left, RexUtil.apply(input.right, expansion.arrays()));
        Mapping mapping = Mappings.create(MappingType.INVERSE_SURJECTION, Rels.width(expansion), Rels.width(trimmed));
        input.right.forEach(pair -> mapping.set(pair.source, pair.target));
        IntStream.range(width, Rels.width(expansion))
                .forEach(field -> mapping.set(field, field - width + Rels.width(input.left)));
        return result(trimmed, mapping);
    }

    /** Calcite's own way would choose the calls' types afresh. One call always stays, so that the row has a field. */
    @Override
    public TrimResult trimFields(Aggregate aggregate, ImmutableBitSet used, Set<RelDataTypeField> extra) {
        int keys = aggregate.getGroupCount();
        ImmutableBitSet kept = used.union(ImmutableBitSet.range(keys == 0 && used.isEmpty() ? 1 : keys));
        List<AggregateCall> calls = kept.asList().stream()
                .skip(keys)
                .map(field -> aggregate.getAggCallList().get(field - keys))
                .toList();
        ImmutableBitSet read = ImmutableBitSet.of(RelOptUtil.getAllFields2(aggregate.getGroupSet(), calls));
        TrimResult input = trimChild(aggregate, aggregate.getInput(), read, Set.of());
        Mapping moved = input.right;
        RelNode trimmed = aggregate.copy(
                aggregate.getTraitSet(),
                input.left,
                Mappings.apply(moved, aggregate.getGroupSet()),
                aggregate.getGroupSets().stream()
                        .map(set -> Mappings.apply(moved, set))
                        .toList(),
                calls.stream().map(call -> call.transform(moved)).toList());
        return result(trimmed, createMapping(kept, Rels.width(aggregate)));
    }
}
