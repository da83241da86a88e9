package dev.sluice.planner.exec;

import dev.sluice.planner.eval.Expr;
import dev.sluice.spi.RowStream;
import java.util.Iterator;
import java.util.List;

/** The rows of VALUES. */
public record ValuesOperator(List<List<Expr>> rows) implements Operator {
    @Override
    public RowStream open(PlanRun run) {
        Iterator<List<Expr>> remaining = rows.iterator();
        return RowStreams.of(() -> remaining.hasNext() ? Expr.evalAll(remaining.next(), Expr.NO_ROW) : null);
    }

    @Override
    public Explanation explain(PlanRun run) {
        return Explanation.of("Take " + rows.size() + (rows.size() == 1 ? " constant row" : " constant rows"));
    }

    @Override
    public Extent extent(PlanRun run) {
        return Extent.FEW_ROWS;
    }
}
