package dev.sluice.database.jdbc;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.SchemaName;
import dev.sluice.database.TableName;
import dev.sluice.spi.Names;
import dev.sluice.spi.TableInfo;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@link DatabaseMetaData}. Drivers take names as patterns and escape them in their own ways, so a name is sent as it
 * is and the answer is sifted. Where a server has databases and no schemas, each database counts as a schema.
 * Where it has neither, the schema's name is empty.
 */
record DriverMetadata(Connection connection) {
    private static final Pattern NOT_TABLES = Pattern.compile("system|index|sequence|type|temporary");

    /** Gives null to leave a row out. */
    interface MetadataRowReader<T> {
        @Nullable
        T read(ResultSet row) throws SQLException;
    }

    private record ReferringColumn(int position, String column, String name, String target, String targetColumn) {}

    SchemaName defaultSchema() throws SQLException {
        String name = byCatalog()
                ? connection.getCatalog()
                : driver().supportsSchemasInDataManipulation() ? connection.getSchema() : "";
        return new SchemaName("", requireNonNullElse(name, ""));
    }

    List<String> schemas() throws SQLException {
        return list(byCatalog() ? driver().getCatalogs() : driver().getSchemas(), row -> row.getString(1)).stream()
                .filter(name -> !name.equalsIgnoreCase("information_schema"))
                .distinct()
                .toList();
    }

    List<TableInfo> tables(SchemaName schema) throws SQLException {
        return list(driver().getTables(catalog(schema), name(schema), "%", null), row -> {
            boolean inSchema = isIn(schema, row, "TABLE_");
            String name = row.getString("TABLE_NAME");
            String type = Names.fold(text(row, "TABLE_TYPE"));
            TableInfo.Kind kind = type.contains("view") ? TableInfo.Kind.VIEW : TableInfo.Kind.TABLE;
            return inSchema && !NOT_TABLES.matcher(type).find()
                    ? new TableInfo(name, kind, text(row, "REMARKS"))
                    : null;
        });
    }

    <T> List<T> columns(TableName table, MetadataRowReader<T> reader) throws SQLException {
        ResultSet alike = driver().getColumns(
                        catalog(table.schema()),
                        name(table.schema()),
                        table.name().replace('\\', '_'),
                        "%");
        return list(alike, row -> {
            boolean inSchema = isIn(table.schema(), row, "TABLE_");
            return inSchema && table.name().equals(row.getString("TABLE_NAME")) ? reader.read(row) : null;
        });
    }

    List<String> key(TableName table) throws SQLException {
        ResultSet parts = driver().getPrimaryKeys(catalog(table.schema()), name(table.schema()), table.name());
        return list(parts, row -> Map.entry(row.getInt("KEY_SEQ"), row.getString("COLUMN_NAME"))).stream()
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    List<DatabaseSession.Reference> references(TableName table) throws SQLException {
        ResultSet parts = driver().getImportedKeys(catalog(table.schema()), name(table.schema()), table.name());
        Map<String, List<ReferringColumn>> keys = list(parts, row -> keyColumn(table.schema(), row)).stream()
                .sorted(Comparator.comparingInt(ReferringColumn::position))
                .collect(groupingBy(part -> part.name() + " " + part.target(), TreeMap::new, Collectors.toList()));
        return keys.values().stream()
                .map(key -> new DatabaseSession.Reference(
                        key.get(0).name(),
                        key.stream().map(ReferringColumn::column).toList(),
                        key.get(0).target(),
                        key.stream().map(ReferringColumn::targetColumn).toList()))
                .toList();
    }

    Map<String, String> remarks(TableName table) throws SQLException {
        return columns(table, row -> Map.entry(row.getString("COLUMN_NAME"), text(row, "REMARKS"))).stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (first, second) -> first));
    }

    private @Nullable ReferringColumn keyColumn(SchemaName schema, ResultSet row) throws SQLException {
        if (!isIn(schema, row, "PKTABLE_")) {
            return null;
        }
        return new ReferringColumn(
                row.getInt("KEY_SEQ"),
                row.getString("FKCOLUMN_NAME"),
                text(row, "FK_NAME"),
                row.getString("PKTABLE_NAME"),
                text(row, "PKCOLUMN_NAME"));
    }

    private DatabaseMetaData driver() throws SQLException {
        return connection.getMetaData();
    }

    private boolean byCatalog() throws SQLException {
        return !driver().supportsSchemasInDataManipulation() && driver().supportsCatalogsInDataManipulation();
    }

    private boolean isIn(SchemaName schema, ResultSet row, String prefix) throws SQLException {
        return schema.name().isEmpty() || schema.name().equals(row.getString(prefix + (byCatalog() ? "CAT" : "SCHEM")));
    }

    private @Nullable String catalog(SchemaName schema) throws SQLException {
        return byCatalog() ? schema.name() : connection.getCatalog();
    }

    private @Nullable String name(SchemaName schema) throws SQLException {
        return schema.name().isEmpty() || byCatalog() ? null : schema.name();
    }

    static String text(ResultSet row, String column) throws SQLException {
        return requireNonNullElse(row.getString(column), "");
    }

    private static <T> List<T> list(ResultSet rows, MetadataRowReader<T> reader) throws SQLException {
        try (rows) {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                Optional.ofNullable(reader.read(rows)).ifPresent(all::add);
            }
            return all;
        }
    }
}
