package dev.sluice.cli;

import dev.sluice.jdbc.Driver;
import dev.sluice.jdbc.SluiceConnection;
import dev.sluice.jdbc.config.ConnectionUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that connects to the configured sources, with the options that say which. */
abstract class ConnectedCommand extends SluiceCommand implements Callable<Integer> {
    private static final Path DEFAULT_FILE = Path.of("sluice.yaml");

    @Option(
            names = {"-c", "--config"},
            paramLabel = "FILE",
            description = "The configuration file. Default: sluice.yaml.")
    private @Nullable Path file;

    @Option(
            names = {"-u", "--url"},
            paramLabel = "URL",
            description = "A JDBC URL, such as jdbc:sluice:odata:url=https://host/service.")
    private @Nullable String url;

    @Option(
            names = "--log",
            paramLabel = "FILE",
            description = "Adds a record of statements and requests, without secrets, to a file.")
    @Nullable
    Path log;

    final StatementRunner open() throws SQLException, IOException {
        return new StatementRunner(connect(), console(), log);
    }

    final SluiceConnection connect() throws SQLException {
        return Driver.open(url(), null);
    }

    private String url() {
        if (url != null && file != null) {
            throw new UsageException("Give -c or -u, not both.");
        }
        if (url != null && !ConnectionUrl.accepts(url)) {
            throw new UsageException(
                    "The URL must start with jdbc:sluice:, as in jdbc:sluice:odata:url=https://host/service.");
        }
        if (url == null && file == null && !Files.exists(DEFAULT_FILE)) {
            throw new UsageException(
                    "There is no sluice.yaml in this folder. Name a file with -c, or a source with -u.");
        }
        return url != null ? url : ConnectionUrl.of(file != null ? file : DEFAULT_FILE);
    }
}
