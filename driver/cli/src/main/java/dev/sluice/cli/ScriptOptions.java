package dev.sluice.cli;

import dev.sluice.cli.output.OutputFormat;
import dev.sluice.cli.output.ReplacedFile;
import dev.sluice.cli.output.ResultOutput;
import dev.sluice.cli.script.BoundStatement;
import dev.sluice.cli.script.Script;
import dev.sluice.cli.script.ScriptArguments;
import dev.sluice.spi.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that run statements, and the run that they describe. */
final class ScriptOptions {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table, csv, json or xlsx. Default: as the output file's name ends, else table.")
    private @Nullable OutputFormat format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Writes the rows to a file, which appears only if every statement succeeds.")
    private @Nullable Path file;

    @Option(names = "--dry-run", description = "Checks and explains each statement, and changes nothing.")
    private boolean dryRun;

    @Option(names = "--param", paramLabel = "NAME=VALUE", description = "Gives :NAME a value. May be repeated.")
    private List<String> pairs = new ArrayList<>();

    /** They are not a Map option, since picocli would look for quotes in the values. */
    private Map<String, String> parameters() {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String pair : pairs) {
            int equals = pair.indexOf('=');
            if (equals < 1) {
                throw new UsageException("Write a parameter as --param NAME=VALUE.");
            }
            parameters.put(pair.substring(0, equals), pair.substring(equals + 1));
        }
        return parameters;
    }

    OutputFormat format() {
        return Optional.ofNullable(format)
                .or(() -> Optional.ofNullable(file).flatMap(OutputFormat::of))
                .orElse(OutputFormat.TABLE);
    }

    ScriptArguments arguments(StatementRunner runner) {
        ScriptArguments arguments =
                new ScriptArguments(runner.session().configuration().parameters());
        parameters().forEach(arguments::set);
        return arguments;
    }

    void checkSuitsShell() {
        if (file != null || dryRun || format == OutputFormat.XLSX) {
            throw new UsageException("--output, --dry-run and --format xlsx need a statement to run.");
        }
    }

    void run(Script script, StatementRunner runner, Console console) throws SQLException, IOException {
        List<String> used = script.parameters();
        parameters().keySet().stream()
                .filter(name -> Names.match(name, used).isEmpty())
                .forEach(name -> console.say(
                        "Warning: No statement uses the parameter " + name + "." + Names.suggestion(name, used)));
        List<BoundStatement> steps = script.bind(arguments(runner));
        if (dryRun) {
            new DryRun(runner, console).check(steps);
            return;
        }
        try (ReplacedFile target = file == null ? null : new ReplacedFile(file)) {
            ResultOutput output =
                    target == null ? standardOutput(runner, console) : ResultOutput.bytes(format(), target.stream());
            runner.run(steps, output);
            output.finish();
            if (target != null) {
                target.finish();
            }
        }
    }

    private ResultOutput standardOutput(StatementRunner runner, Console console) {
        if (format() != OutputFormat.XLSX) {
            return runner.standardOutput(format());
        }
        return ResultOutput.bytes(
                OutputFormat.XLSX,
                console.bytes().orElseThrow(() -> new UsageException("A workbook needs a file. Add --output FILE.")));
    }
}
