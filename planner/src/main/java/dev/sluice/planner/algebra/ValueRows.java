package dev.sluice.planner.algebra;

import dev.sluice.planner.function.Calls;
import dev.sluice.planner.type.Types;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;

/** VALUES. Unlike Calcite's, it can hold any expression that reads no input row. */
public final class ValueRows extends AbstractRelNode {
    private final List<List<RexNode>> rows;

    /** There is at least one row, and all have the same types. */
    public ValueRows(RelOptCluster cluster, List<List<RexNode>> rows) {
        super(cluster, cluster.traitSet());
        this.rows = rows;
    }

    /** What a SELECT without FROM reads: one row, whose one field means nothing. */
    public static ValueRows one(RelOptCluster cluster) {
        return new ValueRows(cluster, List.of(List.of(Calls.constant(0, Types.INTEGER))));
    }

    public List<List<RexNode>> rows() {
        return rows;
    }

    @Override
    protected RelDataType deriveRowType() {
        return Rels.rowType(RexUtil.types(rows.get(0)));
    }

    @Override
    public RelNode accept(RexShuttle shuttle) {
        List<List<RexNode>> changed =
                rows.stream().map(row -> shuttle.apply(row)).toList();
        return Rels.areSame(changed, rows) ? this : new ValueRows(getCluster(), changed);
    }
}
