package dev.sluice.database;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.sql.SqlDialect;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The tables of one schema that a question to the catalogue is about. An answer may cover other tables too.
 *
 * @param names their exact names, or empty for all
 */
public record TableChoice(SchemaName schema, Optional<Set<String>> names) {
    /** For more tables than this, it is as quick to ask about the whole schema. */
    private static final int MOST_NAMED = 200;

    public static TableChoice all(SchemaName schema) {
        return new TableChoice(schema, Optional.empty());
    }

    public static TableChoice of(SchemaName schema, Set<String> names) {
        return new TableChoice(schema, Optional.of(names));
    }

    public static TableChoice of(TableName table) {
        return of(table.schema(), Set.of(table.name()));
    }

    public boolean includes(String table) {
        return names.map(chosen -> chosen.contains(table)).orElse(true);
    }

    /** The table, if just one is chosen. */
    public Optional<TableName> only() {
        return names.filter(chosen -> chosen.size() == 1)
                .map(chosen -> schema.table(chosen.iterator().next()));
    }

    /** A condition on a catalogue's column of table names. */
    public String condition(String column, SqlDialect sql) {
        return names.filter(chosen -> chosen.size() <= MOST_NAMED)
                .map(chosen -> chosen.stream().map(sql::text).collect(joining(", ", column + " IN (", ")")))
                .orElse("TRUE");
    }

    /** Asks about the named tables one by one, for a catalogue that has no other way. */
    public <T> Map<String, T> askEach(Function<TableName, Optional<T>> question) {
        Map<String, T> answers = new HashMap<>();
        for (String name : names.orElseThrow()) {
            question.apply(schema.table(name)).ifPresent(answer -> answers.put(name, answer));
        }
        return answers;
    }
}
