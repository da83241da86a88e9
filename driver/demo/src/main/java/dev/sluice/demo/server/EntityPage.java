package dev.sluice.demo.server;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Some entities, and the link to those that follow them. */
public record EntityPage(
        EntityQuery.Options options,
        List<Entity> entities,
        @Nullable String nextLink) {
    /** A row with all its columns, and its expanded properties. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Entity(@Nullable Object[] row, Map<EntityNavigation, EntityPage> expanded) {}

    /** The number of entities, expanded ones included. */
    public int size() {
        int size = entities.size();
        if (!options.expand().isEmpty()) {
            for (Entity entity : entities) {
                size += entity.expanded().values().stream()
                        .mapToInt(EntityPage::size)
                        .sum();
            }
        }
        return size;
    }
}
