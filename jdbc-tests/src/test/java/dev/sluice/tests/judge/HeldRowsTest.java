package dev.sluice.tests.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.sql.SpillCounter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Queries that hold and search rows get PostgreSQL's answers, whether all of their rows fit in memory, or some, or none.
 * {@code -Dsluice.queries} and {@code -Dsluice.seed} choose which.
 */
class HeldRowsTest {
    private static final int QUERIES = Integer.getInteger("sluice.queries", 60);
    private static final long FIRST_SEED = Long.getLong("sluice.seed", 1);

    @Test
    void agreeWithPostgresInAnyMemory() throws SQLException {
        SpillCounter all = new SpillCounter();
        SpillCounter some = new SpillCounter();
        try (PostgresJudge judge = new PostgresJudge(HoldingGrammar.TABLES)) {
            judge.add("no memory", all.watch(judge.local("queryMemory=0")))
                    .add("little memory", some.watch(judge.local("queryMemory=12KB")));
            List<String> faults = new ArrayList<>();
            int spilledInNone = 0;
            int spilledInLittle = 0;
            for (long seed = FIRST_SEED; seed < FIRST_SEED + QUERIES && faults.size() < 5; seed++) {
                String sql = HoldingGrammar.query(Choices.random(seed));
                faults.addAll(judge.faults(List.of(sql)));
                spilledInNone += all.take() > 0 ? 1 : 0;
                spilledInLittle += some.take() > 0 ? 1 : 0;
            }
            System.out.printf(
                    "%d queries: %d spilled with no memory, and %d with little%n",
                    QUERIES, spilledInNone, spilledInLittle);
            assertThat(String.join("\n\n", faults)).isEmpty();
            assertThat(spilledInNone).isGreaterThan(QUERIES * 4 / 5);
            assertThat(spilledInLittle).isGreaterThan(QUERIES / 2);
        }
    }
}
