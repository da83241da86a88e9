package dev.sluice.cli.profile;

import dev.sluice.cli.Console;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code sluice profile}. */
@Command(name = "profile", description = "Makes and tests the profiles that describe REST APIs.")
public final class ProfileCommand {
    private ProfileCommand() {}

    public static CommandLine create(Console console) {
        return new CommandLine(new ProfileCommand())
                .addSubcommand(new ProfileAddCommand(console))
                .addSubcommand(new ProfileImportCommand(console))
                .addSubcommand(new ProfileTestCommand(console));
    }
}
