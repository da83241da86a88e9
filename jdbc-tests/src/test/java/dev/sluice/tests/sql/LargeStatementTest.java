package dev.sluice.tests.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.tests.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Statements that would take hours if planning grew faster than their text. Each runs under a generous timeout, so such
 * growth is a failure and not a hang.
 */
class LargeStatementTest {
    private static final String ROW = " FROM (VALUES (7, 2), (8, 3)) t (x, y) WHERE y = 2";

    private static String nested(String template, String innermost, int depth) {
        String sql = innermost;
        for (int i = 0; i < depth; i++) {
            sql = template.replace("#", sql).replace("@", Integer.toString(i));
        }
        return sql;
    }

    private static String list(String template, String separator, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> template.replace("@", Integer.toString(i)).replace("^", Integer.toString(i + 1)))
                .collect(joining(separator));
    }

    static Stream<Arguments> statements() {
        return Stream.of(
                Arguments.of("COALESCE", "SELECT " + nested("COALESCE(NULLIF(#, -1), 0)", "x", 100) + ROW, "7"),
                Arguments.of(
                        "simple CASE",
                        "SELECT " + nested("CASE # WHEN 1 THEN 1 WHEN 7 THEN 7 END", "x", 100) + ROW,
                        "7"),
                Arguments.of("BETWEEN", "SELECT " + nested("(# BETWEEN 1 AND 9)::int", "x", 100) + ROW, "1"),
                Arguments.of("IN", "SELECT " + nested("(# IN (1, 7))::int", "x", 100) + ROW, "1"),
                Arguments.of("parentheses", "SELECT " + nested("(#)", "x", 500) + ROW, "7"),
                Arguments.of(
                        "scalar subqueries",
                        "SELECT " + nested("(SELECT # FROM (VALUES 1) v (i) WHERE i < x)", "x", 50) + ROW,
                        "7"),
                Arguments.of(
                        "derived tables",
                        "SELECT x > 0 FROM "
                                + nested(
                                        "(SELECT x + x - x AS x FROM # WHERE x > 0) q", "(SELECT x" + ROW + ") q", 100),
                        "true"),
                Arguments.of(
                        "WITH",
                        "WITH w0 AS (SELECT x" + ROW + "), "
                                + list("w^ AS (SELECT a.x FROM w@ a JOIN w@ b USING (x))", ", ", 40)
                                + " SELECT * FROM w40",
                        "7"),
                Arguments.of("text", "SELECT length('" + "a".repeat(4_000_000) + "' || x)" + ROW, "4000001"),
                Arguments.of("list", "SELECT x" + ROW + " AND x IN (" + list("@", ", ", 30_000) + ")", "7"),
                Arguments.of("OR", "SELECT x" + ROW + " AND (" + list("x = @ AND y < 9", " OR ", 5_000) + ")", "7"),
                Arguments.of(
                        "UNION",
                        "SELECT count(*) FROM (" + list("SELECT @ AS i", " UNION ALL ", 3_000) + ") q WHERE i > 0",
                        "2999"),
                Arguments.of(
                        "VALUES", "SELECT count(*) FROM (VALUES " + list("(@, 'a')", ", ", 20_000) + ") q", "20000"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("statements")
    void runs(String kind, String sql, String result) throws SQLException {
        assertThat(run(sql, 120)).containsExactly(result);
    }

    static Stream<String> tooLarge() {
        return Stream.of(
                "SELECT " + nested("(#)", "1", 2_000),
                "SELECT " + list("@", " + ", 2_000),
                "SELECT " + nested("((#, 1) < (x, 2))::int", "x", 60) + ROW,
                "SELECT 1" + ROW + " GROUP BY CUBE (" + list("x + @", ", ", 40) + ")");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("tooLarge")
    void isRefused(String sql) {
        assertThatThrownBy(() -> run(sql, 120)).hasFieldOrPropertyWithValue("SQLState", "54000");
    }

    /** Each level's step widens its type, so it is bound twice, and the whole takes 2^40 steps. */
    @Test
    void aTimeoutStopsPlanning() {
        String sql = nested(
                "WITH RECURSIVE r@ (i) AS (SELECT 1 UNION SELECT (#) + 0.5 FROM r@ WHERE false) SELECT max(i) FROM r@",
                "SELECT 1",
                40);
        assertThatThrownBy(() -> run(sql, 1)).hasFieldOrPropertyWithValue("SQLState", "HYT00");
    }

    private static List<String> run(String sql, int seconds) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sluice:odata:url=http://127.0.0.1:1/unused");
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(seconds);
            return Sql.rows(statement.executeQuery(sql));
        }
    }
}
