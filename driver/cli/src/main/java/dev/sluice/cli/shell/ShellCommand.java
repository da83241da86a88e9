package dev.sluice.cli.shell;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the shell does besides SQL. No statement starts with one of these words. */
enum ShellCommand {
    HELP("", "Shows this. Tab completes a name, and Ctrl-C cancels a statement."),
    SCHEMAS("[SOURCE]", "Lists the sources and warehouses, or the schemas inside one."),
    TABLES("[SCHEMA]", "Lists a schema's tables."),
    COLUMNS("TABLE", "Lists a table's columns."),
    FORMAT("table|csv|json", "Sets the form of results."),
    PARAM("[NAME=VALUE]", "Gives :NAME a value, or lists the parameters."),
    QUIT("", "Leaves the shell, as exit and Ctrl-D do.");

    /** A command may start with a backslash, a dot or ! as in other shells, and may end with a semicolon. */
    private static final Pattern ENTRY = Pattern.compile("[\\\\.!]?(\\w+)(?:\\h+(.*?))?;?");

    record ShellCall(ShellCommand command, String argument) {}

    private final String operand;
    private final String description;

    ShellCommand(String operand, String description) {
        this.operand = operand;
        this.description = description;
    }

    static Optional<ShellCall> parse(String entry) {
        Matcher parts = ENTRY.matcher(entry.strip());
        if (!parts.matches()) {
            return Optional.empty();
        }
        String word = Names.fold(parts.group(1)).replaceFirst("^(exit|q)$", "quit");
        String argument = parts.group(2) == null ? "" : parts.group(2).strip();
        return Arrays.stream(values())
                .filter(command -> command.word().equals(word))
                .findFirst()
                .map(command -> new ShellCall(command, argument));
    }

    static boolean isQuit(String entry) {
        return parse(entry).equals(Optional.of(new ShellCall(QUIT, "")));
    }

    String word() {
        return Names.fold(name());
    }

    String usage() {
        return (word() + " " + operand).strip();
    }

    String description() {
        return description;
    }

    SluiceException misuse() {
        return new SluiceException(ErrorCode.SYNTAX, "Write it as: " + usage());
    }
}
