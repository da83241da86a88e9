package dev.sluice.tests.stress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Cli;
import dev.sluice.tests.Sql;
import dev.sluice.tests.load.RedshiftStandIn;
import dev.sluice.tests.load.bigquery.BigQueryFake;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Loads in a process whose files cannot grow past a limit, so that writes fail as they do on a full disk. */
@EnabledOnOs(OS.LINUX)
@Timeout(300)
class FullDiskTest {
    /** About 100 bytes a row, which hardly compress. */
    private static final String WIDE =
            "LOAD INTO target REPLACE SELECT a.id, MD5(a.name || b.name) || MD5(b.name || a.name)"
                    + " || MD5(a.name || '-' || b.name) AS name FROM od.Items a, od.Items b";

    private final RawServer server = new RawServer(request -> null);

    @TempDir
    Path folder;

    @AfterEach
    void stop() throws Exception {
        server.close();
    }

    /** The rows are the square of the items. */
    private String configure(int items, String warehouse) throws Exception {
        Store store = new Store(items, 1_000, "a");
        server.answer(request -> Answer.whole(store.apply(request)));
        return Store.configure(folder, server, "pushdown: safe", warehouse);
    }

    @Test
    void duckDbFillsUpWhileCommitting() throws Exception {
        assertFailsAndRecovers(configure(200, "type: duckdb, path: wh.duckdb"));
    }

    @Test
    @EnabledIfSystemProperty(named = "sluice.stress", matches = "full")
    void duckDbFillsUpWhileWritingBlocks() throws Exception {
        assertFailsAndRecovers(configure(600, "type: duckdb, path: wh.duckdb"));
    }

    @Test
    @EnabledIfSystemProperty(named = "sluice.stress", matches = "full")
    void duckDbFillsUpWhileSpillingStagedRows() throws Exception {
        assertFailsAndRecovers(configure(1_200, "type: duckdb, path: wh.duckdb, memoryLimit: 100MB"));
    }

    @Test
    void duckDbCannotUnpackItsLibrary() throws Exception {
        Cli outcome = withSmallFiles(configure(1, "type: duckdb, path: wh.duckdb"), false);
        assertThat(outcome.err())
                .contains("Error: ", "File too large", "java.io.tmpdir")
                .doesNotContain("\tat ");
    }

    @Test
    void aSortCannotSpill() throws Exception {
        String url = configure(300, "type: duckdb, path: wh.duckdb") + ";queryMemory=1MB";

        Cli outcome = withSmallFiles(url, false, WIDE.substring(WIDE.indexOf("SELECT")) + " ORDER BY 2");

        assertThat(outcome.err())
                .contains("This sort does not fit in memory", "File too large", folder.toString())
                .hasLineCount(1);
    }

    private void assertFailsAndRecovers(String url) throws Exception {
        try (Connection connection = DriverManager.getConnection(url)) {
            Sql.update(connection, "LOAD INTO target SELECT CAST(1 AS BIGINT) AS id, 'old' AS name");

            Cli outcome = withSmallFiles(url, true);

            assertThat(outcome.status()).isEqualTo(1);
            assertThat(outcome.err())
                    .contains("File too large", "wh.target is unchanged")
                    .doesNotContain("\tat ");
            assertThat(Sql.rows(connection, "SELECT * FROM wh.target")).containsExactly("1|old");
            assertThat(Sql.update(connection, "LOAD INTO target APPEND SELECT 2 AS id, 'new' AS name"))
                    .isEqualTo(1);
            assertThat(Sql.text(connection, "SELECT outcome FROM sys.loads"))
                    .matches("succeeded\n(failed|interrupted)\nsucceeded");
        }
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files.map(file -> file.getFileName().toString()).filter(name -> name.startsWith("wh.")))
                    .containsExactly("wh.duckdb");
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "sluice.stress", matches = "full")
    void redshiftNeedsNoDisk() throws Exception {
        assertLoads(RedshiftStandIn.get().settings(RedshiftStandIn.get().createDatabase()));
    }

    @Test
    @EnabledIfSystemProperty(named = "sluice.stress", matches = "full")
    void bigQueryNeedsNoDisk() throws Exception {
        assertLoads(BigQueryFake.get().settings(BigQueryFake.get().createDataset()));
    }

    private void assertLoads(Map<String, String> warehouse) throws Exception {
        String url = configure(
                250,
                warehouse.entrySet().stream()
                        .map(setting -> setting.getKey() + ": '" + setting.getValue() + "'")
                        .collect(joining(", ")));
        Cli outcome = withSmallFiles(url, false);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        try (Connection connection = DriverManager.getConnection(url)) {
            assertThat(Sql.text(connection, "SELECT COUNT(DISTINCT name) FROM wh.target"))
                    .isEqualTo("62500");
        }
    }

    private Cli withSmallFiles(String url, boolean duckDbFirst) throws Exception {
        return withSmallFiles(url, duckDbFirst, WIDE);
    }

    private Cli withSmallFiles(String url, boolean duckDbFirst, String sql) throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        FullDiskTest.class.getName(),
                        url,
                        String.valueOf(duckDbFirst),
                        sql)
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Cli(process.waitFor(), "", output);
    }

    /** Runs a statement once no file can pass 2 MB. DuckDB's library is larger, and may be unpacked first. */
    public static void main(String[] arguments) throws Exception {
        if (Boolean.parseBoolean(arguments[1])) {
            DriverManager.getConnection("jdbc:duckdb:").close();
        }
        new ProcessBuilder("prlimit", "--pid=" + ProcessHandle.current().pid(), "--fsize=" + (2 << 20))
                .inheritIO()
                .start()
                .waitFor();
        Cli outcome = Cli.run("sql", "-u", arguments[0], arguments[2]);
        System.out.print(outcome.err());
        System.exit(outcome.status());
    }
}
