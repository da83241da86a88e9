package dev.sluice.duckdb;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.TableName;
import dev.sluice.database.jdbc.JdbcSession;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WarehouseLimits;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A DuckDB file as a warehouse. */
final class DuckDbWarehouse extends Warehouse {
    private static final int ANY = Integer.MAX_VALUE;

    private static final int MOST_ROWS_INDEXED = 1_000_000;

    /** The types that round, and quoted names and labels, which only look like them. */
    private static final Pattern ROUNDING = Pattern.compile(
            "\"[^\"]*\"|'[^']*'|\\b(?:DECIMAL\\((\\d+),(\\d+)\\)|(U?(?:TINYINT|SMALLINT|INTEGER|BIGINT))\\b|(DATE|TIMESTAMP_M?S)\\b|FLOAT\\b)");

    private final DuckDbFile file;

    /** By load, the spare tables that may exist. */
    private final Map<String, TableName> spares = new ConcurrentHashMap<>();

    DuckDbWarehouse(DuckDbFile file) {
        super(file);
        this.file = file;
    }

    @Override
    public WarehouseLimits limits() {
        return new WarehouseLimits(
                38, 38, 38, -200_000, 200_000, ANY, ANY, ANY, /* lengthInBytes= */ false, /* nulInText= */ true);
    }

    @Override
    public boolean updatesByColumn() {
        return true;
    }

    @Override
    public Workspace open(Execution execution) {
        Path folder = file.createFolder();
        return new DuckDbWorkspace(file.openForWriting(execution), this, folder, spares);
    }

    @Override
    public Set<String> stagedLoads() {
        try (JdbcSession session = file.open(Execution.detached())) {
            String query =
                    "SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = current_database()"
                            + " AND starts_with(table_name, " + sql().text(RESERVED) + ")";
            Set<String> loads = new HashSet<>();
            for (@Nullable Object[] row : session.list(query, List.of(DataType.VARCHAR, DataType.VARCHAR))) {
                for (String load : loadsIn(Stream.of(String.valueOf(row[1])))) {
                    spares.put(
                            load,
                            session.defaultSchema()
                                    .sibling(String.valueOf(row[0]))
                                    .table(stagingTable(load)));
                    loads.add(load);
                }
            }
            return loads;
        }
    }

    @Override
    public void removeStaged(String load) {
        TableName spare = spares.remove(load);
        if (spare != null) {
            try (JdbcSession session = file.openForWriting(Execution.detached())) {
                session.execute("DROP TABLE IF EXISTS " + sql().quote(spare));
            }
        }
    }

    @Override
    public boolean isHeld(DatabaseSession session, String load) {
        return DuckDbWorkspace.isHeld(load);
    }

    /** DuckDB joins as fast without an index, and building a large one takes ten times as long as the load. */
    @Override
    protected boolean hasPrimaryKey(TableChange.Create create) {
        return !create.key().isEmpty() && create.rows() <= MOST_ROWS_INDEXED;
    }

    /** In a list, a record or a map, numbers and times are rounded. So they are compared in roomier types. */
    @Override
    public Optional<String> alters(String text, StoredColumn column) {
        String roomy = ROUNDING.matcher(column.declared()).replaceAll(type -> {
            if (type.group(1) != null) {
                return "DECIMAL(38, " + (38 - Integer.parseInt(type.group(1)) + Integer.parseInt(type.group(2))) + ")";
            }
            return type.group(3) != null
                    ? "DECIMAL(38, 18)"
                    : type.group(4) != null ? "TIMESTAMP" : type.group().equals("FLOAT") ? "DOUBLE" : "$0";
        });
        return Optional.of("CAST(CAST(CAST(" + text + " AS " + column.declared() + ") AS VARCHAR) AS " + roomy
                        + ") IS DISTINCT FROM CAST(" + text + " AS " + roomy + ")")
                .filter(any -> !roomy.equals(column.declared()));
    }
}
