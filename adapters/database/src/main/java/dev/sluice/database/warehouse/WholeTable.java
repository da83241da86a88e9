package dev.sluice.database.warehouse;

import dev.sluice.database.TableName;
import java.util.List;

/**
 * A table whose only rows the rows of a load are expected to become, as it is before they are read.
 *
 * @param columns for each staged column, the name of the table's column that gets its values
 * @param typesSettled whether each value is staged in the type that a new column would have, whatever the values are
 */
public record WholeTable(TableName name, boolean exists, List<String> columns, boolean typesSettled) {}
