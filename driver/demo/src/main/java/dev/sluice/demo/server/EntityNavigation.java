package dev.sluice.demo.server;

import java.util.List;

/** A navigation property: from a row of one set to the rows of another whose {@code toColumn} equals its own column. */
public record EntityNavigation(String from, String name, String fromColumn, String to, String toColumn, boolean many) {
    /** Both directions of a foreign key that is named as the parent's key is. The way down takes the child's name. */
    public static List<EntityNavigation> between(String parent, String child, String column, String upward) {
        return List.of(
                new EntityNavigation(parent, child, column, child, column, true),
                new EntityNavigation(child, upward, column, parent, column, false));
    }
}
