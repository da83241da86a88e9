package dev.sluice.demo.server;

import java.util.List;

/** All that a service serves. */
public record EntityCatalog(List<EntitySet> sets, List<EntityNavigation> navigations) {
    public static final String NAMESPACE = "Sample";

    public static EntityCatalog of(EntitySet... sets) {
        return new EntityCatalog(List.of(sets), List.of());
    }

    public EntitySet set(String name) {
        return sets.stream().filter(set -> set.name().equals(name)).findFirst().orElseThrow();
    }

    public List<EntityNavigation> navigationsOf(EntitySet set) {
        return navigations.stream()
                .filter(navigation -> navigation.from().equals(set.name()))
                .toList();
    }

    public EntityNavigation navigation(EntitySet set, String name) {
        return navigationsOf(set).stream()
                .filter(navigation -> navigation.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
