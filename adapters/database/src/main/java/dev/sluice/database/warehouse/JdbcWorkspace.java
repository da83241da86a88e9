package dev.sluice.database.warehouse;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.spi.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    /** Runs publications in the transaction that is open. The log comes last, so that its rows are locked only briefly. */
    protected final void apply(List<Publication> publications) {
        Map<TableName, List<String>> counts = new HashMap<>();
        for (Publication publication : publications) {
            TableName table = publication.table();
            publication.changes().forEach(change -> apply(table, change));
            publication
                    .rows()
                    .ifPresent(rows -> counts.put(
                            table,
                            write(table, rows).stream().map(String::valueOf).toList()));
        }
        for (Publication publication : publications) {
            publication.logStatements().forEach(session::execute);
            List<String> changed = counts.getOrDefault(publication.table(), List.of());
            publication.claim().ifPresent(claim -> Publication.checkClaim(session.execute(claim.apply(changed))));
        }
    }

    /** Changes the rows in the transaction that is open, checks them, and returns how many each statement changed. */
    protected List<Long> write(TableName table, RowChanges rows) {
        Optional<Runnable> check = rows.audit().map(Supplier::get);
        List<Long> counts = rows.statements().stream().map(session::execute).toList();
        check.ifPresent(Runnable::run);
        return counts;
    }

    protected void apply(TableName table, TableChange change) {
        warehouse.statements(table, change).forEach(session::execute);
    }

    @Override
    public void close() {
        session.close();
    }
}
