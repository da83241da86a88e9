package dev.sluice.tests.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Debian's MariaDB on loopback, started once for the JVM. A test that asks for it is skipped if it is not installed. */
final class MariaDbServer {
    private static final Path PROGRAM = Path.of(System.getProperty("sluice.mariadb", "/usr/sbin/mariadbd"));
    private static MariaDbServer instance;

    private final int port;
    private int databases;

    private MariaDbServer() throws Exception {
        Path data = Files.createTempDirectory("sluice-mariadb");
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        // With no grant tables, it needs nothing in its folder and trusts every user.
        Process server = new ProcessBuilder(
                        PROGRAM.toString(),
                        "--no-defaults",
                        "--skip-grant-tables",
                        "--user=" + System.getProperty("user.name"),
                        "--datadir=" + data,
                        "--socket=" + data.resolve("socket"),
                        "--bind-address=127.0.0.1",
                        "--port=" + port,
                        "--innodb-log-file-size=8M",
                        "--sql-mode=",
                        "--default-time-zone=+05:45")
                .redirectErrorStream(true)
                .redirectOutput(data.resolve("log").toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.destroyForcibly().onExit().join();
            try (Stream<Path> files = Files.walk(data)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
        while (!Files.readString(data.resolve("log")).contains("ready for connections")) {
            assertThat(server.waitFor(100, TimeUnit.MILLISECONDS))
                    .as(Files.readString(data.resolve("log")))
                    .isFalse();
        }
    }

    static synchronized MariaDbServer get() throws Exception {
        assumeTrue(Files.isExecutable(PROGRAM), "Install mariadb-server, or name mariadbd with -Dsluice.mariadb.");
        if (instance == null) {
            instance = new MariaDbServer();
        }
        return instance;
    }

    /** The settings for a new database in which these statements have run. Takes "mysql" or "mariadb" for the driver. */
    synchronized Map<String, String> create(String driver, String... statements) throws Exception {
        String name = "test" + ++databases;
        try (Connection direct = DriverManager.getConnection("jdbc:mariadb://127.0.0.1:" + port, "root", "");
                Statement statement = direct.createStatement()) {
            statement.execute("CREATE DATABASE " + name + " CHARACTER SET utf8mb4");
            statement.execute("USE " + name);
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
        return new HashMap<>(Map.of(
                "type",
                "jdbc",
                "url",
                "jdbc:" + driver + "://127.0.0.1:" + port + "/" + name,
                "user",
                "root",
                "driverJar",
                Sources.jarOf(
                        driver.equals("mysql") ? com.mysql.cj.jdbc.Driver.class : org.mariadb.jdbc.Driver.class)));
    }
}
