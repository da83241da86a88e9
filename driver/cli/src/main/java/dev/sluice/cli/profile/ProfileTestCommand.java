package dev.sluice.cli.profile;

import dev.sluice.cli.SluiceCommand;
import dev.sluice.cli.authoring.EndpointCheck;
import dev.sluice.http.HttpSettings;
import dev.sluice.rest.fetch.RestApi;
import dev.sluice.rest.profile.Endpoint;
import dev.sluice.rest.profile.Profile;
import dev.sluice.rest.profile.ProfileWords;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.text.Names;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "test",
        sortOptions = false,
        description = "Calls each endpoint of a profile, and reports drift from its written columns.")
@SuppressWarnings("NullAway.Init")
final class ProfileTestCommand extends SluiceCommand implements Callable<Integer> {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "FILE",
            defaultValue = ProfileCommand.DEFAULT_FILE,
            description = "The profile (default: ${DEFAULT-VALUE}).")
    private Path file;

    @Parameters(index = "1..*", paramLabel = "ENDPOINT", description = "The endpoints to try; all if none is named.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--offline", description = "Only check the file for mistakes.")
    private boolean offline;

    @Option(names = "--param", paramLabel = "NAME=VALUE", description = "A value for the parameters of that name.")
    private Map<String, String> values = new LinkedHashMap<>();

    @Mixin
    private SourceOptions source;

    @Override
    public Integer call() {
        PrintWriter out = console().out();
        Profile profile = Profile.read(file);
        List<Endpoint> endpoints = names.isEmpty()
                ? profile.endpoints()
                : names.stream().map(name -> find(profile, name)).toList();
        if (offline) {
            out.println(file + " has no mistakes.");
            return 0;
        }
        Execution execution = Execution.detached();
        values.forEach(execution::stateValue);
        boolean sound = true;
        try (RestApi api = new RestApi(
                "rest", profile, Settings.parse(HttpSettings.ALL, source.settings(), ErrorCode.CONFIGURATION))) {
            for (Endpoint endpoint : endpoints) {
                EndpointCheck check = EndpointCheck.run(api, profile, endpoint, execution);
                String rows =
                        check.records() == 0 ? "" : ", " + check.records() + (check.records() == 1 ? " row" : " rows");
                out.println(api.safe(endpoint.name()) + ": " + ProfileWords.of(check.status()) + rows);
                check.findings().forEach(finding -> out.println("  " + finding));
                out.flush();
                sound &= check.status() == EndpointCheck.CheckStatus.OK
                        || check.status() == EndpointCheck.CheckStatus.SKIPPED;
            }
        }
        return sound ? 0 : 1;
    }

    private Endpoint find(Profile profile, String name) {
        return profile.endpoint(name)
                .orElseThrow(() -> new SluiceException(
                        ErrorCode.UNKNOWN_TABLE,
                        file + " has no endpoint " + name + "."
                                + Names.suggestion(
                                        name,
                                        profile.endpoints().stream()
                                                .map(Endpoint::name)
                                                .toList())));
    }
}
