package dev.sluice.planner.exec;

import dev.sluice.planner.eval.Ordering;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * INTERSECT ALL or EXCEPT ALL: each row of the second input is matched by at most one of the first.
 *
 * @param keepsMatched true for INTERSECT
 */
public record OverlapOperator(Operator first, Operator second, boolean keepsMatched) implements Operator {
    @Override
    public RowStream open(PlanRun run) {
        MemoryReservation memory = run.reserve(keepsMatched ? "INTERSECT" : "EXCEPT");
        Map<Object, Long> unmatched = new HashMap<>();
        RowStreams.drain(second.open(run), row -> {
            if (unmatched.merge(Ordering.key(row), 1L, Long::sum) == 1) {
                memory.hold(row);
            }
        });
        RowStream rows = RowStreams.filter(first.open(run), row -> {
            Long left = unmatched.computeIfPresent(Ordering.key(row), (key, count) -> count - 1);
            return (left != null && left >= 0) == keepsMatched;
        });
        return RowStreams.of(rows::next, rows::close, memory::close);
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
