package dev.sluice.planner.exec;

import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * WITH RECURSIVE: the seed's rows, then the step's over each round's rows until a round has none.
 *
 * @param lastRound the list that the step reads
 */
record Recursion(Operator seed, Operator step, List<@Nullable Object[]> lastRound, boolean keepsRepeats)
        implements Operator {
    @Override
    public RowStream open(Run run) {
        MemoryReservation seen = run.reserve("recursive query");
        MemoryReservation round = run.reserve("recursive query");
        Predicate<@Nullable Object[]> isNew = keepsRepeats ? row -> true : Distinct.firstSight(seen);
        List<@Nullable Object[]> found = new ArrayList<>();
        Predicate<@Nullable Object[]> keep = isNew.and(row -> {
            round.hold(row);
            return found.add(row);
        });
        RowStream first = Rows.filter(seed.open(run), keep);
        RowStream rest = Rows.concat(() -> {
            run.execution().checkRunning();
            lastRound.clear();
            lastRound.addAll(found);
            found.clear();
            round.clear();
            lastRound.forEach(round::hold);
            return lastRound.isEmpty() ? null : Rows.filter(step.open(run), keep);
        });
        RowStream rows = Rows.concat(List.of(first, rest), part -> part);
        return Rows.of(rows::next, first::close, rest::close, seen::close, round::close);
    }

    @Override
    public Explanation explain(Run run) {
        return new Explanation(
                "Take the first's rows, then repeat the second until it finds no more",
                List.of(),
                List.of(seed.explain(run), step.explain(run)));
    }

    @Override
    public Extent extent(Run run) {
        return seed.extent(run);
    }
}
