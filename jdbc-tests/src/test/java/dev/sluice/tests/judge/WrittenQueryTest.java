package dev.sluice.tests.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The forms of query that the generator does not write get PostgreSQL's answers too. */
class WrittenQueryTest {
    private static final String KEYED = "CREATE TABLE keyed (id int PRIMARY KEY, name varchar(9), price numeric(6,2));"
            + " INSERT INTO keyed VALUES (1, 'one', 1), (2, 'two', NULL)";

    @Test
    void agreeWithPostgres() throws IOException, SQLException {
        List<String> queries = Resources.readLines(getClass().getResource("queries.sql"), UTF_8).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("--"))
                .toList();
        try (PostgresJudge judge = new PostgresJudge(QueryGrammar.TABLES + KEYED).withPushdown()) {
            assertThat(queries).hasSizeGreaterThan(90);
            assertThat(String.join("\n", judge.faults(queries))).isEmpty();
        }
    }
}
