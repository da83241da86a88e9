package dev.sluice.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.TradingService;
import dev.sluice.tests.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A folder with a sluice.yaml that names the demo's service, and the commands that a user runs there. */
abstract class Project {
    static TradingService service;

    @TempDir
    Path folder;

    Path configuration;

    @BeforeAll
    static void start() {
        service = TradingService.start();
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @BeforeEach
    void configure() throws IOException {
        configuration = Files.writeString(folder.resolve("sluice.yaml"), """
                sources:
                  trading: {type: odata, url: "%s"}
                warehouses:
                  wh: {type: duckdb, path: w.duckdb}
                params:
                  country: Germany
                  zip: 01234
                """.formatted(service.url()));
    }

    Cli sql(String sql, String... options) {
        return command("sql", sql, options);
    }

    /** Runs a script, whose file the result calls job.sql. */
    Cli run(String script, String... options) throws IOException {
        String file = Files.writeString(folder.resolve("job.sql"), script).toString();
        Cli result = command("run", file, options);
        return new Cli(
                result.status(),
                result.out().replace(file, "job.sql"),
                result.err().replace(file, "job.sql"));
    }

    /** The rows of a query that must succeed, as CSV without its header. */
    List<String> rows(String sql, String... parameters) {
        Cli result = sql(
                sql,
                Stream.concat(Stream.of("--format=csv"), Stream.of(parameters).map(pair -> "--param=" + pair))
                        .toArray(String[]::new));
        assertThat(result.status()).as(result.err()).isZero();
        return result.out().lines().skip(1).toList();
    }

    List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    private Cli command(String name, String operand, String... options) {
        return Cli.run(
                Stream.of(List.of(name, "-c", configuration.toString()), List.of(options), List.of("--", operand))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
    }
}
