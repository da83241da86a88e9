package dev.sluice.tests.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** {@code java -jar sluice.jar serve}, on the sluice.yaml of a folder. Its clients are the stock Avatica driver. */
final class RunningServer implements AutoCloseable {
    static final String PASSWORD = "open:sesame";

    private final Process process;
    private final String url;
    private final BufferedReader output;

    RunningServer(Path folder, String... options) throws IOException {
        ProcessBuilder command = Jar.java(Jar.THIS_JDK, "-jar", Jar.FULL, "serve", "--port", "0");
        command.command().addAll(List.of(options));
        command.environment().put("SLUICE_SERVER_PASSWORD", PASSWORD);
        command.environment().put("SLUICE_KEYSTORE_PASSWORD", PASSWORD);
        process = command.directory(folder.toFile()).redirectErrorStream(true).start();
        output = process.inputReader(UTF_8);
        String greeting = output.readLine();
        if (greeting == null || !greeting.startsWith("Serving ")) {
            process.destroyForcibly();
            throw new AssertionError("The server said: " + greeting);
        }
        url = output.readLine().strip();
    }

    /** For a server that was given {@code --pg-port}. It can be asked once. */
    String postgresUrl() throws IOException {
        return output.readLine().strip();
    }

    URI address() {
        return URI.create(url.replaceAll(".*url=|;.*", ""));
    }

    Connection connect(String properties) throws SQLException {
        return connect(PASSWORD, properties);
    }

    Connection connect(String password, String properties) throws SQLException {
        return DriverManager.getConnection(url.replace("...", password) + ";" + properties);
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
