package dev.sluice.planner.exec;

import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * WITH RECURSIVE: the seed's rows, then the step's over each round's rows until a round has none.
 *
 * @param lastRound sets the rows that the step reads
 */
public record RecursionOperator(Operator seed, Operator step, Consumer<HeldRows> lastRound, boolean keepsRepeats)
        implements Operator {
    @Override
    public RowStream open(PlanRun run) {
        MemoryReservation seen = run.reserve("recursive query");
        MemoryReservation round = run.reserve("recursive query");
        Predicate<@Nullable Object[]> isNew = keepsRepeats ? row -> true : DistinctOperator.firstSight(seen);
        List<@Nullable Object[]> found = new ArrayList<>();
        Predicate<@Nullable Object[]> keep = isNew.and(row -> {
            round.hold(row);
            return found.add(row);
        });
        RowStream first = RowStreams.filter(seed.open(run), keep);
        RowStream rest = RowStreams.concat(() -> {
            run.execution().checkRunning();
            HeldRows rows = new HeldRows();
            rows.rows().addAll(found);
            lastRound.accept(rows);
            round.clear();
            found.forEach(round::hold);
            found.clear();
            return rows.rows().isEmpty() ? null : RowStreams.filter(step.open(run), keep);
        });
        RowStream rows = RowStreams.concat(List.of(first, rest), part -> part);
        return RowStreams.of(rows::next, first::close, rest::close, seen::close, round::close);
    }

    @Override
    public Explanation explain(PlanRun run) {
        return new Explanation(
                "Take the first's rows, then repeat the second until it finds no more",
                List.of(),
                List.of(seed.explain(run), step.explain(run)));
    }

    @Override
    public Extent extent(PlanRun run) {
        return seed.extent(run);
    }
}
