package dev.sluice.duckdb;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.StoredColumn;
import dev.sluice.database.warehouse.TableChange;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WarehouseLimits;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.spi.Execution;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** A DuckDB file as a warehouse. */
final class DuckDbWarehouse extends Warehouse {
    private static final int ANY = Integer.MAX_VALUE;

    private static final int MOST_ROWS_INDEXED = 1_000_000;

    /** The types that round, and quoted names and labels, which only look like them. */
    private static final Pattern ROUNDING = Pattern.compile(
            "\"[^\"]*\"|'[^']*'|\\b(?:DECIMAL\\((\\d+),(\\d+)\\)|(U?(?:TINYINT|SMALLINT|INTEGER|BIGINT))\\b|(DATE|TIMESTAMP_M?S)\\b|FLOAT\\b)");

    private final DuckDbFile file;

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
        return new DuckDbWorkspace(file.openForWriting(execution), this, folder);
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
