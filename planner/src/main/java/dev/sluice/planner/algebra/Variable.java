package dev.sluice.planner.algebra;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;

/**
 * A value that comes from outside the rel or the expression that uses it, such as a column of an outer query. Calcite
 * takes it for a constant, which it is for as long as that rel runs.
 */
public final class Variable extends RexDynamicParam {
    private final String label;

    /** The id is unique in the statement. Negative ones belong to {@link BindingFunction}. */
    public Variable(int id, RelDataType type, String label) {
        super(type, id);
        this.label = label;
    }

    /** What EXPLAIN calls it. */
    public String label() {
        return label;
    }

    public boolean isLocal() {
        return getIndex() < 0;
    }
}
