package dev.sluice.planner.exec.spill;

import dev.sluice.planner.exec.RowStreams;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows for whose keys a hash table had no room. The table goes on with the keys that it has. The other rows come back at
 * the end, in the order that they came but in parts: each part has all the rows of its keys, and few enough keys to hold.
 */
public final class KeyOverflow {
    private static final int PART_KEYS = 1_024;

    private final SpillSpace space;
    private final ToIntFunction<@Nullable Object[]> hash;
    private @Nullable RowSorter rows;

    /** The space's memory is all for the table. */
    public KeyOverflow(SpillSpace space, ToIntFunction<@Nullable Object[]> hash) {
        this.space = space;
        this.hash = hash;
    }

    /** Says whether the table may take a row with a new key, and if not, keeps it. After one refusal, all are refused. */
    public boolean admit(@Nullable Object[] row, long bytes) {
        if (rows == null && space.memory().tryShare(bytes)) {
            return true;
        }
        add(row);
        return false;
    }

    public void add(@Nullable Object[] row) {
        rows = rows == null ? RowSorter.byRank(space, hash, null) : rows;
        rows.add(row);
    }

    public boolean isEmpty() {
        return rows == null;
    }

    /** What a function makes of each part in turn. It must read the whole part. The table has been dropped by now. */
    public RowStream inParts(UnaryOperator<RowStream> work) {
        space.memory().clear();
        if (rows == null) {
            return RowStreams.NONE;
        }
        Parts parts = new Parts(rows.sorted());
        return RowStreams.concat(() -> parts.begin() ? work.apply(RowStreams.of(parts)) : null);
    }

    /** Cuts rows that are sorted by their hashes, only ever between two hashes. */
    private final class Parts implements RowStreams.Next {
        private final RowStream sorted;
        private @Nullable Object @Nullable [] next;
        private int lastHash;
        private int keys;

        Parts(RowStream sorted) {
            this.sorted = sorted;
            this.next = sorted.next();
        }

        boolean begin() {
            space.execution().checkRunning();
            space.memory().clear();
            keys = 0;
            return next != null;
        }

        @Override
        public @Nullable Object @Nullable [] next() {
            @Nullable Object[] row = next;
            if (row == null) {
                return null;
            }
            int own = hash.applyAsInt(row);
            if (keys == 0 || own != lastHash) {
                if (keys == PART_KEYS || (keys > 0 && !space.memory().tryShare(MemoryReservation.costOf(row)))) {
                    keys = PART_KEYS;
                    return null;
                }
                keys++;
                lastHash = own;
            }
            next = sorted.next();
            return row;
        }
    }
}
