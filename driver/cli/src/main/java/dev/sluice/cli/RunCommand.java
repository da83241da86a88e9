package dev.sluice.cli;

import dev.sluice.cli.script.Script;
import dev.sluice.spi.text.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs a script, and stops at the first error.")
final class RunCommand extends ScriptCommand {
    @Parameters(paramLabel = "SCRIPT", description = "A UTF-8 file of statements, each ending in a semicolon.")
    private Path file = Path.of("");

    @Option(names = "--keep-going", description = "Goes on after a failed statement, and exits with 1 at the end.")
    private boolean keepGoing;

    @Override
    boolean keepsGoing() {
        return keepGoing;
    }

    @Override
    public Integer call() throws SQLException, IOException {
        Script script = Script.parse(file.toString(), TextFiles.read(file));
        try (StatementRunner runner = open()) {
            run(script, runner);
        }
        return ExitCode.OK;
    }
}
