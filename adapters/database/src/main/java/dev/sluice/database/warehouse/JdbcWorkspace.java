package dev.sluice.database.warehouse;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.spi.Column;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A workspace on one JDBC connection. It stages in a temporary table, so a killed load leaves none behind. */
public abstract class JdbcWorkspace implements Workspace {
    private final JdbcSession session;
    protected final Warehouse warehouse;

    protected JdbcWorkspace(JdbcSession session, Warehouse warehouse) {
        this.session = session;
        this.warehouse = warehouse;
    }

    @Override
    public final JdbcSession session() {
        return session;
    }

    @Override
    public final String stage(String load, List<Column> columns, String select) {
        String table = createTemporary(Warehouse.stagingTable(load), columns);
        execute("INSERT INTO " + table + " " + select);
        return table;
    }

    @Override
    public final void execute(String sql) {
        session.execute(sql);
    }

    /** Returns the table's name in SQL. */
    protected final String createTemporary(String name, List<Column> columns) {
        String table = warehouse.sql().quote(name);
        session.execute("CREATE TEMPORARY TABLE " + table + " "
                + columns.stream()
                        .map(column -> warehouse.definition(warehouse.column(column.name(), column.type())))
                        .collect(joining(", ", "(", ")")));
        return table;
    }

    /** Runs a publication in the transaction that is open. */
    protected final void apply(TableName table, Publication publication) {
        publication.changes().forEach(change -> apply(table, change));
        publication.rows().ifPresent(rows -> write(table, rows));
        publication.logStatements().forEach(session::execute);
        publication.claim().ifPresent(claim -> Publication.checkClaim(session.execute(claim.get())));
    }

    /** Changes the rows in the transaction that is open, and checks them. */
    protected void write(TableName table, RowChanges rows) {
        Optional<Runnable> check = rows.audit().map(Supplier::get);
        rows.statements().forEach(session::execute);
        check.ifPresent(Runnable::run);
    }

    protected void apply(TableName table, TableChange change) {
        warehouse.statements(table, change).forEach(session::execute);
    }

    @Override
    public void close() {
        session.close();
    }
}
