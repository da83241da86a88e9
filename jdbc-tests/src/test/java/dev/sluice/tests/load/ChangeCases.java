package dev.sluice.tests.load;

import static dev.sluice.spi.DataType.BIGINT;
import static dev.sluice.spi.DataType.BINARY;
import static dev.sluice.spi.DataType.DOUBLE;
import static dev.sluice.spi.DataType.JSON;
import static dev.sluice.spi.DataType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.DataType;
import dev.sluice.tests.Sql;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Loads that keep a table in step with its source, and say what they changed. */
abstract class ChangeCases extends LoadCases {
    ChangeCases(TestWarehouse warehouse) {
        super(warehouse);
    }

    /** What each load that succeeded inserted, updated and deleted. */
    private List<String> counts() throws SQLException {
        return logged("inserted, updated, deleted");
    }

    private List<String> logged(String columns) throws SQLException {
        return Sql.rows(
                client.connection,
                "SELECT " + columns + " FROM sys.loads WHERE target = '" + table
                        + "' AND outcome = 'succeeded' ORDER BY started_at");
    }

    private List<String> select(String columns) throws SQLException {
        return client.query("SELECT " + columns + " FROM wh." + table);
    }

    @Test
    void mergeWritesOnlyTheRowsThatDiffer() throws Exception {
        feed.columns(
                "id",
                BIGINT,
                "name",
                VARCHAR,
                "ratio",
                DOUBLE,
                "doc",
                JSON,
                "raw",
                BINARY,
                "price",
                DataType.ANY_DECIMAL);
        Object[] row = {0L, "a", Double.NaN, "{\"a\":1}", new byte[] {1}, new BigDecimal("1.50")};
        Object[][] edits = {
            {1, "A"},
            {1, "a "},
            {1, null},
            {2, 0.1},
            {3, "{\"a\":2}"},
            {3, null},
            {4, new byte[] {2}},
            {5, BigDecimal.ONE}
        };
        for (boolean edited : List.of(false, false, true, true, false)) {
            feed.generate(edits.length + 1, i -> {
                Object[] copy = row.clone();
                copy[0] = (long) i;
                if (edited && i < edits.length) {
                    copy[(int) edits[i][0]] = edits[i][1];
                }
                return copy;
            });
            load("MERGE ON (id)");
        }
        assertThat(counts()).containsExactly("9|0|0", "0|0|0", "0|8|0", "0|0|0", "0|8|0");
    }

    @Test
    void aLogOfVersionOneIsReadAsItIsAndMigratedByTheNextLoad() throws Exception {
        String mode = "MERGE ON (id) INCREMENTAL BY id";
        String log = warehouse.name("_sluice_loads");
        feed.values(1L, "a", 2L, "b");
        load(mode);
        own("UPDATE " + log + " SET version = 1 WHERE TRUE");
        for (String column : List.of("run_id", "inserted", "updated", "deleted")) {
            own("ALTER TABLE " + log + " DROP COLUMN " + (isBigQuery() ? "`" + column + "`" : column));
        }
        assertThat(counts()).containsExactly("null|null|null");
        feed.values(1L, "a", 2L, "b", 3L, "c");
        assertThat(load(mode)).isEqualTo(2);
        assertThat(counts()).containsExactly("null|null|null", "1|0|0");
    }

    @Test
    void aMissingRowIsMarkedOnceAndClearedWhenItReturns() throws Exception {
        String mode = "MERGE ON (id) OPTIONS (delete_missing = 'mark', missing_columns = 'drop')";
        feed.values(1L, "a", 2L, "b");
        load("MERGE ON (id)");
        feed.values(2L, "b", 3L, "c");
        load(mode);
        List<String> marked = rows();
        assertThat(select("id, name, _sluice_deleted_at IS NULL")).containsExactly("1|a|false", "2|b|true", "3|c|true");
        load(mode);
        assertThat(rows()).isEqualTo(marked);
        feed.values(1L, "a", 2L, "b", 3L, "c");
        load(mode);
        assertRows("1|a|null", "2|b|null", "3|c|null");
        assertThat(counts()).containsExactly("2|0|0", "1|0|1", "0|0|0", "0|1|0");
    }

