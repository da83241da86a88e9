package dev.sluice.planner.exec;

import dev.sluice.spi.RowStream;
import java.util.Comparator;
import java.util.List;

/** UNION ALL. */
public record UnionAllOperator(List<Operator> inputs) implements Operator {
    @Override
    public RowStream open(PlanRun run) {
        return RowStreams.concat(inputs, input -> input.open(run));
    }

    @Override
    public Explanation explain(PlanRun run) {
        return new Explanation(
                "Take the rows of each in turn",
                List.of(),
                inputs.stream().map(input -> input.explain(run)).toList());
    }

    @Override
    public Extent extent(PlanRun run) {
        return inputs.stream()
                .map(input -> input.extent(run))
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    @Override
    public List<ColumnOrigin> origins(int field) {
        return inputs.stream().flatMap(input -> input.origins(field).stream()).toList();
    }
}
