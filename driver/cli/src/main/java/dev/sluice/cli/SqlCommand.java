package dev.sluice.cli;

import dev.sluice.cli.script.Script;
import dev.sluice.cli.shell.Shell;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(name = "sql", description = "Runs SQL from the command line or standard input, or else opens a shell.")
final class SqlCommand extends ScriptCommand {
    @Parameters(arity = "0..1", paramLabel = "SQL", description = "One or more statements.")
    private @Nullable String sql;

    @Override
    public Integer call() throws SQLException, IOException {
        try (StatementRunner runner = open()) {
            if (sql == null && console().interactive()) {
                checkSuitsShell();
                new Shell(runner, console(), arguments(runner), format()).run();
            } else {
                run(Script.parse("", sql != null ? sql : standardInput()), runner);
            }
        }
        return ExitCode.OK;
    }

    private String standardInput() throws IOException {
        StringWriter text = new StringWriter();
        try {
            console().in().transferTo(text);
        } catch (CharacterCodingException e) {
            throw new SluiceException(ErrorCode.IO, "Standard input is not UTF-8 text.", e);
        }
        return text.toString();
    }
}
