package dev.sluice.tests.contract;

import dev.sluice.tests.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;

/** H2 stands for a database that Sluice knows only through JDBC's metadata. */
class GenericJdbcContractTest extends DatabaseSourceContract {
    private String url;

    @Override
    protected Map<String, String> serve(Path folder) throws Exception {
        url = "jdbc:h2:" + folder.resolve("items") + ";TRACE_LEVEL_FILE=0";
        try (Connection direct = DriverManager.getConnection(url)) {
            fill(direct, "SELECT MAX(MOD(x, 7)) AS n FROM SYSTEM_RANGE(1, 100000000000000)");
        }
        Path jar = Path.of(org.h2.Driver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        return Map.of("type", "jdbc", "url", url, "driverJar", jar.toString());
    }

    /** Sluice's copy of the driver either locks the file or, if it is this copy, shows its sessions. */
    @Override
    protected int openConnections() {
        try (Connection direct = DriverManager.getConnection(url)) {
            return Integer.parseInt(Sql.text(direct, "SELECT COUNT(*) - 1 FROM information_schema.sessions"));
        } catch (SQLException locked) {
            return 1;
        }
    }
}