    @Test
    void historyGivesTheRowsOfEachEarlierLoad() throws Exception {
        String mode = "HISTORY ON (id) OPTIONS (delete_missing = true)";
        List<Object[]> nights = List.of(
                new Object[] {1L, "a", 2L, "b", 3L, null},
                new Object[] {1L, "A", 3L, null, 4L, "d"},
                new Object[] {1L, "a", 2L, "b", 3L, null, 4L, "d"});
        for (Object[] night : nights) {
            feed.values(night);
            load(mode);
        }
        feed.values(1L, "x", 1L, "y");
        assertRefused(mode).hasMessageContaining("duplicate keys");
        feed.values(1L, "x");
        assertRefused("MERGE ON (id)").hasMessageContaining("keeps a history");

        assertThat(counts()).containsExactly("3|0|0", "1|1|1", "1|1|0");
        assertThat(rows()).hasSize(7);
        List<String> starts = logged("started_at");
        for (int i = 0; i < nights.size(); i++) {
            feed.values(nights.get(i));
            String then = "CAST('" + starts.get(i) + "' AS TIMESTAMP WITH TIME ZONE)";
            assertThat(client.query("SELECT id, name FROM wh." + table + " WHERE _sluice_valid_from <= " + then
                            + " AND (_sluice_valid_to IS NULL OR _sluice_valid_to > " + then + ")"))
                    .isEqualTo(client.query("SELECT * FROM feed"));
        }
    }

    @Test
    void historyTakesOverATableAndNeverGoesBackInTime() throws Exception {
        feed.values(1L, "a", 2L, "b");
        load("REPLACE");
        load("HISTORY ON (id)");
        own("UPDATE $table SET _sluice_valid_from = '2100-01-01 00:00:00+00' WHERE id = 1");
        feed.values(1L, "new");
        load("HISTORY ON (id) OPTIONS (delete_missing = 'mark')");
        assertThat(select("id, name, _sluice_valid_from < _sluice_valid_to, _sluice_deleted_at IS NOT NULL"))
                .containsExactly("1|a|true|false", "1|new|null|false", "2|b|true|true");
    }

    @Test
    void replaceWhereTouchesOnlyTheRowsThatMeetIt() throws Exception {
        feed.values(1L, "a", 2L, "a", 3L, "A", 4L, "a ", 5L, null);
        load("REPLACE");
        feed.values(6L, "a", 7L, null);
        assertRefused("REPLACE WHERE name = 'a'").hasMessageContainingAll("Row 2", "name = 'a'", "is unchanged");
        feed.values(6L, "a");
        load("REPLACE WHERE name = 'a' OR id + 1 = 0");
        assertRows("3|A", "4|a ", "5|null", "6|a");
        assertThat(counts()).containsExactly("5|0|0", "1|0|2");
    }

    @Test
    void aParentAndItsChildrenArePublishedTogether() throws Exception {
        String mode = "MERGE ON (id) OPTIONS (children = true, delete_missing = ";
        String parts = "SELECT * FROM wh." + table + "_parts";
        own("CREATE TABLE " + warehouse.name(table + "_parts")
                + (isBigQuery()
                        ? " (`feed_id` INT64, `part` STRING, `mine` INT64 NOT NULL)"
                        : " (feed_id BIGINT, part VARCHAR(9), mine BIGINT NOT NULL)"));
        feed.columns("id", BIGINT, "parts", VARCHAR).values(1L, "a,b", 2L, "c");
        load("MERGE ON (id)");
        feed.values(1L, "x");
        assertRefused(mode + "true)").hasMessageContaining("are unchanged");
        assertRows("1|a,b", "2|c");
        own("ALTER TABLE " + warehouse.name(table + "_parts") + " DROP COLUMN " + (isBigQuery() ? "`mine`" : "mine"));

        feed.values(1L, "a,b", 2L, "c", 3L, "d");
        load(mode + "true)");
        feed.values(1L, "e", 3L, "d");
        load(mode + "'mark')");
        assertThat(client.query(parts)).containsExactly("1|e", "2|c", "3|d");
        feed.values(1L, "e,f");
        load(mode + "true)");
        assertThat(client.query(parts)).containsExactly("1|e", "1|f");
        assertThat(client.log(table + "_parts"))
                .extracting(Client.Entry::outcome)
                .containsExactly("failed", "succeeded", "succeeded", "succeeded");
        assertThat(warehouse.leftovers()).isEmpty();
    }

    @Test
    void anIncrementalLoadFindsDeletesByReadingKeys() throws Exception {
        String mode = "MERGE ON (name) INCREMENTAL BY id OPTIONS (delete_missing = true";
        feed.generate(120, i -> new Object[] {(long) i, "k" + i});
        load(mode + ")");
        feed.generate(120, i -> new Object[] {i + 2L, "k" + (i + 2)});
        assertThat(load(mode + ")")).isEqualTo(3);
        assertThat(rows()).isEqualTo(client.query("SELECT * FROM feed"));

        assertThatThrownBy(() -> {
                    feed.values(121L, "k121");
                    load(mode + ")");
                })
                .hasMessageContainingAll("119 of the table's 120 rows", "is unchanged");
        load(mode + ", max_deleted = 119)");

        // A row that is restored keeps its old cursor, which is below the bound.
        feed.values(5L, "k5", 121L, "k121");
        load(mode + ")");
        assertRows("121|k121", "5|k5");
        assertThat(counts()).containsExactly("120|0|0", "2|0|2", "0|0|119", "1|0|0");
        assertThat(warehouse.leftovers()).isEmpty();
    }
}
