package dev.sluice.rest.paging;

import dev.sluice.rest.paging.RecentRecords.Identity;
import dev.sluice.spi.SluiceException;
import org.jspecify.annotations.Nullable;

/**
 * What an offset scan has learnt of whether its pages can overlap. Some APIs ignore offsets, round them to whole pages,
 * give one row a page, or write a record differently each time. Once or twice, each of these looks like rows that moved.
 */
final class OverlapEvidence {
    private static final int MAX_COINCIDENCES = 3;

    private final RecentRecords seen;
    private boolean overlapWorks;
    private boolean recognised;

    /** Overlaps that brought nothing, by whether the rows after them were known. Unlike misses have unlike causes. */
    private int missesBeforeKnown;

    private int missesBeforeNew;
    private int looksAtFront;

    /** The scan's very first record, and how many ever higher offsets in a row have been answered with it. */
    private @Nullable Identity front;

    private int answersFromFront;
    private long highestSuchOffset;

    /** A record at the front that was not known, to be looked for when the front is read again. */
    private @Nullable Identity unknownFront;

    OverlapEvidence(RecentRecords seen) {
        this.seen = seen;
    }

    boolean overlapWorks() {
        return overlapWorks;
    }

    /** Whether a record can be known again, so that one which is not known is new. */
    boolean recordsAreStable() {
        return recognised || seen.isKeyed();
    }

    void noteStart(Identity first, long offset) {
        front = front == null ? first : front;
        if (offset == 0 || !seen.tellsApart() || !seen.isSame(first, front)) {
            answersFromFront = 0;
            highestSuchOffset = 0;
        } else if (offset > highestSuchOffset) {
            answersFromFront++;
            highestSuchOffset = offset;
        }
    }

    /** Takes a record of any page but the first. */
    void noteRecord(Identity record) {
        recognised = recognised || seen.knows(record) || record.equals(unknownFront);
    }

    /** Takes a page that joined on to the one before. */
    void noteJoined(boolean overlappedWithNewRows, boolean unchanged) {
        overlapWorks |= overlappedWithNewRows && answersFromFront == 0;
        if (!unchanged) {
            missesBeforeKnown = 0;
            missesBeforeNew = 0;
        }
    }

    /**
     * Takes an overlap that brought nothing new, though rows follow it.
     *
     * @param stuck whether two different offsets gave the same page
     * @param known whether the first row that follows has come before
     */
    boolean hasMissedTooOften(boolean stuck, boolean known) {
        return (stuck || !overlapWorks) && (known ? ++missesBeforeKnown : ++missesBeforeNew) >= MAX_COINCIDENCES;
    }

    /** Takes an unknown record at the front of the list, and says whether reading the front again could help. */
    boolean isWorthAnotherLook(Identity record) {

        unknownFront = record;
        return recognised || ++looksAtFront <= MAX_COINCIDENCES;
    }

    void requireOffsetsHeeded() {
        if (answersFromFront > MAX_COINCIDENCES) {
            throw ignored();
        }
    }

    /** Before doing without overlap: an API may answer from the front only while the scan is still on its first page. */
    void requireFrontOnlyAsFirstPage(boolean pastFirstPage) {
        if (answersFromFront > 0 && (overlapWorks || pastFirstPage)) {
            throw ignored();
        }
    }

    private static SluiceException ignored() {
        return EndpointPages.failure(
                "Whatever the offset, the API repeats page 1, so there may be rows that paging does not reach.");
    }
}
