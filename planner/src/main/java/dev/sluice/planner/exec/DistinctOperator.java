package dev.sluice.planner.exec;

import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.spill.KeyOverflow;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Passes each row the first time that it comes. Once memory is full, new rows wait until the input has ended. */
public final class DistinctOperator extends SingleInputOperator {
    public DistinctOperator(Operator input) {
        super(input, "Drop repeated rows locally");
    }

    @Override
    public RowStream open(PlanRun run) {
        SpillSpace space = run.space("DISTINCT");
        KeyOverflow overflow = new KeyOverflow(space, Ordering::hash);
        Set<Object> seen = new HashSet<>();
        RowStream early = RowStreams.filter(input.open(run), row -> {
            Object key = Ordering.key(row);
            return !seen.contains(key) && overflow.admit(row, MemoryReservation.costOf(row)) && seen.add(key);
        });
        return RowStreams.andThen(early, () -> late(overflow, seen), space);
    }

    private static RowStream late(KeyOverflow overflow, Set<Object> admitted) {
        admitted.clear();
        return overflow.inParts(part -> {
            Set<Object> seen = new HashSet<>();
            return RowStreams.filter(part, row -> seen.add(Ordering.key(row)));
        });
    }

    @Override
    public List<ColumnOrigin> origins(int field) {
        return input.origins(field);
    }
}
