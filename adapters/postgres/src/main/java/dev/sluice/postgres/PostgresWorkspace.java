package dev.sluice.postgres;

import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.warehouse.JdbcWorkspace;
import dev.sluice.database.warehouse.Publication;
import dev.sluice.database.warehouse.RowChanges;
import dev.sluice.database.warehouse.SpareTable;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.TableRules;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WholeTable;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.postgresql.PGConnection;
import org.postgresql.jdbc.AutoSave;

/** Stages rows by binary COPY, and publishes them under an advisory lock. */
final class PostgresWorkspace extends JdbcWorkspace {
    /** The first half of each advisory lock's key: "Slui" in ASCII. */
    private static final int LOCKS = 0x536c7569;

    private long copied;

    PostgresWorkspace(JdbcSession session, Warehouse warehouse) {
        super(session, warehouse);
    }

    /** The key of the advisory lock that shows a load to be running. */
    static long holdKey(String load) {
        return Long.parseLong(load.substring(0, 15), 16);
    }

    @Override
    public void hold(String load) {
        execute("SELECT pg_advisory_lock(" + holdKey(load) + "::bigint)");
    }

    @Override
    public TableRules rules(TableName table) {
        return describe(table).rules();
    }

    private PostgresTable describe(TableName table) {
        return new PostgresTable(session(), warehouse.sql(), table);
    }

    @Override
    public String stage(String load, List<Column> columns, RowStream rows) {
        return copy(createTemporary(Warehouse.stagingTable(load), columns), columns, rows);
    }

    /** The transaction stays open until the rows are published, so a load that fails or is killed leaves nothing. */
    @Override
    public String stageWhole(String load, List<Column> columns, RowStream rows, WholeTable table) {
        if (!table.typesSettled()) {
            return stage(load, columns, rows);
        }
        beginWithoutSavepoints();
        if (!table.exists()) {
            SpareTable spare = new SpareTable(session(), warehouse, table, load, columns);
            offer(spare);
            return copy(spare.create(), columns, rows);
        }
        Optional<RowsInPlace> inPlace = RowsInPlace.of(session(), warehouse, load, table, columns);
        if (inPlace.isEmpty()) {
            // This releases any lock on the table.
            session().inTransaction(() -> {});
            return stage(load, columns, rows);
        }
        offer(inPlace.get());
        copy(inPlace.get().destination(), columns, rows);
        return inPlace.get().show(columns);
    }

    /** The savepoints that a URL may ask for would give rows the id of another transaction than this one. */
    private void beginWithoutSavepoints() {
        try {
            session().connection().unwrap(PGConnection.class).setAutosave(AutoSave.NEVER);
        } catch (SQLException e) {
            throw session().failure(e);
        }
        session().startTransaction();
    }

    private String copy(String table, List<Column> columns, RowStream rows) {
        copied = BinaryCopy.into(session(), table, columns, rows);
        return table;
    }

    /** COPY has said how many it took. Counting rows that are in place would scan all of their table once more. */
    @Override
    public long countStaged(String table) {
        return copied;
    }

    /** The locks are on the names, since the tables may not exist yet. They hold up no reader. */
    @Override
    public void publish(List<TableName> tables, Supplier<List<Publication>> plan) {
        session().inTransaction(() -> {
            tables.stream()
                    .map(table -> table.toString().hashCode())
                    .sorted()
                    .forEach(key -> execute("SELECT pg_advisory_xact_lock(" + LOCKS + ", " + key + ")"));
            apply(plan.get());
        });
    }

    /**
     * The planner looks rows up by an index only if it knows how few are staged, for which one column's figures will do.
     * By default it also prices a look-up as for a spinning disk, and scans the whole table for each statement once a
     * few rows in a thousand have changed.
     */
    @Override
    public void prepareJoins(String staged, Column key) {
        execute("ANALYZE " + staged + " (" + warehouse.sql().quote(key.name()) + "); SET random_page_cost = 1.1");
    }

    @Override
    protected void apply(TableName table, TableChange change) {
        if (change instanceof TableChange.Widen widen && widen.to().type().kind() == Kind.VARCHAR) {
            String collation = describe(table)
                    .collation(warehouse.sql().text(widen.column().name()));
            warehouse.statements(table, change).forEach(sql -> execute(sql + collation));
        } else {
            super.apply(table, change);
        }
    }

    @Override
    protected List<Long> write(TableName table, RowChanges rows) {
        PostgresTable target = describe(table);
        TableRules rules = rows.rules();
        if (rows.audit().isPresent()) {
            execute("LOCK TABLE " + (rules.has(TableRules.TableTrait.HAS_HEIRS) ? "ONLY " : "")
                    + warehouse.sql().quote(table) + " IN SHARE ROW EXCLUSIVE MODE");
        }
        Optional<Runnable> check = rows.audit().map(Supplier::get);
        List<Long> counts = new ArrayList<>();
        for (String sql : rows.statements()) {
            boolean deletes = sql.startsWith("DELETE");
            if ((rules.has(TableRules.TableTrait.REFERRED_TO) && !sql.startsWith("INSERT"))
                    || (rules.has(TableRules.TableTrait.INTERCEPTED) && deletes)) {
                counts.add(executeAlone(sql, target, deletes));
            } else {
                counts.add(session().execute(sql));
            }
        }
        if (check.isPresent()) {
            // A deferred trigger would otherwise run after the check.
            execute("SET CONSTRAINTS ALL IMMEDIATE");
            check.get().run();
        }
        target.advanceSequences(rows);
        return counts;
    }

    /** Runs a DELETE or an UPDATE, and throws if it has reached the rows of another table. A trigger may still add some. */
    private long executeAlone(String sql, PostgresTable target, boolean deletes) {
        Map<String, Long> before = target.rowsChangedElsewhere(!deletes);
        long rows = session().execute(sql);
        Set<String> changed = new TreeSet<>();
        target.rowsChangedElsewhere(!deletes).forEach((name, count) -> {
            if (!count.equals(before.get(name))) {
                changed.add(name);
            }
        });
        if (!changed.isEmpty()) {
            throw new SluiceException(
                    ErrorCode.BAD_KEY,
                    "The load would change rows of " + String.join(", ", changed)
                            + ", which depend on rows that it would "
                            + (deletes
                                    ? "delete. Have the query give those rows with the table's key, or change the other table first."
                                    : "give another key. Change the other table first."));
        }
        return rows;
    }
}
