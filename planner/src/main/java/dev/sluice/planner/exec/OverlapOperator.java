package dev.sluice.planner.exec;

import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.spill.KeyOverflow;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * INTERSECT ALL or EXCEPT ALL: each row of the second input is matched by at most one of the first.
 *
 * @param keepsMatched true for INTERSECT
 */
public record OverlapOperator(Operator first, Operator second, boolean keepsMatched) implements Operator {
    @Override
    public RowStream open(PlanRun run) {
        SpillSpace space = run.space(keepsMatched ? "INTERSECT" : "EXCEPT");
        // A row that is set aside goes with whether it is of the first input.
        KeyOverflow overflow = new KeyOverflow(space, tagged -> Ordering.hash(RowStreams.rowAt(tagged, 0)));
        Map<Object, Long> unmatched = new HashMap<>();
        RowStreams.drain(second.open(run), row -> {
            Object key = Ordering.key(row);
            if (unmatched.containsKey(key)
                    || overflow.admit(new Object[] {row, false}, MemoryReservation.costOf(row))) {
                unmatched.merge(key, 1L, Long::sum);
            }
        });
        RowStream early = RowStreams.filter(first.open(run), row -> {
            if (overflow.isEmpty() || unmatched.containsKey(Ordering.key(row))) {
                return keeps(row, unmatched);
            }
            overflow.add(new Object[] {row, true});
            return false;
        });
        return RowStreams.andThen(
                early,
                () -> {
                    unmatched.clear();
                    return overflow.inParts(this::late);
                },
                space);
    }

    /** Of the rows with one key, those of the second input come first. */
    private RowStream late(RowStream part) {
        Map<Object, Long> unmatched = new HashMap<>();
        RowStream kept = RowStreams.filter(part, tagged -> {
            @Nullable Object[] row = RowStreams.rowAt(tagged, 0);
            if (Boolean.TRUE.equals(tagged[1])) {
                return keeps(row, unmatched);
            }
            unmatched.merge(Ordering.key(row), 1L, Long::sum);
            return false;
        });
        return RowStreams.map(kept, tagged -> RowStreams.rowAt(tagged, 0));
    }

    private boolean keeps(@Nullable Object[] row, Map<Object, Long> unmatched) {
        Long left = unmatched.computeIfPresent(Ordering.key(row), (key, count) -> count - 1);
        return (left != null && left >= 0) == keepsMatched;
    }

    @Override
    public Explanation explain(PlanRun run) {
        return new Explanation(
                "Keep, locally, the rows of the first that are " + (keepsMatched ? "also" : "not") + " in the second",
                List.of(),
                List.of(first.explain(run), second.explain(run)));
    }

    @Override
    public Extent extent(PlanRun run) {
        return first.extent(run);
    }
}
