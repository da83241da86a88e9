package dev.sluice.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Cli;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DryRunTest extends Project {
    private static final String STAGE = "LOAD INTO staged SELECT OrderID FROM Orders WHERE ShipCountry = :country;\n";

    @Test
    void laterStatementsSeeWhatEarlierOnesWouldMake() throws IOException {
        Cli result = run(STAGE + """
                LOAD INTO wh.mart.kept MERGE ON (OrderID) SELECT OrderID, 1 AS n FROM wh.main.STAGED;
                CREATE VIEW wh.v AS SELECT n FROM wh.mart.kept;
                REFRESH METADATA;
                EXPLAIN SELECT 1;
                SELECT n FROM wh.v;
                """, "--dry-run");
        assertThat(result.err()).isEqualTo("Checked 6 of 6 statements. Nothing was changed.\n");
        assertThat(result.out())
                .containsSubsequence(
                        "job.sql:1: LOAD INTO staged",
                        "ShipCountry%20eq%20",
                        "Load into wh.mart.kept, merging on OrderID",
                        "job.sql:6: SELECT n FROM wh.v");
        assertThat(files()).containsExactly("job.sql", "sluice.yaml");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT Freight FROM wh.staged                                    | job.sql:2:8: There is no column Freight.
            SELECT * FROM wh.stagde                                          | Did you mean staged?
            LOAD INTO t MERGE ON (Id) SELECT * FROM wh.staged                | job.sql:2: MERGE ON names Id
            LOAD INTO t APPEND OPTIONS (lod_id = 1) SELECT * FROM wh.staged  | load_id
            LOAD INTO nowhere.t SELECT 1 AS n                                | There is no warehouse nowhere.
            """)
    void aRealMistakeStillFails(String statement, String error) throws IOException {
        Cli result = run(STAGE + statement, "--dry-run");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains(error);
    }

    @Test
    void aTableThatExistsIsSeenWithTheColumnsThatItWouldHave() throws IOException {
        sql("LOAD INTO t SELECT 1 AS a");
        String append = "LOAD INTO t APPEND SELECT 2 AS b; SELECT a, b FROM wh.t";
        assertThat(run(append, "--dry-run").status()).isZero();
        assertThat(run(append.replace("APPEND", "REPLACE"), "--dry-run").status())
                .isZero();
        assertThat(run(append.replace("APPEND", ""), "--dry-run").err()).contains("There is no column a.");
        assertThat(rows("SELECT * FROM wh.t")).containsExactly("1");
    }

    @Test
    void aNativeQueryIsExcusedOnlyAfterAChange() throws IOException {
        sql("LOAD INTO t SELECT 1 AS a");
        String query = "SELECT * FROM TABLE(native_query('wh', 'select * from staged'))";
        assertThat(run(query, "--dry-run").status()).isEqualTo(1);
        assertThat(run(STAGE + query, "--dry-run").err()).startsWith("Checked 1 of 2");
    }

    @Test
    void whatFollowsTheWarehousesOwnSqlIsNotJudged() throws IOException {
        String execute = "EXECUTE ON wh 'create table made (n integer)';\n";
        Cli result = run(execute + "LOAD INTO t SELECT n FROM wh.made;\nSELECT n FROM wh.t", "--dry-run");
        assertThat(result.err()).isEqualTo("Checked 1 of 3 statements. Nothing was changed.\n");
        assertThat(result.status()).isZero();
        assertThat(result.out()).contains("Not checked", "job.sql:2:27: There is no table made");
        assertThat(run(execute + "SELECT Nope FROM Orders", "--dry-run").status())
                .isEqualTo(1);
        assertThat(files()).doesNotContain("w.duckdb");
    }
}
