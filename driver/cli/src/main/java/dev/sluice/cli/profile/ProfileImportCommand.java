package dev.sluice.cli.profile;

import dev.sluice.cli.SluiceCommand;
import dev.sluice.cli.UsageException;
import dev.sluice.cli.authoring.ProfileWriter;
import dev.sluice.cli.openapi.LocalFolder;
import dev.sluice.cli.openapi.OpenApiImport;
import dev.sluice.cli.openapi.OperationChoice;
import dev.sluice.cli.openapi.RemoteFolder;
import dev.sluice.http.ErrorPolicy;
import dev.sluice.http.HttpClient;
import dev.sluice.http.HttpSettings;
import dev.sluice.rest.profile.Profile;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.text.TextFiles;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okhttp3.HttpUrl;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        sortOptions = false,
        description = "Makes a profile from an OpenAPI 3 or Swagger 2 document. It calls no operation.")
@SuppressWarnings("NullAway.Init")
final class ProfileImportCommand extends SluiceCommand implements Runnable {
    @Parameters(paramLabel = "DOCUMENT", description = "The document's file or URL, in YAML or JSON.")
    private String document;

    @Option(
            names = {"-p", "--profile", "-o"},
            paramLabel = "FILE",
            defaultValue = ProfileCommand.DEFAULT_FILE,
            description = "The profile to make (default: ${DEFAULT-VALUE}).")
    private Path file;

    @Option(names = "--force", description = "Replace the profile if it exists.")
    private boolean force;

    @Option(
            names = "--only",
            paramLabel = "PATTERN",
            split = ",",
            description = "Take only the GETs with such a tag, id or path. A * stands for any text.")
    private List<String> only = new ArrayList<>();

    @Option(
            names = "--post",
            paramLabel = "OPERATION",
            description = "The id or path of a POST that only reads, to take too.")
    private List<String> posts = new ArrayList<>();

    @Mixin
    private SourceOptions source;

    @Override
    public void run() {
        if (Files.exists(file) && !force) {
            throw new SluiceException(
                    ErrorCode.CONFIGURATION, file + " exists. Name another with --profile, or add --force.");
        }
        OpenApiImport.ImportedProfile result = read();
        PrintWriter out = console().out();
        result.notes().forEach(console()::say);
        int count = result.profile().endpoints().size();
        if (count == 0) {
            throw new SluiceException(
                    ErrorCode.CONFIGURATION, "The document has no GET operation that returns records.");
        }
        String text = ProfileWriter.write(result.profile());
        if (text.getBytes(StandardCharsets.UTF_8).length > TextFiles.MAX_BYTES) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A profile of all " + count + " endpoints would be larger than 8 MiB. Pick some with --only.");
        }
        Profile.parse(file.toString(), text);
        ProfileCommand.save(file, text);
        out.println("Wrote " + count + (count == 1 ? " endpoint" : " endpoints") + " to " + file + ".");
        out.println("Documents often differ from their APIs, so try: sluice profile test " + file);
    }

    private OpenApiImport.ImportedProfile read() {
        Map<String, String> given = source.settings();
        Optional<HttpUrl> baseUrl = Optional.ofNullable(given.remove("url")).map(text -> url("--url", text));
        OperationChoice choice = new OperationChoice(only, posts);
        if (!document.matches("(?is)https?://.*")) {
            return OpenApiImport.read(new LocalFolder(path()), baseUrl, choice);
        }
        HttpUrl url = url("The document's URL", document);
        Settings settings = Settings.parse(HttpSettings.ALL, given, ErrorCode.CONFIGURATION);
        try (HttpClient client = new HttpClient("import", url, settings, ErrorPolicy.STANDARD)) {
            return OpenApiImport.read(new RemoteFolder(client, url), baseUrl, choice);
        }
    }

    private Path path() {
        try {
            return Path.of(document);
        } catch (InvalidPathException e) {
            throw new UsageException("DOCUMENT must be a file or a URL.");
        }
    }

    private static HttpUrl url(String what, String text) {
        try {
            return HttpSettings.url(text);
        } catch (IllegalArgumentException e) {
            throw new UsageException(what + " " + e.getMessage() + ".");
        }
    }
}
