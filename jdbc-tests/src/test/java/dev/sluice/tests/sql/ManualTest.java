package dev.sluice.tests.sql;

import static dev.sluice.tests.Manual.examples;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.TradingService;
import dev.sluice.tests.Cli;
import dev.sluice.tests.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the README, docs/sql.md and docs/pushdown.md to what they say. */
class ManualTest {
    private final TradingService demo = TradingService.start();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        demo.close();
    }

    @Test
    void theReadmesStatementsRunWithItsConfiguration() throws IOException {
        Path config = Files.writeString(
                folder.resolve("sluice.yaml"),
                examples("README.md", "yaml")
                        .get(0)
                        .replace("https://host/service", demo.url())
                        .replace("${ERP_PASSWORD}", "secret"));
        assertThat(Cli.run("check", "-c", config.toString()).status()).isZero();
        assertThat(Cli.run(
                                "sql",
                                "-c",
                                config.toString(),
                                examples("README.md", "sql").get(0))
                        .err())
                .contains("Loaded 2,345 rows into wh.erp.Orders")
                .doesNotContain("Error");
        String url = "jdbc:sluice:odata:url=" + demo.url() + ";warehouse=" + folder.resolve("w.duckdb");
        assertThat(Cli.run(
                                "sql",
                                "-u",
                                url,
                                "--format",
                                "csv",
                                examples("README.md", "sql").get(1))
                        .out())
                .endsWith("COUNT(*)\n413\n");
    }

    @Test
    void eachQueryGivesRowsAndThePlanIsAsShown() throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:sluice:odata:url=" + demo.url())) {
            for (String sql : examples("docs/sql.md", "sql")) {
                assertThat(Sql.rows(connection, sql)).as(sql).isNotEmpty();
            }
            assertThat(Sql.text(connection, examples("docs/pushdown.md", "sql").get(0))
                            .replace(demo.url(), "https://host"))
                    .isEqualTo(examples("docs/pushdown.md", "text").get(0).stripTrailing());
        }
    }
}
