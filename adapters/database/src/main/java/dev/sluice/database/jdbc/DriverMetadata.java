package dev.sluice.database.jdbc;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.SchemaName;
import dev.sluice.database.TableChoice;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.text.Names;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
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

    List<TableInfo> tables(TableChoice tables) throws SQLException {
        SchemaName schema = tables.schema();
        return list(driver().getTables(catalog(schema), name(schema), pattern(tables), null), row -> {
            boolean inSchema = isIn(schema, row, "TABLE_");
            String name = row.getString("TABLE_NAME");
            String type = Names.fold(text(row, "TABLE_TYPE"));
            TableInfo.Kind kind = type.contains("view") ? TableInfo.Kind.VIEW : TableInfo.Kind.TABLE;
            return inSchema && !NOT_TABLES.matcher(type).find()
                    ? new TableInfo(name, kind, text(row, "REMARKS"))
                    : null;
        });
    }

    <T> Map<String, List<T>> columns(TableChoice tables, MetadataRowReader<T> reader) throws SQLException {
        SchemaName schema = tables.schema();
        return byTable(
                driver().getColumns(catalog(schema), name(schema), pattern(tables), "%"), tables, "TABLE_", reader);
    }

    Map<String, List<String>> keys(TableChoice tables, boolean allAtOnce) throws SQLException {
        Map<String, List<String>> keys = new HashMap<>();
        for (String table : toAskAbout(tables, allAtOnce)) {
            byTable(
                            driver().getPrimaryKeys(catalog(tables.schema()), name(tables.schema()), table),
                            tables,
                            "TABLE_",
                            row -> Map.entry(row.getString("COLUMN_NAME"), row.getInt("KEY_SEQ")))
                    .forEach((name, parts) -> keys.put(
                            name,
                            parts.stream()
                                    .sorted(Map.Entry.comparingByValue())
                                    .map(Map.Entry::getKey)
                                    .toList()));
        }
        return keys;
    }

    Map<String, List<DatabaseSession.StoredForeignKey>> references(TableChoice tables, boolean allAtOnce)
            throws SQLException {
        Map<String, List<DatabaseSession.StoredForeignKey>> references = new HashMap<>();
        for (String table : toAskAbout(tables, allAtOnce)) {
            byTable(
                            driver().getImportedKeys(catalog(tables.schema()), name(tables.schema()), table),
                            tables,
                            "FKTABLE_",
                            row -> keyColumn(tables.schema(), row))
                    .forEach((name, parts) -> references.put(name, references(parts)));
        }
        return references;
    }

    private static List<DatabaseSession.StoredForeignKey> references(List<ReferringColumn> parts) {
        Map<String, List<ReferringColumn>> keys = parts.stream()
                .sorted(Comparator.comparingInt(ReferringColumn::position))
                .collect(groupingBy(part -> part.name() + " " + part.target(), TreeMap::new, Collectors.toList()));
        return keys.values().stream()
                .map(key -> new DatabaseSession.StoredForeignKey(
                        key.get(0).name(),
                        key.stream().map(ReferringColumn::column).toList(),
                        key.get(0).target(),
                        key.stream().map(ReferringColumn::targetColumn).toList()))
                .toList();
    }

    Map<String, Map<String, String>> remarks(TableChoice tables) throws SQLException {
        Map<String, Map<String, String>> remarks = new HashMap<>();
        columns(tables, row -> Map.entry(row.getString("COLUMN_NAME"), text(row, "REMARKS")))
                .forEach((table, columns) -> remarks.put(
                        table,
                        columns.stream()
                                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (first, second) -> first))));
        return remarks;
    }

    /** The names to pass to the driver, where null stands for every table. */
    private static Collection<@Nullable String> toAskAbout(TableChoice tables, boolean allAtOnce) {
        return allAtOnce && tables.only().isEmpty()
                ? Collections.<@Nullable String>singleton(null)
                : new ArrayList<>(tables.names().orElseThrow());
    }

    private static String pattern(TableChoice tables) {
        return tables.only().map(table -> table.name().replace('\\', '_')).orElse("%");
    }

    /** Reads the rows that are about the chosen tables, which they name in the columns that start with a prefix. */
    private <T> Map<String, List<T>> byTable(
            ResultSet rows, TableChoice tables, String prefix, MetadataRowReader<T> reader) throws SQLException {
        return list(rows, row -> {
                    boolean inSchema = isIn(tables.schema(), row, prefix);
                    String table = row.getString(prefix + "NAME");
                    T read = inSchema && tables.includes(table) ? reader.read(row) : null;
                    return read == null ? null : Map.entry(table, read);
                })
                .stream()
                .collect(groupingBy(Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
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
