package dev.sluice.database.warehouse;

import java.util.List;
import java.util.Set;

/**
 * What, besides its columns, decides how a table can be written.
 *
 * @param keys the columns of each unique key that the warehouse enforces, the primary one first
 * @param computed the columns that no statement can write
 * @param writeOnce the columns that only an INSERT can write, and only by overriding the warehouse's own value
 * @param everyRow a condition that every row meets, and that a statement must have in order to read the table
 */
public record TableRules(
        Set<TableTrait> traits, List<List<String>> keys, Set<String> computed, Set<String> writeOnce, String everyRow) {
    public static final TableRules NONE = new TableRules(Set.of(), List.of(), Set.of(), Set.of(), "TRUE");

    /** A way in which a statement can do more, or less, than it says. */
    public enum TableTrait {
        /** Another table has a foreign key to it. */
        REFERRED_TO,
        /** It has a foreign key to itself. */
        SELF_REFERRING,
        /** A trigger or a rule can drop or alter what is written. */
        INTERCEPTED,
        /** A policy decides which rows this user can change. */
        SECURED,
        /** A policy may keep some rows from this user. */
        HIDES_ROWS,
        /** Other tables inherit from it, and a statement reaches them unless it says ONLY. Partitions do not count. */
        HAS_HEIRS
    }

    public boolean has(TableTrait trait) {
        return traits.contains(trait);
    }
}
