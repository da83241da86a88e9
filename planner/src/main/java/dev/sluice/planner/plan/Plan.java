package dev.sluice.planner.plan;

import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** An optimized query, as operators. It is opened or explained once. */
public final class Plan {
    private final PlanContext context;
    private final Operator root;

    /** A metered plan measures each of its steps, for {@link #analyze}. */
    public Plan(RelNode rel, Execution execution, boolean metered) {
        this.context = new PlanContext(rel, execution, metered);
        this.root = new PlanBuilder(context, Map.of()).buildRoot(rel);
    }

    /** Starts the query. Everything that it holds is released when the rows end, fail or are closed. */
    public RowStream open() {
        PlanRun run = context.start();
        return new RowStream() {
            private @Nullable RowStream rows;
            private boolean ended;

            @Override
            public @Nullable Object @Nullable [] next() {
                if (ended) {
                    return null;
                }
                @Nullable Object[] row = null;
                try {
                    rows = rows == null ? root.open(run) : rows;
                    row = rows.next();
                    ended = row == null;
                    return row;
                } finally {
                    if (row == null) {
                        close();
                    }
                }
            }

            @Override
            public void close() {
                rows = RowStreams.of(() -> {
                    throw new IllegalStateException("The query has failed or been closed");
                });
                context.stop();
            }
        };
    }

    public List<String> explain() {
        List<String> lines = new ArrayList<>();
        PlanRun run = new PlanRun(context.execution());
        root.explain(run).print("", lines);
        // One that a database runs with the rest of its query is named nowhere in the plan.
        for (SubqueryRunner subquery : context.subqueries()) {
            Pattern mention = Pattern.compile("\\b" + subquery.name() + "\\b");
            if (lines.stream().anyMatch(mention.asPredicate())) {
                subquery.explain(run).print("", lines);
            }
        }
        run.release();
        return lines;
    }

    /** Runs the query, drops its rows, and explains it with what each step did. */
    public List<String> analyze() {
        RowStreams.drain(open(), row -> {});
        return explain();
    }
}
