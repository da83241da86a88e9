package dev.sluice.planner.exec.join;

import dev.sluice.planner.exec.CompiledCondition;
import dev.sluice.planner.exec.join.JoinBuffer.Entry;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A hash join's output: one side's rows stream past the other's, which are held. */
final class JoinProbe implements RowStream {
    private final JoinBuffer held;
    private final JoinSide side;
    private final RowStream rows;
    private final List<CompiledCondition> residual;
    private final Execution execution;

    private @Nullable Object @Nullable [] current;
    private boolean currentMatched;
    private Iterator<Entry> candidates = Collections.emptyIterator();

    /** Set once the streamed side has ended. */
    private @Nullable Iterator<Entry> leftovers;

    JoinProbe(JoinBuffer held, JoinSide side, RowStream rows, List<CompiledCondition> residual, Execution execution) {
        this.held = held;
        this.side = side;
        this.rows = rows;
        this.residual = residual;
        this.execution = execution;
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        while (leftovers == null) {
            if (current != null) {
                @Nullable Object[] row = nextFor(current);
                if (row != null) {
                    return row;
                }
            }
            execution.checkRunning();
            current = rows.next();
            currentMatched = false;
            if (current == null) {
                rows.close();
                leftovers = held.side.preserved() ? held.entries().iterator() : Collections.emptyIterator();
            } else {
                candidates = held.matching(side.key(current)).iterator();
            }
        }
        while (leftovers.hasNext()) {
            Entry entry = leftovers.next();
            if (!entry.matched) {
                return held.side.join(entry.row, new @Nullable Object[side.width()]);
            }
        }
        return null;
    }

    /** The streamed row with its next partner; or with NULLs, once, if it is preserved and has had none. */
    private @Nullable Object @Nullable [] nextFor(@Nullable Object[] row) {
        while (candidates.hasNext()) {
            Entry entry = candidates.next();
            @Nullable Object[] joined = side.join(row, entry.row);
            if (CompiledCondition.allTrue(residual, joined)) {
                entry.matched = true;
                currentMatched = true;
                return joined;
            }
        }
        boolean alone = side.preserved() && !currentMatched;
        currentMatched = true;
        return alone ? side.join(row, new @Nullable Object[held.side.width()]) : null;
    }

    @Override
    public void close() {
        rows.close();
    }
}
