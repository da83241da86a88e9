package dev.sluice.planner.plan;

import dev.sluice.planner.algebra.CollectRows;
import dev.sluice.planner.algebra.Failures;
import dev.sluice.planner.algebra.GroupingBits;
import dev.sluice.planner.algebra.RecursiveUnion;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.SortLimits;
import dev.sluice.planner.algebra.Variable;
import dev.sluice.planner.catalog.SourceScan;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.CompiledCondition;
import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.ReuseOperator;
import dev.sluice.planner.exec.group.RangeSummary;
import dev.sluice.planner.exec.index.ChosenRows;
import dev.sluice.planner.exec.index.MatchFinder;
import dev.sluice.planner.exec.index.RowMatch;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.planner.function.aggregate.Aggregates;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.RowStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;

/** Inside a part of a plan that runs many times, finds the steps whose rows can be kept from one run to the next. */
record ReuseBuilder(PlanBuilder repeated, PlanBuilder once) {
    /** The most rows that a sort may keep and still be answered from the top rows of parts of a range. */
    private static final int MAX_TOP_ROWS = 10;

    /**
     * A rel that each run filters in its own way.
     *
     * @param all the rel with the conditions that all runs share
     * @param own the other conditions
     * @param fetched the variable that holds the rel's rows, if a join has fetched them
     */
    private record SharedRead(RelNode all, List<RexNode> own, Optional<Variable> fetched) {
        boolean readsTable() {
            return Rels.tree(all).stream().anyMatch(SourceScan.class::isInstance);
        }
    }

    Optional<PlanStep> build(RelNode rel, RowDemand demand) {
        if (!Rels.isDeterministic(rel)) {
            return Optional.empty();
        }
        return summary(rel, demand).or(() -> choice(rel).flatMap(choice -> choose(rel, choice, demand)));
    }

    /** A table that takes inputs cannot be read whole. */
    private static Optional<SharedRead> choice(RelNode rel) {
        RelNode input = rel instanceof Filter filter ? filter.getInput() : rel;
        Set<Variable> free = Rels.freeVariables(input);
        Optional<Variable> fetched = free.stream().findFirst();
        boolean onlyFetched = free.size() == 1
                && fetched.get().getType().getComponentType() != null
                && Rels.tree(input).stream().noneMatch(SourceScan.class::isInstance);
        if ((!free.isEmpty() && !onlyFetched) || Rels.takesInputs(rel)) {
            return Optional.empty();
        }
        Map<Boolean, List<RexNode>> isShared = (rel instanceof Filter filter
                        ? RexTrees.conjuncts(filter.getCondition())
                        : List.<RexNode>of())
                .stream()
                        .collect(Collectors.partitioningBy(condition ->
                                RexTrees.variables(condition).isEmpty() && Failures.cannotFail(condition)));
        return Optional.of(new SharedRead(
                Rels.filter(input, isShared.getOrDefault(true, List.of())),
                isShared.getOrDefault(false, List.of()),
                fetched));
    }

    /** Rows that come from no table cost little to make again, so they are kept only for the sake of an index. */
    private Optional<PlanStep> choose(RelNode rel, SharedRead choice, RowDemand demand) {
        List<RowMatch> matches = finder().alternatives(choice.own);
        if (!choice.readsTable() && (matches.get(0).width() == 0 || !isWorthAnIndex(choice))) {
            return Optional.empty();
        }
        PlanStep all = all(choice);
        Operator oneRun = choice.own.isEmpty()
                ? all.operator()
                : repeated.filter((Filter) rel, demand, builderOf(choice)).operator();
        List<CompiledCondition> conditions = repeated.describer(all).conditions(choice.own);
        boolean inOrder = demand.rows() == Long.MAX_VALUE || demand.binding();
        ReuseOperator.Keeping keeping = keeping(
                rel,
                choice,
                all,
                matches.get(0),
                (space, rows) -> new ChosenRows(space, rows, matches, conditions, inOrder));
        return Optional.of(repeated.step(new ReuseOperator(oneRun, keeping, "keep it"), all.names()));
    }

    /** A recursive query may have no end but the one that its reader gives it. */
    private static boolean isWorthAnIndex(SharedRead choice) {
        return Rels.tree(choice.all).stream().noneMatch(RecursiveUnion.class::isInstance);
    }

