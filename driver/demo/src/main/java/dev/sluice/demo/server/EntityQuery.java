package dev.sluice.demo.server;

import dev.sluice.spi.Filter.Operator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a URL asks for, in any version of OData. Columns are given by index.
 *
 * @param key the condition in {@code Set(key)}, if there is one
 * @param navigation the property in {@code Set(key)/Navigation}, if there is one
 * @param countOnly whether the path ends in {@code $count}
 */
public record EntityQuery(
        EntitySet start,
        @Nullable EntityFilter key,
        @Nullable EntityNavigation navigation,
        boolean countOnly,
        Options options) {
    /** Whether the reply is one entity, not a collection. */
    public boolean single() {
        return navigation == null ? key != null : !navigation.many();
    }

    /** The query options of a request, or of one expanded property. */
    public record Options(
            EntitySet set,
            List<Integer> select,
            EntityFilter filter,
            List<Order> order,
            int skip,
            int top,
            Map<EntityNavigation, Options> expand) {}

    public record Order(int column, boolean descending) {}

    /** A {@code $filter}. */
    public sealed interface EntityFilter {
        EntityFilter ALWAYS = new AllOf(List.of());
    }

    /** An exact number is a BigDecimal here, and a floating-point one a Double. */
    public record Compare(
            int column, Operator operator, @Nullable Object value) implements EntityFilter {}

    public record TextMatch(int column, MatchPlace place, String text) implements EntityFilter {}

    public record AllOf(List<EntityFilter> terms) implements EntityFilter {}

    public record AnyOf(List<EntityFilter> terms) implements EntityFilter {}

    public record Not(EntityFilter term) implements EntityFilter {}

    /** Where a {@link TextMatch} looks for its text. */
    public enum MatchPlace {
        START,
        END,
        ANYWHERE
    }
}
