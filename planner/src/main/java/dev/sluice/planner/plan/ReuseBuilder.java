package dev.sluice.planner.plan;

import dev.sluice.planner.algebra.Failures;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.catalog.SourceScan;
import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.ReuseOperator;
import dev.sluice.spi.Pushdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Inside a part of a plan that runs many times, finds the steps whose rows can be kept from one run to the next. */
record ReuseBuilder(PlanBuilder repeated, PlanBuilder once) {
    /** A table that takes inputs cannot be read whole, and a step that reads no table costs little to repeat. */
    Optional<PlanStep> build(RelNode rel, RowDemand demand) {
        RelNode input = rel instanceof Filter filter ? filter.getInput() : rel;
        if (!Rels.freeVariables(input).isEmpty()
                || !Rels.isDeterministic(rel)
                || Rels.takesInputs(rel)
                || Rels.tree(rel).stream().noneMatch(SourceScan.class::isInstance)) {
            return Optional.empty();
        }
        List<RexNode> shared = new ArrayList<>();
        List<RexNode> rowKeys = new ArrayList<>();
        List<RexNode> wantedKeys = new ArrayList<>();
        List<RexNode> rest = new ArrayList<>();
        for (RexNode condition :
                rel instanceof Filter filter ? RexTrees.conjuncts(filter.getCondition()) : List.<RexNode>of()) {
            List<RexNode> sides = condition.isA(SqlKind.EQUALS) ? ((RexCall) condition).getOperands() : List.of();
            int own = sides.isEmpty() || RexTrees.readsRow(sides.get(0)) ? 0 : 1;
            if (RexTrees.variables(condition).isEmpty() && Failures.cannotFail(condition)) {
                shared.add(condition);
            } else if (!sides.isEmpty()
                    && RexTrees.variables(sides.get(own)).isEmpty()
                    && Failures.cannotFail(sides.get(own))
                    && !RexTrees.readsRow(sides.get(1 - own))) {
                rowKeys.add(sides.get(own));
                wantedKeys.add(sides.get(1 - own));
            } else {
                rest.add(condition);
            }
        }
        PlanStep all = once.build(Rels.filter(input, shared), RowDemand.ALL);
        boolean chooses = !rowKeys.isEmpty() || !rest.isEmpty();
        Operator oneRun = chooses ? repeated.filter((Filter) rel, demand, once).operator() : all.operator();
        Describer describer = repeated.describer(all);
        ReuseOperator.Choice choice = new ReuseOperator.Choice(
                describer.compiler().compile(rowKeys),
                describer.compiler().compile(wantedKeys),
                describer.conditions(rest));
        boolean narrows = !rowKeys.isEmpty()
                && input instanceof SourceScan scan
                && scan.source().mount().pushdown() != Pushdown.OFF;
        return Optional.of(repeated.step(new ReuseOperator(oneRun, all.operator(), choice, narrows), all.names()));
    }
}
