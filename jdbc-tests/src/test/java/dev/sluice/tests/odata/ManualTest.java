package dev.sluice.tests.odata;

import static dev.sluice.tests.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.TradingService;
import dev.sluice.tests.Manual;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    /** Connecting checks the settings, and calls nobody. */
    @Test
    void vendorsConfigurationsAreValid(@TempDir Path folder) throws Exception {
        List<String> examples = Manual.examples("docs/odata-vendors.md", "yaml");
        assertThat(examples).hasSize(2);
        for (String yaml : examples) {
            Path file = Files.writeString(folder.resolve("sluice.yaml"), yaml.replaceAll("\\$\\{\\w+}", "x"));
            try (Connection connection = DriverManager.getConnection("jdbc:sluice:config=" + file)) {
                assertThat(connection.isClosed()).isFalse();
            }
        }
    }

    @Test
    void examplesRunOnTheDemo() throws Exception {
        List<String> statements = Pattern.compile("(?s)```sql\n(.*?);\n```")
                .matcher(Files.readString(Path.of("../docs/odata.md")))
                .results()
                .flatMap(block -> Pattern.compile(";\n").splitAsStream(block.group(1)))
                .toList();
        assertThat(statements).isNotEmpty();
        try (TradingService demo = TradingService.start();
                Connection connection = DriverManager.getConnection("jdbc:sluice:odata:url=" + demo.url())) {
            for (String sql : statements) {
                assertThat(rows(connection, sql)).as(sql).isNotEmpty();
            }
        }
    }
}
