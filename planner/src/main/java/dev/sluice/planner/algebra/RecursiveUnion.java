package dev.sluice.planner.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;

/** WITH RECURSIVE: the seed's rows, and then the step's over each round's rows, until a round has none. */
public final class RecursiveUnion extends BiRel {
    private final Variable lastRound;
    private final boolean keepsRepeats;

    /** The step reads the rows of the last round from a variable. */
    public RecursiveUnion(RelNode seed, RelNode step, Variable lastRound, boolean keepsRepeats) {
        super(seed.getCluster(), seed.getTraitSet(), seed, step);
        this.lastRound = lastRound;
        this.keepsRepeats = keepsRepeats;
    }

    public Variable lastRound() {
        return lastRound;
    }

    public boolean keepsRepeats() {
        return keepsRepeats;
    }

    @Override
    protected RelDataType deriveRowType() {
        return left.getRowType();
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new RecursiveUnion(inputs.get(0), inputs.get(1), lastRound, keepsRepeats);
    }
}
