package dev.sluice.odata.payload;

import org.jspecify.annotations.Nullable;

/**
 * What a payload says besides its rows.
 *
 * @param count how many rows it says that all the pages hold, or 0
 * @param delta the link to later changes, which a last page may have
 */
public record PageEnd(
        @Nullable NextLink next, long count, @Nullable NextLink delta) {
    public static final PageEnd NOTHING = new PageEnd(null, 0);

    PageEnd(@Nullable NextLink next, long count) {
        this(next, count, null);
    }

    /** A count that is not a number says nothing. */
    static long parseCount(String text) {
        return text.strip().matches("\\d{1,18}") ? Long.parseLong(text.strip()) : 0;
    }
}
