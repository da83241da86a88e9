package dev.sluice.tests.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Sql;
import dev.sluice.tests.load.PostgresServer;
import dev.sluice.tests.load.RedshiftStandIn;
import dev.sluice.tests.load.bigquery.BigQueryFake;
import dev.sluice.tests.odata.ODataTestService;
import dev.sluice.tests.sql.QueryGenerator.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random queries give the same rows when a database runs what it can of them as when Sluice runs them all. */
@Tag("outside")
class DelegationTest {
    private static final int QUERIES = Integer.getInteger("sluice.queries", 1_000) / 10;

    @TempDir
    Path folder;

    @Test
    void duckDb() throws Exception {
        Path file = folder.resolve("data.duckdb");
        // Holding the file open saves each statement the time to open it.
        try (Connection holder = DriverManager.getConnection("jdbc:duckdb:" + file)) {
            compare(Map.of("type", "duckdb", "path", file.toString()), QUERIES);
            assertThat(holder.isClosed()).isFalse();
        }
    }

    @Test
    void postgresWithALinguisticCollation() throws Exception {
        PostgresServer server = PostgresServer.get();
        server.execute(
                "postgres",
                "CREATE DATABASE english TEMPLATE template0 ENCODING 'UTF8' LOCALE_PROVIDER icu ICU_LOCALE 'en'");
        compare(Map.of("type", "postgres", "url", server.url("english"), "user", PostgresServer.USER), 2 * QUERIES);
    }

    @Test
    void aPostgresColumnThatIgnoresCaseIsJoinedAndGroupedWithCase() throws SQLException {
        PostgresServer server = PostgresServer.get();
        String database = server.createDatabase();
        server.execute(database, """
                CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
                CREATE TABLE t (word text COLLATE caseless, code char(3));
                INSERT INTO t VALUES ('a', 'a'), ('A', 'b'), ('b', 'A')""");
        try (Connection connection = DriverManager.getConnection(
                "jdbc:sluice:jdbc:url='" + server.url(database) + "';user=" + PostgresServer.USER)) {
            String sql =
                    "SELECT x.word, COUNT(*) FROM t x JOIN t y ON x.word = y.code WHERE x.word IN ('a', 'A', 'B') GROUP BY 1";
            assertThat(Sql.rows(connection, sql)).containsExactlyInAnyOrder("a|1", "A|1");
            assertThat(Sql.text(connection, "SELECT url FROM sys.requests"))
                    .contains(" JOIN ", "GROUP BY", "\"word\" IN (");
        }
    }

    @Test
    void redshiftStandIn() throws Exception {
        compare(RedshiftStandIn.get().settings(RedshiftStandIn.get().createDatabase()), QUERIES / 2);
    }

    @Test
    void bigQueryFake() throws Exception {
        compare(BigQueryFake.get().settings(BigQueryFake.get().createDataset()), QUERIES / 2);
    }

    private void compare(Map<String, String> warehouse, int count) throws IOException, SQLException {
        try (ODataTestService service = ODataTestService.v4(Samples.CATALOG)) {
            String settings = warehouse.entrySet().stream()
                    .map(entry -> entry.getKey() + ": '" + entry.getValue() + "'")
                    .collect(joining(", "));
            String url = "jdbc:sluice:config="
                    + Files.writeString(
                            folder.resolve("sluice.yaml"),
                            "sources: {api: {type: odata, url: '" + service.url() + "'}}\nwarehouses: {warehouse: {"
                                    + settings + "}}");
            try (Connection safe = DriverManager.getConnection(url);
                    Connection off = DriverManager.getConnection(url + ";pushdown=off")) {
                Sql.update(safe, "LOAD INTO a SELECT * FROM a");
                Sql.update(safe, "LOAD INTO b SELECT * FROM b");
                Sql.update(safe, "LOAD INTO w SELECT * FROM warehouse.b");
                safe.setSchema("warehouse");
                off.setSchema("warehouse");
                assertThat(Sql.rows(
                                safe,
                                "EXPLAIN SELECT y.tag, SUM(x.price) FROM a x JOIN b y ON x.num = y.id GROUP BY 1"))
                        .anyMatch(line -> line.contains(" JOIN ") && line.contains("GROUP BY"))
                        .noneMatch(line -> line.contains("locally"));
                assertThat(String.join("\n\n", differences(safe, off, count))).isEmpty();
            }
        }
    }

    private static List<String> differences(Connection safe, Connection off, int count) throws SQLException {
        List<String> differences = new ArrayList<>();
        long first = Long.getLong("sluice.seed", 1);
        for (long seed = first; seed < first + count && differences.size() < 10; seed++) {
            Query query = new QueryGenerator(seed).next();
            Answer expected = Answer.of(off, query.sql(), query.parameters());
            String problem;
            try {
                problem = query.difference(Answer.of(safe, query.limitedSql(), query.parameters()), expected);
            } catch (SQLException e) {
                problem = e.getMessage();
            }
            if (!problem.isEmpty()) {
                differences.add("seed " + seed + "\n" + query.limitedSql() + " " + query.parameters() + "\n" + problem);
            }
        }
        return differences;
    }
}
