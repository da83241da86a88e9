package dev.sluice.duckdb;

import static java.util.stream.Collectors.toSet;

import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.JdbcWorkspace;
import dev.sluice.database.warehouse.Publication;
import dev.sluice.database.warehouse.PublishingTurns;
import dev.sluice.database.warehouse.RowChanges;
import dev.sluice.database.warehouse.SpareTable;
import dev.sluice.database.warehouse.TableRules;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WholeTable;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.RowStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The file's lock keeps other processes out, so loads have only this process's other loads to reckon with. */
final class DuckDbWorkspace extends JdbcWorkspace {
    private static final long MOST_DRAWN = 100_000_000;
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
        SpareTable spare =
                new DuckDbSpareTable(session(), warehouse, table.name().schema(), load, columns);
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

    /** A foreign key here never cascades, and refers only within its schema. */
    @Override
    public TableRules rules(TableName table) {
        SqlDialect sql = warehouse.sql();
        String name = sql.text(table.name());
        String constraints = "duckdb_constraints()" + within(table);
        Set<TableRules.TableTrait> traits = session()
                .texts("SELECT table_name FROM " + constraints
                        + " AND constraint_type = 'FOREIGN KEY' AND lower(referenced_table) = lower(" + name + ")")
                .stream()
                .map(referrer -> referrer.equals(table.name())
                        ? TableRules.TableTrait.SELF_REFERRING
                        : TableRules.TableTrait.REFERRED_TO)
                .collect(toSet());
        List<List<String>> keys = TableRules.readKeys(
                session(),
                "SELECT constraint_index, unnest(constraint_column_names) FROM " + constraints + " AND table_name = "
                        + name + " AND constraint_type IN ('PRIMARY KEY', 'UNIQUE') ORDER BY constraint_type, 1");
        // Only the table's DDL tells a generated column's expression from a default.
        List<String> computed = session()
                .texts(
                        "SELECT column_name FROM duckdb_columns() JOIN (SELECT table_oid, sql FROM duckdb_tables()"
                                + within(table) + " AND table_name = " + name + ") USING (table_oid)"
                                + " WHERE column_default IS NOT NULL AND regexp_matches(sql, '[( ]\"?' || regexp_escape(replace(column_name, '\"', '\"\"')) || '\"? ' || regexp_escape(data_type) || '( COLLATE \\S+)? GENERATED ALWAYS AS')");
        return new TableRules(traits, keys, Set.copyOf(computed), Set.of(), "TRUE");
    }

    private String within(TableName table) {
        return " WHERE database_name = " + warehouse.sql().text(table.schema().catalog()) + " AND schema_name = "
                + warehouse.sql().text(table.schema().name());
    }

    @Override
    protected List<Long> write(TableName table, RowChanges rows) {
        List<Long> counts = super.write(table, rows);
        String query = "SELECT column_name, column_default FROM duckdb_columns()" + within(table) + " AND table_name = "
                + warehouse.sql().text(table.name())
                + " AND regexp_full_match(column_default, 'nextval\\(''[^'']*''\\)') AND data_type LIKE '%INT%'";
        for (@Nullable Object[] column : session().list(query, List.of(DataType.VARCHAR, DataType.VARCHAR))) {
            Optional.ofNullable(rows.values().get(String.valueOf(column[0])))
                    .ifPresent(value -> advance(String.valueOf(column[1]), value, rows.from()));
        }
        return counts;
    }

    /** Moves a sequence past the loaded values. DuckDB cannot set one, so it is drawn on until it gets there. */
    private void advance(String nextValue, String value, String from) {
        long first = Long.parseLong(session().texts("SELECT " + nextValue).get(0));
        long last = Long.parseLong(session().texts("SELECT " + nextValue).get(0));
        String steps = "SELECT CAST(CEIL((" + (last > first ? "MAX" : "MIN") + "(CAST(" + value + " AS HUGEINT)) - ("
                + last + ")) / (" + (last - first) + ")) AS BIGINT) FROM " + from;
        long behind = session().texts(steps).stream()
                .mapToLong(Long::parseLong)
                .findFirst()
                .orElse(0);
        if (behind > MOST_DRAWN) {
            session()
                    .execution()
                    .listener()
                    .warning(nextValue + " is too far behind the loaded values to be moved past them.");
        } else if (behind > 0) {
            execute("SELECT MAX(" + nextValue + ") FROM range(" + behind + ")");
        }
    }

    @Override
    public void close() {
        HOLDERS.values().remove(this);
        super.close();
    }
}
