package dev.sluice.tests.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.jdbc.config.ConnectionUrl;
import dev.sluice.tests.Sql;
import dev.sluice.tests.load.PostgresServer;
import dev.sluice.tests.odata.ODataTestService;
import dev.sluice.tests.tools.Office;
import dev.sluice.tests.tools.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PostgreSQL's real clients. Each browses the catalog, uses a parameter and streams a result. {@code .ci/run} installs them. */
@Tag("outside")
class PgClientsIT {
    private static final Path SCRIPTS = Path.of("src/test/projects/clients").toAbsolutePath();

    /** Debian's, which is the one that its packages are for. */
    private static final String PYTHON = "/usr/bin/python3";

    @TempDir
    static Path folder;

    private static ODataTestService service;
    private static ServedSluice sluice;

    @BeforeAll
    static void start() throws IOException {
        service = Office.start();
        sluice = new ServedSluice(ConnectionUrl.of(Office.configure(folder, service, "")), ServedSluice.READ_ONLY);
    }

    @AfterAll
    static void stop() {
        sluice.close();
        service.close();
    }

    private static void assumeSucceeds(String... command) throws InterruptedException {
        boolean installed;
        try {
            installed = new ProcessBuilder(command)
                            .directory(SCRIPTS.toFile())
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException e) {
            installed = false;
        }
        assumeTrue(installed, "not installed: " + String.join(" ", command));
    }

    private static String run(String... command) throws Exception {
        ProcessBuilder client = new ProcessBuilder(command);
        client.environment().keySet().removeIf(name -> name.startsWith("PG"));
        client.environment()
                .putAll(Map.of(
                        "PGHOST", "127.0.0.1",
                        "PGPORT", String.valueOf(sluice.port()),
                        "PGDATABASE", "sluice",
                        "PGUSER", "ann",
                        "PGPASSWORD", ServedSluice.PASSWORD,
                        "LC_ALL", "C.UTF-8",
                        "TZ", "UTC"));
        sluice.log().clear();
        try {
            return Processes.succeed(folder, client).out().strip();
        } catch (AssertionError e) {
            List<String> log = List.copyOf(sluice.log());
            throw new AssertionError(
                    e.getMessage() + "The server's log ends:\n"
                            + String.join("\n", log.subList(Math.max(0, log.size() - 6), log.size())),
                    e);
        }
    }

    private static String psql(String... lines) throws Exception {
        Path script = Files.write(Files.createTempFile(folder, "script", ".sql"), List.of(lines));
        return run("psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--file=" + script);
    }

    @Test
    void psql() throws Exception {
        assumeSucceeds("psql", "--version");
        assertThat(psql("\\dt"))
                .containsPattern("office \\| Customers \\| table")
                .containsPattern("office \\| Orders +\\| table");
        assertThat(psql("\\d \"Orders\""))
                .containsPattern("Total +\\| numeric\\(9,2\\)")
                .contains("PRIMARY KEY", "timestamp with time zone");
        assertThat(psql("\\dn", "\\l", "\\dv")).contains("warehouse", "sluice", "Customers_Orders");
        assertThat(psql("\\set name Bülent", "\\t", "SELECT CustomerId FROM Customers WHERE Name = :'name';"))
                .isEqualTo("1");
        assertThat(psql("\\set FETCH_COUNT 70", "\\t", "\\a", "SELECT Id FROM Orders ORDER BY Id;")
                        .lines())
                .isEqualTo(IntStream.range(0, Office.ORDERS)
                        .mapToObj(String::valueOf)
                        .toList());
        psql("\\copy (SELECT * FROM Orders ORDER BY Id) TO 'orders.csv' CSV HEADER");
        assertThat(Files.readAllLines(folder.resolve("orders.csv")))
                .hasSize(Office.ORDERS + 1)
                .startsWith("Id,CustomerId,Total,Rate,Placed", "0,0,0.25,0.0000001,2026-01-01 00:00:00.000123+00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"psycopg2", "psycopg", "asyncpg", "sqlalchemy", "pyodbc"})
    void python(String client) throws Exception {
        assumeSucceeds(
                PYTHON,
                "-c",
                "import " + client
                        + (client.equals("pyodbc") ? "; assert 'PostgreSQL Unicode' in pyodbc.drivers()" : ""));
        assertThat(run(PYTHON, SCRIPTS.resolve("python_clients.py").toString(), client))
                .isEqualTo("done");
    }

    @Test
    void node() throws Exception {
        assumeSucceeds("node", "-e", "require('pg-cursor')");
        assertThat(run("node", SCRIPTS.resolve("node_pg.js").toString())).isEqualTo("done");
    }

    @Test
    void postgresFdw() throws SQLException {
        PostgresServer postgres = PostgresServer.get();
        try (Connection connection = postgres.connect(postgres.createDatabase())) {
            connection.createStatement().execute("""
                    CREATE EXTENSION postgres_fdw;
                    CREATE SERVER sluice FOREIGN DATA WRAPPER postgres_fdw
                      OPTIONS (host '127.0.0.1', port '%s', dbname 'sluice', fetch_size '70');
                    CREATE USER MAPPING FOR CURRENT_USER SERVER sluice OPTIONS (user 'ann', password '%s');
                    IMPORT FOREIGN SCHEMA office FROM SERVER sluice INTO public;
                    SET TIME ZONE 'UTC'""".formatted(sluice.port(), ServedSluice.PASSWORD));
            assertThat(Sql.text(connection, "SELECT * FROM \"Orders\" WHERE \"Id\" = ?", 7))
                    .isEqualTo("7|1|7.25|0.0000008|2026-01-01 00:00:07.000123+00");
            assertThat(Sql.rows(connection, "SELECT \"Id\" FROM \"Orders\" ORDER BY 1"))
                    .isEqualTo(IntStream.range(0, Office.ORDERS)
                            .mapToObj(String::valueOf)
                            .toList());
            assertThat(Sql.text(connection, """
                            SELECT "Name", count(*) FROM "Orders" JOIN "Customers" USING ("CustomerId")
                            WHERE "Name" LIKE 'B%' AND "Name" IN ('Ann', 'Bülent') GROUP BY 1""")).isEqualTo("Bülent|333");
            // The first scan is started again with each new parameter, and the second with none.
            assertThat(Sql.rows(connection, """
                            SELECT (SELECT "Name" FROM "Customers" WHERE "CustomerId" = n),
                                   (SELECT count(*) FROM "Orders" WHERE "Id" + n + random() * 0 < 100)
                            FROM generate_series(0, 1) AS n""")).containsExactly("Ann|100", "Bülent|99");
        }
    }
}
