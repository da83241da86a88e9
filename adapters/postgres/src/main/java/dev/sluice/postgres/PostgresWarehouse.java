package dev.sluice.postgres;

import dev.sluice.database.DatabaseSession;
import dev.sluice.database.jdbc.DatabaseServer;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WarehouseLimits;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.spi.Execution;
import java.util.Set;

/** PostgreSQL as a warehouse. */
final class PostgresWarehouse extends Warehouse {
    private static final int GIGABYTE = 1 << 30;

    private final DatabaseServer server;

    PostgresWarehouse(DatabaseServer server) {
        super(server);
        this.server = server;
    }

    @Override
    public WarehouseLimits limits() {
        return new WarehouseLimits(
                1_000,
                1_000,
                -4_712,
                200_000,
                GIGABYTE,
                GIGABYTE,
                63,
                /* lengthInBytes= */ false,
                /* nulInText= */ false);
    }

    @Override
    public String legalName(String name) {
        return PostgresFamilyDialect.fold(name);
    }

    @Override
    public String legalColumnName(String name) {
        return PostgresFamilyDialect.columnName(name, Set.of());
    }

    @Override
    public Workspace open(Execution execution) {
        return new PostgresWorkspace(server.openForWriting(execution), this);
    }

    @Override
    public boolean isHeld(DatabaseSession session, String load) {
        return PostgresFamilyDialect.isHeld(session, sql(), load);
    }
}
