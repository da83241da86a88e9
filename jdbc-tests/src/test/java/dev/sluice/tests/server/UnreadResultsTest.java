package dev.sluice.tests.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.tests.Sql;
import dev.sluice.tests.odata.ODataTestService;
import dev.sluice.tests.tools.Office;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A client stops in the middle of a large result from a DuckDB file, which another program then wants. */
class UnreadResultsTest {
    private static final int ROWS = 100_000;

    @TempDir
    static Path folder;

    private static ServedSluice sluice;

    @BeforeAll
    static void start() throws Exception {
        try (Connection duckDb = openFile()) {
            duckDb.createStatement()
                    .execute(
                            "CREATE TABLE t AS SELECT range::int AS n, repeat('x', 200) AS s FROM range(" + ROWS + ")");
        }
        sluice = new ServedSluice(
                ServedSluice.warehouseUrl(folder), ServedSluice.READ_ONLY, Optional.empty(), Duration.ofMillis(50));
    }

    @AfterAll
    static void stop() {
        sluice.close();
    }

    /** DuckDB refuses other settings while the file is open in this process, as it refuses any other process. */
    private static Connection openFile() throws SQLException {
        Properties other = new Properties();
        other.setProperty("memory_limit", "300MB");
        return DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("warehouse.duckdb"), other);
    }

    private static void awaitTheFile() throws Exception {
        for (int tries = 1; ; tries++) {
            try {
                openFile().close();
                return;
            } catch (SQLException locked) {
                assertThat(tries)
                        .as("tries at the file, which gives: %s", locked)
                        .isLessThan(1_200);
                Thread.sleep(50);
            }
        }
    }

    private static long sumOfTheRest(ResultSet rows) throws SQLException {
        long sum = 0;
        while (rows.next()) {
            sum += rows.getInt(1);
        }
        return sum;
    }

    @Test
    void aCursorLetsGoOfTheFileAndStillGivesEveryRow() throws Exception {
        try (Connection connection = sluice.connect("defaultRowFetchSize=10000")) {
            connection.setAutoCommit(false);
            ResultSet rows = connection.createStatement().executeQuery("SELECT n, n * interval '1 s', ARRAY[n] FROM t");
            awaitTheFile();
            assertThat(sumOfTheRest(rows)).isEqualTo(ROWS * (ROWS - 1L) / 2);
        }
    }

    @Test
    void soDoesAClientThatDoesNotReadItsSocket() throws Exception {
        try (WireClient client = sluice.signIn()) {
            client.send(WireClient.message('Q', "SELECT * FROM t"));
            assertThat(client.read().type()).isEqualTo('T');
            awaitTheFile();
            assertThat(client.readUntilReady()).hasSize(ROWS + 2).element(ROWS).hasToString("C SELECT " + ROWS + "<00");
        }
    }

    /** Avatica's calls are made on such a connection. */
    @Test
    void aFailureComesAfterTheRowsBeforeIt() throws Exception {
        try (Connection connection = sluice.context().connect()) {
            ResultSet rows =
                    connection.createStatement().executeQuery("SELECT 1 / (n - 80000 + length(md5(s)) - 32) FROM t");
            awaitTheFile();
            AtomicInteger read = new AtomicInteger();
            assertThatThrownBy(() -> {
                        while (rows.next()) {
                            read.incrementAndGet();
                        }
                    })
                    .hasMessageContaining("Division by zero");
            assertThat(read).hasValue(80_000);
        }
    }

    @Test
    void anApiIsNotReadAnyFurther() throws Exception {
        try (ODataTestService service = Office.start();
                ServedSluice api = new ServedSluice(
                        service.jdbcUrl(), ServedSluice.READ_ONLY, Optional.empty(), Duration.ofMillis(1));
                Connection connection = api.context().connect()) {
            ResultSet rows = connection.createStatement().executeQuery("SELECT Id FROM Orders");
            Thread.sleep(500);
            assertThat(Sql.rows(connection, "SELECT sum(rows) < 1000 FROM sys.requests"))
                    .containsExactly("true");
            assertThat(sumOfTheRest(rows)).isEqualTo(999 * 1_000 / 2);
        }
    }
}
