package dev.sluice.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Cli;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scripts that check, and that carry on. */
class AssertTest extends Project {
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '"', textBlock = """
            (SELECT COUNT(*) FROM Categories) = 6 AS 'unused'                      # 0 # Done
            EXISTS (SELECT 1 FROM Orders WHERE ShipCountry = :country)             # 0 # Done
            (SELECT COUNT(*) FROM Categories) = 7 AS 'too few'                     # 1 # Assertion failed: too few
            1 > 2                                                                  # 1 # Assertion failed: 1 > 2
            (SELECT MAX(Freight) FROM Orders WHERE OrderID < 0) > 0 AS 'unknown'   # 1 # Assertion failed: unknown
            FALSE AS (SELECT COUNT(*) FROM Categories) || ' in ' || :country       # 1 # Assertion failed: 6 in Germany
            COUNT(*) > 0                                                           # 1 # An aggregate cannot stand
            """)
    void onlyATrueConditionPasses(String rest, int status, String message) {
        Cli result = sql("ASSERT " + rest);

        assertThat(result.err()).contains(message);
        assertThat(result.status()).isEqualTo(status);
    }

    @Test
    void keepGoingRunsTheRestAndThenFails() throws IOException {
        String script = "ASSERT FALSE AS 'first';\nSELECT Nope FROM Orders;\nLOAD INTO t SELECT 7 AS n;";
        assertThat(run(script).status()).isEqualTo(1);
        assertThat(files()).doesNotContain("w.duckdb");

        Cli result = run(script, "--keep-going");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err())
                .containsSubsequence(
                        "Error: job.sql:1: Assertion failed: first",
                        "Error: job.sql:2:8: There is no column Nope.",
                        "job.sql:3: Loaded 1 row",
                        "Error: 2 of 3 statements failed, at lines 1, 2.");
        assertThat(rows("SELECT n FROM wh.t")).containsExactly("7");
        assertThat(run("SELECT 1", "--keep-going").status()).isZero();
    }
}
