package dev.sluice.jdbc.session;

import dev.sluice.jdbc.parser.Command;
import dev.sluice.planner.catalog.StatementCatalog;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableInfo;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SHOW SCHEMAS, SHOW TABLES or DESCRIBE. */
record BrowseStatement(Command.Browse command) {
    List<Column> columns() {
        Stream<String> names = switch (command.listed()) {
            case SCHEMAS -> Stream.of("schema_name");
            case TABLES -> Stream.of("table_name", "kind", "remarks");
            case COLUMNS -> Stream.of("column_name", "type", "nullable", "key", "remarks");
        };
        return names.map(name -> Column.of(
                        name, name.equals("nullable") || name.equals("key") ? DataType.BOOLEAN : DataType.VARCHAR))
                .toList();
    }

    List<@Nullable Object[]> rows(StatementCatalog catalog) {
        return switch (command.listed()) {
            case SCHEMAS ->
                catalog.mountNames().stream().map(BrowseStatement::row).toList();
            case TABLES ->
                catalog.tables(command.name()).stream()
                        .sorted(Comparator.comparing(TableInfo::name, String.CASE_INSENSITIVE_ORDER))
                        .map(table -> row(table.name(), table.kind().name(), table.remarks()))
                        .toList();
            case COLUMNS ->
                describe(catalog.table(command.name(), reason -> new SluiceException(ErrorCode.UNKNOWN_TABLE, reason))
                        .table());
        };
    }

    private static List<@Nullable Object[]> describe(Table table) {
        return table.columns().stream()
                .map(column -> row(
                        column.name(),
                        column.type().toString(),
                        column.nullable(),
                        table.key().contains(column),
                        table.remarks(column)))
                .toList();
    }

    private static @Nullable Object[] row(@Nullable Object... values) {
        return values;
    }
}
