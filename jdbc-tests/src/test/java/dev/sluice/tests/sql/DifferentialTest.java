package dev.sluice.tests.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Sql;
import dev.sluice.tests.odata.ODataTestService;
import dev.sluice.tests.odata.Quirk;
import dev.sluice.tests.sql.QueryGenerator.Query;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random queries give the same rows with pushdown, without it, and in DuckDB. {@code -Dsluice.queries=N} sets how many,
 * and {@code -Dsluice.seed=N} the first one's seed.
 */
@Tag("outside")
class DifferentialTest {
    private static final int MAX_REPORTED = 15;
    private static final List<List<Quirk>> BEHAVIOURS = List.of(
            List.of(),
            List.of(Quirk.IGNORES_FILTER),
            List.of(Quirk.IGNORES_CASE, Quirk.NEGATION_DROPS_NULLS, Quirk.WIDENS_SINGLES, Quirk.DROPS_FRACTIONS),
            List.of(Quirk.IGNORES_ORDER, Quirk.IGNORES_SELECT, Quirk.TOP_SUPPRESSES_LINKS),
            List.of(Quirk.FEW_TERMS, Quirk.REFUSES_OR_ACROSS_FIELDS, Quirk.REFUSES_NE_NULL, Quirk.IGNORES_TOP),
            List.of(Quirk.SILENT_CAP),
            List.of(Quirk.COUNT_CAPPED, Quirk.EMPTY_PAGES, Quirk.ODD_TOKENS));

    @TempDir
    static Path folder;

    private static Connection oracle;

    @BeforeAll
    static void fillWarehouses() throws SQLException {
        oracle = Samples.oracle();
        try (ODataTestService service = ODataTestService.v4(Samples.CATALOG);
                Connection connection = service.connect(warehouse())) {
            Sql.update(connection, "LOAD INTO w SELECT * FROM b");
        }
    }

    @AfterAll
    static void closeOracle() throws SQLException {
        oracle.close();
    }

    private static String warehouse() {
        return "warehouse=" + folder.resolve("w.duckdb");
    }

    @Test
    void pushdownAndDuckDbAgree() throws SQLException {
        int share = Math.floorDiv(Integer.getInteger("sluice.queries", 1_000) - 1, BEHAVIOURS.size()) + 1;
        List<String> differences = new ArrayList<>();
        for (int i = 0; i < BEHAVIOURS.size(); i++) {
            differences.addAll(compare(
                    BEHAVIOURS.get(i), Long.getLong("sluice.seed", 1) + (long) i * share, share, "safe", "off"));
        }
        assertThat(String.join("\n\n", differences)).isEmpty();
    }

    /** These tables have a column of every type, so each goes to disk and back. */
    @Test
    void withNoMemoryDuckDbStillAgrees() throws SQLException {
        int count = Integer.getInteger("sluice.queries", 1_000) / 5;
        long first = Long.getLong("sluice.seed", 1);
        SpillCounter spills = new SpillCounter();
        int spilled = 0;
        try (ODataTestService service = ODataTestService.v4(Samples.CATALOG);
                Connection connection = spills.watch(service.connect("pushdown=off", "queryMemory=0", warehouse()))) {
            for (long seed = first; seed < first + count; seed++) {
                Query query = new QueryGenerator(seed).next();
                Answer actual = Answer.of(connection, query.limitedSql(), query.parameters());
                assertThat(query.difference(actual, expected(query)))
                        .as("seed %d: %s", seed, query.limitedSql())
                        .isEmpty();
                spilled += spills.take() > 0 ? 1 : 0;
                service.clear();
            }
        }
        assertThat(spilled).isGreaterThan(count / 2);
    }

    /** {@code trust} is {@code safe} without the local check, so this shows that the comparison can fail. */
    @Test
    void withoutTheLocalCheckAMisbehavingServiceIsCaught() throws SQLException {
        assertThat(compare(List.of(Quirk.IGNORES_FILTER), 1, 20, "trust"))
                .anyMatch(difference -> difference.contains(" rows "));
    }

    private static List<String> compare(List<Quirk> quirks, long firstSeed, int count, String... modes)
            throws SQLException {
        List<String> differences = new ArrayList<>();
        try (ODataTestService service =
                ODataTestService.v4(Samples.CATALOG).pageSize(20).quirks(quirks.toArray(Quirk[]::new))) {
            for (long seed = firstSeed; seed < firstSeed + count && differences.size() < MAX_REPORTED; seed++) {
                Query query = new QueryGenerator(seed).next();
                Answer expected = expected(query);
                for (String mode : modes) {
                    String problem = check(service, mode, query, expected);
                    if (!problem.isEmpty()) {
                        differences.add("seed " + seed + ", pushdown=" + mode + ", " + quirks + "\n"
                                + query.limitedSql() + " " + query.parameters() + "\n" + problem);
                        break;
                    }
                }
                service.clear();
            }
        }
        return differences;
    }

    private static Answer expected(Query query) {
        try (Statement statement = oracle.createStatement()) {
            return Answer.of(statement.executeQuery(query.oracleSql()));
        } catch (SQLException e) {
            throw new AssertionError("DuckDB refuses " + query.oracleSql(), e);
        }
    }

    private static String check(ODataTestService service, String mode, Query query, Answer expected) {
        try (Connection connection = service.connect("pushdown=" + mode, warehouse())) {
            return query.difference(Answer.of(connection, query.limitedSql(), query.parameters()), expected);
        } catch (SQLException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
