package dev.sluice.database.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.database.SchemaName;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.spi.Names;
import dev.sluice.spi.TableInfo;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@link DatabaseMetaData}. Drivers take names as patterns and escape them in their own ways, so a name is sent as it
 * is and the answer is sifted. Where a database has no schemas, the schema's name is empty.
 */
record DriverCatalogue(Connection connection) {
    private static final Pattern NOT_TABLES = Pattern.compile("system|index|sequence|type|temporary");

    /** Gives null to leave a row out. */
    interface MetadataRowReader<T> {
        @Nullable
        T read(ResultSet row) throws SQLException;
    }

    SchemaName defaultSchema() throws SQLException {
        boolean named = connection.getMetaData().supportsSchemasInDataManipulation();
        return new SchemaName("", named ? requireNonNullElse(connection.getSchema(), "") : "");
    }

    List<String> schemas() throws SQLException {
        return list(connection.getMetaData().getSchemas(), row -> row.getString("TABLE_SCHEM")).stream()
                .filter(name -> !name.equalsIgnoreCase("information_schema"))
                .distinct()
                .toList();
    }

    List<TableInfo> tables(SchemaName schema) throws SQLException {
        return list(connection.getMetaData().getTables(connection.getCatalog(), name(schema), "%", null), row -> {
            boolean inSchema = isIn(schema, row.getString("TABLE_SCHEM"));
            String name = row.getString("TABLE_NAME");
            String type = Names.fold(text(row, "TABLE_TYPE"));
            TableInfo.Kind kind = type.contains("view") ? TableInfo.Kind.VIEW : TableInfo.Kind.TABLE;
            return inSchema && !NOT_TABLES.matcher(type).find()
                    ? new TableInfo(name, kind, text(row, "REMARKS"))
                    : null;
        });
    }

    List<StoredColumn> columns(TableName table, GenericDialect types) throws SQLException {
        return eachColumn(
                connection,
                table,
                row -> types.column(
                        row.getString("COLUMN_NAME"),
                        row.getInt("DATA_TYPE"),
                        text(row, "TYPE_NAME"),
                        row.getInt("COLUMN_SIZE"),
                        row.getInt("DECIMAL_DIGITS"),
                        row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls));
    }

    static <T> List<T> eachColumn(Connection connection, TableName table, MetadataRowReader<T> reader)
            throws SQLException {
        String pattern = table.name().replace('\\', '_');
        return list(
                connection.getMetaData().getColumns(connection.getCatalog(), name(table.schema()), pattern, "%"),
                row -> isIn(table.schema(), row.getString("TABLE_SCHEM"))
                                && table.name().equals(row.getString("TABLE_NAME"))
                        ? reader.read(row)
                        : null);
    }

    static boolean isIn(SchemaName schema, @Nullable String reported) {
        return schema.name().isEmpty() || schema.name().equals(reported);
    }

    static @Nullable String name(SchemaName schema) {
        return schema.name().isEmpty() ? null : schema.name();
    }

    static String text(ResultSet row, String column) throws SQLException {
        return requireNonNullElse(row.getString(column), "");
    }

    static <T> List<T> list(ResultSet rows, MetadataRowReader<T> reader) throws SQLException {
        try (rows) {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                T item = reader.read(rows);
                if (item != null) {
                    all.add(item);
                }
            }
            return all;
        }
    }
}
