package dev.sluice.tests.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Cli;
import dev.sluice.tests.Sql;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Carries on the jobs in a warehouse that release 0.1.0 wrote. That release made warehouse.duckdb by running loads.sql
 * once, over the tables of shop.sql.
 */
class ReleasedLoadLogTest {
    private static final Path FIXTURE = Cli.ROOT.resolve("jdbc-tests/src/test/resources/released-0.1.0/loads");

    @TempDir
    Path folder;

    @Test
    void boundsLoadIdsAndStagingMarksStillHold() throws Exception {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(FIXTURE.resolve("warehouse.duckdb.gz")))) {
            Files.copy(in, folder.resolve("warehouse.duckdb"));
        }
        TestWarehouse.run(
                DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("shop.duckdb")),
                Files.readString(FIXTURE.resolve("shop.sql")).replace("range(1, 6)", "range(1, 7)"));
        Path config = Files.copy(FIXTURE.resolve("sluice.yaml"), folder.resolve("sluice.yaml"));

        try (Connection sluice = DriverManager.getConnection("jdbc:sluice:config=" + config)) {
            assertThat(Sql.rows(sluice, "SELECT outcome FROM sys.loads"))
                    .hasSize(5)
                    .containsOnly("succeeded");
            assertThat(Sql.rows(sluice, "SELECT run_id, inserted FROM sys.loads"))
                    .containsOnly("null|null");
            List<Long> counts = new ArrayList<>();
            for (String load : Files.readString(FIXTURE.resolve("loads.sql")).split(";\n", -1)) {
                if (!load.isEmpty()) {
                    counts.add((long) Sql.update(sluice, load));
                }
            }
            // Each incremental job reads the row at its bound and the new one, and the load_id loads nothing.
            assertThat(counts).containsExactly(2L, 2L, 2L, 0L, 6L);
            assertThat(Sql.rows(
                            sluice,
                            "SELECT version, COUNT(*), COUNT(run_id) FROM wh._sluice_loads GROUP BY 1 ORDER BY 1"))
                    .containsExactly("1|5|0", "2|5|5");
            assertThat(
                            Sql.rows(
                                    sluice,
                                    "SELECT inserted, updated, deleted FROM sys.loads WHERE run_id IS NOT NULL ORDER BY started_at"))
                    .containsExactly("1|0|0", "1|0|0", "1|0|0", "null|null|null", "6|0|5");
            for (String table : List.of("every_type", "by_id", "joined", "staged")) {
                assertThat(Sql.rows(sluice, "SELECT id FROM wh." + table + " ORDER BY id"))
                        .containsExactly("1", "2", "3", "4", "5", "6");
            }
            assertThat(Sql.rows(sluice, "SELECT id FROM wh.history")).hasSize(5);
        }
    }
}
