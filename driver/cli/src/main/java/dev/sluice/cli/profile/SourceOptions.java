package dev.sluice.cli.profile;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The settings of a source, for a command that calls an API with no sluice.yaml. */
final class SourceOptions {
    @Option(
            names = {"--url", "--base-url"},
            paramLabel = "URL",
            description = "The API's base URL.")
    private @Nullable String url;

    @Option(names = "--token", description = "A bearer token.")
    private @Nullable String token;

    @Option(names = "--api-key", paramLabel = "KEY", description = "An API key.")
    private @Nullable String apiKey;

    @Option(names = "--user", description = "The user, for Basic sign-in or a login.")
    private @Nullable String user;

    @Option(names = "--password", description = "The password, for Basic sign-in or a login.")
    private @Nullable String password;

    @Option(
            names = "--login",
            paramLabel = "URL",
            description = "Where to post the user and password to start a session.")
    private @Nullable String login;

    @Option(
            names = "--login-body",
            paramLabel = "BODY",
            description = "The login's JSON or form, with {user} and {password} in it.")
    private @Nullable String loginBody;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "Any other setting of a rest source.")
    private Map<String, String> others = new LinkedHashMap<>();

    Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>(others);
        put(settings, "url", url);
        put(settings, "token", token);
        put(settings, "apiKey", apiKey);
        put(settings, "user", user);
        put(settings, "password", password);
        put(settings, "authScheme", login == null ? null : "session");
        put(settings, "tokenUrl", login);
        put(settings, "loginBody", loginBody);
        return settings;
    }

    private static void put(Map<String, String> settings, String name, @Nullable String value) {
        if (value != null) {
            settings.put(name, value);
        }
    }
}
