package dev.sluice.duckdb;

import dev.sluice.database.StoredColumn;
import dev.sluice.database.StoredTable;
import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.warehouse.Publication;
import dev.sluice.database.warehouse.SpareTable;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WholeTable;
import dev.sluice.spi.Column;
import java.util.List;
import java.util.OptionalLong;

/**
 * Also takes the place of a table that exists, if that is no more than its columns. DuckDB's catalogue has snapshots, so
 * a reader of the old table is not disturbed, and it has no grants to lose.
 */
final class DuckDbSpareTable extends SpareTable {
    DuckDbSpareTable(JdbcSession session, Warehouse warehouse, WholeTable table, String load, List<Column> columns) {
        super(session, warehouse, table, load, columns);
    }

    @Override
    public OptionalLong adopt(Publication publication) {
        if (!publication.changes().isEmpty()) {
            return super.adopt(publication);
        }
        TableName table = publication.table();
        StoredTable old = session.describe(table).orElseThrow();
        List<StoredColumn> columns = old.columns();
        List<String> names = columns.stream().map(StoredColumn::name).toList();
        if (publication.whole().filter(whole -> whole.columns().equals(names)).isEmpty()
                || !canBecome(columns)
                || !new DuckDbTable(session, warehouse.sql(), table).isPlain(columns)) {
            return OptionalLong.empty();
        }
        long rows = session.count(warehouse.sql().quote(table));
        session.execute("DROP TABLE " + warehouse.sql().quote(table));
        become(publication, definition(columns, old.info().remarks()));
        return OptionalLong.of(rows);
    }
}
