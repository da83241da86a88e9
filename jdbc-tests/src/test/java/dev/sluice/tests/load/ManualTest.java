package dev.sluice.tests.load;

import static dev.sluice.tests.Manual.examples;
import static dev.sluice.tests.Sql.rows;
import static dev.sluice.tests.Sql.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.TradingService;
import dev.sluice.jdbc.config.Registry;
import dev.sluice.tests.Cli;
import dev.sluice.tests.load.bigquery.BigQueryFake;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds docs/loading.md and docs/warehouses.md to what they say. */
class ManualTest {
    @TempDir
    Path folder;

    @Test
    void eachLoadRunsTwiceOnTheDemo() throws Exception {
        List<String> statements =
                List.of(String.join("", examples("docs/loading.md", "sql")).split(";\n"));
        try (TradingService demo = TradingService.start();
                Connection connection = DriverManager.getConnection(
                        "jdbc:sluice:odata:url=" + demo.url() + ";warehouse=" + folder.resolve("w.duckdb"))) {
            for (String sql : statements) {
                if (sql.startsWith("LOAD")) {
                    assertThat(update(connection, sql)).as(sql).isPositive();
                    update(connection, sql);
                } else if (sql.startsWith("CREATE")) {
                    update(connection, sql);
                    assertThat(rows(connection, "SELECT * FROM warehouse.busy_countries"))
                            .isNotEmpty();
                } else {
                    assertThat(rows(connection, sql)).as(sql).hasSize(2 * (statements.size() - 2));
                }
            }
            assertThat(rows(connection, "SELECT url FROM sys.requests"))
                    .anyMatch(url -> url.matches(".*OrderDate.{1,3}ge.*OrderDate.{1,3}eq.{1,3}null.*"));
            assertThat(rows(connection, "SELECT COUNT(*) FROM warehouse.orders"))
                    .isEqualTo(rows(connection, "SELECT COUNT(*) FROM Orders"));
        }
    }

    @Test
    void theExampleConfigurationOpensWithoutTouchingAnything() throws Exception {
        Path config = Files.writeString(
                folder.resolve("sluice.yaml"),
                examples("docs/warehouses.md", "yaml")
                        .get(0)
                        .replaceAll("\\$\\{\\w+}", "secret")
                        .replaceAll("\\w+\\.example\\.com", "127.0.0.1"));
        DriverManager.getConnection("jdbc:sluice:config=" + config).close();
        assertThat(folder.toFile().list()).containsExactly("sluice.yaml");
    }

    @Test
    void everySettingIsDescribed() throws Exception {
        String page = Files.readString(Cli.ROOT.resolve("docs/warehouses.md"));
        assertThat(Registry.WAREHOUSES)
                .hasSize(4)
                .allSatisfy(type -> assertThat(type.settings())
                        .allSatisfy(setting -> assertThat(page).contains("`" + setting.name() + "`")));
    }

    @Test
    void checkGivesALineForEachWarehouse() throws Exception {
        RedshiftStandIn redshift = RedshiftStandIn.get();
        Map<String, String> good = redshift.settings(redshift.createDatabase());
        Map<String, String> noBucket = new HashMap<>(good);
        noBucket.put("staging", "s3://elsewhere/prefix");
        Path config = Files.writeString(
                folder.resolve("sluice.yaml"),
                "version: 1\nwarehouses:\n"
                        + Client.yaml("duck", Map.of("type", "duckdb"))
                        + Client.yaml(
                                "pg",
                                PostgresServer.get()
                                        .settings(PostgresServer.get().createDatabase()))
                        + Client.yaml("rs", good)
                        + Client.yaml(
                                "bq",
                                BigQueryFake.get().settings(BigQueryFake.get().createDataset()))
                        + Client.yaml("broken", noBucket));

        Cli check = Cli.run("check", "-c", config.toString());

        assertThat(check.status()).isEqualTo(1);
        assertThat(check.out())
                .containsSubsequence(
                        "duck: not created yet",
                        "pg: 0 tables",
                        "rs: 0 tables",
                        "bq: 0 tables",
                        "FAILED  broken: Cannot list s3://elsewhere/prefix/");
    }
}
