package dev.sluice.database.jdbc;

import static dev.sluice.database.jdbc.DriverCatalogue.eachColumn;
import static dev.sluice.database.jdbc.DriverCatalogue.isIn;
import static dev.sluice.database.jdbc.DriverCatalogue.list;
import static dev.sluice.database.jdbc.DriverCatalogue.name;
import static dev.sluice.database.jdbc.DriverCatalogue.text;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.sluice.database.TableAnnotations;
import dev.sluice.database.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Asks the driver for keys and remarks. One that cannot give them leaves the table without. */
record DriverAnnotations(Connection connection, TableName table) implements TableAnnotations {
    /** One column of a foreign key. */
    private record KeyColumn(int position, String column, String name, String target, String targetColumn) {}

    @Override
    public List<String> key() {
        try {
            ResultSet parts = connection
                    .getMetaData()
                    .getPrimaryKeys(connection.getCatalog(), name(table.schema()), table.name());
            return list(parts, row -> Map.entry(row.getInt("KEY_SEQ"), row.getString("COLUMN_NAME"))).stream()
                    .sorted(Map.Entry.comparingByKey())
                    .map(Map.Entry::getValue)
                    .toList();
        } catch (SQLException unavailable) {
            return List.of();
        }
    }

    @Override
    public List<Reference> references() {
        try {
            ResultSet parts = connection
                    .getMetaData()
                    .getImportedKeys(connection.getCatalog(), name(table.schema()), table.name());
            return list(parts, this::part).stream()
                    .sorted(comparingInt(KeyColumn::position))
                    .collect(groupingBy(part -> part.name() + " " + part.target(), TreeMap::new, toList()))
                    .values()
                    .stream()
                    .map(key -> new Reference(
                            key.get(0).name(),
                            key.stream().map(KeyColumn::column).toList(),
                            key.get(0).target(),
                            key.stream().map(KeyColumn::targetColumn).toList()))
                    .toList();
        } catch (SQLException unavailable) {
            return List.of();
        }
    }

    @Override
    public Map<String, String> remarks() {
        try {
            return eachColumn(connection, table, row -> Map.entry(row.getString("COLUMN_NAME"), text(row, "REMARKS")))
                    .stream()
                    .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (first, second) -> first));
        } catch (SQLException unavailable) {
            return Map.of();
        }
    }

    private @Nullable KeyColumn part(ResultSet row) throws SQLException {
        if (!isIn(table.schema(), row.getString("PKTABLE_SCHEM"))) {
            return null;
        }
        return new KeyColumn(
                row.getInt("KEY_SEQ"),
                row.getString("FKCOLUMN_NAME"),
                text(row, "FK_NAME"),
                row.getString("PKTABLE_NAME"),
                text(row, "PKCOLUMN_NAME"));
    }
}
