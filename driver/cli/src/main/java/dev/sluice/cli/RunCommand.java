package dev.sluice.cli;

import dev.sluice.cli.script.Script;
import dev.sluice.spi.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs a script, and stops at the first error.")
final class RunCommand implements Callable<Integer> {
    private final Console console;

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Mixin
    private ScriptOptions options = new ScriptOptions();

    @Parameters(paramLabel = "SCRIPT", description = "A UTF-8 file of statements, each ending in a semicolon.")
    private Path file = Path.of("");

    RunCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws SQLException, IOException {
        Script script = Script.parse(file.toString(), TextFiles.read(file));
        try (StatementRunner client = new StatementRunner(connection.connect(), console, connection.log())) {
            options.run(script, client, console);
        }
        return ExitCode.OK;
    }
}
