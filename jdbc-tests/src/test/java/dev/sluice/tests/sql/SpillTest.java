package dev.sluice.tests.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.sluice.tests.Cli;
import dev.sluice.tests.Sql;
import java.io.IOException;
import java.net.URL;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The limits on spilling, and what becomes of the file. {@code HeldRowsTest} checks the answers. */
@EnabledOnOs(OS.LINUX)
class SpillTest {
    private static final String URL = "jdbc:sluice:odata:url=http://127.0.0.1:1/unused;";
    private static final String SORT = "SELECT g, MD5(g::text) AS digest FROM generate_series(1, %d) g ORDER BY 2";

    @TempDir
    Path folder;

    private final SpillCounter spills = new SpillCounter();

    private Connection connect(String settings) throws SQLException {
        return spills.watch(DriverManager.getConnection(URL + settings));
    }

    /** The spill files that a process has open, each as its link under /proc. */
    private static Set<Path> openFiles(long process) throws IOException {
        Set<Path> found = new HashSet<>();
        try (DirectoryStream<Path> links = Files.newDirectoryStream(Path.of("/proc/" + process + "/fd"))) {
            for (Path link : links) {
                try {
                    if (Files.readSymbolicLink(link).toString().contains(".spill")) {
                        found.add(link);
                    }
                } catch (NoSuchFileException e) {
                    // It was closed meanwhile.
                }
            }
        }
        return found;
    }

    @ParameterizedTest
    @ValueSource(strings = {"close", "cancel", "end"})
    void theFileIsPrivateAndGoesWithTheQuery(String how) throws Exception {
        long self = ProcessHandle.current().pid();
        Set<Path> before = openFiles(self);
        try (Connection connection = connect("queryMemory=64KB");
                Statement statement = connection.createStatement()) {
            ResultSet rows = statement.executeQuery(SORT.formatted(5_000));
            rows.next();
            Path file = Iterables.getOnlyElement(Sets.difference(openFiles(self), before));
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");

            switch (how) {
                case "close" -> rows.close();
                case "cancel" -> statement.cancel();
                default -> assertThat(Sql.rows(rows)).hasSize(4_999);
            }

            assertThat(openFiles(self)).doesNotContain(file);
        }
    }

