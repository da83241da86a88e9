package dev.sluice.planner.exec.spill;

import com.google.common.collect.Iterators;
import dev.sluice.planner.exec.PlanRun;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rows that travel through a plan as one value: those of a subquery, of a group, or of a recursive query's last round. The
 * value only points to them, so it costs next to nothing to hash or to spill.
 */
public record HeldRows(RowStore store, int from, int to) implements Iterable<List<@Nullable Object>> {
    /** Up to this many rows, going through them all is about as quick as keeping an index. */
    public static final int FEW = 128;

    public int size() {
        return to - from;
    }

    public List<@Nullable Object[]> rows() {
        return store.rows().subList(from, to);
    }

    /** Keeps the rows from being freed until the result is closed. */
    public PlanRun.Resource use() {
        return store.use();
    }

    /** Something that a reader makes of these rows once, and that is freed with them. */
    public <T extends PlanRun.Resource> T derive(Object reader, Class<T> type, Function<SpillSpace, T> maker) {
        return store.derive(List.of(reader, from, to), type, maker);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HeldRows rows && store.equals(rows.store) && from == rows.from && to == rows.to;
    }

    /** A record's own hash would crowd the neighbouring groups of one store into few buckets. */
    @Override
    public int hashCode() {
        return store.hashCode() + from;
    }

    @Override
    public Iterator<List<@Nullable Object>> iterator() {
        return Iterators.transform(rows().iterator(), row -> Arrays.<@Nullable Object>asList(row));
    }
}
