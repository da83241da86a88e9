package dev.sluice.cli.profile;

import dev.sluice.cli.SluiceCommand;
import dev.sluice.cli.UsageException;
import dev.sluice.cli.authoring.OpenApiImport;
import dev.sluice.cli.authoring.ProfileWriter;
import dev.sluice.http.HttpSettings;
import dev.sluice.rest.profile.Profile;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        sortOptions = false,
        description = "Makes a profile from an OpenAPI 3.0 or 3.1 document. It calls nothing.")
@SuppressWarnings("NullAway.Init")
final class ProfileImportCommand extends SluiceCommand implements Runnable {
    @Parameters(paramLabel = "DOCUMENT", description = "The document's file, in YAML or JSON.")
    private Path document;

    @Option(
            names = {"-p", "--profile", "-o"},
            paramLabel = "FILE",
            defaultValue = ProfileCommand.DEFAULT_FILE,
            description = "The profile to make (default: ${DEFAULT-VALUE}).")
    private Path file;

    @Option(names = "--force", description = "Replace the profile if it exists.")
    private boolean force;

    @Option(
            names = {"--url", "--base-url"},
            paramLabel = "URL",
            description = "The base URL, instead of the document's.")
    private @Nullable String url;

    @Option(
            names = "--post",
            paramLabel = "OPERATION",
            description = "The id or path of a POST that only reads, to take too.")
    private Set<String> posts = new HashSet<>();

    @Override
    public void run() {
        if (Files.exists(file) && !force) {
            throw new SluiceException(
                    ErrorCode.CONFIGURATION, file + " exists. Name another with --profile, or add --force.");
        }
        OpenApiImport.Result result = OpenApiImport.read(document, baseUrl(), posts);
        PrintWriter out = console().out();
        result.notes().forEach(console()::say);
        int count = result.profile().endpoints().size();
        if (count == 0) {
            throw new SluiceException(ErrorCode.CONFIGURATION, document + " has no GET operation that returns JSON.");
        }
        String text = ProfileWriter.write(result.profile());
        Profile.parse(file.toString(), text);
        ProfileCommand.save(file, text);
        out.println("Wrote " + count + (count == 1 ? " endpoint" : " endpoints") + " to " + file + ".");
        out.println("Documents often differ from their APIs, so try: sluice profile test " + file);
    }

    private Optional<HttpUrl> baseUrl() {
        try {
            return Optional.ofNullable(url).map(HttpSettings::url);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--url " + e.getMessage() + ".");
        }
    }
}
