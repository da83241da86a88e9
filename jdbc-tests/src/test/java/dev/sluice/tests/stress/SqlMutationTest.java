package dev.sluice.tests.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.tests.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever the statement, it runs or is refused clearly. */
class SqlMutationTest {
    private static final String WORDS =
            "NULL NULL NULL id name price added * ? TRUE DISTINCT ALL NOT (SELECT(1)) ROW(1,2)"
                    + " ARRAY[1] COUNT(*) MAX(id) RANK()OVER() X'00' 'a' '' 1.5e0 CURRENT_DATE INTERVAL'1'DAY INTERVAL'1'YEAR"
                    + " DEFAULT BIGINT DATE TIME BOOLEAN VARCHAR DECIMAL DOUBLE VARBINARY ANY SOME LEFT FULL NATURAL LATERAL"
                    + " UNNEST EXCEPT ROLLUP CUBE RANGE WEEK EPOCH MICROSECOND SUM MIN LAG NTILE COALESCE GREATEST ROUND"
                    + " REPEAT LPAD POWER FLOOR MAP MULTISET CURSOR TABLE";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT 1e9999999999                         | 22003 | column 8: This number is out of range
            SELECT {d '2026-13-02'}                     | 22018 | not a valid DATE
            SELECT X'-1ff'                              | 42601 | malformed
            SELECT 1e400                                | 22003 | DOUBLE
            SELECT 1 LIMIT 1e400                        | 22003 | out of range
            SELECT 1 LIMIT 1 OFFSET -1                  | 22018 | from 0 up
            SELECT COALESCE()                           | 42000 | COALESCE cannot take 0 arguments
            SELECT 1 FROM (VALUES (1)) WHERE (1, 2)     | 42000 | BOOLEAN is needed here
            SELECT 1 FROM (VALUES (1)) WHERE EXISTS 'a' | 0A000 | no EXISTS type
            """)
    void refusesWhatIsMalformed(String sql, String state, String words) {
        assertThatExceptionOfType(SQLException.class)
                .isThrownBy(() -> withoutSource(sql))
                .withMessageContaining(words)
                .returns(state, SQLException::getSQLState);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            SELECT SUM(n) FROM (VALUES (1, 'a'), (1.5e0, 'b')) AS v (n, s) # 2.5
            SELECT 'a' || U&'\\0041' || N'é'                             # aAé
            SELECT 1 LIMIT 99999999999999999999999999999999999999999999999 # 1
            """)
    void runsWhatIsOddButValid(String sql, String result) throws SQLException {
        assertThat(withoutSource(sql)).isEqualTo(result);
    }

    private static String withoutSource(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sluice:odata:url=http://shop.invalid/unused")) {
            return Sql.text(connection, sql);
        }
    }

    @Test
    void statements(@TempDir Path folder) throws Exception {
        Store store = new Store(6, 10, "a");
        List<String> sound = Trials.sample("statements.sql").lines().toList();
        try (RawServer server = new RawServer(request -> Answer.whole(store.apply(request)));
                Connection connection = DriverManager.getConnection(
                        Store.configure(folder, server, "token: " + Trials.SECRET, "type: duckdb, path: wh.duckdb"))) {
            Trials.run("sql", Scale.count(150, 20_000), sound, WORDS, sql -> Trials.drain(connection, sql));
        }
    }
}
