package dev.sluice.planner.exec;

import dev.sluice.planner.exec.index.RowSet;
import dev.sluice.planner.exec.spill.HeldRows;
import dev.sluice.planner.exec.spill.RowStore;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import java.util.List;
import java.util.function.Consumer;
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
        Rounds rounds = new Rounds(run);
        return RowStreams.andThen(rounds.keeping(seed.open(run)), () -> RowStreams.concat(rounds::next), rounds.space);
    }

    private final class Rounds {
        private final PlanRun run;
        private final SpillSpace space;
        private final @Nullable RowSet seen;
        private RowStore found;
        private PlanRun.Resource finished = () -> {};

        Rounds(PlanRun run) {
            this.run = run;
            this.space = run.space("recursive query");
            this.seen = keepsRepeats ? null : new RowSet(space.child());
            this.found = new RowStore(space);
        }

        /** The rows that are new, which the next round will read. */
        RowStream keeping(RowStream rows) {
            return RowStreams.filter(
                    rows, row -> (seen == null || seen.add(row)) && found.rows().add(row));
        }

        @Nullable
        RowStream next() {
            run.execution().checkRunning();
            finished.close();
            RowStore last = found;
            if (last.rows().isEmpty()) {
                return null;
            }
            SpillSpace round = space.child();
            finished = () -> {
                last.close();
                round.close();
            };
            found = new RowStore(space);
            lastRound.accept(last.since(0));
            return keeping(step.open(run.within(round)));
        }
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
