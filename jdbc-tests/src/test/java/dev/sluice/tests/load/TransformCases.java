package dev.sluice.tests.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.jdbc.SluiceConnection;
import dev.sluice.spi.Execution;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Loads and views whose queries read only their own warehouse. */
abstract class TransformCases extends LoadCases {
    private final AtomicLong rowsRead = new AtomicLong();
    private final String sales = "wh." + table + "_sales";

    TransformCases(TestWarehouse warehouse) {
        super(warehouse);
    }

    @BeforeEach
    void loadSales() throws SQLException {
        client.update(
                "LOAD INTO " + sales + " SELECT id, name, CAST(price AS DECIMAL(9, 2)) AS price, seen FROM (VALUES"
                        + " (1, 'tea', 1.25, TIMESTAMP '2026-01-01 00:00:00.000001'), (2, 'tea', 10.5, TIMESTAMP '2026-02-03 10:00:00'),"
                        + " (3, NULL, 0.01, TIMESTAMP '2026-02-04 10:00:00')) t (id, name, price, seen)");
        client.connection.unwrap(SluiceConnection.class).session().addListener(new Execution.Listener() {
            @Override
            public void rowsRead(long rows) {
                rowsRead.addAndGet(rows);
            }
        });
    }

    @Test
    void aLoadRunsInTheWarehouse() throws SQLException {
        String query =
                "SELECT COALESCE(x.name, '?') || '!' AS label, COUNT(*) AS n, SUM(x.price * 2) AS total, MIN(y.seen) AS seen"
                        + " FROM " + sales + " x JOIN " + sales + " y ON y.id = x.id GROUP BY 1";
        assertThat(client.query("EXPLAIN " + statement("", query)))
                .anyMatch(line -> line.contains("no rows pass through Sluice"));
        assertThat(load("", query)).isEqualTo(2);
        assertThat(rowsRead).hasValue(0);
        assertThat(client.query("SELECT label, n, CAST(total AS DECIMAL(9, 2)), seen FROM wh." + table))
                .containsExactly("?!|1|0.02|2026-02-04 10:00:00", "tea!|2|23.50|2026-01-01 00:00:00.000001");
    }

    @Test
    void aDecimalOfUnknownScaleKeepsItsDigits() throws SQLException {
        load("", "SELECT ROUND(price * 0.0000000123, 12) AS tiny FROM " + sales + " WHERE id = 1");
        assertThat(rowsRead).hasValue(0);
        assertThat(client.query("SELECT tiny = 0.000000015375 FROM wh." + table))
                .containsExactly("true");
    }

    @Test
    void anIncrementalMergeKeepsItsBoundAndItsChecks() throws SQLException {
        String mode = "MERGE ON (id) INCREMENTAL BY seen";
        assertThat(load(mode, "SELECT * FROM " + sales)).isEqualTo(3);
        assertThat(load(mode, "SELECT * FROM " + sales)).isEqualTo(1);
        assertThatThrownBy(() -> load("MERGE ON (name)", "SELECT * FROM " + sales))
                .hasMessageContaining("Column name: A key cannot be NULL");
        assertThatThrownBy(() -> load("MERGE ON (name)", "SELECT * FROM " + sales + " WHERE id < 3"))
                .hasMessageContaining("duplicate keys, such as name = 'tea'");
        assertThat(rowsRead).hasValue(0);
        assertThat(rows()).hasSize(3);
    }

    @Test
    void aGapInTheIdsIsSeenInTheWarehouseToo() throws SQLException {
        String query = "SELECT id FROM " + sales + " WHERE name IS NULL OR price < 2";
        load("MERGE ON (id) INCREMENTAL BY id", query);
        client.update("LOAD INTO " + sales + " MERGE ON (id) SELECT 2 AS id, 1.5 AS price");
        load("MERGE ON (id) INCREMENTAL BY id", query);
        assertRows("1", "2", "3");
    }

    @Test
    void whatTheWarehouseCannotMatchPassesThroughSluice() throws SQLException {
        String query = "SELECT INITCAP(name) AS name FROM " + sales + " WHERE id = 1";
        assertThat(client.query("EXPLAIN " + statement("", query)))
                .anyMatch(line -> line.contains("because Sluice cannot write INITCAP"));
        load("", query);
        assertRows("Tea");
    }

    @Test
    void aViewFollowsItsTableAndIsReplacedOnlyOnRequest() throws SQLException {
        String view = "VIEW wh." + table + " AS SELECT UPPER(name) AS name, COUNT(*) AS n FROM " + sales
                + " WHERE name <> 'it''s' GROUP BY 1";
        client.update("CREATE " + view);
        assertRows("TEA|2");
        client.update("LOAD INTO " + sales + " APPEND SELECT 4 AS id, 'Tea' AS name");
        assertRows("TEA|3");
        assertThatThrownBy(() -> client.update("CREATE " + view))
                .hasMessageContaining("CREATE OR REPLACE VIEW replaces it");
        client.update("CREATE OR REPLACE " + view.replace("<>", "="));
        assertRows();
    }

    @Test
    void aViewIsRefusedWhereItCannotBe() {
        assertThatThrownBy(() -> client.update("CREATE VIEW " + table + " AS SELECT * FROM feed"))
                .hasMessageContaining("it reads src, which is outside wh");
        assertThatThrownBy(() -> client.update("CREATE OR REPLACE VIEW " + sales + " AS SELECT 1 AS n"))
                .hasMessageContaining("is a table");
    }
}
