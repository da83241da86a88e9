package dev.sluice.tests.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.tests.load.Faults.Step;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A fault at each step leaves exactly the old rows or exactly the new, and the log says which. */
abstract class FailureCases extends LoadCases {
    FailureCases(TestWarehouse warehouse) {
        super(warehouse);
    }

    @BeforeEach
    void loadOldRow() throws SQLException {
        feed.values(1L, "old");
        load("REPLACE");
        feed.values(2L, "new");
    }

    private Faults faults() {
        assumeTrue(warehouse.faults().isPresent(), "needs a network between Sluice and a stand-in");
        return warehouse.faults().orElseThrow();
    }

    private void assertFailedCleanly() throws Exception {
        warehouse.faults().ifPresent(Faults::clear);
        assertRows("1|old");
        assertThat(outcomes()).containsExactly("succeeded", "failed");
        assertThat(warehouse.leftovers()).isEmpty();
    }

    @Test
    void theSourceFails() throws Exception {
        feed.generate(20_000, i -> new Object[] {(long) i, "new"}).atEnd(execution -> {
            throw new SluiceException(ErrorCode.CONNECTION_LOST, "page 3 ended early: it's \\ \0 gone");
        });
        assertRefused("REPLACE").hasMessageContainingAll("page 3 ended early", "wh." + table + " is unchanged.");
        assertFailedCleanly();
        assertThat(client.log(table).get(1).error()).contains("page 3 ended early: it's \\");
    }

    @ParameterizedTest
    @EnumSource(names = {"UPLOAD", "JOB", "PUBLISH"})
    void aStepFails(Step step) throws Exception {
        faults().arm(step, () -> {});
        assertRefused("REPLACE").hasMessageContaining("is unchanged");
        assertThat(faults().fired()).isTrue();
        assertFailedCleanly();
    }

    @Test
    void theWarehouseRefusesARowAfterTheOldOnesAreDeleted() throws Exception {
        String strict = table + "_strict";
        own(
                isBigQuery()
                        ? "CREATE TABLE " + warehouse.name(strict) + " (`id` INT64 NOT NULL, `name` STRING)"
                        : "CREATE TABLE " + strict + " (id BIGINT NOT NULL, name VARCHAR(9))");
        client.update("LOAD INTO " + strict + " REPLACE SELECT * FROM feed");
        feed.values(3L, "newer", null, "no id");
        assertThatThrownBy(() -> client.update("LOAD INTO " + strict + " REPLACE SELECT id FROM feed"))
                .hasMessageContaining("is unchanged");
        assertThat(client.query("SELECT * FROM wh." + strict)).containsExactly("2|new");
    }

    @Test
    void theReplyToTheCommitIsLost() throws Exception {
        faults().arm(Step.REPLY, () -> {});
        assertThat(load("APPEND")).isEqualTo(1);
        assertThat(faults().fired()).isTrue();
        assertRows("1|old", "2|new");
        assertThat(outcomes()).containsExactly("succeeded", "succeeded");
        assertThat(warehouse.leftovers()).isEmpty();
    }

    @Test
    void aHistoryAndItsChildrenTakeEffectTogetherOrNotAtAll() throws Exception {
        Faults faults = faults();
        String mode = "HISTORY ON (id) OPTIONS (children = true, delete_missing = true)";
        String current = "SELECT id, part FROM wh." + table + " FULL JOIN wh." + table
                + "_parts ON id = feed_id WHERE _sluice_valid_to IS NULL";
        feed.columns("id", DataType.BIGINT, "parts", DataType.VARCHAR).values(1L, "a");
        load(mode);
        feed.values(2L, "b");
        faults.arm(Step.PUBLISH, () -> {});
        assertRefused(mode).hasMessageContaining("are unchanged");
        faults.clear();
        assertThat(client.query(current)).containsExactly("1|a");
        faults.arm(Step.REPLY, () -> {});
        load(mode);
        assertThat(faults.fired()).isTrue();
        assertThat(client.query(current)).containsExactly("2|b");
        assertThat(client.log(table + "_parts"))
                .extracting(Client.Entry::outcome)
                .containsExactly("succeeded", "failed", "succeeded");
    }

    @Test
    void cancelledWhileReading() throws Exception {
        try (Statement statement = client.connection.createStatement()) {
            feed.atEnd(execution -> {
                cancel(statement);
                execution.sleep(Duration.ofMinutes(1), "a slow page");
            });
            assertThatThrownBy(() -> statement.executeUpdate(statement("REPLACE", "SELECT * FROM feed")))
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("57014"));
        }
        assertFailedCleanly();
    }

    @Test
    void cancelledTooLateReportsTheLoad() throws Exception {
        try (Statement statement = client.connection.createStatement()) {
            faults().arm(Step.REPLY, () -> cancel(statement));
            assertThat(statement.executeUpdate(statement("APPEND", "SELECT * FROM feed")))
                    .isEqualTo(1);
        }
        assertRows("1|old", "2|new");
    }

    private static void cancel(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void killedWhileStaging() throws Exception {
        try (ChildLoad child = new ChildLoad(ChildLoad.Script.STALL, warehouse.settings(), table)) {
            child.await("stalled");
            if (!warehouse.type().equals("duckdb")) {
                List<String> staged = warehouse.leftovers();
                client.update("LOAD INTO " + table + "_beside SELECT * FROM feed");
                assertThat(staged).isNotEmpty();
                assertThat(warehouse.leftovers()).containsAll(staged);
                assertThat(outcomes()).containsExactly("succeeded", "running");
            }
        }
        assertRows("1|old");
        warehouse.noticeDeath();
        assertThat(outcomes()).containsExactly("succeeded", "interrupted");
        load("APPEND");
        assertThat(warehouse.leftovers()).isEmpty();
    }

    @Test
    void killedJustAfterTheCommit() throws Exception {
        Faults faults = faults();
        try (ChildLoad child = new ChildLoad(ChildLoad.Script.APPEND, warehouse.settings(), table)) {
            faults.arm(Step.REPLY, child::kill);
            assertThatThrownBy(() -> child.await("done")).isInstanceOf(AssertionError.class);
            assertThat(faults.fired()).isTrue();
        }
        faults.clear();
        assertRows("1|old", "2|new");
        assertThat(outcomes()).containsExactly("succeeded", "succeeded");
        warehouse.noticeDeath();
        load("REPLACE");
        assertThat(warehouse.leftovers()).isEmpty();
    }
}
