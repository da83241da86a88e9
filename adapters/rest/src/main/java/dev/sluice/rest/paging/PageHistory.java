package dev.sluice.rest.paging;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Checksums of a call's pages, by which one that comes again is known. */
final class PageHistory {
    /**
     * A page's records.
     *
     * @param firstSeen the number of the first page that had exactly these
     * @param startsAsItEnds whether the first and the last are alike, as in a run of equal readings
     */
    record SeenPage(long checksum, int firstSeen, boolean startsAsItEnds) {}

    private final Set<Long> firstRecords = new HashSet<>();
    private final Map<Long, Integer> pageByChecksum = new HashMap<>();
    private long records;
    private long first;
    private long last;
    private long checksum;

    /** Takes the checksum of the next record, and says whether it starts this page as it started an earlier one. */
    boolean startsLikeEarlier(long record) {
        add(record);
        return records == 1 && !firstRecords.add(record);
    }

    void add(long record) {
        first = records++ == 0 ? record : first;
        last = record;
        checksum = Long.rotateLeft(checksum * 0x9E3779B97F4A7C15L, 31) + record;
    }

    boolean isFirstOfAPage(long record) {
        return firstRecords.contains(record);
    }

    /** @param used whether it was read for its records. A page that was only looked at may well come again. */
    SeenPage endPage(int number, boolean used) {
        SeenPage entry = new SeenPage(
                checksum,
                used ? pageByChecksum.computeIfAbsent(checksum, unseen -> number) : number,
                records > 1 && first == last);
        records = 0;
        checksum = 0;
        return entry;
    }
}
