package dev.sluice.cli;

import dev.sluice.cli.output.OutputFormat;
import dev.sluice.cli.output.ResultOutput;
import dev.sluice.cli.script.BoundStatement;
import dev.sluice.cli.script.Script;
import dev.sluice.cli.script.ScriptArguments;
import dev.sluice.spi.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of the commands that run statements, and the run that they describe. */
final class ScriptOptions {
    private final Map<String, String> parameters = new LinkedHashMap<>();

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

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
    void parameters(List<String> pairs) {
        // Not a Map option, since picocli would look for quotes in the values.
        for (String pair : pairs) {
            int equals = pair.indexOf('=');
            if (equals < 1) {
                throw misuse("Write a parameter as --param NAME=VALUE.");
            }
            parameters.put(pair.substring(0, equals), pair.substring(equals + 1));
        }
    }

    OutputFormat format() {
        return Optional.ofNullable(format)
                .or(() -> Optional.ofNullable(file).flatMap(OutputFormat::of))
                .orElse(OutputFormat.TABLE);
    }

    ScriptArguments arguments(StatementRunner client) {
        ScriptArguments arguments =
                new ScriptArguments(client.session().configuration().parameters());
        parameters.forEach(arguments::set);
        return arguments;
    }

    void checkSuitsShell() {
        if (file != null || dryRun || format == OutputFormat.XLSX) {
            throw misuse("--output, --dry-run and --format xlsx need a statement to run.");
        }
    }

    void run(Script script, StatementRunner client, Console console) throws SQLException, IOException {
        List<String> used = script.parameters();
        parameters.keySet().stream()
                .filter(name -> Names.match(name, used).isEmpty())
                .forEach(name -> console.say(
                        "Warning: No statement uses the parameter " + name + "." + Names.suggestion(name, used)));
        List<BoundStatement> steps = script.bind(arguments(client));
        if (dryRun) {
            new DryRun(client, console).check(steps);
            return;
        }
        try (ResultOutput output = open(client, console)) {
            client.run(steps, output);
            output.finish();
        }
    }

    private ResultOutput open(StatementRunner client, Console console) throws IOException {
        if (file != null) {
            return ResultOutput.file(format(), file);
        }
        if (format() != OutputFormat.XLSX) {
            return client.standardOutput(format());
        }
        return ResultOutput.bytes(
                OutputFormat.XLSX,
                console.bytes().orElseThrow(() -> misuse("A workbook needs a file. Add --output FILE.")));
    }

    private ParameterException misuse(String message) {
        return new ParameterException(Objects.requireNonNull(command).commandLine(), message);
    }
}
