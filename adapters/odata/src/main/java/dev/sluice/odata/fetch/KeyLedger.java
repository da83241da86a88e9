package dev.sluice.odata.fetch;

import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.spi.Execution;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The keys of the rows that have been seen, in bounded memory, so that a part can be read again and give no row twice. A
 * key is kept as one bit in a block of 64, so integers that lie close together take next to no room. Any other key is
 * hashed to an integer first. When there is no more room, a fixed table of recent keys still notices most repeats.
 * Safe for many threads.
 */
public final class KeyLedger implements AutoCloseable {
    private static final long MAX_BYTES = 64 << 20;
    private static final int RECENT_KEYS = 1 << 18;

    private final int[] keyIndexes;
    private final MemoryReservation memory;
    private final long maxBytes;

    /** A hash table of pairs: a block's number, and its bits. A pair with no bits is free. */
    private long[] blocks = new long[64];

    private long @Nullable [] recent;
    private int used;
    private int latestSlot;
    private boolean complete;

    public KeyLedger(Execution execution, CollectionPlan plan) {
        keyIndexes =
                plan.resource().key().stream().mapToInt(plan.columns()::indexOf).toArray();
        memory = execution.reserve("read");
        maxBytes = Math.min(MAX_BYTES, execution.memory().limit() / 8);
        complete = keyIndexes.length > 0;
    }

    /** Whether every row so far would be known again: each had a key, and there was room for it. */
    public synchronized boolean isComplete() {
        return complete;
    }

    public synchronized boolean isEmpty() {
        return used == 0;
    }

    public synchronized boolean holds(@Nullable Object[] row) {
        long identity = identity(row);
        return (blocks[slot(blocks, identity >> 6) + 1] & (1L << (identity & 63))) != 0;
    }

    /** Notes the rows' keys, and returns the rows whose keys had not been seen. */
    public synchronized List<@Nullable Object[]> keepNew(List<@Nullable Object[]> rows) {
        List<@Nullable Object[]> fresh = new ArrayList<>(rows.size());
        for (@Nullable Object[] row : rows) {
            boolean keyed = hasKey(row);
            complete &= keyed;
            if (!keyed || add(identity(row))) {
                fresh.add(row);
            }
        }
        return fresh;
    }

    /** The {@link #identity} of each row so far, while the ledger is complete. */
    public synchronized LongStream identities() {
        LongStream.Builder all = LongStream.builder();
        for (int slot = 0; slot < blocks.length; slot += 2) {
            for (long bits = blocks[slot + 1]; bits != 0; bits &= bits - 1) {
                all.add((blocks[slot] << 6) | Long.numberOfTrailingZeros(bits));
            }
        }
        return all.build();
    }

    /** The key itself if it is one integer, else its hash. */
    public long identity(@Nullable Object[] row) {
        Object first = row[keyIndexes[0]];
        if (keyIndexes.length == 1 && (first instanceof Integer || first instanceof Long || first instanceof Short)) {
            return ((Number) first).longValue();
        }
        long hash = 1;
        for (int index : keyIndexes) {
            hash = RowFingerprints.add(hash, row[index]);
        }
        return hash;
    }

    private boolean hasKey(@Nullable Object[] row) {
        for (int index : keyIndexes) {
            if (row[index] == null) {
                return false;
            }
        }
        return keyIndexes.length > 0;
    }

    private boolean add(long identity) {
        // Keys in order mostly fall in the block of the key before.
        boolean sameBlock = blocks[latestSlot] == identity >> 6 && blocks[latestSlot + 1] != 0;
        int slot = sameBlock ? latestSlot : slot(blocks, identity >> 6);
        latestSlot = slot;
        long bit = 1L << (identity & 63);
        if (blocks[slot + 1] == 0) {
            if (used >= blocks.length * 3L / 8) {
                return (recent == null && grow()) ? add(identity) : addRecent(identity);
            }
            used++;
            blocks[slot] = identity >> 6;
        }
        boolean unseen = (blocks[slot + 1] & bit) == 0;
        blocks[slot + 1] |= bit;
        return unseen;
    }

    /** Each key overwrites an older one. A slot holds its key's hash, which is 0 for one key in 2^64. */
    private boolean addRecent(long identity) {
        complete = false;
        recent = recent == null ? new long[RECENT_KEYS] : recent;
        long hash = RowFingerprints.mix(0, identity);
        int slot = (int) hash & (RECENT_KEYS - 1);
        boolean unseen = recent[slot] != hash;
        recent[slot] = hash;
        return unseen;
    }

    private boolean grow() {
        long bytes = (long) blocks.length * Long.BYTES;
        if (2 * bytes > maxBytes || !memory.tryGrow(bytes)) {
            return false;
        }
        long[] larger = new long[2 * blocks.length];
        for (int slot = 0; slot < blocks.length; slot += 2) {
            if (blocks[slot + 1] != 0) {
                System.arraycopy(blocks, slot, larger, slot(larger, blocks[slot]), 2);
            }
        }
        blocks = larger;
        return true;
    }

    private static int slot(long[] table, long block) {
        int mask = table.length - 2;
        int slot = (int) RowFingerprints.mix(0, block) & mask;
        while (table[slot + 1] != 0 && table[slot] != block) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    @Override
    public void close() {
        memory.close();
    }
}
