package dev.sluice.tests.server;

import dev.sluice.jdbc.config.ConnectionUrl;
import dev.sluice.server.MicrosecondHandling;
import dev.sluice.server.ServerContext;
import dev.sluice.server.ServerCredentials;
import dev.sluice.server.ServerPolicy;
import dev.sluice.server.UnreadResults;
import dev.sluice.server.postgres.PgServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import javax.net.ssl.SSLContext;

/** The PostgreSQL endpoint in this JVM, on loopback. */
public final class ServedSluice implements AutoCloseable {
    public static final String PASSWORD = "öpen sesame";
    public static final ServerPolicy READ_ONLY = policy(false, Duration.ofMinutes(10));
    public static final ServerPolicy LOADS = policy(true, Duration.ofMinutes(10));

    private final Queue<String> log = new ConcurrentLinkedQueue<>();
    private final ServerContext context;
    private final PgServer server;

    /** Serves what a URL of the driver's names. */
    public ServedSluice(String url, ServerPolicy policy) throws IOException {
        this(url, policy, Optional.empty(), Duration.ofSeconds(1));
    }

    ServedSluice(String url, ServerPolicy policy, Optional<SSLContext> tls, Duration sweep) throws IOException {
        context = new ServerContext(
                new ServerCredentials(PASSWORD, tls),
                policy,
                () -> dev.sluice.jdbc.Driver.open(url, null),
                new UnreadResults(sweep),
                (kind, text) -> log.add(kind + " " + text));
        server = new PgServer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), context);
    }

    /** Serves only a DuckDB warehouse in the folder, as {@code wh}. */
    public static ServedSluice warehouse(Path folder, ServerPolicy policy) throws IOException {
        return new ServedSluice(warehouseUrl(folder), policy);
    }

    static String warehouseUrl(Path folder) throws IOException {
        return ConnectionUrl.of(Files.writeString(folder.resolve("sluice.yaml"), "warehouses: {wh: {type: duckdb}}"));
    }

    static ServerPolicy policy(boolean loads, Duration idleTimeout) {
        return new ServerPolicy(loads, false, MicrosecondHandling.REFUSE, idleTimeout);
    }

    public int port() {
        return server.port();
    }

    ServerContext context() {
        return context;
    }

    public Queue<String> log() {
        return log;
    }

    /** Connects with pgjdbc, whose properties are given as in a URL. */
    public Connection connect(String properties) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + port() + "/sluice?" + properties, "ann", PASSWORD);
    }

    public WireClient signIn() throws IOException {
        return WireClient.signIn(port(), "sluice");
    }

    @Override
    public void close() {
        server.close();
        context.unread().close();
    }
}
