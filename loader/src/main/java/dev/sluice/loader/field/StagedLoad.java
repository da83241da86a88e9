package dev.sluice.loader.field;

import dev.sluice.database.StoredColumn;
import java.util.List;
import java.util.Optional;

/**
 * All that a load has read, ready to publish.
 *
 * @param rows the rows to write as a FROM clause, with one for each key
 * @param listed the keys that {@code gone} speaks of
 * @param link where a feed goes on, as the log keeps it
 */
public record StagedLoad(
        StagingTable table, KeyTable rows, GoneRows gone, Optional<KeyTable> listed, Optional<String> link) {
    /** Which old rows the source no longer has. A row that is staged is never one of them. */
    public enum GoneRows {
        NONE,
        /** All the others. */
        UNSTAGED,
        /** Those whose keys are not listed. */
        UNLISTED,
        /** Those whose keys are listed. */
        LISTED
    }

    /** The condition that an old row is gone, given the columns that hold its key; empty if none is. */
    public Optional<String> isGone(List<StoredColumn> key) {
        String unstaged = key.isEmpty() ? "TRUE" : "NOT " + rows.has(key);
        return switch (gone) {
            case NONE -> Optional.empty();
            case UNSTAGED -> Optional.of(unstaged);
            case UNLISTED -> listed.map(keys -> "NOT " + keys.has(key) + " AND " + unstaged);
            case LISTED -> listed.map(keys -> keys.has(key) + " AND " + unstaged);
        };
    }
}
