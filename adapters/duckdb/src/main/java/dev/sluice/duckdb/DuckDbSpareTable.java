package dev.sluice.duckdb;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.SchemaName;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.StoredTable;
import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.Publication;
import dev.sluice.database.warehouse.SpareTable;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.Column;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Also takes the place of a table that exists, if that is no more than its columns. DuckDB's catalogue has snapshots, so
 * a reader of the old table is not disturbed, and it has no grants to lose.
 */
final class DuckDbSpareTable extends SpareTable {
    DuckDbSpareTable(JdbcSession session, Warehouse warehouse, SchemaName schema, String load, List<Column> columns) {
        super(session, warehouse, schema, load, columns);
    }

    @Override
    public OptionalLong adopt(Publication publication) {
        TableName table = publication.table();
        Optional<StoredTable> old = session.describe(table);
        if (old.isEmpty()) {
            return super.adopt(publication);
        }
        List<StoredColumn> columns = old.get().columns();
        List<String> names = columns.stream().map(StoredColumn::name).toList();
        if (publication.whole().filter(whole -> whole.columns().equals(names)).isEmpty()
                || !publication.changes().isEmpty()
                || !isPlain(table, columns)) {
            return OptionalLong.empty();
        }
        long rows = session.count(warehouse.sql().quote(table));
        session.execute("DROP TABLE " + warehouse.sql().quote(table));
        become(publication, definition(columns, old.get().info().remarks()));
        return OptionalLong.of(rows);
    }

    /** Constraints, defaults and collations all show in the table's DDL. Indexes and sequences depend on the table. */
    private boolean isPlain(TableName table, List<StoredColumn> columns) {
        SqlDialect sql = warehouse.sql();
        String plain = columns.stream()
                .map(column -> column.name() + " " + column.declared())
                .collect(joining(", ", "(", ");"));
        return session
                .texts(
                        "SELECT sql FROM duckdb_tables() t WHERE database_name = "
                                + sql.text(table.schema().catalog()) + " AND schema_name = "
                                + sql.text(table.schema().name()) + " AND table_name = " + sql.text(table.name())
                                + " AND index_count = 0"
                                + " AND NOT EXISTS (SELECT 1 FROM duckdb_dependencies() WHERE t.table_oid IN (objid, refobjid))"
                                + " AND NOT EXISTS (SELECT 1 FROM duckdb_columns() c WHERE c.table_oid = t.table_oid AND c.comment IS NOT NULL)")
                .stream()
                .anyMatch(ddl -> ddl.replace("\"", "").endsWith(plain.replace("\"", "")));
    }
}
