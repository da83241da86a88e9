package dev.sluice.database.warehouse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The DML that moves staged rows into a table.
 *
 * @param from the staged rows, as a FROM clause
 * @param values for each column that is written, by name, the SQL for its value in those rows
 * @param audit present if the table may not do as the statements say. It is called just before them, while nobody else
 *     can write the table, and gives a check that throws if they have not had their effect.
 */
public record RowChanges(
        List<String> statements,
        String from,
        Map<String, String> values,
        TableRules rules,
        Optional<Supplier<Runnable>> audit) {}
