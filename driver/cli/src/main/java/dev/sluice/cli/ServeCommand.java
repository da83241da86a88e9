package dev.sluice.cli;

import dev.sluice.jdbc.SluiceConnection;
import dev.sluice.server.MicrosecondHandling;
import dev.sluice.server.ServerContext;
import dev.sluice.server.ServerCredentials;
import dev.sluice.server.ServerPolicy;
import dev.sluice.server.UnreadResults;
import dev.sluice.server.avatica.AvaticaServer;
import dev.sluice.server.postgres.PgServer;
import dev.sluice.spi.text.TextFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Serves the configured sources to Avatica's and PostgreSQL's clients.")
final class ServeCommand extends ConnectedCommand {
    private static final String PASSWORD = "SLUICE_SERVER_PASSWORD";
    private static final String KEYSTORE_PASSWORD = "SLUICE_KEYSTORE_PASSWORD";

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The port for Avatica's protocol. Default: 8765. With 0, any free port.")
    private int port = 8765;

    @Option(names = "--pg-port", paramLabel = "N", description = "Also speaks PostgreSQL's protocol, on this port.")
    private @Nullable Integer pgPort;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "The address to listen on. Default: loopback. Any other needs --keystore.")
    private InetAddress host = InetAddress.getLoopbackAddress();

    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            description = "A file whose first line is the clients' password. Default: the variable " + PASSWORD + ".")
    private @Nullable Path passwordFile;

    @Option(
            names = "--keystore",
            paramLabel = "FILE",
            description =
                    "A PKCS #12 file with the key for TLS. Its password is the variable " + KEYSTORE_PASSWORD + ".")
    private @Nullable Path keystore;

    @Option(names = "--allow-loads", description = "Lets clients change the warehouses.")
    private boolean loads;

    @Option(names = "--allow-native", description = "Lets clients send a database its own SQL.")
    private boolean nativeQueries;

    @Option(
            names = "--microseconds",
            paramLabel = "refuse|cut|text",
            description = "What to do with times finer than Avatica's milliseconds. Default: refuse.")
    private MicrosecondHandling fineTime = MicrosecondHandling.REFUSE;

    @Option(
            names = "--idle-timeout",
            paramLabel = "SECONDS",
            description = "How long a silent client keeps its connection. Default: 600.")
    private int idleSeconds = 600;

    @Override
    public Integer call() throws SQLException, IOException, InterruptedException {
        if (!isPort(port) || (pgPort != null && !isPort(pgPort)) || idleSeconds < 1) {
            throw new UsageException("--port and --pg-port must be from 0 to 65535, and --idle-timeout at least 1.");
        }
        if (!host.isLoopbackAddress() && keystore == null) {
            throw new UsageException("An address other than loopback needs TLS. Give --keystore.");
        }
        ServerCredentials credentials = new ServerCredentials(password(), tls());
        ServerPolicy policy = new ServerPolicy(loads, nativeQueries, fineTime, Duration.ofSeconds(idleSeconds));
        // The first connection shows a mistake in the configuration now, and tells the log what to mask.
        try (SluiceConnection first = connect();
                ActivityLog activity = new ActivityLog(log, first.session()::mask);
                UnreadResults unread = new UnreadResults(Duration.ofSeconds(1))) {
            serve(
                    new ServerContext(credentials, policy, () -> connect(activity), unread, activity::write),
                    String.join(", ", first.session().sources().keySet()));
        }
        return ExitCode.OK;
    }

    private static boolean isPort(int number) {
        return number >= 0 && number <= 65_535;
    }

    private void serve(ServerContext context, String sources) throws IOException, InterruptedException {
        try (AvaticaServer avatica = new AvaticaServer(new InetSocketAddress(host, port), context);
                PgServer postgres =
                        pgPort == null ? null : new PgServer(new InetSocketAddress(host, pgPort), context)) {
            console().say("Serving " + sources + (loads ? "" : ", read-only") + ". Clients connect to");
            console().say("  " + avatica.jdbcUrl());
            Runtime.getRuntime().addShutdownHook(new Thread(avatica::close));
            if (postgres != null) {
                console().say("  " + postgres.url());
                Runtime.getRuntime().addShutdownHook(new Thread(postgres::close));
            }
            avatica.awaitClose();
        }
    }

    private SluiceConnection connect(ActivityLog activity) throws SQLException {
        SluiceConnection opened = connect();
        opened.session().addListener(activity);
        return opened;
    }

    private String password() {
        String password = passwordFile == null
                ? System.getenv(PASSWORD)
                : TextFiles.read(passwordFile).lines().findFirst().orElse("");
        if (password == null || password.isBlank()) {
            throw new UsageException("The server needs a password for its clients. Put it in the variable " + PASSWORD
                    + ", or in a file named by --password-file.");
        }
        return password;
    }

    private Optional<SSLContext> tls() {
        return Optional.ofNullable(keystore)
                .map(file -> ServerCredentials.readKey(
                        file, Objects.requireNonNullElse(System.getenv(KEYSTORE_PASSWORD), "")));
    }
}
