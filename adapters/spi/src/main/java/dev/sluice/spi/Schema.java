package dev.sluice.spi;

import dev.sluice.spi.engine.Engine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Named tables. The planner matches what the user wrote against these listings, then asks by the exact name. */
public interface Schema {
    /** Lists the tables without building their columns. Every statement calls this, so it should be cheap. */
    List<TableInfo> tables(Execution execution);

    /** The table that {@link #tables} listed under this name. Throws if its definition cannot be understood. */
    Table table(String name, Execution execution);

    /** A table that {@link #tables} cannot list without a call. The planner asks for any name that is not listed. */
    default Optional<Table> unlisted(String name, Execution execution) {
        return Optional.empty();
    }

    /** As {@link #table}, for a tool that is only listing columns. It may have fewer, if learning them has an effect. */
    default Table browse(String name, Execution execution) {
        return table(name, execution);
    }

    /** Gives {@link #browse} for any of these tables. A source may learn about them all with one question. */
    default Function<String, Table> browseAll(Set<String> names, Execution execution) {
        return name -> browse(name, execution);
    }

    /** The table functions, by name. */
    default Map<String, TableFunction> functions(Execution execution) {
        return Map.of();
    }

    /** Whether this inner schema is the one whose tables its source also shows as its own. */
    default boolean isDefault() {
        return false;
    }

    /** The schemas inside this one, by name, for {@code source.schema.table}. */
    default Map<String, Schema> schemas(Execution execution) {
        return Map.of();
    }

    /** What can run SQL over these tables, if anything can. */
    default Optional<Engine> engine() {
        return Optional.empty();
    }
}
