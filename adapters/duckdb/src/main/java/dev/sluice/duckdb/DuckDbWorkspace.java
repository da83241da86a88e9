package dev.sluice.duckdb;

import dev.sluice.database.TableName;
import dev.sluice.database.Utc;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.warehouse.JdbcWorkspace;
import dev.sluice.database.warehouse.Publication;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.RowStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** The file's lock keeps other processes out, so loads have only this process's other loads to reckon with. */
final class DuckDbWorkspace extends JdbcWorkspace {
    private static final Duration PAUSE = Duration.ofMillis(20);
    private static final Map<String, DuckDbWorkspace> HOLDERS = new ConcurrentHashMap<>();

    /** Folders in which a transaction is open. DuckDB has no locks, and would let two loads fill one empty table. */
    private static final Set<Path> PUBLISHING = ConcurrentHashMap.newKeySet();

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
    public void publish(TableName table, Supplier<Publication> plan) {
        while (!PUBLISHING.add(folder)) {
            session().execution().sleep(PAUSE, "another load is publishing");
        }
        try {
            session().inTransaction(() -> apply(table, plan.get()));
        } finally {
            PUBLISHING.remove(folder);
        }
    }

    @Override
    public void close() {
        HOLDERS.values().remove(this);
        super.close();
    }
}
