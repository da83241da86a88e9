package dev.sluice.planner.exec.join;

import dev.sluice.planner.exec.CompiledCondition;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.index.RowIndex;
import dev.sluice.spi.RowStream;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A held side that a hash table will not do for: it is too large for memory, or must be searched by more than its keys. */
final class IndexedJoinTable implements JoinTable {
    private final JoinSide side;
    private final List<CompiledCondition> conditions;
    private final RowIndex index;
    private final BitSet matched = new BitSet();
    private RowStreams.Next candidates = () -> null;
    private int latest;

    /** @param conditions all of the join's */
    IndexedJoinTable(JoinSide side, List<CompiledCondition> conditions, RowIndex index) {
        this.side = side;
        this.conditions = conditions;
        this.index = index;
    }

    @Override
    public JoinSide side() {
        return side;
    }

    @Override
    public List<CompiledCondition> conditions() {
        return conditions;
    }

    @Override
    public void seek(JoinSide streamed, @Nullable Object[] row) {
        candidates = index.search(row);
    }

    @Override
    public @Nullable Object @Nullable [] nextCandidate() {
        @Nullable Object[] candidate = candidates.next();
        if (candidate == null) {
            return null;
        }
        latest = RowIndex.number(candidate);
        return RowIndex.row(candidate);
    }

    @Override
    public void markMatched() {
        if (side.preserved()) {
            matched.set(latest);
        }
    }

    @Override
    public RowStream unmatched() {
        return RowStreams.map(
                RowStreams.filter(index.all(), candidate -> !matched.get(RowIndex.number(candidate))), RowIndex::row);
    }
}
