package dev.sluice.planner.exec;

import dev.sluice.planner.eval.Ordering;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Passes each row the first time that it comes. */
public final class DistinctOperator extends SingleInputOperator {
    public DistinctOperator(Operator input) {
        super(input, "Drop repeated rows locally");
    }

    @Override
    public RowStream open(PlanRun run) {
        MemoryReservation memory = run.reserve("DISTINCT");
        RowStream rows = RowStreams.filter(input.open(run), firstSight(memory));
        return RowStreams.of(rows::next, rows::close, memory::close);
    }

    static Predicate<@Nullable Object[]> firstSight(MemoryReservation memory) {
        Set<Object> seen = new HashSet<>();
        return row -> {
            boolean first = seen.add(Ordering.key(row));
            if (first) {
                memory.hold(row);
            }
            return first;
        };
    }

    @Override
    public List<Origin> origins(int field) {
        return input.origins(field);
    }
}
