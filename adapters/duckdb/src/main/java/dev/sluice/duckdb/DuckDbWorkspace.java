package dev.sluice.duckdb;

import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.warehouse.JdbcWorkspace;
import dev.sluice.database.warehouse.Publication;
import dev.sluice.database.warehouse.PublishingTurns;
import dev.sluice.database.warehouse.RowChanges;
import dev.sluice.database.warehouse.SpareTable;
import dev.sluice.database.warehouse.TableRules;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WholeTable;
import dev.sluice.spi.Column;
import dev.sluice.spi.RowStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The file's lock keeps other processes out, so loads have only this process's other loads to reckon with. */
final class DuckDbWorkspace extends JdbcWorkspace {

    private static final Map<String, DuckDbWorkspace> HOLDERS = new ConcurrentHashMap<>();

    /** By folder. DuckDB has no locks, and would let two loads fill one empty table. */
    private static final Map<Path, PublishingTurns> TURNS = new ConcurrentHashMap<>();

    private final Path folder;
    private final Map<String, TableName> spares;

    /** Takes the place to note each load's spare table, for the warehouse to remove if the load fails. */
    DuckDbWorkspace(JdbcSession session, Warehouse warehouse, Path folder, Map<String, TableName> spares) {
        super(session, warehouse);
        this.folder = folder;
        this.spares = spares;
    }

    static boolean isHeld(String load) {
        return HOLDERS.containsKey(load);
    }

    @Override
    public void hold(String load) {
        HOLDERS.put(load, this);
    }

    @Override
    public String stage(String load, List<Column> columns, RowStream rows) {
        RowsFunction.register(session());
        String table = createTemporary(Warehouse.stagingTable(load), columns);
        RowsFunction.insert(session(), table, columns, rows);
        return table;
    }

    /** The table is committed only once it is full, so a load that is killed while it reads leaves nothing. */
    @Override
    public String stageWhole(String load, List<Column> columns, RowStream rows, WholeTable table) {
        SpareTable spare = new DuckDbSpareTable(session(), warehouse, table, load, columns);
        offer(spare);
        spares.put(load, spare.name());
        RowsFunction.register(session());
        session().inTransaction(() -> RowsFunction.insert(session(), spare.create(), columns, rows));
        return warehouse.sql().quote(spare.name());
    }

    @Override
    public void publish(List<TableName> tables, Supplier<List<Publication>> plan) {
        TURNS.computeIfAbsent(folder, any -> new PublishingTurns())
                .take(session().execution(), () -> session().inTransaction(() -> apply(plan.get())));
    }

    @Override
    public TableRules rules(TableName table) {
        return new DuckDbTable(session(), warehouse.sql(), table).rules();
    }

    @Override
    protected List<Long> write(TableName table, RowChanges rows) {
        List<Long> counts = super.write(table, rows);
        new DuckDbTable(session(), warehouse.sql(), table).advanceSequences(rows);
        return counts;
    }

    @Override
    public void close() {
        HOLDERS.values().remove(this);
        super.close();
    }
}
