package dev.sluice.duckdb;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WarehouseLimits;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.spi.Execution;
import java.nio.file.Path;

/** A DuckDB file as a warehouse. */
final class DuckDbWarehouse extends Warehouse {
    private static final int ANY = Integer.MAX_VALUE;

    private final DuckDbFile file;

    DuckDbWarehouse(DuckDbFile file) {
        super(file);
        this.file = file;
    }

    @Override
    public WarehouseLimits limits() {
        return new WarehouseLimits(
                38, 38, -200_000, 200_000, ANY, ANY, ANY, /* lengthInBytes= */ false, /* nulInText= */ true);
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
}
