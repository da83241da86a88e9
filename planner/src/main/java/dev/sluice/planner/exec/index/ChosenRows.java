package dev.sluice.planner.exec.index;

import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.exec.CompiledCondition;
import dev.sluice.planner.exec.ReuseOperator;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.spill.HeldRows;
import dev.sluice.planner.exec.spill.RowBuffer;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows from which each run of a subquery chooses its own, by conditions on the outer values. */
public final class ChosenRows implements ReuseOperator.ReusedRows {
    /** With more than this share of the rows as candidates, going through them all is quicker than putting those in order. */
    private static final int DENSE = 16;

    private final List<CompiledCondition> conditions;
    private final RowBuffer rows;
    private final @Nullable RowIndex index;
    private final boolean reorders;

    /**
     * Reads the rows, and closes them.
     *
     * @param inOrder whether each run must get its rows in the order that they came
     */
    public ChosenRows(
            SpillSpace space,
            RowStream all,
            List<RowMatch> matches,
            List<CompiledCondition> conditions,
            boolean inOrder) {
        this.conditions = conditions;
        this.rows = new RowBuffer(space);
        RowMatch first = matches.get(0);
        if (matches.size() == 1 && first.bounds().isEmpty() && !first.keys().isEmpty()) {
            // The rows of one key stay in their order.
            this.index = new RowIndex(space, matches, all, false);
            this.reorders = false;
            return;
        }
        RowStreams.drain(all, rows::add);
        rows.flush();
        boolean indexed = first.width() > 0 && rows.size() > HeldRows.FEW;
        this.index = indexed ? new RowIndex(space, matches, RowStream.of(rows), rows.isSpilled()) : null;
        this.reorders = inOrder;
    }

    @Override
    public RowStream open() {
        return RowStreams.filter(candidates(), row -> CompiledCondition.allTrue(conditions, row));
    }

    private RowStream candidates() {
        if (index == null) {
            return RowStream.of(rows);
        }
        RowStreams.Next found = index.search(Expr.NO_ROW);
        if (!reorders) {
            return RowStreams.map(RowStreams.of(found), RowIndex::row);
        }
        IntStream.Builder numbers = IntStream.builder();
        int count = 0;
        for (@Nullable Object[] candidate = found.next(); candidate != null; candidate = found.next()) {
            if (++count > rows.size() / DENSE) {
                return RowStream.of(rows);
            }
            numbers.add(RowIndex.number(candidate));
        }
        return RowStreams.of(
                numbers.build().sorted().<@Nullable Object[]>mapToObj(rows::get).iterator());
    }

    @Override
    public void close() {
        rows.close();
        if (index != null) {
            index.close();
        }
    }
}
