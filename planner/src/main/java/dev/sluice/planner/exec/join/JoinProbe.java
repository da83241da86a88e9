package dev.sluice.planner.exec.join;

import dev.sluice.planner.exec.CompiledCondition;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A join's output: one side's rows stream past the other's, which are held. */
final class JoinProbe implements RowStream {
    private final JoinTable held;
    private final JoinSide side;
    private final RowStream rows;
    private final List<CompiledCondition> conditions;
    private final Execution execution;
    private @Nullable Object @Nullable [] current;
    private boolean currentMatched;

    /** Set once the streamed side has ended. */
    private @Nullable RowStream leftovers;

    JoinProbe(JoinTable held, JoinSide side, RowStream rows, Execution execution) {
        this.held = held;
        this.side = side;
        this.rows = rows;
        this.conditions = held.conditions();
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
                leftovers = held.side().preserved() ? held.unmatched() : RowStreams.NONE;
            } else {
                held.seek(side, current);
            }
        }
        @Nullable Object[] alone = leftovers.next();
        return alone == null ? null : held.side().join(alone, new @Nullable Object[side.width()]);
    }

    /** The streamed row with its next partner; or with NULLs, once, if it is preserved and has had none. */
    private @Nullable Object @Nullable [] nextFor(@Nullable Object[] row) {
        for (@Nullable Object[] other = held.nextCandidate(); other != null; other = held.nextCandidate()) {
            @Nullable Object[] joined = side.join(row, other);
            if (CompiledCondition.allTrue(conditions, joined)) {
                held.markMatched();
                currentMatched = true;
                return joined;
            }
        }
        boolean alone = side.preserved() && !currentMatched;
        currentMatched = true;
        return alone ? side.join(row, new @Nullable Object[held.side().width()]) : null;
    }

    @Override
    public void close() {
        rows.close();
    }
}
