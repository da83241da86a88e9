package dev.sluice.database.warehouse;

import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.util.List;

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
    public void hold(String load) {
        createTemporary(Warehouse.holdTable(load), List.of(Column.of("held", DataType.BOOLEAN)));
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
        session.execute("CREATE TEMPORARY TABLE " + table + " " + warehouse.definitions(columns));
        return table;
    }

    /** Runs a publication in the transaction that is open. */
    protected final void apply(TableName table, Publication publication) {
        publication.changes().forEach(change -> apply(table, change));
        publication.statements().forEach(session::execute);
        publication.claim().ifPresent(claim -> Publication.checkClaim(session.execute(claim.get())));
    }

    protected final void apply(TableName table, TableChange change) {
        warehouse.statements(table, change).forEach(session::execute);
    }

    @Override
    public void close() {
        session.close();
    }
}
