package dev.sluice.planner.exec;

import dev.sluice.spi.RowStream;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * COUNT(*) of one table, from the source where it can be believed.
 *
 * @param counting counts the table's rows locally
 */
public record CountOperator(TableRead read, Operator counting) implements Operator {
    @Override
    public RowStream open(PlanRun run) {
        OptionalLong count = read.count(run.execution());
        return count.isPresent()
                ? RowStream.of(List.<@Nullable Object[]>of(new @Nullable Object[] {count.getAsLong()}))
                : counting.open(run);
    }

    @Override
    public Explanation explain(PlanRun run) {
        return read.counter()
                .map(count -> new Explanation(
                        "Ask the source for its count",
                        List.of(
                                "request: " + count.request(),
                                "the step below runs only if that count cannot be believed"),
                        List.of(counting.explain(run))))
                .orElseGet(() -> counting.explain(run));
    }

    @Override
    public Extent extent(PlanRun run) {
        return Extent.FEW_ROWS;
    }
}
