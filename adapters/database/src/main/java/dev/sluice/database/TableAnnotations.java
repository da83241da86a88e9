package dev.sluice.database;

import java.util.List;
import java.util.Map;

/** What a catalogue says of a table besides its columns. Each call may ask the database, and no answer depends on it. */
public interface TableAnnotations {
    TableAnnotations NONE = new TableAnnotations() {};

    /** A foreign key to a table of the same schema. */
    record Reference(String name, List<String> columns, String target, List<String> targetColumns) {}

    /** The names of the primary key's columns. */
    default List<String> key() {
        return List.of();
    }

    default List<Reference> references() {
        return List.of();
    }

    /** By the column's name. */
    default Map<String, String> remarks() {
        return Map.of();
    }
}
