package dev.sluice.planner.catalog;

import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.Column;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.type.RelDataType;

/** The one scan node, for every kind of source. It narrows to the columns in use; filters and limits are negotiated when it runs. */
public final class SourceScan extends AbstractRelNode {
    private final SourceTable source;
    private final List<Column> columns;

    public SourceScan(RelOptCluster cluster, SourceTable source, List<Column> columns) {
        super(cluster, cluster.traitSet());
        this.source = source;
        this.columns = columns;
    }

    public SourceTable source() {
        return source;
    }

    /** The column behind each field. */
    public List<Column> columns() {
        return columns;
    }

    public boolean takesInputs() {
        return !source.table().inputs().columns().isEmpty();
    }

    @Override
    protected RelDataType deriveRowType() {
        return Rels.rowType(
                columns.stream().map(column -> Types.toCalcite(column.type())).toList());
    }
}
