package dev.sluice.twitter;

import static dev.sluice.twitter.TwitterType.ACCESS_TOKEN;
import static dev.sluice.twitter.TwitterType.ACCESS_TOKEN_SECRET;
import static dev.sluice.twitter.TwitterType.BEARER_TOKEN;
import static dev.sluice.twitter.TwitterType.CONSUMER_KEY;
import static dev.sluice.twitter.TwitterType.CONSUMER_SECRET;

import dev.sluice.http.HttpClient;
import dev.sluice.http.auth.AuthDefaults;
import dev.sluice.http.auth.AuthSettings;
import dev.sluice.http.auth.Credentials;
import dev.sluice.http.auth.OAuth2;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Prompt;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import dev.sluice.twitter.oauth1.OAuth1;
import dev.sluice.twitter.oauth1.PinLogin;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;

/** The credentials that a source has, which may be of several kinds at once. */
final class Keyring {
    private static final HttpUrl CONSENT_PAGE = HttpUrl.get("https://x.com/i/oauth2/authorize");
    private static final String READ_SCOPES = "tweet.read users.read follows.read like.read list.read bookmark.read"
            + " block.read mute.read dm.read space.read offline.access";

    private final Optional<Credentials> app;
    private final Optional<Credentials> configuredOAuth1;
    private final Optional<PinLogin> pin;
    private final Optional<OAuth2> oauth2;

    Keyring(HttpClient client) {
        Settings settings = client.settings();
        requireWith(settings, CONSUMER_KEY, CONSUMER_SECRET);
        requireWith(settings, CONSUMER_SECRET, CONSUMER_KEY);
        requireWith(settings, ACCESS_TOKEN, ACCESS_TOKEN_SECRET);
        requireWith(settings, ACCESS_TOKEN_SECRET, ACCESS_TOKEN);
        requireWith(settings, ACCESS_TOKEN, CONSUMER_KEY);
        Optional<OAuth1.Pair> consumer =
                settings.find(CONSUMER_KEY).map(key -> new OAuth1.Pair(key, settings.get(CONSUMER_SECRET)));
        this.app = settings.find(BEARER_TOKEN).map(token -> Credentials.bearer(token, "Check bearerToken."));
        this.configuredOAuth1 = settings.find(ACCESS_TOKEN)
                .map(token ->
                        new OAuth1(consumer.orElseThrow(), new OAuth1.Pair(token, settings.get(ACCESS_TOKEN_SECRET))));
        this.pin = consumer.map(pair -> new PinLogin(client, pair));
        HttpUrl tokenUrl =
                client.root().newBuilder().addPathSegments("2/oauth2/token").build();
        this.oauth2 = Stream.of(AuthSettings.CLIENT_ID, AuthSettings.TOKEN, AuthSettings.REFRESH_TOKEN)
                .filter(setting -> settings.find(setting).isPresent())
                .findFirst()
                .map(given ->
                        new OAuth2(client, new AuthDefaults(null, null, null, tokenUrl, CONSENT_PAGE, READ_SCOPES)));
    }

    private static void requireWith(Settings settings, Setting<Secret> given, Setting<Secret> needed) {
        if (settings.find(given).isPresent() && settings.find(needed).isEmpty()) {
            throw new SluiceException(ErrorCode.CONFIGURATION, given.name() + " needs " + needed.name() + " too.");
        }
    }

    /** The best of these kinds that the source has. */
    Optional<CredentialKind> best(Set<CredentialKind> accepted) {
        return accepted.stream().sorted().filter(kind -> find(kind).isPresent()).findFirst();
    }

    /** The same, or an error that says which settings would do. */
    CredentialKind choose(Set<CredentialKind> accepted) {
        return best(accepted)
                .orElseThrow(() -> new SluiceException(
                        ErrorCode.AUTHENTICATION,
                        accepted.stream()
                                .sorted()
                                .map(kind -> kind.description)
                                .collect(Collectors.joining(", or ", "X gives this only to ", "."))));
    }

    Credentials credentials(CredentialKind kind) {
        return find(kind).orElseThrow();
    }

    private Optional<? extends Credentials> find(CredentialKind kind) {
        return switch (kind) {
            case OAUTH1 -> configuredOAuth1.or(() -> pin.flatMap(PinLogin::saved));
            case OAUTH2 -> oauth2.filter(OAuth2::isSignedIn);
            case APP -> app;
        };
    }

    String login(Prompt prompt, Execution execution) {
        if (oauth2.isPresent()) {
            return oauth2.get().login(prompt, execution);
        }
        if (pin.isEmpty() || configuredOAuth1.isPresent()) {
            throw new SluiceException(
                    ErrorCode.CONFIGURATION,
                    "Signing in needs clientId for OAuth 2, or consumerKey and consumerSecret without accessToken.");
        }
        return pin.get().run(prompt);
    }
}
