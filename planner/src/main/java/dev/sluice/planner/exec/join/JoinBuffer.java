package dev.sluice.planner.exec.join;

import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.CompiledCondition;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.spill.DepartingRows;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One side of a join, read a row at a time into a hash table while it might still prove the smaller, and memory lasts. */
final class JoinBuffer implements PlanRun.Resource {
    /** A row that is held, and whether it has found a partner. */
    static final class HeldRow {
        final @Nullable Object[] row;
        boolean matched;

        HeldRow(@Nullable Object[] row) {
            this.row = row;
        }
    }

    private static final int BUCKET_SIZE = 96;

    final JoinSide side;
    private final PlanRun run;
    private final SpillSpace space;
    private final List<HeldRow> entries = new ArrayList<>();
    private final Map<Object, List<HeldRow>> buckets = new LinkedHashMap<>();
    private @Nullable RowStream rows;
    private boolean ended;
    private boolean full;
    private int largestBucket;

    JoinBuffer(JoinSide side, PlanRun run) {
        this.side = side;
        this.run = run;
        this.space = run.space("join");
    }

    /** Reads one more row, opening the side if need be. False once there are no more. */
    boolean pull() {
        rows = rows == null ? side.input().open(run) : rows;
        @Nullable Object[] row = ended ? null : rows.next();
        if (row == null) {
            ended = true;
            rows.close();
            return false;
        }
        long cost = MemoryReservation.costOf(row);
        HeldRow entry = new HeldRow(row);
        entries.add(entry);
        @Nullable Object[] key = side.key(row);
        if (key != null) {
            List<HeldRow> bucket = buckets.computeIfAbsent(Ordering.key(key), unused -> new ArrayList<>(1));
            cost += bucket.isEmpty() ? BUCKET_SIZE : 0;
            bucket.add(entry);
            largestBucket = Math.max(largestBucket, bucket.size());
        }
        full = !space.memory().tryShare(cost);
        return true;
    }

    /** Reads until the side ends, fills its memory or passes either bound. True if it ended. */
    boolean fill(long maxRows, long maxKeys) {
        boolean more = !ended;
        while (more && !full && entries.size() < maxRows && buckets.size() <= maxKeys) {
            more = pull();
        }
        return ended;
    }

    /** Whether there was no memory for the latest row, so that no more should be read. */
    boolean isFull() {
        return full;
    }

    /** The most rows that share a key. */
    int largestBucket() {
        return largestBucket;
    }

    boolean started() {
        return rows != null;
    }

    boolean ended() {
        return ended;
    }

    List<HeldRow> entries() {
        return entries;
    }

    int keyCount() {
        return buckets.size();
    }

    Collection<@Nullable Object[]> keys() {
        List<@Nullable Object[]> keys = new ArrayList<>();
        buckets.values().forEach(bucket -> keys.add(Objects.requireNonNull(side.key(bucket.get(0).row))));
        return keys;
    }

    List<HeldRow> matching(@Nullable Object @Nullable [] key) {
        return key == null ? List.of() : buckets.getOrDefault(Ordering.key(key), List.of());
    }

    /** The rows so far as a table, whose candidates have equal keys and must still meet these conditions. */
    JoinTable asTable(List<CompiledCondition> residual) {
        return new JoinTable() {
            private List<HeldRow> candidates = List.of();
            private int next;

            @Override
            public JoinSide side() {
                return side;
            }

            @Override
            public List<CompiledCondition> conditions() {
                return residual;
            }

            @Override
            public void seek(JoinSide streamed, @Nullable Object[] row) {
                candidates = matching(streamed.key(row));
                next = 0;
            }

            @Override
            public @Nullable Object @Nullable [] nextCandidate() {
                return next < candidates.size() ? candidates.get(next++).row : null;
            }

            @Override
            public void markMatched() {
                candidates.get(next - 1).matched = true;
            }

            @Override
            public RowStream unmatched() {
                return RowStreams.of(entries.stream()
                        .filter(entry -> !entry.matched)
                        .<@Nullable Object[]>map(entry -> entry.row)
                        .iterator());
            }
        };
    }

    /** The rows so far, which are let go as they are given. */
    RowStream depart() {
        List<@Nullable Object[]> held = new ArrayList<>(entries.size());
        entries.forEach(entry -> held.add(entry.row));
        entries.clear();
        buckets.clear();
        return RowStreams.of(new DepartingRows(held, space));
    }

    /** The side's rows from the start: those held, then the rest. */
    RowStream replay() {
        RowStream rest = ended ? RowStreams.NONE : rows == null ? side.input().open(run) : rows;
        return RowStreams.andThen(depart(), () -> rest, rest::close, this);
    }

    /** Lets go of the rows so far. Reading can go on. */
    void forget() {
        entries.clear();
        buckets.clear();
        space.memory().clear();
        full = false;
        largestBucket = 0;
    }

    @Override
    public void close() {
        forget();
        space.close();
        if (rows != null) {
            rows.close();
        }
    }
}
