package dev.sluice.cli.shell;

import dev.sluice.cli.Console;
import dev.sluice.cli.StatementRunner;
import dev.sluice.cli.output.AlignedLayout;
import dev.sluice.cli.output.OutputFormat;
import dev.sluice.cli.script.Script;
import dev.sluice.cli.script.ScriptArguments;
import dev.sluice.jdbc.SluiceVersion;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads statements and commands from the terminal until it is told to quit. No failure of one of them ends it. */
public final class Shell {
    private final StatementRunner runner;
    private final Console console;
    private final ScriptArguments arguments;
    private OutputFormat format;

    /** What Ctrl-C stops while a shell command such as {@code tables} runs. An SQL statement has its own. */
    private volatile Execution execution = Execution.detached();

    public Shell(StatementRunner runner, Console console, ScriptArguments arguments, OutputFormat format) {
        this.runner = runner;
        this.console = console;
        this.arguments = arguments;
        this.format = format;
    }

    public void run() throws IOException {
        NameCache names = new NameCache(runner.session());
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .graphemeCluster(false)
                .build()) {
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .appName("sluice")
                    .parser(new EntryParser())
                    .completer(new SqlCompleter(names))
                    .variable(LineReader.SECONDARY_PROMPT_PATTERN, "   ...> ")
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .option(LineReader.Option.CASE_INSENSITIVE, true)
                    .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false)
                    .option(LineReader.Option.INSERT_TAB, true)
                    .build();
            try {
                reader.setVariable(LineReader.HISTORY_FILE, HistoryFile.create());
            } catch (IOException e) {
                console.say("Warning: The history will not be saved: " + e);
            }
            terminal.handle(Terminal.Signal.INT, signal -> cancel());
            console.say("Sluice " + SluiceVersion.CURRENT.text() + ". End a statement with a semicolon, or type help.");
            names.prefetch();
            for (Optional<String> entry = read(reader); entry.isPresent(); entry = read(reader)) {
                names.forget();
                obey(entry.get());
            }
        } finally {
            names.forget();
        }
    }

    /** The next entry, or nothing if the user is done. */
    private static Optional<String> read(LineReader reader) {
        try {
            return Optional.of(reader.readLine("sluice> ")).filter(entry -> !ShellCommand.isQuit(entry));
        } catch (UserInterruptException e) {
            return Optional.of("");
        } catch (EndOfFileException e) {
            return Optional.empty();
        }
    }

    private void cancel() {
        runner.cancel();
        execution.stop(new SluiceException(ErrorCode.CANCELLED, "The command was cancelled."));
    }

    private void obey(String entry) {
        execution = runner.session().newExecution(warning -> {});
        try {
            Optional<ShellCommand.ShellCall> call = ShellCommand.parse(entry);
            if (call.isPresent()) {
                obey(call.get().command(), call.get().argument());
            } else {
                runner.run(Script.parse("", entry).bind(arguments), runner.standardOutput(format));
            }
        } catch (SQLException | SluiceException e) {
            console.say("Error: " + runner.session().mask(String.valueOf(e.getMessage())));
        }
    }

    private void obey(ShellCommand command, String argument) {
        SchemaLookup lookup = new SchemaLookup(runner.session(), execution);
        switch (command) {
            case HELP ->
                print(
                        List.of("command", "does"),
                        Arrays.stream(ShellCommand.values()).map(each -> List.of(each.usage(), each.description())));
            case SCHEMAS ->
                print(
                        List.of("schema"),
                        lookup.schemas(DottedName.parse(argument)).stream().map(List::of));
            case TABLES ->
                print(
                        List.of("table", "remarks"),
                        lookup.tables(DottedName.parse(argument)).stream()
                                .map(table -> List.of(table.name(), table.remarks())));
            case COLUMNS ->
                print(
                        List.of("column", "type"),
                        lookup.columns(DottedName.parse(argument)).stream()
                                .map(column -> List.of(
                                        column.name(), column.type() + (column.nullable() ? "" : " NOT NULL"))));
            case FORMAT ->
                format = Stream.of(OutputFormat.TABLE, OutputFormat.CSV, OutputFormat.JSON)
                        .filter(each -> each.name().equalsIgnoreCase(argument))
                        .findFirst()
                        .orElseThrow(command::misuse);
            case PARAM -> parameter(argument);
            case QUIT -> throw command.misuse();
        }
    }

    private void parameter(String assignment) {
        int equals = assignment.indexOf('=');
        if (assignment.isEmpty()) {
            print(
                    List.of("parameter", "value"),
                    arguments.values().entrySet().stream()
                            .map(entry -> List.of(entry.getKey(), Values.toText(entry.getValue()))));
        } else if (equals > 0) {
            arguments.set(
                    assignment.substring(0, equals).strip(),
                    assignment.substring(equals + 1).strip());
        } else {
            throw ShellCommand.PARAM.misuse();
        }
    }

    private void print(List<String> labels, Stream<List<String>> rows) {
        console.out().print(runner.session().mask(AlignedLayout.of(labels, rows.toList())));
        console.out().flush();
    }
}
