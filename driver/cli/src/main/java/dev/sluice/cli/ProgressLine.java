package dev.sluice.cli;

import dev.sluice.cli.output.TerminalText;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RequestRecord;
import dev.sluice.spi.run.ChildTask;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Prints warnings as they come, and on a terminal keeps one live line of a running statement's rows, rate and waits. */
final class ProgressLine implements Execution.Listener {
    private static final Duration REDRAW = Duration.ofMillis(250);
    private static final String ERASE_LINE = "\r\u001b[K";

    private final Console console;
    private @Nullable ChildTask<?> timer;
    private long start;
    private long rows;
    private long requests;
    private String tables = "";
    private long waitEnd;
    private String waitReason = "";
    private boolean drawn;

    ProgressLine(Console console) {
        this.console = console;
    }

    synchronized void start() {
        start = System.nanoTime();
        waitEnd = start;
        rows = 0;
        requests = 0;
        tables = "";
        if (console.terminal()) {
            timer = Execution.detached().<Boolean>fork(task -> {
                while (true) {
                    task.sleep(REDRAW, "redraw");
                    draw();
                }
            });
        }
    }

    synchronized void stop() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
        erase();
    }

    /** Wraps standard output so that the live line is erased before each write, and so that a closed pipe is an error. */
    Writer aside(PrintWriter out) {
        return new Writer() {
            @Override
            public void write(char[] text, int offset, int length) throws IOException {
                synchronized (ProgressLine.this) {
                    erase();
                    out.write(text, offset, length);
                    if (out.checkError()) {
                        throw new IOException("Standard output is closed or full.");
                    }
                }
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
    }

    private synchronized void draw() {
        if (timer == null) {
            return;
        }
        long now = System.nanoTime();
        double seconds = (now - start) / 1e9;
        String waiting = waitEnd - now > 0
                ? String.format(Locale.ROOT, ", waiting %.0f s (%s)", Math.ceil((waitEnd - now) / 1e9), waitReason)
                : "";
        console.err()
                .printf(
                        Locale.ROOT,
                        "%s%s%,d rows, %,.0f rows/s, %,d requests, %.0f s%s",
                        ERASE_LINE,
                        tables,
                        rows,
                        rows / seconds,
                        requests,
                        seconds,
                        waiting);
        console.err().flush();
        drawn = true;
    }

    private void erase() {
        if (drawn) {
            console.err().print(ERASE_LINE);
            console.err().flush();
            drawn = false;
        }
    }

    @Override
    public void warning(String message) {
        say("Warning: " + message);
    }

    /** Prints a line above the live one. */
    synchronized void say(String message) {
        erase();
        console.say(message);
    }

    @Override
    public synchronized void request(RequestRecord request) {
        requests++;
    }

    @Override
    public synchronized void rowsRead(long count) {
        rows += count;
    }

    @Override
    public synchronized void tablesDone(int done, int total) {
        tables = done + " of " + total + " tables, ";
    }

    @Override
    public synchronized void waiting(Duration duration, String reason) {
        waitEnd = System.nanoTime() + duration.toNanos();
        waitReason = TerminalText.escape(reason);
    }
}
