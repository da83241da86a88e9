package dev.sluice.duckdb;

import static java.util.stream.Collectors.toSet;

import dev.sluice.database.TableName;
import dev.sluice.database.Utc;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.JdbcWorkspace;
import dev.sluice.database.warehouse.Publication;
import dev.sluice.database.warehouse.PublishingTurns;
import dev.sluice.database.warehouse.RowChanges;
import dev.sluice.database.warehouse.TableRules;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.RowStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** The file's lock keeps other processes out, so loads have only this process's other loads to reckon with. */
final class DuckDbWorkspace extends JdbcWorkspace {
    private static final long MOST_DRAWN = 100_000_000;
    private static final Map<String, DuckDbWorkspace> HOLDERS = new ConcurrentHashMap<>();

    /** By folder. DuckDB has no locks, and would let two loads fill one empty table. */
    private static final Map<Path, PublishingTurns> TURNS = new ConcurrentHashMap<>();

    private final Path folder;

    DuckDbWorkspace(JdbcSession session, Warehouse warehouse, Path folder) {
        super(session, warehouse);
        this.folder = folder;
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
        String name = Warehouse.stagingTable(load);
        String table = createTemporary(name, columns);
        // The appender would otherwise commit every 2,048 rows, which takes a fifth of its time.
        session().inTransaction(() -> fill(name, columns, rows));
        return table;
    }

    private void fill(String name, List<Column> columns, RowStream rows) {
        DataType.Kind[] kinds =
                columns.stream().map(column -> column.type().kind()).toArray(DataType.Kind[]::new);
        try (DuckDBAppender appender =
                session().connection().unwrap(DuckDBConnection.class).createAppender("temp", "main", name)) {
            for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
                appender.beginRow();
                for (int i = 0; i < kinds.length; i++) {
                    append(appender, kinds[i], row[i]);
                }
                appender.endRow();
            }
            // Closing flushes too, but hides a failure.
            appender.flush();
        } catch (SQLException e) {
            throw session().failure(e);
        }
    }

    private static void append(DuckDBAppender appender, DataType.Kind kind, @Nullable Object value)
            throws SQLException {
        if (value == null) {
            appender.appendNull();
            return;
        }
        switch (kind) {
            case BOOLEAN -> appender.append((boolean) value);
            case SMALLINT -> appender.append((short) value);
            case INTEGER -> appender.append((int) value);
            case BIGINT -> appender.append((long) value);
            case DECIMAL -> appender.append((BigDecimal) value);
            case REAL -> appender.append((float) value);
            case DOUBLE -> appender.append((double) value);
            case VARCHAR, JSON -> appender.append((String) value);
            case BINARY -> appender.append((byte[]) value);
            case DATE -> appender.appendEpochDays((int) ((LocalDate) value).toEpochDay());
            case TIME -> appender.appendDayMicros(Utc.micros(value));
            case TIMESTAMP, INSTANT -> appender.appendEpochMicros(Utc.micros(value));
        }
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
