package dev.sluice.cli;

import dev.sluice.cli.output.TerminalText;
import dev.sluice.spi.Execution;
import dev.sluice.spi.LoadReport;
import dev.sluice.spi.RequestRecord;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The file that {@code --log} names: a line for each event, with its time and its kind. */
final class ActivityLog implements Execution.Listener, AutoCloseable {
    private final PrintWriter out;
    private final UnaryOperator<String> mask;

    ActivityLog(@Nullable Path file, UnaryOperator<String> mask) throws IOException {
        this.out = new PrintWriter(
                file != null
                        ? Files.newBufferedWriter(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)
                        : Writer.nullWriter(),
                true);
        this.mask = mask;
    }

    void write(String kind, String text) {
        out.println(Instant.now() + " " + kind + " " + TerminalText.escape(mask.apply(text)));
    }

    @Override
    public void warning(String message) {
        write("warning", message);
    }

    @Override
    public void request(RequestRecord request) {
        write(
                "request",
                request.source() + " " + request.method() + " " + request.url() + " "
                        + Objects.toString(request.status(), "no reply") + ", "
                        + request.rows() + " rows, " + request.bytes() + " bytes, "
                        + request.duration().toMillis() + " ms"
                        + (request.error() == null ? "" : ", " + request.error()));
    }

    @Override
    public void loaded(LoadReport load) {
        write(
                "loaded",
                load.target() + ", " + load.inserted() + " inserted, " + load.updated() + " updated, " + load.deleted()
                        + " deleted");
    }

    @Override
    public void waiting(Duration duration, String reason) {
        write("wait", duration.toMillis() + " ms, " + reason);
    }

    @Override
    public void close() {
        out.close();
    }
}
