package dev.sluice.tests.database;

import static dev.sluice.tests.Sql.rows;
import static dev.sluice.tests.database.Sources.nativeQuery;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A real MariaDB, through its own driver and through MySQL's. */
@ParameterizedClass
@ValueSource(strings = {"mariadb", "mysql"})
@Tag("outside")
class MySqlSourceIT {
    @Parameter
    String driver;

    @TempDir
    Path folder;

    private Map<String, String> create(String... statements) throws Exception {
        return MariaDbServer.get().create(driver, statements);
    }

    /** The tests' zone, St John's, has no 02:30 on that day. */
    @Test
    void everyTypeIsReadExactly() throws Exception {
        Map<String, String> settings = create("""
                CREATE TABLE t (flag TINYINT(1), f FLOAT, d DOUBLE, dt DATETIME(6), old DATETIME, ts TIMESTAMP NULL, tm TIME(6), b1 BIT(1), b9 BIT(9), b64 BIT(64), y YEAR,
                  u BIGINT UNSIGNED, z INT(5) ZEROFILL, n DECIMAL(65,30), e ENUM('x', 'y'), bin VARBINARY(4), zero DATE NOT NULL)""", """
                INSERT INTO t VALUES (9, 1234567, 0.1e0 + 0.2e0, '2026-03-08 02:30:00.000001', '1500-03-01 00:00:00', '2026-01-01 05:45:00', '01:02:03.5', 1, 257, ~0, 2024,
                  ~0, 7, 1e-30, 'y', X'00ff', '0000-00-00')""");
        try (Connection sluice = Sources.connect(folder, settings)) {
            String expected =
                    "9|1234567.0|0.30000000000000004|2026-03-08 02:30:00.000001|1500-03-01 00:00:00|2026-01-01 00:00:00|01:02:03.5|true|257|18446744073709551615|2024"
                            + "|18446744073709551615|7|0.000000000000000000000000000001|y|00ff|null";
            assertThat(rows(sluice, "SELECT * FROM t")).containsExactly(expected);
            assertThat(rows(sluice, "SELECT DISTINCT * FROM t")).containsExactly(expected);
            assertThat(rows(sluice, "SELECT * FROM " + nativeQuery("select * from t")))
                    .containsExactly(expected);
            assertThat(rows(
                            sluice,
                            "SELECT flag, dt, old, ts, tm, b1, b9, y, zero FROM "
                                    + nativeQuery("select *, sleep(0) from t")))
                    .containsExactly(
                            "9|2026-03-08 02:30:00.000001|1500-03-01 00:00:00|2026-01-01 00:00:00|01:02:03.5|true|257|2024|null");
        }
    }

    @Test
    void aValueThatIsNoDateOrTimeOfDayIsAnErrorThatNamesIt() throws Exception {
        try (Connection sluice = Sources.connect(
                folder,
                create("CREATE TABLE t (tm TIME, d DATE)", "INSERT INTO t VALUES ('30:15:00', '2020-00-00')"))) {
            Map.of("tm", "30:15:00", "d", "2020-00-00")
                    .forEach((column, value) -> assertThatThrownBy(() -> rows(sluice, "SELECT " + column + " FROM t"))
                            .hasMessageContainingAll(value, "native_query")
                            .extracting("SQLState")
                            .asString()
                            .startsWith("22"));
        }
    }

