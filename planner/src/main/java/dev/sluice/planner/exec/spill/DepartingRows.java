package dev.sluice.planner.exec.spill;

import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.exec.RowStreams;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the rows of a list for the last time, and their memory back little by little, for the next step to use. */
public final class DepartingRows implements RowStreams.Next {
    private static final int ROWS_PER_RELEASE = 1_024;

    private final List<@Nullable Object[]> rows;
    private final SpillSpace space;
    private int next;

    /** The space's memory is all for these rows. */
    public DepartingRows(List<@Nullable Object[]> rows, SpillSpace space) {
        this.rows = rows;
        this.space = space;
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        if (next == rows.size()) {
            space.memory().clear();
            return null;
        }
        if (next > 0 && next % ROWS_PER_RELEASE == 0) {
            space.execution().checkRunning();
            long perRow = space.memory().used() / (rows.size() - next + ROWS_PER_RELEASE);
            space.memory().shrink(perRow * ROWS_PER_RELEASE);
        }
        return rows.set(next++, Expr.NO_ROW);
    }
}
