package dev.sluice.planner.exec;

import dev.sluice.planner.eval.Expr;
import dev.sluice.spi.RowStream;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Computes each row's fields from its input's. */
public final class ProjectOperator extends SingleInputOperator {
    private final List<RexNode> nodes;
    private final List<Expr> fields;

    public ProjectOperator(Operator input, List<RexNode> nodes, List<Expr> fields, String description) {
        super(input, description);
        this.nodes = nodes;
        this.fields = fields;
    }

    @Override
    public RowStream open(PlanRun run) {
        return RowStreams.map(input.open(run), row -> Expr.evalAll(fields, row));
    }

    @Override
    public List<ColumnOrigin> origins(int field) {
        return input.origins(nodes.get(field));
    }
}
