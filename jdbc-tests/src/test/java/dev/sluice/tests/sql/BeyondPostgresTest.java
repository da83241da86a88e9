package dev.sluice.tests.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.tests.Sql;
import dev.sluice.tests.odata.ODataTestService;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The statements and clauses that PostgreSQL lacks, and so cannot judge. */
class BeyondPostgresTest {
    private static final String T = "(VALUES (1, 'a', 10), (2, 'a', 20), (3, 'b', NULL)) t (id, g, n)";

    private static ODataTestService service;
    private static Connection connection;

    @BeforeAll
    static void connect(@TempDir Path folder) throws SQLException {
        service = ODataTestService.v4(Samples.CATALOG).pageSize(20);
        connection = service.connect("warehouse=" + folder.resolve("w.duckdb"));
    }

    @AfterAll
    static void close() throws SQLException {
        connection.close();
        service.close();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            SELECT * EXCEPT (id, N) FROM # => a a b
            SELECT t.* EXCEPT (g), 0 FROM # WHERE id = 1 => 1|10|0
            SELECT * EXCEPT (t.id) FROM # JOIN (VALUES 2) u (id) ON u.id = t.id => a|20|2
            SELECT * FROM (VALUES 1, 2) v EXCEPT (SELECT 1) => 2
            SELECT g, id / 2, SUM(n), 5 FROM # GROUP BY ALL ORDER BY 1, 2 => a|0|10|5 a|1|20|5 b|1|null|5
            SELECT COUNT(*) FROM # GROUP BY ALL => 3
            SELECT g, SUM(n) AS n FROM # GROUP BY g HAVING n > 25 => a|30
            SELECT id * 2 AS twice FROM # ORDER BY -twice LIMIT 1, 1 => 4
            SELECT id, k, v FROM (SELECT id, id AS x, n FROM #) q UNPIVOT (v FOR k IN (x, n AS 'amount')) WHERE id > 1 => 2|x|2 2|amount|20 3|x|3
            SELECT id, i FROM # OUTER APPLY (SELECT 1 AS i WHERE n > 10) q => 1|null 2|1 3|null
            SHOW SCHEMAS => odata warehouse sys information_schema
            SHOW TABLES => a|TABLE| b|TABLE|
            SELECT schema_name FROM information_schema.schemata WHERE schema_name LIKE 'o%' => odata
            """)
    void gives(String sql, String rows) throws SQLException {
        assertThat(String.join(" ", Sql.rows(connection, sql.replace("#", T)))).isEqualTo(rows);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            SELECT * EXCEPT (idd) FROM # => There is no column idd. Did you mean id?
            SELECT g, n FROM # GROUP BY g => n is not being grouped
            SELECT g FROM # WHERE SUM(n) > 1 => An aggregate cannot stand in WHERE. Use HAVING.
            SELECT g FROM # WHERE RANK() OVER () = 1 => Use QUALIFY.
            SELECT SUM(MAX(n)) FROM # => An aggregate cannot stand in an aggregate.
            SELECT id FROM a, b => Column 'id' is ambiguous
            SELECT x.id FROM a => There is no table x
            SELECT 1 FROM a, (SELECT a.id) q => There is no table a in this part
            SELECT (SELECT id, n FROM #) => must have one column
            SELECT 1 UNION SELECT 1, 2 => the same number of columns
            WITH RECURSIVE r AS (SELECT * FROM r) SELECT 1 => only in the last part of a UNION
            SELECT tag COLLATE "en_US" FROM a => the only collation is "C"
            DESCRIBE nope => There is no table nope in odata.
            EXPLAIN ANALYZE LOAD INTO x SELECT 1 => takes only a query
            """)
    void refuses(String sql, String message) {
        assertThatThrownBy(() -> Sql.rows(connection, sql.replace("#", T))).hasMessageContaining(message);
    }

    @Test
    void describeListsColumns() throws SQLException {
        assertThat(Sql.rows(connection, "DESCRIBE ODATA.B"))
                .hasSize(15)
                .startsWith("id|INTEGER|false|true|")
                .contains("price|DECIMAL(12,3)|true|false|");
    }

    @Test
    void explainAnalyzeGivesEachStepsRowsRequestsAndTime() throws SQLException {
        service.clear();
        List<String> plan = Sql.rows(
                connection,
                "EXPLAIN ANALYZE SELECT id FROM a WHERE id % 12 = 0 AND id > (SELECT MAX(id) FROM b) ORDER BY -id");
        assertThat(plan.stream()
                        .filter(line -> !line.strip().startsWith("-"))
                        .map(line -> line.replaceAll(", [\\d.]+ ms]", "]")))
                .containsExactly(
                        "Sort locally by - id [3 rows, 2 requests]",
                        "  Compute locally: - id [3 rows, 2 requests]",
                        "    Read odata.a (id) [3 rows, 2 requests]",
                        "Run subquery 1 once",
                        "  Total locally: MAX(id) [1 row, 2 requests]",
                        "    Read odata.b (id) [1 row, 2 requests]");
        assertThat(service.dataRequests()).hasSize(4);
    }

    @Test
    void explainRunsNoSubquery() throws SQLException {
        service.clear();
        assertThat(
                        Sql.text(
                                connection,
                                "EXPLAIN SELECT id FROM a WHERE id > (SELECT MAX(id) FROM b) AND NOT EXISTS (SELECT 1 FROM b WHERE b.id < a.num)"))
                .contains(
                        "sent, and checked again locally: id > (subquery 1)",
                        "Run subquery 2 once for each distinct value of: num");
        assertThat(service.dataRequests()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM # x WHERE num NOT IN (SELECT small FROM # WHERE small > 0)",
                "SELECT id FROM # WHERE price > (SELECT MIN(price) FROM #)",
                "SELECT id, (SELECT COUNT(*) FROM # y WHERE y.tag = x.tag) AS n FROM # x",
                "SELECT id, (SELECT word FROM # y WHERE y.num < x.num ORDER BY id LIMIT 1) AS w FROM # x",
                "SELECT id FROM # x WHERE EXISTS (SELECT 1 FROM # y WHERE y.tag = x.tag AND y.id > x.id)"
            })
    void aViewCanHaveSubqueries(String query) throws SQLException {
        Sql.update(connection, "LOAD INTO copy SELECT * FROM b");
        Sql.update(connection, "CREATE OR REPLACE VIEW v AS " + query.replace("#", "warehouse.copy"));
        assertThat(Sql.rows(connection, "SELECT * FROM warehouse.v"))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(Sql.rows(connection, query.replace("#", "b")));
    }
}
