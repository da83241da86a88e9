package dev.sluice.tests.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.tests.odata.ODataTestService;
import dev.sluice.tests.sql.SpillCounter;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Random queries get PostgreSQL's answers: over an OData service with pushdown off and on, with no memory so that
 * everything spills, and with PostgreSQL itself running what it can.
 * {@code -Dsluice.queries} and {@code -Dsluice.seed} choose which.
 */
class GeneratedQueryTest {
    private static final int QUERIES = Integer.getInteger("sluice.queries", 300);
    private static final long FIRST_SEED = Long.getLong("sluice.seed", 1);
    private static final int MOST_FAULTS = 3;

    @Test
    void agreeWithPostgres() throws SQLException {
        try (PostgresJudge judge = new PostgresJudge(QueryGrammar.TABLES).withPushdown();
                ODataTestService service = ODataTestService.v4(catalog(judge))) {
            judge.add("OData", service.connect()).add("OData, pushdown=off", service.connect("pushdown=off"));
            SpillCounter spills = new SpillCounter();
            judge.add("spilling", spills.watch(service.connect("pushdown=off", "queryMemory=0")));
            int spilled = 0;
            List<String> faults = new ArrayList<>();
            int invalid = 0;
            int withRows = 0;
            for (long seed = FIRST_SEED; seed < FIRST_SEED + QUERIES && faults.size() < MOST_FAULTS; seed++) {
                Choices choices = Choices.random(seed);
                String sql = QueryGrammar.query(choices);
                Outcome expected = judge.expected(sql);
                invalid += expected.failed() ? 1 : 0;
                withRows += expected.rows().isEmpty() ? 0 : 1;
                Optional<PostgresJudge.Disagreement> fault = contenders(seed)
                        .flatMap(name -> judge.judge(name, sql, expected, isOrdered(sql)).stream())
                        .findFirst();
                if (fault.isPresent()) {
                    faults.add("seed " + seed + ": "
                            + shrink(judge, choices, fault.get()).details());
                }
                spilled += spills.take() > 0 ? 1 : 0;
                service.clear();
            }
            System.out.printf(
                    "%d queries: %d gave rows, %d spilled, and PostgreSQL refused %d%n",
                    QUERIES, withRows, spilled, invalid);
            assertThat(String.join("\n\n", faults)).isEmpty();
            assertThat(withRows).isGreaterThan(QUERIES / 2);
            assertThat(spilled).isGreaterThan(QUERIES / 2);
        }
    }

    private static PostgresJudge.Disagreement shrink(
            PostgresJudge judge, Choices choices, PostgresJudge.Disagreement fault) {
        Function<String, Optional<PostgresJudge.Disagreement>> again =
                sql -> judge.judge(fault.contender(), sql, judge.expected(sql), isOrdered(sql))
                        .filter(other -> other.refusal() == fault.refusal());
        return again.apply(Choices.shrink(
                        choices.made(),
                        QueryGrammar::query,
                        sql -> again.apply(sql).isPresent()))
                .orElse(fault);
    }

    /** Each statement on PostgreSQL opens connections of its own, which takes longer than all of the rest. */
    private static Stream<String> contenders(long seed) {
        return Stream.of("OData, pushdown=off", "OData", "spilling", "pushdown=safe")
                .limit(seed % 4 == 0 ? 4 : 3);
    }

    private static boolean isOrdered(String sql) {
        return sql.matches(".*\\) q ORDER BY [^)]*");
    }

    /** The same tables, each with a key added, since an entity set needs one. */
    private static EntityCatalog catalog(PostgresJudge judge) throws SQLException {
        List<EntitySet> sets = new ArrayList<>();
        for (String table : List.of("r", "t", "u", "z")) {
            try (PreparedStatement read = judge.postgres()
                            .prepareStatement("SELECT *, row_number() OVER ()::int AS id FROM " + table);
                    ResultSet result = read.executeQuery()) {
                List<DataType> types = List.of(
                        DataType.INTEGER,
                        DataType.INTEGER,
                        DataType.INTEGER,
                        DataType.VARCHAR,
                        DataType.decimal(6, 2),
                        DataType.INTEGER);
                List<Column> columns = new ArrayList<>();
                for (DataType type : types) {
                    columns.add(Column.of(result.getMetaData().getColumnName(columns.size() + 1), type));
                }
                List<Object[]> rows = new ArrayList<>();
                while (result.next()) {
                    Object[] row = new Object[types.size()];
                    for (int i = 0; i < row.length; i++) {
                        row[i] = result.getObject(i + 1);
                    }
                    rows.add(row);
                }
                sets.add(new EntitySet(table, columns, List.of("id"), rows));
            }
        }
        return EntityCatalog.of(sets.toArray(EntitySet[]::new));
    }
}
