package dev.sluice.planner.rewrite;

import com.google.common.collect.ImmutableList;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.SubqueryFunction;
import dev.sluice.planner.function.Calls;
import dev.sluice.spi.Execution;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.jspecify.annotations.Nullable;

/** The sequence of rewrites, which it applies to a query and to each of its subqueries. */
public final class Optimizer {
    private final Execution execution;
    private final Map<SubqueryFunction, SubqueryFunction> joined = new HashMap<>();
    private final Map<SubqueryFunction, SubqueryFunction> arranged = new HashMap<>();

    private Optimizer(Execution execution) {
        this.execution = execution;
    }

    /** A cluster that generates no code, and from which Calcite can infer nothing about keys, order or sizes. */
    public static RelOptCluster newCluster() {
        RelOptCluster cluster =
                RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), Calls.REX);
        cluster.setMetadataQuerySupplier(NoMetadata::new);
        return cluster;
    }

    public static RelNode optimize(RelNode query, Execution execution) {
        Optimizer optimizer = new Optimizer(execution);
        return optimizer.arrange(optimizer.joinSubqueries(query));
    }

    /** As {@link #optimize}, but each subquery stays one, for a database that will plan it itself. */
    public static RelNode optimizeKeepingSubqueries(RelNode query, Execution execution) {
        return new Optimizer(execution).arrange(query);
    }

    /** The inner subqueries go first, and those whose values nobody reads are dropped before they cost a join. */
    private RelNode joinSubqueries(RelNode query) {
        if (Rels.tree(query).stream()
                .flatMap(rel -> Rels.expressions(rel).stream())
                .noneMatch(RexTrees::hasSubquery)) {
            return query;
        }
        return SubqueryJoins.apply(
                inSubqueries(narrow(query), joined, inner -> joinSubqueries(narrow(inner))), execution);
    }

    private RelNode narrow(RelNode query) {
        return FieldTrimmer.apply(new FilterPushdown(execution, false).apply(query));
    }

    private RelNode arrange(RelNode query) {
        RelNode ordered = Averages.split(JoinOrder.apply(new FilterPushdown(execution, false).apply(query)));
        return inSubqueries(
                FieldTrimmer.apply(new FilterPushdown(execution, true).apply(ordered)), arranged, this::arrange);
    }

    /** Rewrites the rel of each subquery once, however many calls it has. */
    private RelNode inSubqueries(
            RelNode rel, Map<SubqueryFunction, SubqueryFunction> done, UnaryOperator<RelNode> rewrite) {
        execution.checkRunning();
        return Rels.mapInputs(rel, input -> inSubqueries(input, done, rewrite)).accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall original) {
                RexCall call = (RexCall) super.visitCall(original);
                if (!(call.getOperator() instanceof SubqueryFunction subquery)) {
                    return call;
                }
                if (!done.containsKey(subquery)) {
                    done.put(subquery, subquery.with(rewrite.apply(subquery.rel())));
                }
                return Calls.REX.makeCall(call.getType(), done.getOrDefault(subquery, subquery), call.getOperands());
            }
        });
    }

    /** A plan that relied on a declared key would be only as right as the service that declared it. */
    private static final class NoMetadata extends RelMetadataQuery {
        private static final ProxyingMetadataHandlerProvider HANDLERS =
                new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE);

        NoMetadata() {
            super(HANDLERS);
        }

        @Override
        public ImmutableList<RelCollation> collations(RelNode rel) {
            return ImmutableList.of();
        }

        @Override
        public @Nullable Double getMaxRowCount(RelNode rel) {
            return null;
        }
    }
}
