package dev.sluice.postgres;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.StoredColumn;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.AdoptableRows;
import dev.sluice.database.warehouse.Publication;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WholeTable;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * New rows that are copied straight into their table, beside the old ones, in the transaction that will publish them.
 * Nobody else sees them or waits for them, and publishing only has to delete every other row.
 */
record RowsInPlace(JdbcSession session, Warehouse warehouse, String load, WholeTable table) implements AdoptableRows {
    /** The transaction that wrote a row is kept in 32 bits. */
    private static final String IS_NEW = "xmin = (SELECT (pg_catalog.txid_current() % 4294967296)::text::xid)";

    /** Locks the table's layout in the transaction that is open, and gives empty if the table cannot take rows this way. */
    static Optional<RowsInPlace> of(
            JdbcSession session, Warehouse warehouse, String load, WholeTable table, List<Column> staged) {
        SqlDialect sql = warehouse.sql();
        if (!new PostgresTable(session, sql, table.name()).isPlain()) {
            return Optional.empty();
        }
        session.execute("LOCK TABLE " + sql.quote(table.name()) + " IN ROW EXCLUSIVE MODE");
        Map<String, DataType> wanted = new HashMap<>();
        for (int i = 0; i < staged.size(); i++) {
            wanted.put(table.columns().get(i), staged.get(i).type());
        }
        List<StoredColumn> columns =
                session.describe(table.name()).orElseThrow().columns();
        boolean fits = columns.size() == wanted.size()
                && columns.stream()
                        .allMatch(column -> column.form() == StoredColumn.StorageForm.SAME
                                && column.type().equals(wanted.get(column.name())));
        return Optional.of(new RowsInPlace(session, warehouse, load, table))
                .filter(rows -> fits && rows.canTellNewRows());
    }

    /** Tries it on one row, since a server that spreads a table over machines may give each its own transaction. */
    private boolean canTellNewRows() {
        String trial = view();
        session.execute("CREATE TEMPORARY TABLE " + trial + " (n integer)");
        @Nullable Object[] row = {1};
        BinaryCopy.into(
                session,
                trial,
                List.of(Column.of("n", DataType.INTEGER)),
                RowStream.of(List.<@Nullable Object[]>of(row)));
        boolean told = session.count(trial + " WHERE " + IS_NEW) == 1;
        session.execute("DROP TABLE " + trial);
        return told;
    }

    /** The subject of COPY. */
    String destination() {
        SqlDialect sql = warehouse.sql();
        return sql.quote(table.name())
                + table.columns().stream().map(sql::quote).collect(joining(", ", " (", ")"));
    }

    /** Shows the new rows as a staging table would, and returns that name. */
    String show(List<Column> staged) {
        SqlDialect sql = warehouse.sql();

        session.execute("CREATE TEMPORARY VIEW " + view()
                + staged.stream().map(column -> sql.quote(column.name())).collect(joining(", ", " (", ") AS SELECT "))
                + table.columns().stream().map(sql::quote).collect(joining(", "))
                + " FROM " + sql.quote(table.name()) + " WHERE " + IS_NEW);
        return view();
    }

    private String view() {
        return warehouse.sql().quote(Warehouse.stagingTable(load));
    }

    @Override
    public OptionalLong adopt(Publication publication) {
        if (publication.whole().isEmpty()
                || !publication.changes().stream().allMatch(TableChange.Comment.class::isInstance)) {
            throw new SluiceException(ErrorCode.LOCKED, "The table was altered while it was being loaded.");
        }
        session.execute("DROP VIEW " + view());
        publication
                .changes()
                .forEach(change -> warehouse.statements(table.name(), change).forEach(session::execute));
        return OptionalLong.of(
                session.execute("DELETE FROM " + warehouse.sql().quote(table.name()) + " WHERE NOT " + IS_NEW));
    }

    @Override
    public void discard() {
        throw new IllegalStateException("Rows that are in place are always adopted.");
    }
}
