package dev.sluice.planner.exec;

import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.exec.spill.HeldRows;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows of a step that a subquery or a recursion would otherwise read again and again. While the source can be
 * asked for just the rows that one run needs, the first runs do ask.
 */
public final class ReuseOperator implements Operator {
    /** How many runs read for themselves, before it seems worth reading for all. */
    public static final int NARROW_RUNS = 25;

    /** All that any run needs. */
    public interface ReusedRows extends PlanRun.Resource {
        /** The rows of the present run, or null if it must find them for itself. */
        @Nullable
        RowStream open();
    }

    /**
     * What to keep, and how.
     *
     * @param allRuns gives the rows from which every run can choose
     * @param keeper reads those rows
     * @param fetched gives the {@link HeldRows} that they are made from, if they are not the same for all runs
     * @param narrows whether one run costs less than reading them all
     */
    public record Keeping(
            Operator allRuns,
            BiFunction<SpillSpace, RowStream, ReusedRows> keeper,
            Optional<Expr> fetched,
            boolean narrows) {}

    private final Operator oneRun;
    private final Keeping keeping;
    private final String description;
    private @Nullable ReusedRows kept;
    private boolean hasRead;
    private int runs;

    /**
     * Makes one.
     *
     * @param oneRun gives the rows of the present run
     * @param description what is done with the rows once they are read, for EXPLAIN
     */
    public ReuseOperator(Operator oneRun, Keeping keeping, String description) {
        this.oneRun = oneRun;
        this.keeping = keeping;
        this.description = description;
    }

    @Override
    public RowStream open(PlanRun run) {
        ReusedRows all = keptFor(run);
        RowStream rows = all == null ? null : all.open();
        return rows == null ? oneRun.open(run) : rows;
    }

    private @Nullable ReusedRows keptFor(PlanRun run) {
        if (keeping.fetched().isPresent()) {
            return keeping.fetched().get().eval(Expr.NO_ROW) instanceof HeldRows rows && rows.size() > HeldRows.FEW
                    ? rows.derive(this, ReusedRows.class, space -> readAll(space, run))
                    : null;
        }
        if (kept == null && (!(keeping.narrows() || run.hasKeys()) || ++runs > NARROW_RUNS)) {
            kept = readAll(run.space("subquery"), run);
        }
        return kept;
    }

    private ReusedRows readAll(SpillSpace space, PlanRun run) {
        hasRead = true;
        return keeping.keeper()
                .apply(space, keeping.allRuns().open(run.withoutKeys().within(space)));
    }

    @Override
    public Explanation explain(PlanRun run) {
        String when = keeping.fetched().isPresent()
                ? "wherever over " + HeldRows.FEW + " rows were fetched"
                : keeping.narrows() || run.hasKeys() ? "after " + NARROW_RUNS + " runs" : "on the first run";
        List<Explanation> inputs = new ArrayList<>(List.of(oneRun.explain(run)));
        if (hasRead && !oneRun.equals(keeping.allRuns())) {
            inputs.add(keeping.allRuns().explain(run.withoutKeys()));
        }
        return new Explanation("Read all that any run needs " + when + ", and " + description, List.of(), inputs);
    }

    @Override
    public Extent extent(PlanRun run) {
        return oneRun.extent(run);
    }

    @Override
    public List<ColumnOrigin> origins(int field) {
        return oneRun.origins(field);
    }
}
