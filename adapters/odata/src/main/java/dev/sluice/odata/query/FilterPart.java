package dev.sluice.odata.query;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One of the requests that together read a collection, side by side. A service may send rows of other parts too, so
 * each row is given out only by the one part that owns it.
 *
 * @param filter the {@code $filter}, or empty text
 * @param ownership null if this is the only part
 */
public record FilterPart(String filter, @Nullable Predicate<@Nullable Object[]> ownership) {
    public boolean owns(@Nullable Object[] row) {
        return ownership == null || ownership.test(row);
    }
}
