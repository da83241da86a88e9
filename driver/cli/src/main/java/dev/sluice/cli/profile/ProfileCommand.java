package dev.sluice.cli.profile;

import dev.sluice.cli.output.ReplacedFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import picocli.CommandLine.Command;

/** {@code sluice profile}. */
@Command(
        name = "profile",
        description = "Makes and tests the profiles that describe REST APIs.",
        subcommands = {ProfileAddCommand.class, ProfileImportCommand.class, ProfileTestCommand.class})
public final class ProfileCommand {
    static final String DEFAULT_FILE = "profile.yaml";

    static void save(Path file, String text) {
        try (ReplacedFile target = new ReplacedFile(file)) {
            target.stream().write(text.getBytes(StandardCharsets.UTF_8));
            target.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
