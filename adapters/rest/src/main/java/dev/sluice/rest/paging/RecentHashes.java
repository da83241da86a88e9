package dev.sluice.rest.paging;

import java.util.Arrays;

/** A set that holds at least the latest 131,072 hashes added to it, in at most 4 MB. */
final class RecentHashes {
    private static final int MAX_SLOTS = 1 << 18;

    /** Open addressing, at most half full, with 0 for a free slot. When it can grow no more, it becomes the older. */
    private long[] newer = new long[64];

    private long[] older = new long[1];
    private int size;
    private int generations;

    boolean contains(long hash) {
        return newer[slot(newer, hash)] != 0 || older[slot(older, hash)] != 0;
    }

    /** Returns whether the hash is new. */
    boolean add(long hash) {
        if (contains(hash)) {
            return false;
        }
        if (size * 2 == MAX_SLOTS) {
            older = newer;
            newer = new long[MAX_SLOTS];
            size = 0;
            generations++;
        } else if (size * 2 == newer.length) {
            long[] larger = new long[newer.length * 2];
            Arrays.stream(newer).filter(held -> held != 0).forEach(held -> larger[slot(larger, held)] = held);
            newer = larger;
        }
        newer[slot(newer, hash)] = hash | 1;
        size++;
        return true;
    }

    boolean hasForgotten() {
        return generations > 1;
    }

    private static int slot(long[] table, long hash) {
        int slot = (int) (((hash | 1) * 0x9E3779B97F4A7C15L) >>> 40) & (table.length - 1);
        while (table[slot] != 0 && table[slot] != (hash | 1)) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }
}
