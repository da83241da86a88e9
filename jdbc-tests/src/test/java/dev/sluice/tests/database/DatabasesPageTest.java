package dev.sluice.tests.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.bigquery.BigQueryType;
import dev.sluice.database.jdbc.JdbcSourceType;
import dev.sluice.tests.Cli;
import dev.sluice.tests.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds docs/databases.md to what it says. */
class DatabasesPageTest {
    @TempDir
    Path folder;

    private static String page() throws Exception {
        return Files.readString(Cli.ROOT.resolve("docs/databases.md"));
    }

    private static Stream<String> examples(String language) throws Exception {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(page())
                .results()
                .map(block -> block.group(1));
    }

    @Test
    void theStatementsRun() throws Exception {
        Map<String, String> erp = Sources.create("postgres", folder, """
                CREATE TABLE invoices AS SELECT DATE '2026-01-01' + n % 2 AS day, n * 40 AS total FROM generate_series(1, 3) n;
                CREATE PROCEDURE close_day(d date, INOUT closed bigint) LANGUAGE sql
                  AS 'SELECT count(*) FROM invoices WHERE day <= d'""");
        List<String> results = new ArrayList<>();
        try (Connection sluice = DriverManager.getConnection(
                        "jdbc:sluice:config=" + Sources.config(folder, Sources.entry("erp", erp)));
                Statement statement = sluice.createStatement()) {
            for (String sql : examples("sql")
                    .flatMap(Pattern.compile(";\n+")::splitAsStream)
                    .toList()) {
                if (statement.execute(sql)) {
                    results.addAll(Sql.rows(statement.getResultSet()));
                }
            }
            assertThat(results).contains("2026-01-02|160", "3");
            assertThat(Sql.rows(sluice, "SELECT * FROM warehouse.closed")).containsExactly("2026-01-31|January");
        }
    }

    @Test
    void theConfigurationOpensAndEverySettingIsDescribed() throws Exception {
        String yaml =
                examples("yaml").findFirst().orElseThrow().replaceAll("\\$\\{\\w+}|\\w+\\.example\\.com", "127.0.0.1");
        DriverManager.getConnection("jdbc:sluice:config=" + Files.writeString(folder.resolve("sluice.yaml"), yaml))
                .close();
        assertThat(page())
                .contains(Stream.of(new JdbcSourceType(), new BigQueryType())
                        .flatMap(type -> type.settings().stream())
                        .map(setting -> "`" + setting.name() + "`")
                        .toList());
    }
}
