package dev.sluice.http.auth;

import static dev.sluice.http.auth.AuthSettings.API_KEY;
import static dev.sluice.http.auth.AuthSettings.API_KEY_IN;
import static dev.sluice.http.auth.AuthSettings.API_KEY_NAME;
import static dev.sluice.http.auth.AuthSettings.AUTH_SCHEME;
import static dev.sluice.http.auth.AuthSettings.CLIENT_ID;
import static dev.sluice.http.auth.AuthSettings.COOKIES;
import static dev.sluice.http.auth.AuthSettings.PASSWORD;
import static dev.sluice.http.auth.AuthSettings.REFRESH_TOKEN;
import static dev.sluice.http.auth.AuthSettings.TOKEN;
import static dev.sluice.http.auth.AuthSettings.USER;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.http.HttpClient;
import dev.sluice.http.HttpRequest;
import dev.sluice.http.HttpSettings;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Settings;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import okhttp3.Request;

/** Builds the credentials that {@link AuthSettings} describe. */
public final class StandardCredentials {
    private static final Pattern DUMMY_PASSWORD =
            Pattern.compile("(?i).?|x+|\\*+|x-oauth-basic|api_?(token|key)|none|unused|dummy|ignored|any(thing)?");
    private static final Pattern KEY_AS_USER = Pattern.compile("[^@\\s]{16,}");

    private StandardCredentials() {}

    public static Credentials of(HttpClient client, AuthDefaults defaults) {
        Settings settings = client.settings();
        return switch (scheme(settings, defaults)) {
            case NONE -> unsigned(settings);
            case BASIC ->
                settings.find(USER)
                        .map(user -> basic(client, user, settings.find(PASSWORD).orElse(new Secret(""))))
                        .orElseGet(() -> missing("user"));
            case BEARER ->
                settings.find(TOKEN)
                        .map(token -> Credentials.bearer(token, "Check token, which may have expired."))
                        .orElseGet(() -> missing("token"));
            case API_KEY ->
                settings.find(API_KEY)
                        .map(key -> apiKey(key.reveal().strip(), settings, defaults))
                        .orElseGet(() -> missing("apiKey"));
            case OAUTH2 ->
                settings.find(CLIENT_ID).isPresent()
                                || settings.find(REFRESH_TOKEN).isPresent()
                                || settings.find(AuthSettings.CLIENT_ASSERTION_KEY)
                                        .isPresent()
                        ? new OAuth2(client, defaults)
                        : missing("clientId");
            case NTLM ->
                settings.find(USER)
                        .<Credentials>map(user -> new NtlmCredentials(
                                user, settings.find(PASSWORD).orElse(new Secret("")), settings))
                        .orElseGet(() -> missing("user"));
            case SESSION -> new SessionLogin(client, defaults);
        };
    }

    /** Follows from the credentials given. The default scheme decides only among several, or when there are none. */
    private static AuthScheme scheme(Settings settings, AuthDefaults defaults) {
        List<AuthScheme> given = AuthScheme.impliedBy(settings);
        return settings.find(AUTH_SCHEME)
                .or(() -> Optional.ofNullable(defaults.scheme())
                        .filter(usual -> given.isEmpty() || given.stream().anyMatch(usual::takesCredentialsOf)))
                .or(() -> given.stream().findFirst())
                .orElse(AuthScheme.NONE);
    }

    private static Credentials unsigned(Settings settings) {
        boolean custom = settings.find(COOKIES).isPresent()
                || settings.find(HttpSettings.CUSTOM_HEADERS).isPresent();
        return unsigned(
                custom
                        ? "Check any credentials in cookies or customHeaders, which may have expired."
                        : "Give user and password, token, apiKey or clientId.");
    }

    static Credentials unsigned(String advice) {
        return new FixedCredentials(request -> request, advice);
    }

    /** Many APIs take their key as the user, beside a password that is empty or a fixed word. */
    private static Credentials basic(HttpClient client, String user, Secret password) {
        if (DUMMY_PASSWORD.matcher(password.reveal()).matches()
                || KEY_AS_USER.matcher(user).matches()) {
            client.protect(user);
        }
        String header = okhttp3.Credentials.basic(user, password.reveal(), UTF_8);
        client.protect(header.substring("Basic ".length()));
        return header("Authorization", header, "Check user and password.");
    }

    /** A session's token goes as a bearer token, unless it is given a place as an API key would be. */
    static Credentials sessionToken(String token, Settings settings, AuthDefaults defaults) {
        boolean placed = placesToken(settings, defaults);
        String prefix = settings.find(AuthSettings.SESSION_PREFIX)
                        .or(defaults.session()::prefix)
                        .orElse(placed ? "" : "Bearer")
                        .strip()
                + " ";
        String value = (token.startsWith(prefix) ? token : prefix + token).strip();
        return placed ? apiKey(value, settings, defaults) : header("Authorization", value, "");
    }

    static boolean placesToken(Settings settings, AuthDefaults defaults) {
        return settings.find(API_KEY_NAME).isPresent()
                || settings.find(API_KEY_IN).isPresent()
                || defaults.apiKeyName() != null
                || defaults.apiKeyIn() != null;
    }

    private static Credentials apiKey(String key, Settings settings, AuthDefaults defaults) {
        String name = settings.find(API_KEY_NAME)
                .or(() -> Optional.ofNullable(defaults.apiKeyName()))
                .orElse("X-API-Key");
        AuthDefaults.CredentialPlace place = settings.find(API_KEY_IN)
                .or(() -> Optional.ofNullable(defaults.apiKeyIn()))
                .orElse(AuthDefaults.CredentialPlace.HEADER);
        String advice = "Check apiKey, apiKeyName and apiKeyIn.";
        return switch (place) {
            case HEADER -> header(name, key, advice);
            case COOKIE -> header("Cookie", name + "=" + key, advice);
            case QUERY ->
                new FixedCredentials(
                        request -> request.newBuilder()
                                .url(request.url()
                                        .newBuilder()
                                        .setQueryParameter(name, key)
                                        .build())
                                .build(),
                        advice);
        };
    }

    static Credentials header(String name, String value, String advice) {
        HttpRequest.checkHeader(name, value, ErrorCode.CONFIGURATION);
        boolean joins = name.equals("Cookie");
        return new FixedCredentials(
                request -> (joins
                                ? request.newBuilder().addHeader(name, value)
                                : request.newBuilder().header(name, value))
                        .build(),
                advice);
    }

    /** Many APIs answer some requests from anybody, so the service decides whether this matters. */
    private static Credentials missing(String setting) {
        return unsigned("The setting " + setting + " is missing.");
    }

    private record FixedCredentials(UnaryOperator<Request> signer, String advice) implements Credentials {
        @Override
        public Request sign(Request request, Execution execution) {
            return signer.apply(request);
        }
    }
}
