package dev.sluice.cli;

import dev.sluice.cli.profile.ProfileCommand;
import dev.sluice.jdbc.SluiceVersion;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code sluice} command. */
@Command(
        name = "sluice",
        description = "Queries APIs and databases in SQL, and loads the results into a warehouse.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        subcommands = {
            DemoCommand.class,
            SqlCommand.class,
            RunCommand.class,
            CheckCommand.class,
            ServeCommand.class,
            LoginCommand.class,
            ProfileCommand.class
        })
public final class Main {
    final Console console;

    private Main(Console console) {
        this.console = console;
    }

    public static void main(String[] args) {
        Console console = Console.system();
        // Java decodes arguments in the locale's encoding, and cron's locale knows only ASCII.
        if (String.join("", args).contains("\uFFFD") && !"UTF-8".equals(System.getProperty("native.encoding"))) {
            console.say("An argument has characters that this locale cannot read. Set LC_ALL=C.UTF-8.");
            System.exit(ExitCode.USAGE);
        }
        System.exit(run(console, args));
    }

    /** Runs a command, and gives its exit status: 0 if it is done, 1 if it failed, and 2 for wrong usage. */
    public static int run(Console console, String... args) {
        CommandLine command = new CommandLine(new Main(console));
        command.getCommandSpec().version("Sluice " + SluiceVersion.CURRENT.text());
        try {
            return command.setOut(console.out())
                    .setErr(console.err())
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setParameterExceptionHandler((mistake, arguments) -> misuse(console, mistake))
                    .setExecutionExceptionHandler((failure, line, parsed) -> fail(console, line, failure))
                    .execute(args);
        } finally {
            console.out().flush();
            console.err().flush();
        }
    }

    private static int misuse(Console console, ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        if (mistake instanceof UnmatchedArgumentException unmatched) {
            // A stray argument may be a URL with a password, or the tail of one.
            String first = unmatched.getUnmatched().get(0).replaceFirst("(?s)[^\\w-].*", "...");
            console.say("Unexpected argument: " + first);
            unmatched.printSuggestions(console.err());
        } else {
            console.say(String.valueOf(mistake.getMessage()));
        }
        console.err()
                .print(
                        command.getSubcommands().isEmpty()
                                ? "Usage: " + command.getHelp().synopsis(7)
                                : command.getUsageMessage());
        return ExitCode.USAGE;
    }

    private static int fail(Console console, CommandLine command, Exception failure) throws Exception {
        if (failure instanceof UsageException) {
            return misuse(console, new ParameterException(command, failure.getMessage()));
        } else if (failure instanceof SQLException || failure instanceof SluiceException) {
            console.say("Error: " + failure.getMessage());
        } else if (failure instanceof IOException || failure instanceof UncheckedIOException) {
            console.say("Error: " + failure);
        } else {
            throw failure;
        }
        return ExitCode.SOFTWARE;
    }
}
