package dev.sluice.planner.plan;

import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.SubqueryFunction;
import dev.sluice.planner.exec.MeteredOperator;
import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.spi.Execution;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.jspecify.annotations.Nullable;

/** What all parts of one plan share: its subqueries, and its run once it has started. */
final class PlanContext {
    private final Execution execution;
    private final boolean metered;
    private final boolean bulk;
    private final Map<SubqueryFunction, SubqueryRunner> subqueries = new LinkedHashMap<>();
    private @Nullable PlanRun run;

    PlanContext(RelNode query, Execution execution, boolean metered) {
        this.execution = execution;
        this.metered = metered;
        this.bulk = Rels.tree(query).stream().noneMatch(rel -> rel instanceof Sort sort && sort.fetch != null);
    }

    Execution execution() {
        return execution;
    }

    /** Whether the query has no limit anywhere. */
    boolean isBulk() {
        return bulk;
    }

    Operator metered(Operator operator) {
        return metered ? new MeteredOperator(operator) : operator;
    }

    /** All calls of a subquery share its runner, and so the results that it remembers. */
    SubqueryRunner runner(SubqueryFunction subquery) {
        SubqueryRunner runner = subqueries.get(subquery);
        if (runner == null) {
            runner = new SubqueryRunner(subquery, "subquery " + (subqueries.size() + 1), this);
            subqueries.put(subquery, runner);
            runner.build();
        }
        return runner;
    }

    List<SubqueryRunner> subqueries() {
        return List.copyOf(subqueries.values());
    }

    PlanRun start() {
        run = new PlanRun(execution);
        return run;
    }

    void stop() {
        running().ifPresent(PlanRun::release);
        run = null;
    }

    /** Empty while the plan is being built or explained, when nothing may be read. */
    Optional<PlanRun> running() {
        return Optional.ofNullable(run);
    }
}
