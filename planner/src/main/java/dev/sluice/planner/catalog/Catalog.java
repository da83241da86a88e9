package dev.sluice.planner.catalog;

import dev.sluice.spi.Table;
import dev.sluice.spi.engine.Engine;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * What a statement can name.
 *
 * @param searchPath the schemas in which a table is looked for, in turn, if its name has none
 * @param firstUse called before a statement first looks into a mount
 * @param nativeQuery gives the result of {@code native_query}, as far as the connection allows
 */
public record Catalog(
        List<Mount> mounts,
        String defaultSchema,
        List<String> searchPath,
        Consumer<Mount> firstUse,
        BiFunction<Engine, Engine.Statement, Table> nativeQuery) {
    /** What tools call the one database that holds every schema. */
    public static final String DATABASE = "sluice";

    public Catalog {
        mounts = List.copyOf(mounts);
    }
}
