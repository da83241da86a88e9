package dev.sluice.database.warehouse;

import java.util.List;
import java.util.function.LongFunction;

/**
 * Says that all that a publication does to a table's rows is to put one staged table's rows in place of the old ones.
 *
 * @param columns for each staged column, the name of the table's column that gets its values
 * @param claim stands in for {@link Publication#claim}, and is given the number of old rows
 */
public record WholeRows(List<String> columns, LongFunction<String> claim) {}
