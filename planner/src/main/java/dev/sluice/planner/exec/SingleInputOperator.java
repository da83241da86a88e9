package dev.sluice.planner.exec;

import java.util.List;

/** An operator with one input. */
public abstract class SingleInputOperator implements Operator {
    protected final Operator input;
    private final String description;

    /** With an empty description, the stage is left out of EXPLAIN. */
    public SingleInputOperator(Operator input, String description) {
        this.input = input;
        this.description = description;
    }

    @Override
    public Explanation explain(PlanRun run) {
        return description.isEmpty()
                ? input.explain(run)
                : new Explanation(description, List.of(), List.of(input.explain(run)));
    }

    @Override
    public Extent extent(PlanRun run) {
        return input.extent(run);
    }

    @Override
    public boolean startsSlowly() {
        return input.startsSlowly();
    }
}