    @Test
    @Timeout(120)
    void aKilledProcessLeavesNothing() throws Exception {
        ProcessBuilder builder =
                Cli.process("128m", "sql", "-u", URL + "queryMemory=1MB", SORT.formatted(1_000_000_000));
        builder.command().add(1, "-Djava.io.tmpdir=" + folder);
        Process process = builder.start();
        try {
            Set<Path> files;
            do {
                Thread.sleep(20);
                files = openFiles(process.pid());
            } while (files.isEmpty() || Files.size(files.iterator().next()) == 0);
            assertThat(Files.readSymbolicLink(files.iterator().next()).toString())
                    .startsWith(folder.toString());
        } finally {
            process.destroyForcibly().waitFor();
        }

        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"100KB, 54000, 100 KB", "0, 53200, 0 bytes"})
    void pastTheLimitTheQueryFailsAndTheNextOneRuns(String limit, String state, String shown) throws SQLException {
        try (Connection connection = connect("queryMemory=64KB;spillLimit=" + limit)) {
            assertThatThrownBy(() -> Sql.rows(connection, SORT.formatted(10_000)))
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(state))
                    .hasMessageContainingAll("This sort", shown + " that spillLimit allows");
            assertThat(Sql.rows(connection, SORT.formatted(100))).hasSize(100);
        }
    }

    /** Each run of the subquery spills, and together they write many times the limit. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "(SELECT COUNT(DISTINCT g) FROM generate_series(n, n + 999) g) = 1000",
                "-n NOT IN (SELECT g FROM generate_series(n, n + 999) g)",
                "(SELECT SUM((SELECT MAX(h) FROM generate_series(n, n + 999) h WHERE (h > n + 499) = v AND (v OR h > 0)))"
                        + " FROM (VALUES (false), (true)) t (v)) = 2 * n + 1498",
                "(WITH RECURSIVE r (g) AS (SELECT generate_series(n, n + 499) UNION SELECT -ABS(g) FROM r)"
                        + " SELECT COUNT(*) FROM r) = 1000"
            })
    void diskIsUsedAgain(String condition) throws SQLException {
        try (Connection connection = connect("queryMemory=16KB;spillLimit=100KB")) {
            assertThat(Sql.text(connection, "SELECT COUNT(*) FROM generate_series(1, 60) n WHERE " + condition))
                    .isEqualTo("60");
            assertThat(spills.take()).isGreaterThan(300_000);
        }
    }

    @Test
    void theFileSetsTheLimitsAndTheUrlOverridesIt() throws Exception {
        Path file = Files.writeString(folder.resolve("sluice.yaml"), """
                version: 1
                sources: {shop: {type: odata, url: 'http://127.0.0.1:1/unused'}}
                limits: {queryMemory: 64 kb}
                """);
        String explain = "EXPLAIN ANALYZE " + SORT.formatted(5_000);
        try (Connection small = DriverManager.getConnection("jdbc:sluice:config=" + file);
                Connection large = DriverManager.getConnection("jdbc:sluice:config=" + file + ";QUERYMEMORY=1.5GB")) {
            assertThat(Sql.text(small, explain)).containsPattern("Sort locally .* ms, [0-9.]+ KB spilled]");
            assertThat(Sql.text(large, explain)).doesNotContain("spilled");
        }
        assertThatThrownBy(() -> connect("spillLimit=500")).hasMessageContaining("spillLimit must be 0, or a size");
    }

    /** No pair of rows is compared in these but those that match. To compare all would take minutes. */
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '"', textBlock = """
            SELECT COUNT(*) FROM t a JOIN t b ON b.x BETWEEN a.x AND a.x + 1 => 99999
            SELECT COUNT(*) FROM t a LEFT JOIN t b ON a.x % 2 = b.x % 2 AND a.x < b.x AND b.x < a.x + 3 => 50000
            SELECT COUNT(*) FROM t a JOIN t b ON a.x = b.x OR a.x = b.x + 1 => 99999
            SELECT COUNT(*) FROM t a WHERE NOT EXISTS (SELECT 1 FROM t b WHERE b.x > a.x + 9) => 10
            SELECT SUM((SELECT COUNT(*) FROM t b WHERE b.x % 2 = a.x % 2 AND b.x < a.x)) FROM t a => 624975000
            SELECT SUM((SELECT b.x FROM t b WHERE b.x < a.x ORDER BY b.x DESC LIMIT 1)) FROM t a => 1249975000
            SELECT COUNT(*) FROM t a WHERE a.x >= ALL (SELECT x FROM t) => 1
            SELECT COUNT(*) FROM t a WHERE (-x, x) NOT IN (SELECT x, NULL::int FROM t) => 50000
            SELECT COUNT(*) FROM t a, t c, t b WHERE ABS(a.x - b.x) < 1 AND NOT (c.x < b.x OR c.x > b.x) => 50000
            SELECT COUNT(*) FROM t a WHERE a.x IN (SELECT 2 * b.x FROM t b WHERE b.x < a.x) => 25000
            , r (n) AS (SELECT 1 UNION ALL SELECT x + 1 FROM r JOIN t ON x = n) SELECT MAX(n) FROM r => 50001
            SELECT SUM(m) FROM (SELECT MIN(x) OVER (ORDER BY x ROWS 25000 PRECEDING) AS m FROM t) w => 312537500
            """)
    void largeInputsDoNotTakeTheSquare(String sql, String expected) throws SQLException {
        try (Connection connection = connect("");
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(60);
            assertThat(Sql.rows(statement.executeQuery(
                            "WITH RECURSIVE t (x) AS (SELECT generate_series(1, 50000)) " + sql)))
                    .containsExactly(expected);
        }
    }
}
