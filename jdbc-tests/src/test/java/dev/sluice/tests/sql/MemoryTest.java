package dev.sluice.tests.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.server.EntitySet;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.tests.Cli;
import dev.sluice.tests.odata.ODataTestService;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Millions of rows from a service, through a JVM with a 128 MB heap. */
@Tag("outside")
class MemoryTest {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
    private static final List<Column> COLUMNS = List.of(
            new Column("id", DataType.INTEGER, false),
            Column.of("kind", DataType.INTEGER),
            Column.of("name", DataType.VARCHAR),
            Column.of("seen", DataType.INSTANT));

    private static ODataTestService service;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        service = ODataTestService.v4(table("large", 3_000_000), table("million", 1_000_000), table("small", 1_000))
                .pageSize(20_000);
    }

    private static EntitySet table(String name, int size) {
        return EntitySet.generated(name, COLUMNS, List.of("id"), size, i ->
                new Object[] {i, i % 1_000, "row " + i, START.plus(i, ChronoUnit.MICROS)});
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    /** Reads in one slice, since the test service goes through all of its rows to find those of each. */
    private Cli run(String sql) throws Exception {
        return run("parallelism=1", sql);
    }

    private Cli run(String setting, String sql) throws Exception {
        return Cli.fork(
                "128m",
                "sql",
                "--format",
                "csv",
                "-u",
                service.jdbcUrl(setting + ";warehouse=" + folder.resolve("w.duckdb")),
                sql);
    }

    @Test
    void aJoinHoldsItsSmallerSideWhicheverComesFirst() throws Exception {
        Cli result = run("SELECT COUNT(*) AS n FROM large l JOIN small s ON l.kind = s.id;"
                + "SELECT l.id FROM small s JOIN large l ON l.kind = s.id ORDER BY l.id DESC, s.name LIMIT 10");
        assertThat(result.err()).isEmpty();
        assertThat(result.out())
                .startsWith("n\n3000000\nid\n2999999\n2999998\n")
                .endsWith("\n2999990\n");
    }

    @Test
    void aMillionRowsLoadWithTheirMicroseconds() throws Exception {
        Cli result = run(
                "parallelism=4",
                "LOAD INTO copy SELECT * FROM million; SELECT name, seen FROM warehouse.copy WHERE id = 999999");
        assertThat(result.err()).startsWith("Loaded 1,000,000 rows");
        assertThat(result.out()).isEqualTo("name,seen\nrow 999999,2026-01-01 00:00:00.999999\n");
    }

    /** Each of these would hold several times the heap. */
    @Test
    void whatDoesNotFitSpills() throws Exception {
        String rows = "(SELECT g, g * 7 % 700001 AS h, 'row ' || g AS name FROM generate_series(1, 700000) g)";
        Cli result = run("SELECT g FROM " + rows + " x ORDER BY h DESC, name OFFSET 699999;"
                + "SELECT COUNT(*), SUM(n) FROM (SELECT name, COUNT(*) AS n FROM " + rows + " x GROUP BY name) y;"
                + "SELECT COUNT(*), MAX(x.name || y.name) FROM " + rows + " x JOIN " + rows + " y ON x.g = y.h;"
                + "SELECT SUM(r), MAX(name) FROM (SELECT name, RANK() OVER (ORDER BY h) AS r FROM " + rows + " x) y");

        assertThat(result.err()).isEmpty();
        assertThat(result.out().lines().filter(line -> Character.isDigit(line.charAt(0))))
                .containsExactly("600001", "700000,700000", "700000,row 9row 500002", "245000350000,row 99999");
    }

    /** A page of each of these scans would fill the heap twice over. */
    @Test
    void manyOpenScansShareTheHeap() throws Exception {
        String password = "a password for the test";
        ProcessBuilder serve =
                Cli.process("128m", "serve", "--port=0", "--pg-port=0", "-u", service.jdbcUrl("parallelism=1"));
        serve.environment().put("SLUICE_SERVER_PASSWORD", password);
        Process server = serve.redirectErrorStream(true).start();
        try {
            String address = server.inputReader()
                    .lines()
                    .filter(line -> line.contains("postgresql://"))
                    .findFirst()
                    .orElseThrow();
            String url = address.replaceFirst(".*@", "jdbc:postgresql://") + "?defaultRowFetchSize=10";
            try (Connection connection = DriverManager.getConnection(url, "sluice", password)) {
                connection.setAutoCommit(false);
                List<ResultSet> scans = new ArrayList<>();
                while (scans.size() < 60) {
                    scans.add(connection.createStatement().executeQuery("SELECT * FROM million"));
                }

                for (ResultSet scan : scans) {
                    for (int id = 0; id < 1_000; id++) {
                        assertThat(scan.next()).isTrue();
                        assertThat(scan.getString("name")).isEqualTo("row " + id);
                    }
                }
            }
        } finally {
            server.destroy();
        }
    }

    @Test
    void oneValueThatCannotFitFailsBeforeTheJvmDoes() throws Exception {
        Cli result = run("SELECT STRING_AGG(REPEAT('x', 1000), '') FROM generate_series(1, 200000)");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("needs more memory", "LOAD INTO").hasLineCount(1);
    }
}
