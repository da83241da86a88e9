package dev.sluice.cli;

import dev.sluice.cli.output.OutputFormat;
import dev.sluice.cli.output.ReplacedFile;
import dev.sluice.cli.output.ResultOutput;
import dev.sluice.cli.output.TerminalText;
import dev.sluice.cli.script.BoundStatement;
import dev.sluice.cli.script.Script;
import dev.sluice.cli.script.ScriptArguments;
import dev.sluice.jdbc.session.Rehearsal;
import dev.sluice.spi.text.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that runs statements, with the options for their parameters and their output. */
abstract class ScriptCommand extends ConnectedCommand {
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

    /** Whether a failed statement leaves the rest to be run. */
    boolean keepsGoing() {
        return false;
    }

    /** Splits each --param here, since for a Map option picocli would look for quotes in the values. */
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

    void run(Script script, StatementRunner runner) throws SQLException, IOException {
        List<String> used = script.parameters();
        parameters().keySet().stream()
                .filter(name -> Names.match(name, used).isEmpty())
                .forEach(name -> console()
                        .say("Warning: No statement uses the parameter " + name + "." + Names.suggestion(name, used)));
        List<BoundStatement> steps = script.bind(arguments(runner));
        if (dryRun) {
            rehearse(steps, runner);
            return;
        }
        try (ReplacedFile target = file == null ? null : new ReplacedFile(file)) {
            ResultOutput output =
                    target == null ? standardOutput(runner) : ResultOutput.bytes(format(), target.stream());
            if (keepsGoing()) {
                runner.keepGoing(steps, step -> runner.run(step, output));
            } else {
                runner.run(steps, output);
            }
            output.finish();
            if (target != null) {
                target.finish();
            }
        }
    }

    /** Prints each statement's plan. One that would fail ends the dry run as it would the real one. */
    private void rehearse(List<BoundStatement> steps, StatementRunner runner) throws SQLException {
        Consumer<String> print = line -> console().out().println(TerminalText.escape(line));
        Rehearsal rehearsal = new Rehearsal(runner.session());
        List<BoundStatement> doubted = new ArrayList<>();
        StatementRunner.StepAction explain = step -> {
            Rehearsal.Outcome outcome = runner.rehearse(step, rehearsal);
            print.accept(step.written().start().atLine(runner.session().mask(step.summary())));
            outcome.plan().forEach(line -> print.accept("  " + line));
            if (outcome.doubt().isPresent()) {
                print.accept("  Not checked, as only a real run can tell. For now: "
                        + step.locate(outcome.doubt().get()));
                doubted.add(step);
            }
        };
        if (keepsGoing()) {
            runner.keepGoing(steps, explain);
        } else {
            for (BoundStatement step : steps) {
                explain.run(step);
            }
        }
        console()
                .say("Checked " + (steps.size() - doubted.size()) + " of " + steps.size()
                        + (steps.size() == 1 ? " statement" : " statements") + ". Nothing was changed.");
    }

    private ResultOutput standardOutput(StatementRunner runner) {
        if (format() != OutputFormat.XLSX) {
            return runner.standardOutput(format());
        }
        return ResultOutput.bytes(
                OutputFormat.XLSX,
                console().bytes().orElseThrow(() -> new UsageException("A workbook needs a file. Add --output FILE.")));
    }
}
