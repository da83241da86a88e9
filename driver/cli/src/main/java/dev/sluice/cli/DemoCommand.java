package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import dev.sluice.cli.output.OutputFormat;
import dev.sluice.cli.script.BoundStatement;
import dev.sluice.cli.script.Script;
import dev.sluice.cli.script.ScriptArguments;
import dev.sluice.demo.CarrierService;
import dev.sluice.demo.TradingService;
import dev.sluice.jdbc.Driver;
import dev.sluice.jdbc.config.ConnectionUrl;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(name = "demo", description = "Starts a sample service on loopback, then replicates and queries it.")
final class DemoCommand extends SluiceCommand implements Callable<Integer> {
    /** The words in a comment of the script at which the service's rows change. */
    private static final String NEXT_DAY = "A day passes";

    private static final String CONFIGURATION = """
            version: 1
            sources:
              trading:
                type: odata
                url: %s
              carrier:
                type: rest
                profile: carrier.yaml
            """;

    @Override
    public Integer call() throws SQLException, IOException {
        Script script =
                Script.parse("", Resources.toString(Resources.getResource(DemoCommand.class, "demo.sql"), UTF_8));
        PrintWriter out = console().out();
        Path folder = Files.createTempDirectory("sluice-demo");
        try (TradingService service = TradingService.start();
                CarrierService carrier = new CarrierService()) {
            Files.writeString(folder.resolve("carrier.yaml"), carrier.profile());
            Path file = Files.writeString(folder.resolve("sluice.yaml"), CONFIGURATION.formatted(service.url()));
            out.println("A made-up trading company is being served at " + service.url() + ".");
            // The counts of loaded rows belong with the rest of the story, on standard output.
            Console narrating = new Console(console().in(), out, out, false);
            try (StatementRunner runner =
                    new StatementRunner(Driver.open(ConnectionUrl.of(file), null), narrating, null)) {
                for (BoundStatement step : script.bind(new ScriptArguments(Map.of()))) {
                    if (step.written().comments().contains(NEXT_DAY)) {
                        service.tradeForADay();
                    }
                    out.println();
                    out.println(step.written().comments() + step.written().sql() + ";");
                    runner.run(step, runner.standardOutput(OutputFormat.TABLE));
                }
            }
        } finally {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        out.println();
        out.println("Now try a service of your own:");
        out.println("  ./sluice sql -u 'jdbc:sluice:odata:url=https://HOST/SERVICE' 'SELECT * FROM sys.tables'");
        return ExitCode.OK;
    }
}
