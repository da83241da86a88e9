package dev.sluice.tests.contract;

import dev.sluice.tests.Sql;
import dev.sluice.tests.load.PostgresServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;

class PostgresContractTest extends DatabaseSourceContract {
    private Connection direct;

    @Override
    protected Map<String, String> serve(Path folder) throws Exception {
        String database = fill(PostgresServer.get().createDatabase());
        return Map.of("type", "jdbc", "url", PostgresServer.get().url(database), "user", PostgresServer.USER);
    }

    final String fill(String database) throws SQLException {
        direct = closing(PostgresServer.get().connect(database));
        Sql.update(direct, "SET standard_conforming_strings = on");
        fill(direct, "SELECT 1 AS n FROM pg_sleep(3600)");
        return database;
    }

    /** A backend that is still at work counts, though its client has hung up. */
    @Override
    protected int openConnections() throws SQLException {
        return Integer.parseInt(Sql.text(direct, """
                SELECT COUNT(*) FROM pg_stat_activity
                WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()"""));
    }
}
