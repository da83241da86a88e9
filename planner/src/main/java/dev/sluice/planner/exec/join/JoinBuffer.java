package dev.sluice.planner.exec.join;

import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One side of a join, read a row at a time into a hash table while it might still prove the smaller. */
final class JoinBuffer implements PlanRun.Resource {
    /** A row that is held, and whether it has found a partner. */
    static final class Entry {
        final @Nullable Object[] row;
        boolean matched;

        Entry(@Nullable Object[] row) {
            this.row = row;
        }
    }

    private static final int BUCKET_SIZE = 96;

    final JoinSide side;
    private final PlanRun run;
    private final MemoryReservation memory;
    private final List<Entry> entries = new ArrayList<>();
    private final Map<Object, List<Entry>> buckets = new LinkedHashMap<>();
    private @Nullable RowStream rows;
    private boolean ended;

    JoinBuffer(JoinSide side, PlanRun run) {
        this.side = side;
        this.run = run;
        this.memory = run.reserve("join");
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
        memory.hold(row);
        Entry entry = new Entry(row);
        entries.add(entry);
        @Nullable Object[] key = side.key(row);
        if (key != null) {
            buckets.computeIfAbsent(Ordering.key(key), unused -> {
                        memory.grow(BUCKET_SIZE);
                        return new ArrayList<>(1);
                    })
                    .add(entry);
        }
        return true;
    }

    /** Reads until the side ends, or passes either bound. True if it ended. */
    boolean fill(long maxRows, long maxKeys) {
        boolean more = !ended;
        while (more && entries.size() < maxRows && buckets.size() <= maxKeys) {
            more = pull();
        }
        return ended;
    }

    boolean started() {
        return rows != null;
    }

    boolean ended() {
        return ended;
    }

    List<Entry> entries() {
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

    List<Entry> matching(@Nullable Object @Nullable [] key) {
        return key == null ? List.of() : buckets.getOrDefault(Ordering.key(key), List.of());
    }

    /** The side's rows from the start: those held, which are let go once given, then the rest. */
    RowStream replay() {
        buckets.clear();
        RowStream held = RowStreams.of(
                entries.stream().<@Nullable Object[]>map(entry -> entry.row).iterator(), this::forget);
        RowStream rest = ended ? RowStreams.NONE : rows == null ? side.input().open(run) : rows;
        RowStream all = RowStreams.concat(List.of(held, rest), part -> part);
        return RowStreams.of(all::next, rest::close, this);
    }

    /** Lets go of the rows so far. Reading can go on. */
    void forget() {
        entries.clear();
        buckets.clear();
        memory.clear();
    }

    @Override
    public void close() {
        forget();
        memory.close();
        if (rows != null) {
            rows.close();
        }
    }
}
