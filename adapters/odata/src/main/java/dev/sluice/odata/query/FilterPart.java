package dev.sluice.odata.query;

import dev.sluice.spi.Values;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One of the requests that together read a collection, side by side. A service may send rows of other parts too, so
 * each row is given out only by the one part that owns it.
 *
 * @param filter the {@code $filter}, or empty text
 * @param ownership null if this is the only part
 * @param keys the values, by {@link Values#key}, that it pins a key of one column to; or nothing
 */
public record FilterPart(String filter, @Nullable Predicate<@Nullable Object[]> ownership, Set<Object> keys) {
    /** The only part, with this filter. */
    public FilterPart(String filter) {
        this(filter, null, Set.of());
    }

    public boolean owns(@Nullable Object[] row) {
        return ownership == null || ownership.test(row);
    }
}
