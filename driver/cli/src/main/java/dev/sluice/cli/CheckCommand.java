package dev.sluice.cli;

import dev.sluice.cli.output.TerminalText;
import dev.sluice.jdbc.session.Session;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Source;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(name = "check", description = "Tests each source and warehouse, a line each.")
final class CheckCommand extends ConnectedCommand {
    @Override
    public Integer call() throws SQLException, IOException {
        int status = ExitCode.OK;
        PrintWriter out = console().out();
        try (StatementRunner runner = open()) {
            Session session = runner.session();
            for (Map.Entry<String, Source> source : session.sources().entrySet()) {
                String outcome;
                try {
                    outcome = "ok      " + source.getKey() + ": "
                            + source.getValue().check(session.newExecution(warning -> {}));
                } catch (SluiceException e) {
                    outcome = "FAILED  " + e.in(source.getKey()).getMessage();
                    status = ExitCode.SOFTWARE;
                }
                out.println(TerminalText.escape(session.mask(outcome).replaceAll("\\s*\\R\\s*", " ")));
                out.flush();
            }
        }
        return status;
    }
}
