package dev.sluice.tests.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.server.EntitySet;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.tests.Sql;
import dev.sluice.tests.odata.ODataTestService;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The kinds of query that analysts and their tools write, beyond those that {@link QueryGenerator} makes. */
class QueryTest {
    private static ODataTestService service;
    private static Connection connection;
    private static Connection oracle;

    @BeforeAll
    static void connect() throws SQLException {
        service = ODataTestService.v4(Samples.CATALOG);
        connection = service.connect();
        oracle = Samples.oracle();
    }

    @AfterAll
    static void close() throws SQLException {
        oracle.close();
        connection.close();
        service.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT tag, flag, COUNT(*) AS n FROM a GROUP BY 1, 2 HAVING n > 1 ORDER BY n DESC, 1, 2",
                "SELECT UPPER(tag) AS tag, COUNT(*) FROM a GROUP BY tag ORDER BY 1, 2",
                "SELECT EXTRACT(YEAR FROM seen) AS y, SUM(price) FROM a GROUP BY y ORDER BY y",
                "SELECT CAST(seen AS DATE), SUBSTRING(word, 1, 1), COUNT(*) FROM a GROUP BY CAST(seen AS DATE), SUBSTRING(word, 1, 1) ORDER BY 1, 2",
                "SELECT born + 1, born - DATE '2026-01-01', COUNT(*) FROM a GROUP BY born + 1, born - DATE '2026-01-01' ORDER BY 1",
                "SELECT price > 1, num = '1', COUNT(*) FROM a GROUP BY price > 1, num = '1' ORDER BY 1, 2",
                "SELECT tag, GROUPING(tag), COUNT(*) FROM a GROUP BY GROUPING SETS ((tag), ()) ORDER BY 2, 1",
                "SELECT COUNT(*) FILTER (WHERE flag), COUNTIF(num > 1), BOOL_AND(flag), BOOL_OR(flag), SUM(DISTINCT num), SUM(1) FROM a",
                "SELECT STDDEV(num), VAR_POP(price), CORR(num, small), COVAR_SAMP(num, ratio), MEDIAN(num), MAX_BY(id * 2, id) FROM a",
                "SELECT PERCENTILE_CONT(0.3) WITHIN GROUP (ORDER BY id), PERCENTILE_CONT(0.3) WITHIN GROUP (ORDER BY id DESC), PERCENTILE_DISC(0.5) WITHIN GROUP (ORDER BY id) FROM a",
                "SELECT flag, STRING_AGG(word, ';' ORDER BY id DESC) FROM a GROUP BY flag ORDER BY flag",
                "SELECT SUM(num), AVG(num), MIN(seen), COUNT(*) FROM a WHERE id < 0",
                "SELECT id, tag FROM a QUALIFY ROW_NUMBER() OVER (PARTITION BY tag ORDER BY seen DESC, id) = 1 ORDER BY id",
                "SELECT id FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY id DESC) AS n FROM a) t WHERE n <= 3 AND id < 48 ORDER BY id",
                "SELECT tag, SUM(num), SUM(SUM(num)) OVER (ORDER BY tag), SUM(num) * 1.0 / SUM(SUM(num)) OVER () FROM a GROUP BY tag ORDER BY tag",
                "SELECT id, LAG(num, 1, -9) OVER w, LAG(word, 1, 'none') OVER w, COUNT(*) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) FROM b WINDOW w AS (ORDER BY id) ORDER BY id",
                "SELECT id, COUNT(*) OVER (ORDER BY seen RANGE BETWEEN INTERVAL '1' DAY PRECEDING AND CURRENT ROW) FROM a ORDER BY id",
                "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5) SELECT i, word FROM n JOIN a ON id = i ORDER BY i",
                "WITH RECURSIVE r (id) AS (SELECT 7 UNION SELECT a.num FROM r JOIN a ON a.id = r.id) SELECT id FROM r ORDER BY id",
                "WITH t AS (SELECT tag, COUNT(*) AS n FROM a GROUP BY tag) SELECT x.tag, y.tag FROM t x JOIN t y ON x.n < y.n ORDER BY 1, 2",
                "SELECT * FROM (SELECT id, tag FROM a) x JOIN (SELECT id, word FROM b) y USING (id) ORDER BY id",
                "SELECT x.id, y.id, z.id FROM a x, b y, b z WHERE x.id = z.id AND y.id = z.small ORDER BY 1, 2, 3",
                "SELECT x.id, y.id FROM a x JOIN b y ON x.id = y.id + 30 OR x.id = y.id - 20 ORDER BY 1, 2",
                "SELECT x.id, y.id FROM b x, LATERAL (SELECT id FROM a WHERE a.tag = x.tag ORDER BY id DESC LIMIT 2) y ORDER BY 1, 2",
                "SELECT id, (SELECT word FROM b WHERE b.tag = a.tag ORDER BY id LIMIT 1) FROM a ORDER BY id",
                "SELECT id, num IN (SELECT small FROM b), EXISTS (SELECT 1 FROM b WHERE b.id = a.num) FROM a ORDER BY id",
                "SELECT id FROM a WHERE num NOT IN (SELECT small FROM b WHERE b.tag = a.tag) ORDER BY id",
                "SELECT id FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.tag = a.tag AND EXISTS (SELECT 1 FROM b c WHERE c.id = b.num AND c.id < a.id)) ORDER BY id",
                "SELECT tag FROM a GROUP BY tag HAVING COUNT(*) > (SELECT COUNT(*) FROM b WHERE b.tag = a.tag) + 3 ORDER BY tag",
                "SELECT id FROM a WHERE (num, tag) IN ((1, 'a'), (2, 'b'), (7, 'A')) OR (id, 1) = (5, 1) ORDER BY id",
                "SELECT id FROM a WHERE tag IN (SELECT v FROM (VALUES ('a'), ('abc')) t (v)) ORDER BY id",
                "SELECT v FROM (SELECT 'a' AS v UNION SELECT 'abc' UNION ALL SELECT CAST(NULL AS VARCHAR)) t WHERE v IN ('a', 'b') ORDER BY v",
                "SELECT * FROM (VALUES (1, 'a', DATE '2026-01-01'), (2.5, NULL, NULL)) t (n, s, d) ORDER BY n",
                "SELECT id FROM a WHERE seen > '2026-01-01' AND born <= '2026-01-01' AND num <> '2' ORDER BY id",
                "(SELECT id FROM a ORDER BY id DESC LIMIT 2) UNION ALL (SELECT id FROM b ORDER BY id LIMIT 2) ORDER BY 1 LIMIT 3",
                "SELECT id FROM a ORDER BY LENGTH(word), -id OFFSET 3 ROWS FETCH FIRST 4 ROWS ONLY",
                "SELECT COUNT(*) FROM (SELECT DISTINCT tag FROM a LIMIT 3) t",
                "SELECT id FROM a WHERE single IN (0.15, NULL) ORDER BY id",
                "SELECT id FROM a x WHERE num IN (1, 2, 7) AND EXISTS (SELECT 1 FROM b y WHERE y.num < x.num AND y.word NOT BETWEEN 'a' AND '～') ORDER BY id",
                "SELECT id, COUNT(*) FILTER (WHERE flag) OVER (ORDER BY id), SUM(num) FILTER (WHERE num > 1) OVER () FROM b ORDER BY id",
                "SELECT t.Order FROM (SELECT 1 AS \"Order\") t",
                "SELECT COUNT(*) FROM a, b"
            })
    void agreesWithDuckDb(String sql) throws SQLException {
        try (Statement ours = connection.createStatement();
                Statement theirs = oracle.createStatement()) {
            Answer expected = Answer.of(theirs.executeQuery(sql));
            Answer actual = Answer.of(ours.executeQuery(sql));
            assertThat(expected.rows()).isNotEmpty();
            assertThat(actual.sameInOrder(expected))
                    .as("%s is %s", actual, expected)
                    .isTrue();
        }
        assertThat(Sql.rows(connection, "EXPLAIN " + sql))
                .isNotEmpty()
                .noneMatch(line -> line.contains("$cor") || line.contains("Logical"));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            SELECT SUM(x), AVG(x) FROM (VALUES 2147483647, 2147483646) t (x) => 4294967293|2147483646.5
            SELECT SUM(x) FROM (VALUES 9223372036854775807, 9223372036854775807) t (x) => 18446744073709551614
            SELECT AVG(x) FROM (VALUES 12345678901234567890.01, 0.01) t (x) => 6172839450617283945.01
            SELECT MIN(seen), MAX(clock) FROM a WHERE seen > DATE '2026-01-01' => 2026-01-01 00:00:00.000001|23:59:59.999999
            SELECT LISTAGG(x, '-') WITHIN GROUP (ORDER BY x DESC), ARRAY_AGG(x) FROM (VALUES 'a', 'b') t (x) => b-a|["a","b"]
            SELECT COUNT(*) FROM (SELECT RAND() AS r FROM a) t WHERE r < 0.5 AND NOT r < 0.5 => 0
            SELECT COUNT(*) FROM (SELECT r, r AS s FROM (SELECT RAND() AS r FROM a) t) u WHERE r <> s => 0
            SELECT LAST_VALUE(x) IGNORE NULLS OVER (ORDER BY i) FROM (VALUES (1, 'a'), (2, NULL)) t (i, x) ORDER BY i DESC LIMIT 1 => a
            SELECT * FROM (SELECT x, n FROM (VALUES ('a', 1), ('a', 2), ('b', 4)) t (x, n)) PIVOT (SUM(n) FOR x IN ('a', 'b')) => 3|4
            """)
    void gives(String sql, String row) throws SQLException {
        assertThat(Sql.text(connection, sql)).isEqualTo(row);
    }

    @Test
    void aJsonArrayBecomesRows() throws SQLException {
        String posts = "(VALUES (1, '[\"x\", {\"n\": 1.50}, null]'), (2, '[]'), (3, NULL)) p (id, tags)";
        assertThat(Sql.rows(
                        connection,
                        "SELECT id, tag, n FROM " + posts + ", UNNEST(p.tags) WITH ORDINALITY AS t (tag, n)"))
                .containsExactly("1|x|1", "1|{\"n\":1.50}|2", "1|null|3");
        assertThat(Sql.rows(
                        connection,
                        "SELECT id, tag FROM " + posts + " LEFT JOIN UNNEST(p.tags) AS t (tag) ON true WHERE id > 1"))
                .containsExactly("2|null", "3|null");
        assertThat(Sql.rows(
                        connection, "SELECT v FROM UNNEST(JSON_QUERY('{\"a\": [1, 2]}', '$.a')) AS t (v) WHERE v > 1"))
                .containsExactly("2");
    }

    @Test
    void systemTablesListTablesAndColumns() throws SQLException {
        assertThat(Sql.rows(connection, "SELECT table_name, kind FROM sys.tables WHERE source = 'odata'"))
                .containsExactly("a|TABLE", "b|TABLE");
        assertThat(Sql.rows(
                        connection,
                        "SELECT position, type FROM sys.columns WHERE table_name = 'b' AND column_name = 'price'"))
                .containsExactly("6|DECIMAL(12,3)");
    }

    @Test
    void labelsKeepTheSourcesSpelling() throws SQLException {
        assertThat(labels("SELECT WORD, \"Tag\", num AS NUM, COUNT(*), MAX(ID) + 1 FROM \"A\" GROUP BY 1, 2, 3"))
                .containsExactly("word", "tag", "NUM", "COUNT(*)", "MAX(ID) + 1");
        assertThat(labels("SELECT * FROM (SELECT id FROM a) x, (SELECT id FROM b) y"))
                .containsExactly("id", "id");
    }

    private static List<String> labels(String sql) throws SQLException {
        ResultSetMetaData columns = connection.prepareStatement(sql).getMetaData();
        List<String> labels = new ArrayList<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            labels.add(columns.getColumnLabel(i));
        }
        return labels;
    }

    @Test
    void commonWordsAreColumnNames() throws SQLException {
        List<String> words = List.of(
                "Value",
                "Date",
                "Year",
                "Language",
                "Count",
                "Time",
                "Timestamp",
                "Month",
                "Position",
                "Method",
                "Result",
                "Start",
                "Rank",
                "System",
                "Percent",
                "User",
                "Rows",
                "Day",
                "Open",
                "Close",
                "Period",
                "Min",
                "Load",
                "Metadata",
                "Uuid");
        try (ODataTestService other = ODataTestService.v4(wide(words));
                Connection reader = other.connect()) {
            for (int i = 0; i < words.size(); i++) {
                String sql =
                        "SELECT #, t.# + 0 AS # FROM t WHERE # = " + i + " AND # IS NOT NULL GROUP BY t.# ORDER BY 1";
                assertThat(Sql.text(reader, sql.replace("#", words.get(i))))
                        .as(words.get(i))
                        .isEqualTo(i + "|" + i);
            }
        }
    }

    @Test
    void namesThatDifferOnlyInCaseAreBothReadable() throws SQLException {
        try (ODataTestService other = ODataTestService.v4(wide(List.of("id", "ID")));
                Connection reader = other.connect()) {
            assertThat(Sql.text(reader, "SELECT *, id_2 FROM t")).isEqualTo("0|1|1");
        }
    }

    @Test
    void thousandsOfExpressionsRun() throws SQLException {
        String sums = String.join(
                ", ", IntStream.range(0, 2_500).mapToObj(i -> "id + " + i).toList());
        assertThat(Sql.text(connection, "SELECT " + sums + " FROM b WHERE id = 1"))
                .startsWith("1|2|")
                .endsWith("|2500");
        String list = String.join(
                ", ", IntStream.range(40, 3_000).mapToObj(String::valueOf).toList());
        assertThat(Sql.text(connection, "SELECT COUNT(*) FROM a WHERE id IN (" + list + ")"))
                .isEqualTo("9");
    }

    /** A table {@code t} of one row, in which each column holds its own index. */
    private static EntitySet wide(List<String> names) {
        List<Column> columns =
                names.stream().map(name -> Column.of(name, DataType.INTEGER)).toList();
        return EntitySet.generated(
                "t",
                columns,
                names.subList(0, 1),
                1,
                row -> IntStream.range(0, names.size()).boxed().toArray());
    }
}
