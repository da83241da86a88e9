package dev.sluice.tests.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.server.EntitySet;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.tests.Cli;
import dev.sluice.tests.odata.ODataTestService;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Millions of rows from a service, through a JVM with a 128 MB heap. */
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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT name FROM large ORDER BY name",
                "SELECT name, COUNT(*), AVG(id) FROM large GROUP BY name",
                "SELECT MAX(x.name) FROM large x JOIN million y ON x.id = y.id"
            })
    void whatCannotFitFailsBeforeTheJvmDoes(String sql) throws Exception {
        Cli result = run(sql);
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("needs more memory", "LOAD INTO").hasLineCount(1);
    }
}