    @Test
    void filtersJoinsAndGroupsAreSentAndGoByCodePoint() throws Exception {
        Map<String, String> settings = create(
                "CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(9), l VARCHAR(9) CHARACTER SET latin1, big TEXT, d DATE NOT NULL, f FLOAT, y YEAR, e ENUM('b', 'a', '1'))",
                """
                INSERT INTO t SELECT n, s, CASE WHEN s <> BINARY '😀' THEN s END, CONCAT(REPEAT('x', 9000), s), IF(n % 3, '2020-01-01' + INTERVAL n DAY, '0000-00-00'), n / 10, 1968 + n, 1 + n % 3
                FROM (SELECT 1 n, 'a' s UNION ALL SELECT 2, 'A' UNION ALL SELECT 3, 'a ' UNION ALL SELECT 4, 'ä' UNION ALL SELECT 5, '😀' UNION ALL SELECT 6, 'B'
                  UNION ALL SELECT 7, NULL UNION ALL SELECT 8, 'a\\\\b' UNION ALL SELECT 9, 'a' UNION ALL SELECT 10, '') v""");
        List<String> queries = new ArrayList<>(List.of(
                "SELECT s, COUNT(*), SUM(id), MIN(l), MAX(d) FROM t GROUP BY s",
                "SELECT MIN(id), COUNT(*) FROM t GROUP BY big",
                "SELECT d, e, COUNT(DISTINCT s) FROM t GROUP BY d, e",
                "SELECT x.id, y.id FROM t x JOIN t y ON x.s = y.l",
                "SELECT x.id, y.id FROM t x LEFT JOIN t y ON x.d = y.d AND y.s > 'B'",
                "SELECT id FROM t ORDER BY s DESC NULLS LAST, id LIMIT 4",
                "SELECT id FROM t ORDER BY d NULLS LAST, id LIMIT 2"));
        Stream.of(
                        "s = 'a'",
                        "l IN ('😀', 'ä', 'A')",
                        "s > 'B'",
                        "s <> 'a'",
                        "s LIKE 'a_'",
                        "s LIKE '_'",
                        "s LIKE 'a\\%'",
                        "s = 'a\\b'",
                        "d IS NULL",
                        "d IS NOT NULL",
                        "d < DATE '2020-01-05'",
                        "d <> DATE '2020-01-02'",
                        "f = CAST(0.3 AS REAL)",
                        "y = 70",
                        "y > 1975",
                        "e = '1'",
                        "e < 'b'")
                .forEach(condition -> queries.add("SELECT id FROM t WHERE " + condition));
        try (Connection safe = Sources.connect(folder, settings);
                Connection off = Sources.connect(folder, settings, "pushdown=off")) {
            for (String sql : queries) {
                assertThat(rows(safe, sql)).as(sql).containsExactlyInAnyOrderElementsOf(rows(off, sql));
                String clause = Stream.of("GROUP BY", "JOIN", "LIMIT", "WHERE")
                        .filter(sql::contains)
                        .findFirst()
                        .orElseThrow();
                assertThat(Sources.lastRequest(safe, "url")).as(sql).contains(clause);
            }
            for (String sql : List.of(
                    "SELECT id FROM t ORDER BY big DESC NULLS LAST LIMIT 2",
                    "SELECT x.id, y.id FROM t x FULL JOIN t y ON x.s = y.l")) {
                assertThat(rows(safe, sql)).as(sql).containsExactlyInAnyOrderElementsOf(rows(off, sql));
            }
        }
    }

    @Test
    void otherDatabasesAreSchemasWithTheirKeys() throws Exception {
        String other = create("CREATE TABLE there (id INT PRIMARY KEY)", "INSERT INTO there VALUES (5)")
                .get("url")
                .replaceFirst(".*/", "");
        try (Connection sluice = Sources.connect(
                folder,
                create("CREATE TABLE here (id INT PRIMARY KEY COMMENT 'the id')", "INSERT INTO here VALUES (5)"))) {
            assertThat(rows(sluice, "SELECT * FROM here JOIN db." + other + ".there USING (id)"))
                    .containsExactly("5");
            assertThat(rows(sluice.getMetaData().getPrimaryKeys(null, "db", "here"), "COLUMN_NAME"))
                    .containsExactly("id");
        }
    }

    /** Neither the heap nor the test's patience could hold the whole result. */
    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void rowsStreamAndAnEarlyCloseDoesNotReadTheRest() throws Exception {
        Map<String, String> settings = create("CREATE VIEW t AS SELECT seq FROM seq_1_to_100000000000");
        try (Connection sluice = Sources.connect(folder, settings, "pushdown=off")) {
            assertThat(rows(sluice, "SELECT seq FROM t LIMIT 2")).containsExactly("1", "2");
            assertThat(rows(sluice, "SELECT seq FROM t LIMIT 1")).containsExactly("1");
        }
    }

    @Test
    void aStatementSeesOneSnapshot() throws Exception {
        Map<String, String> settings = create(
                "CREATE TABLE t (n INT)",
                "INSERT INTO t VALUES (1)",
                "CREATE TABLE big AS SELECT seq FROM seq_1_to_20000");
        ExactReadTest.assertOneSnapshot(folder, settings);
        try (Connection sluice = Sources.connect(folder, settings, "pushdown=off")) {
            assertThat(rows(sluice, "SELECT COUNT(*) FROM big a JOIN big b USING (seq)"))
                    .containsExactly("20000");
        }
    }
}
