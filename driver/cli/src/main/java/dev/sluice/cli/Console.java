package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.cli.output.TerminalText;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Optional;

/**
 * The three standard streams, in UTF-8.
 *
 * @param terminal whether a person is watching standard error
 * @param interactive whether standard input and output are both a terminal
 * @param bytes standard output, where it can take a file that is not text
 */
public record Console(
        BufferedReader in,
        PrintWriter out,
        PrintWriter err,
        boolean terminal,
        boolean interactive,
        Optional<OutputStream> bytes) {
    /** Streams that carry only text, and no shell. */
    public Console(BufferedReader in, PrintWriter out, PrintWriter err, boolean terminal) {
        this(in, out, err, terminal, false, Optional.empty());
    }

    /** Java cannot tell whether standard error alone is a terminal, so the launcher script sets sluice.terminal. */
    static Console system() {
        String told = System.getProperty("sluice.terminal");
        boolean interactive = isInteractive();
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        return new Console(
                new BufferedReader(new InputStreamReader(System.in, UTF_8.newDecoder())),
                new PrintWriter(out, false, UTF_8),
                new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                told == null ? interactive : Boolean.parseBoolean(told),
                interactive,
                interactive ? Optional.empty() : Optional.of(out));
    }

    /** From Java 22 there may be a console without a terminal, and a new method tells. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isInteractive() {
        try {
            return System.console() != null
                    && (Boolean) java.io.Console.class.getMethod("isTerminal").invoke(System.console());
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }

    /** Writes a message to standard error, with any control character that a service put in it made harmless. */
    public void say(String message) {
        out.flush();
        message.lines().map(TerminalText::escape).forEach(err::println);
    }

    /** The next line of standard input, or nothing once it has ended or cannot be read. */
    public Optional<String> readLine() {
        try {
            return Optional.ofNullable(in.readLine());
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }
}
