package dev.sluice.database.warehouse;

import static java.util.stream.Collectors.joining;

import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.spi.Column;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** A workspace on one JDBC connection. It stages in a temporary table, unless the rows can be adopted where they are. */
public abstract class JdbcWorkspace implements Workspace {
    private final JdbcSession session;
    protected final Warehouse warehouse;

    private Optional<AdoptableRows> adoptable = Optional.empty();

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
        List<Optional<String>> claims = publications.stream().map(this::apply).toList();
        for (int i = 0; i < claims.size(); i++) {
            publications.get(i).logStatements().forEach(session::execute);
            claims.get(i).ifPresent(claim -> Publication.checkClaim(session.execute(claim)));
        }
    }

    /** Returns the claim's SQL. */
    private Optional<String> apply(Publication publication) {
        Optional<AdoptableRows> offered =
                adoptable.filter(any -> publication.rows().isPresent());
        OptionalLong replaced = offered.map(rows -> rows.adopt(publication)).orElse(OptionalLong.empty());
        if (replaced.isPresent()) {
            return publication.whole().map(whole -> whole.claim().apply(replaced.getAsLong()));
        }
        publication.changes().forEach(change -> apply(publication.table(), change));
        List<String> counts = publication.rows().stream()
                .flatMap(rows -> write(publication.table(), rows).stream())
                .map(String::valueOf)
                .toList();
        offered.ifPresent(AdoptableRows::discard);
        return publication.claim().map(claim -> claim.apply(counts));
    }

    /** Notes where {@link #stageWhole} has put the rows. */
    protected final void offer(AdoptableRows rows) {
        adoptable = Optional.of(rows);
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
