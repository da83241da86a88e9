package dev.sluice.planner.exec.join;

import dev.sluice.planner.exec.CompiledCondition;
import dev.sluice.spi.RowStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The side of a join that is held, as the rows of the other side search it one after another. */
interface JoinTable {
    JoinSide side();

    /** What a candidate and the streamed row must still meet, once they are joined. */
    List<CompiledCondition> conditions();

    /** Starts on the candidates for a streamed row. */
    void seek(JoinSide streamed, @Nullable Object[] row);

    @Nullable
    Object @Nullable [] nextCandidate();

    /** Notes that the latest candidate has found a partner. */
    void markMatched();

    /** The rows that have found none. */
    RowStream unmatched();
}
