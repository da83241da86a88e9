package dev.sluice.database.warehouse;

import dev.sluice.database.TableName;
import java.util.List;
import java.util.Set;

/**
 * A table whose only rows the rows of a load are expected to become, as it is before they are read.
 *
 * @param columns for each staged column, the name of the table's column that gets its values
 * @param json the names of those that are JSON and get JSON, which is staged as text
 * @param typesSettled whether each value is staged in the type that a new column would have, whatever the values are
 */
public record WholeTable(
        TableName name, boolean exists, List<String> columns, Set<String> json, boolean typesSettled) {}
