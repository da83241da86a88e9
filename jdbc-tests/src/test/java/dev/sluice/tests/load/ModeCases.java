package dev.sluice.tests.load;

import static dev.sluice.spi.DataType.BIGINT;
import static dev.sluice.spi.DataType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;

abstract class ModeCases extends LoadCases {
    ModeCases(TestWarehouse warehouse) {
        super(warehouse);
    }

    @Test
    void noModeReplacesOnlyItsOwnStagingTable() throws Exception {
        feed.values(1L, "a", 2L, "b");
        assertThat(load("")).isEqualTo(2);
        feed.values(3L, "c");
        load("");
        assertRows("3|c");

        load("APPEND");
        assertRefused("").hasMessageContainingAll("not a staging table", "REPLACE", "wh." + table + " is unchanged");
        assertRows("3|c", "3|c");
        assertThat(client.log(table))
                .extracting(entry -> entry.mode() + " " + entry.rows() + " " + entry.outcome())
                .containsExactly(
                        "staging 2 succeeded", "staging 1 succeeded", "append 1 succeeded", "staging null failed");
        assertThat(warehouse.leftovers()).isEmpty();
    }

    @Test
    void replaceKeepsTheTableAndItsViews() throws Exception {
        createByHand("id BIGINT NOT NULL, name VARCHAR(20)");
        own("CREATE VIEW " + warehouse.name(table + "_view") + " AS SELECT name FROM $table");
        feed.values(1L, "a");
        assertRefused("").hasMessageContaining("not a staging table");
        load("REPLACE");
        feed.values(2L, "b");
        load("REPLACE");

        assertThat(own("SELECT MIN(name) FROM " + warehouse.name(table + "_view")))
                .isEqualTo("b");
        assertThat(client.warnings()).isEmpty();
        assertThatThrownBy(() -> client.update("LOAD INTO " + table + "_view REPLACE SELECT * FROM feed"))
                .hasMessageContaining("is a view");
    }

    @Test
    void replacingRowsWithNoneWarns() throws Exception {
        feed.values(1L, "a");
        load("");
        feed.values();
        assertThat(load("")).isZero();
        assertThat(client.warnings()).singleElement().asString().contains("no rows", "now empty");
        assertRows();
    }

    @Test
    void aLoadIdLoadsOnce() throws Exception {
        feed.values(1L, "a");
        load("APPEND OPTIONS (load_id = 'day ''1'' \\')");
        assertThat(load("APPEND OPTIONS (load_id = 'day ''1'' \\')")).isZero();
        assertRows("1|a");
        load("APPEND OPTIONS (load_id = 'day 2')");
        assertRows("1|a", "1|a");
        assertThat(outcomes()).containsExactly("succeeded", "skipped", "succeeded");
    }

    @Test
    void mergeUpdatesAndInsertsAndLeavesOtherColumns() throws Exception {
        feed.columns("id", BIGINT, "name", VARCHAR, "note", VARCHAR).values(1L, "a", "x", 2L, "b", "y");
        load("MERGE ON (id)");
        feed.columns("name", VARCHAR, "id", BIGINT).values(null, 2L, "c", 3L);
        assertThat(load("MERGE ON (ID)")).isEqualTo(2);
        assertRows("1|a|x", "2|null|y", "3|c|null");

        load("MERGE ON (id) OPTIONS (delete_missing = true)");
        assertRows("2|null|y", "3|c|null");
    }

    @Test
    void deleteMissingRefusesToRemoveMostOfATable() throws Exception {
        String mode = "MERGE ON (id) OPTIONS (delete_missing = true";
        feed.generate(200, i -> new Object[] {(long) i, "a"});
        load(mode + ")");
        assertThatThrownBy(() -> load(mode + ")", "SELECT * FROM feed WHERE id < 99"))
                .hasMessageContainingAll("101 of the table's 200 rows", "max_deleted = 101", "is unchanged");
        load(mode + ")", "SELECT * FROM feed WHERE id < 100");
        assertThatThrownBy(() -> load(mode + ", max_deleted = 9)", "SELECT * FROM feed WHERE id < 90"))
                .hasMessageContaining("more than max_deleted");
        load(mode + ", max_deleted = 90)", "SELECT * FROM feed WHERE id < 10");
        load(mode + ")", "SELECT * FROM feed WHERE id < 1");
        assertRows("0|a");
    }

    @Test
    void mergeTellsKeysApartByCaseAndTrailingBlanks() throws Exception {
        feed.values(1L, "a", 1L, "A");
        load("MERGE ON (id, name)");
        feed.values(1L, "a ", 1L, "a");
        load("MERGE ON (id, name)");
        assertRows("1|A", "1|a", "1|a ");
    }

    @Test
    void mergeRefusesNullAndDuplicateKeys() throws Exception {
        feed.values(1L, "old");
        load("MERGE ON (id)");
        feed.values(1L, "a", null, "b");
        assertRefused("MERGE ON (id)").hasMessageContainingAll("Column id, row 2", "NULL");
        feed.values(1L, "a", 7L, "b", 7L, "c");
        assertRefused("MERGE ON (id)").hasMessageContainingAll("duplicate keys", "id = 7");
        assertRows("1|old");
    }

    @Test
    void twoReplacementsNeverLeaveAMixture() throws Exception {
        assertThat(race("REPLACE")).containsExactly(100, 100);
        assertThat(rows())
                .hasSize(100)
                .map(row -> row.replaceAll(".*\\|", ""))
                .satisfiesAnyOf(
                        names -> assertThat(names).allMatch("first"::equals),
                        names -> assertThat(names).allMatch("second"::equals));
    }

    @Test
    void twoMergesLeaveEachKeyOnce() throws Exception {
        race("MERGE ON (id)");
        assertThat(rows()).hasSize(100);
    }

    @Test
    void twoAppendsWithOneLoadIdLoadOnce() throws Exception {
        assertThat(race("APPEND OPTIONS (load_id = 'once')")).containsExactlyInAnyOrder(100, 0);
        assertThat(rows()).hasSize(100);
        assertThat(outcomes()).containsExactlyInAnyOrder("succeeded", "skipped");
    }

    /** Runs two loads into a table that does not exist, whose sources end at the same moment. */
    private List<Integer> race(String clauses) {
        Phaser bothRead = new Phaser(2);
        List<CompletableFuture<Integer>> loads = new ArrayList<>();
        for (String name : List.of("first", "second")) {
            loads.add(CompletableFuture.supplyAsync(
                    () -> {
                        try (Client racer = new Client(warehouse.settings())) {
                            racer.feed
                                    .columns("id", BIGINT, "name", VARCHAR)
                                    .generate(100, i -> new Object[] {(long) i, name})
                                    .atEnd(execution -> bothRead.arriveAndAwaitAdvance());
                            return racer.update(statement(clauses, "SELECT * FROM feed"));
                        } catch (Exception e) {
                            bothRead.forceTermination();
                            throw new CompletionException(e);
                        }
                    },
                    task -> new Thread(task).start()));
        }
        return loads.stream().map(CompletableFuture::join).toList();
    }

    @Test
    void readsItsOwnTargetWhileLoading() throws SQLException {
        feed.values(1L, "a");
        load("");
        load("", "SELECT id + 1 AS id, name FROM wh." + table);
        assertRows("2|a");
    }
}
