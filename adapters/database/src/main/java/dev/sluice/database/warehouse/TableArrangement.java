package dev.sluice.database.warehouse;

import dev.sluice.spi.Column;
import dev.sluice.spi.config.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a load's options ask for a new table to be partitioned, sorted or spread.
 *
 * @param columns for each of {@link Warehouse#arrangements} that is given, its columns under their names in the table
 */
public record TableArrangement(Map<String, List<Column>> columns, Optional<Settings> options) {
    public static final TableArrangement NONE = new TableArrangement(Map.of(), Optional.empty());

    public List<Column> of(String option) {
        return columns.getOrDefault(option, List.of());
    }
}
