package dev.sluice.tests.contract;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;

class DuckDbContractTest extends DatabaseSourceContract {
    private String url;

    @Override
    protected Map<String, String> serve(Path folder) throws Exception {
        url = "jdbc:duckdb:" + folder.resolve("items_file.duckdb");
        try (Connection direct = DriverManager.getConnection(url)) {
            fill(direct, "SELECT MAX(i % 7) AS n FROM range(100000000000000) r (i)");
        }
        return Map.of("type", "jdbc", "url", url);
    }

    /** DuckDB will not open a file for writing while this process has it open for reading. */
    @Override
    protected int openConnections() {
        try {
            DriverManager.getConnection(url).close();
            return 0;
        } catch (SQLException held) {
            return 1;
        }
    }
}