    /** Totals, or the top few rows, of a range of rows that the outer values choose. */
    private Optional<PlanStep> summary(RelNode rel, RowDemand demand) {
        Optional<RangeSummary.Summary> summary = summaryOf(rel);
        if (summary.isEmpty()) {
            return Optional.empty();
        }
        RelNode below = rel.getInput(0);
        List<RexNode> fields = Rels.fields(below);
        while (below instanceof Project project
                && !project.containsOver()
                && project.getProjects().stream()
                        .allMatch(field -> RexTrees.variables(field).isEmpty())) {
            fields = fields.stream()
                    .map(field -> RexTrees.inline(field, project.getProjects()))
                    .toList();
            below = project.getInput();
        }
        RelNode filter = below;
        List<RexNode> seen = fields;
        return choice(filter)
                .filter(choice -> choice.readsTable() || isWorthAnIndex(choice))
                .flatMap(choice -> finder().range(choice.own).map(match -> {
                    PlanStep oneRun = repeated.local(rel, demand);
                    List<Expr> projection = repeated.compiler().compile(seen);
                    ReuseOperator.Keeping keeping = keeping(
                            filter,
                            choice,
                            all(choice),
                            match,
                            (space, rows) -> new RangeSummary(space, rows, match, projection, summary.get()));
                    return repeated.step(
                            new ReuseOperator(oneRun.operator(), keeping, "sum up its sorted rows in parts"),
                            oneRun.names());
                }));
    }

    private static Optional<RangeSummary.Summary> summaryOf(RelNode rel) {
        if (rel instanceof Aggregate aggregate
                && aggregate.getGroupCount() == 0
                && aggregate.getGroupSets().size() == 1
                && aggregate.getAggCallList().stream().allMatch(ReuseBuilder::merges)) {
            return Optional.of(RangeSummary.Summary.totals(aggregate.getAggCallList()));
        }
        if (rel instanceof Sort sort
                && !sort.getCollation().getKeys().isEmpty()
                && SortLimits.fetch(sort) > 0
                && SortLimits.fetch(sort) <= MAX_TOP_ROWS - SortLimits.offset(sort)) {
            return Optional.of(RangeSummary.Summary.top(
                    Ordering.of(sort.getCollation().getFieldCollations(), sort.getRowType()),
                    (int) SortLimits.offset(sort),
                    (int) SortLimits.fetch(sort)));
        }
        return Optional.empty();
    }

    private static boolean merges(AggregateCall call) {
        return !(call.getAggregation() instanceof GroupingBits || call.getAggregation() instanceof CollectRows)
                && call.getCollation().getKeys().isEmpty()
                && Aggregates.merges(call.getAggregation(), call.getType(), call.isDistinct());
    }

    private PlanStep all(SharedRead choice) {
        PlanBuilder builder = builderOf(choice);
        return choice.fetched.isPresent()
                ? builder.local(choice.all, RowDemand.ALL)
                : builder.build(choice.all, RowDemand.ALL);
    }

    private PlanBuilder builderOf(SharedRead choice) {
        return choice.fetched.isPresent() ? repeated : once;
    }

    private ReuseOperator.Keeping keeping(
            RelNode rel,
            SharedRead choice,
            PlanStep all,
            RowMatch match,
            BiFunction<SpillSpace, RowStream, ReuseOperator.ReusedRows> keeper) {
        boolean sendsKeys = !match.keys().isEmpty()
                && rel instanceof Filter filter
                && filter.getInput() instanceof SourceScan scan
                && scan.source().mount().pushdown() != Pushdown.OFF;
        return new ReuseOperator.Keeping(
                all.operator(),
                keeper,
                choice.fetched.map(repeated.compiler()::compile),
                sendsKeys || !choice.readsTable());
    }

    private MatchFinder finder() {
        return new MatchFinder(
                repeated.compiler(),
                node -> Optional.of(node)
                        .filter(held -> RexTrees.readsRow(held)
                                && RexTrees.variables(held).isEmpty()),
                node -> Optional.of(node).filter(sought -> !RexTrees.readsRow(sought)));
    }
}
