package dev.sluice.tests.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.tests.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No expression runs away. Each of these would take hours if it could not be stopped, or if its cost were not linear. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FunctionLimitsTest {
    private static Connection connection;

    @BeforeAll
    static void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:sluice:odata:url=http://127.0.0.1:1/unused");
    }

    @AfterAll
    static void close() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "repeat('a', 80) ~ '(.*a){30}b'",
                "regexp_replace(s, repeat('(|)', 60) || '\\B\\b', '') FROM (VALUES ('')) AS t (s)",
                "repeat('a', 9000000) LIKE '%' || repeat('a', 1000000) || 'b'",
                "strpos(repeat('a', 9000000), repeat('a', 4000000) || 'b')"
            })
    void theTimeoutStops(String expression) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            assertThatExceptionOfType(SQLException.class)
                    .isThrownBy(
                            () -> statement.executeQuery("SELECT " + expression).next())
                    .satisfies(error -> assertThat(error.getSQLState()).isEqualTo("HYT00"));
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            repeat('ab', 1000000) ~ '^(a|b)*$' => repeats a group too many times
            'a' ~ repeat('a', 30001) => 30000 characters at most
            lpad('a', 2000000000) => 10000000 characters long
            replace(repeat('a', 1000000), 'a', repeat('b', 1000000)) => 100000000 characters long
            array_fill(1, ARRAY[2000000000]) => 10000000 elements long
            factorial(1000000) => 10000 digits
            9.9 ^ 100000000 => 10000 digits
            exp(100000000.0) => 10000 digits
            """)
    void isRefused(String expression, String message) {
        assertThatExceptionOfType(SQLException.class)
                .isThrownBy(() -> Sql.rows(connection, "SELECT " + expression))
                .withMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"COALESCE(NULLIF(#, 0), 1)", "GREATEST(#, 2, 3)", "DECODE(#, 1, 2, 7, 7, 0)", "NVL2(#, 7, 0)"})
    void nestedChoicesEvaluateEachOperandOnce(String wrapper) throws SQLException {
        String expression = "n";
        for (int i = 0; i < 45; i++) {
            expression = wrapper.replace("#", expression);
        }
        assertThat(Sql.text(connection, "SELECT " + expression + " FROM (VALUES (7)) AS t (n)"))
                .isEqualTo("7");
    }

    @Test
    void aLongLiteralAndALongListAreRead() throws SQLException {
        String members = IntStream.range(0, 100_000).mapToObj(Integer::toString).collect(joining(", "));
        assertThat(Sql.text(
                        connection,
                        "SELECT length(s || '" + "x".repeat(4_000_000)
                                + "') FROM (VALUES (99999, 'a'), (-1, 'bb')) AS t (n, s)" + " WHERE n IN (" + members
                                + ")"))
                .isEqualTo("4000001");
    }
}
