package dev.sluice.tests.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is read from a database is what it holds, at one moment. */
class ExactReadTest {
    @TempDir
    Path folder;

    /** The second scan starts after the first has ended, and the row changes in between. */
    @ParameterizedTest
    @ValueSource(strings = {"postgres", "duckdb"})
    void aStatementSeesOneSnapshot(String kind) throws Exception {
        Map<String, String> settings =
                Sources.create(kind, folder, "CREATE TABLE t (n INT)", "INSERT INTO t VALUES (1)");
        assertOneSnapshot(folder, settings);
    }

    static void assertOneSnapshot(Path folder, Map<String, String> settings) throws Exception {
        try (Connection writer = Sources.direct(settings);
                Connection sluice = Sources.connect(folder, settings, "pushdown=off");
                Statement statement = sluice.createStatement()) {
            ResultSet rows = statement.executeQuery("SELECT n FROM t UNION ALL SELECT n FROM t");
            assertThat(rows.next()).isTrue();
            writer.createStatement().execute("UPDATE t SET n = 2");
            assertThat(rows.next()).isTrue();
            assertThat(rows.getInt(1)).isEqualTo(1);
            assertThat(Sql.rows(sluice, "SELECT n FROM t")).containsExactly("2");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres", "duckdb"})
    void twoLongScansShareTheConnection(String kind) throws Exception {
        Map<String, String> settings =
                Sources.create(kind, folder, "CREATE TABLE t AS SELECT n FROM generate_series(1, 30000) s (n)");
        try (Connection sluice = Sources.connect(folder, settings, "pushdown=off")) {
            assertThat(Sql.rows(sluice, "SELECT COUNT(*), SUM(a.n + b.n) FROM t a JOIN t b ON a.n = b.n"))
                    .containsExactly("30000|900030000");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres", "duckdb"})
    void aWideningCastIsKept(String kind) throws Exception {
        Map<String, String> settings = Sources.create(
                kind,
                folder,
                "CREATE TABLE t AS SELECT CAST(-32768 AS SMALLINT) AS sm, CAST(2147483647 AS INTEGER) AS i");
        try (Connection sluice = Sources.connect(folder, settings)) {
            assertThat(
                            Sql.rows(
                                    sluice,
                                    "SELECT MAX(ABS(CAST(sm AS INTEGER))), MAX(-CAST(sm AS BIGINT)), MAX(CAST(i AS DECIMAL) + CAST(i AS DECIMAL)) FROM t"))
                    .containsExactly("32768|32768|4294967294");
            assertThat(Sources.lastRequest(sluice, "url")).contains("ABS(");
        }
    }
}
