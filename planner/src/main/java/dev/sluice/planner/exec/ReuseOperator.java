package dev.sluice.planner.exec;

import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows of a step that a subquery or a recursion would otherwise read again and again. While the source can be
 * asked for just the rows that one run needs, the first runs do ask. If the rows do not fit in memory, every run does.
 */
public final class ReuseOperator implements Operator {
    private static final int NARROW_RUNS = 25;

    /**
     * How a run picks its own rows from all of them.
     *
     * @param rowKeys expressions of a row, each of which must equal one of the {@code wantedKeys}
     * @param wantedKeys expressions of the outer values
     * @param rest the other conditions
     */
    public record Choice(List<Expr> rowKeys, List<Expr> wantedKeys, List<CompiledCondition> rest) {}

    private final Operator oneRun;
    private final Operator allRuns;
    private final Choice choice;
    private final boolean narrows;
    private @Nullable Map<Object, List<@Nullable Object[]>> held;
    private boolean tooLarge;
    private int runs;

    /**
     * Makes one.
     *
     * @param oneRun gives the rows of the present run
     * @param allRuns gives the rows from which every run can choose
     * @param narrows whether {@code oneRun} asks its source for less than {@code allRuns} does
     */
    public ReuseOperator(Operator oneRun, Operator allRuns, Choice choice, boolean narrows) {
        this.oneRun = oneRun;
        this.allRuns = allRuns;
        this.choice = choice;
        this.narrows = narrows;
    }

    @Override
    public RowStream open(PlanRun run) {
        if (held == null && !tooLarge && (!(narrows || run.hasKeys()) || ++runs > NARROW_RUNS)) {
            held = readAll(run.withoutKeys());
            tooLarge = held == null;
        }
        if (held == null) {
            return oneRun.open(run);
        }
        @Nullable Object[] wanted = Expr.evalAll(choice.wantedKeys(), Expr.NO_ROW);
        List<@Nullable Object[]> rows =
                Arrays.asList(wanted).contains(null) ? List.of() : held.getOrDefault(Ordering.key(wanted), List.of());
        return RowStreams.filter(RowStream.of(rows), row -> CompiledCondition.allTrue(choice.rest(), row));
    }

    private @Nullable Map<Object, List<@Nullable Object[]>> readAll(PlanRun run) {
        MemoryReservation memory = run.reserve("subquery");
        Map<Object, List<@Nullable Object[]>> byKey = new HashMap<>();
        try (RowStream rows = allRuns.open(run)) {
            for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
                if (!memory.tryGrow(MemoryReservation.costOf(row))) {
                    memory.close();
                    return null;
                }
                byKey.computeIfAbsent(Ordering.key(Expr.evalAll(choice.rowKeys(), row)), key -> new ArrayList<>())
                        .add(row);
            }
        }
        return byKey;
    }

    @Override
    public Explanation explain(PlanRun run) {
        String when = narrows || run.hasKeys() ? "after " + NARROW_RUNS + " runs" : "on the first run";
        List<Explanation> inputs = new ArrayList<>(List.of(oneRun.explain(run)));
        if (held != null && !oneRun.equals(allRuns)) {
            inputs.add(allRuns.explain(run.withoutKeys()));
        }
        return new Explanation("Read all that any run needs " + when + ", and keep it", List.of(), inputs);
    }

    @Override
    public Extent extent(PlanRun run) {
        return oneRun.extent(run);
    }

    @Override
    public List<Origin> origins(int field) {
        return oneRun.origins(field);
    }
}
