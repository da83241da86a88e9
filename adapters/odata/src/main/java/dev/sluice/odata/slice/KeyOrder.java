package dev.sluice.odata.slice;

import dev.sluice.odata.fetch.PageChain;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What slicing can rely on in the order of a key, and so how it starts, goes from page to page, and is checked. */
interface KeyOrder {
    /** Slices may read again the rows that came by links, so the rest must be this many times as large. */
    int MIN_REST = 2;

    /** Sees each chunk of the rows that come by links. */
    void note(List<@Nullable Object[]> chunk);

    /** Asks the service about its keys. Returns slices that hold every unread row, or none if they would not work or pay. */
    List<Slice> start(PageChain links, int ways);

    /** Where a slice could be cut, while cuts can be checked. */
    Optional<KeyCuts> cuts();

    /**
     * Whether a slice can have these rows next. Safe for many threads.
     *
     * @param previous the key before them on their page, or nothing
     */
    boolean admits(Slice slice, List<Object> previous, List<@Nullable Object[]> rows);

    /** Whether a sound service can have sent those of the rows that were not fresh. Safe for many threads. */
    boolean explainsRepeats(List<@Nullable Object[]> rows, List<@Nullable Object[]> fresh);

    /** Whether the slice can hold no key after this one. */
    boolean endsAt(Slice slice, List<Object> key);

    /** What is left of a slice after a page that ended with these keys, or empty if no request can ask for that. */
    Optional<Slice> after(Slice slice, List<List<Object>> lastKeys);

    /** Sees each page that has been read, in the order that they were asked for. */
    default void noteRead(Slice slice, SlicePage.SliceTally page) {}

    /** Once every slice is read: a sentence on why rows may be missing, or null if none is. */
    default @Nullable String doubt() {
        return null;
    }
}
