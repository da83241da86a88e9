package dev.sluice.tests.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Sql;
import dev.sluice.tests.load.PostgresServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * An expression of a database's columns has the same value when the database works it out as when Sluice does.
 * {@code -Dsluice.families=casts,numbers} names the files of {@link FunctionSamples} to try.
 */
class FunctionDelegationTest {
    private static final int ROWS = 20;
    private static final List<String> COLUMNS =
            List.of("n", "pos", "int", "short", "long", "mild", "plain", "bool", "word", "part", "time", "modern");

    /** Each is rewritten before it is sent. */
    private static final List<String> SENT = List.of(
            "COALESCE(NULLIF(n_0, 0), n_1) + LEAST(n_0, n_1, 2) * GREATEST(n_0, pos_0)",
            "DECODE(n_0, 1, 'a', NULL, 'b', 'c') || CAST(word_0 AS VARCHAR(2))",
            "(date_0 + 3) - date_1 + ROUND(n_0)",
            "modern_0 - INTERVAL '1 mon 2 days 3 hours'",
            "CAST(TRUNC(EXTRACT(YEAR FROM DATE_TRUNC('month', date_0 - 1))) AS INTEGER)");

    private final FunctionSamples drawn = new FunctionSamples();

    @Test
    void inPostgresAndDuckDb(@TempDir Path folder) throws SQLException, IOException {
        PostgresServer server = PostgresServer.get();
        String database = server.createDatabase();
        server.execute(
                database,
                "CREATE TABLE v AS "
                        + IntStream.range(0, ROWS).mapToObj(this::row).collect(joining(" UNION ALL ")));
        Path file = folder.resolve("data.duckdb");
        String url = "jdbc:sluice:config="
                + Files.writeString(
                        folder.resolve("sluice.yaml"),
                        "sources: {pg: {type: jdbc, url: '%s', user: %s}}\nwarehouses: {duck: {type: duckdb, path: '%s'}}"
                                .formatted(server.url(database), PostgresServer.USER, file));
        // Holding the file open saves each statement the time to open it.
        try (Connection holder = DriverManager.getConnection("jdbc:duckdb:" + file);
                Connection safe = DriverManager.getConnection(url);
                Connection off = DriverManager.getConnection(url + ";pushdown=off")) {
            Sql.update(safe, "LOAD INTO v SELECT * FROM pg.v");
            for (String table : List.of("pg.v", "duck.v")) {
                for (String expression : SENT) {
                    String sql = "SELECT id, " + expression + ", COUNT(*) FROM " + table + " GROUP BY 1, 2 ORDER BY 1";
                    assertThat(Sql.rows(safe, sql)).as(sql).isEqualTo(Sql.rows(off, sql));
                    assertThat(isSent(safe, sql)).as(sql).isTrue();
                }
            }
            assertThat(holder.isClosed()).isFalse();
            assertThat(String.join("\n", differences(safe, off, "pg.v"))).isEmpty();
        }
    }

    private String row(int id) {
        return Stream.of("_0", "_1")
                .flatMap(suffix -> Stream.concat(
                        COLUMNS.stream().map(name -> typed(name) + " AS " + name + suffix),
                        Stream.of("DATE <day> AS date" + suffix, "<modern> AT TIME ZONE 'UTC' AS tz" + suffix)))
                .map(drawn::fill)
                .collect(joining(", ", "SELECT " + id + " AS id, ", ""));
    }

    private static String typed(String name) {
        return "<" + name + ">" + (name.equals("mild") ? "::numeric(9, 3)" : name.equals("word") ? "::text" : "");
    }

    private String query(String expression, String table) {
        return "SELECT " + expression + ", COUNT(*) FROM " + table + " WHERE id = " + drawn.below(ROWS) + " GROUP BY 1";
    }

    private List<String> differences(Connection safe, Connection off, String table) {
        List<String> columns =
                Stream.concat(COLUMNS.stream(), Stream.of("date", "tz")).toList();
        List<String> differences = new ArrayList<>();
        for (String family : System.getProperty("sluice.families", "tableau").split(",", -1)) {
            for (String line : FunctionSamples.lines(family)) {
                for (int i = 0; i < FunctionSamples.count(1); i++) {
                    String sql =
                            query(drawn.fill(line.replaceFirst("^~~ ", "").replace("<dec>", "<mild>"), columns), table);
                    String expected =
                            sql.matches("(?s).*[a-z]_[01].*") && isSent(safe, sql) ? outcome(off, sql) : "fails";
                    if (!expected.startsWith("fails") && !outcome(safe, sql).equals(expected)) {
                        differences.add(sql + "\n    " + outcome(safe, sql) + "  should be  " + expected);
                    }
                }
            }
        }
        return differences;
    }

    private static boolean isSent(Connection safe, String sql) {
        return outcome(safe, "EXPLAIN " + sql).contains("GROUP BY");
    }

    private static String outcome(Connection connection, String sql) {
        try {
            return Sql.rows(connection, sql).toString();
        } catch (SQLException e) {
            return "fails: " + e.getMessage();
        }
    }
}
