package dev.sluice.http.auth;

import static dev.sluice.http.auth.AuthSettings.AUTHORIZATION_URL;
import static dev.sluice.http.auth.AuthSettings.CLIENT_ID;
import static dev.sluice.http.auth.AuthSettings.GRANT_TYPE;
import static dev.sluice.http.auth.AuthSettings.REDIRECT_URI;
import static dev.sluice.http.auth.AuthSettings.REFRESH_TOKEN;
import static dev.sluice.http.auth.AuthSettings.SCOPE;
import static dev.sluice.http.auth.AuthSettings.TOKEN;
import static dev.sluice.http.auth.AuthSettings.TOKEN_URL;

import dev.sluice.http.HttpClient;
import dev.sluice.http.HttpRequest;
import dev.sluice.http.auth.TokenEndpoint.Tokens;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Prompt;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Settings;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * OAuth 2 access tokens, for an application itself or for a user, renewed before they expire and whenever one is refused.
 *
 * <p>A user's refresh token may work only once. So each renewal locks the token file, reads it again, and saves what it
 * gets before anyone uses it. The other grants can be repeated at will, and save nothing.
 */
public final class OAuth2 implements Credentials {
    private static final String ACCESS = "accessToken";
    private static final String RENEW_AT = "renewAt";
    private static final String REFRESH = "refreshToken";
    private static final String AUDIENCE = "audience";
    private static final String LOGIN = "login";

    /** How the tokens are got. */
    public enum Grant {
        CLIENT_CREDENTIALS,
        AUTHORIZATION_CODE,
        JWT_BEARER,
        SAML2_BEARER;

        boolean isAssertion() {
            return this == JWT_BEARER || this == SAML2_BEARER;
        }
    }

    private final HttpClient client;
    private final Settings settings;
    private final TokenEndpoint endpoint;
    private final Optional<HttpUrl> authorizationUrl;
    private final Optional<String> scope;
    private final Grant grant;
    private final TokenFile file;
    private final String audience;

    private final TokenForms forms;
    private final RenewedValue<Tokens> current = new RenewedValue<>();

    /** A refresh token that could not be saved. The one in the file is spent, so the next renewal uses this. */
    private volatile @Nullable Secret unsaved;

    public OAuth2(HttpClient client, AuthDefaults defaults) {
        this.client = client;
        this.settings = client.settings();
        HttpUrl tokenUrl = settings.find(TOKEN_URL)
                .or(() -> Optional.ofNullable(defaults.tokenUrl()))
                .orElseThrow(() -> missing("tokenUrl"));
        this.forms = new TokenForms(settings, tokenUrl);
        this.endpoint = new TokenEndpoint(client, tokenUrl, forms);
        this.authorizationUrl =
                settings.find(AUTHORIZATION_URL).or(() -> Optional.ofNullable(defaults.authorizationUrl()));
        this.scope = settings.find(SCOPE).or(() -> Optional.ofNullable(defaults.scope()));
        Optional<Secret> seed = settings.find(REFRESH_TOKEN);
        this.grant = settings.find(GRANT_TYPE)
                .orElse(
                        seed.isPresent() || authorizationUrl.isPresent()
                                ? Grant.AUTHORIZATION_CODE
                                : Grant.CLIENT_CREDENTIALS);
        this.audience = client.root().resolve("/") + " " + scope.orElse("") + digest(forms.extras());
        // Sources that start from one refresh token must share its successors, whatever else differs.
        String owner = seed.map(Secret::reveal)
                .orElse(client.source() + " " + client.root().resolve("/"));
        this.file = new TokenFile(
                settings,
                "oauth2",
                tokenUrl.toString(),
                settings.find(CLIENT_ID).orElse(""),
                owner);
        settings.find(TOKEN).ifPresent(token -> current.set(new Tokens(token, Instant.MAX, Optional.empty())));
    }

    @Override
    public Request sign(Request request, Execution execution) {
        String header = header(tokens(null, execution));
        HttpRequest.checkHeader("Authorization", header, ErrorCode.AUTHENTICATION);
        return request.newBuilder().header("Authorization", header).build();
    }

    @Override
    public boolean renew(Request refused, Execution execution) {
        String header = refused.header("Authorization");
        return !header(tokens(header, execution)).equals(header);
    }

    @Override
    public String advice() {
        return "The service refuses a new access token. Check scope, and that the service allows this application.";
    }

    @Override
    public String identity() {
        return grant != Grant.AUTHORIZATION_CODE
                ? audience
                : file.path() + file.read().getOrDefault(LOGIN, "");
    }

    /** Whether a user's token is at hand, from the settings or from an earlier {@link #login}. */
    public boolean isSignedIn() {
        return settings.find(REFRESH_TOKEN).or(() -> settings.find(TOKEN)).isPresent()
                || !file.read().isEmpty();
    }

    /** Signs a user in through the browser, saves the tokens, and says how it went. */
    public String login(Prompt prompt, Execution execution) {
        BrowserLogin browser = new BrowserLogin(
                client,
                authorizationUrl.orElseThrow(() -> missing("authorizationUrl")),
                settings.find(CLIENT_ID).orElseThrow(() -> missing("clientId")),
                settings.get(REDIRECT_URI));
        Map<String, String> code = browser.authorize(scope, prompt, execution);
        Tokens tokens = file.locked(() -> save(
                endpoint.request(() -> code, "Check clientId, clientSecret and redirectUri.", execution),
                Map.of(LOGIN, UUID.randomUUID().toString())));
        current.set(tokens);
        return "Signed in. The tokens are in " + file.path() + "."
                + (tokens.refresh().isPresent() || tokens.renewAt().equals(Instant.MAX)
                        ? ""
                        : " No refresh token came, so the sign-in will expire. A scope such as offline_access asks for one.");
    }

    private Tokens tokens(@Nullable String refusedHeader, Execution execution) {
        return current.get(
                tokens -> isUsable(tokens, refusedHeader), renewal -> obtain(refusedHeader, renewal), execution);
    }

    private Tokens obtain(@Nullable String refusedHeader, Execution execution) {
        String assertionAdvice =
                "Check clientId, user and assertionAudience, that the server has the key's certificate, and this machine's clock.";
        return switch (grant) {
            case AUTHORIZATION_CODE -> forUser(refusedHeader, execution);
            case CLIENT_CREDENTIALS ->
                endpoint.request(
                        () -> scoped(Map.of("grant_type", "client_credentials")),
                        forms.keyIdentifiesClient()
                                ? "Check clientId and scope, that the server has the key's certificate, and this machine's clock."
                                : "Check clientId, clientSecret and scope.",
                        execution);
            case JWT_BEARER -> endpoint.request(() -> scoped(forms.jwtGrant(scope)), assertionAdvice, execution);
            case SAML2_BEARER -> endpoint.request(() -> scoped(forms.samlGrant()), assertionAdvice, execution);
        };
    }

    private Tokens forUser(@Nullable String refusedHeader, Execution execution) {
        if (!isSignedIn()) {
            throw new SluiceException(ErrorCode.AUTHENTICATION, "Nobody is signed in. " + signInAgain());
        }
        return file.locked(() -> {
            Map<String, String> saved = file.read();
            return savedAccess(saved)
                    .filter(tokens -> unsaved == null && isUsable(tokens, refusedHeader))
                    .orElseGet(() -> refresh(saved, execution));
        });
    }

    private Optional<Tokens> savedAccess(Map<String, String> saved) {
        String access = saved.get(ACCESS);
        String renewAt = saved.getOrDefault(RENEW_AT, "");
        if (access == null || !audience.equals(saved.get(AUDIENCE)) || !renewAt.matches("\\d{1,17}")) {
            return Optional.empty();
        }
        client.protect(access);
        Instant moment = Instant.ofEpochSecond(Math.min(Long.parseLong(renewAt), Instant.MAX.getEpochSecond()));
        return Optional.of(new Tokens(new Secret(access), moment, Optional.empty()));
    }

    private Tokens refresh(Map<String, String> saved, Execution execution) {
        String refresh = Optional.ofNullable(unsaved)
                .or(() -> Optional.ofNullable(saved.get(REFRESH)).map(Secret::new))
                .or(() -> settings.find(REFRESH_TOKEN))
                .orElseThrow(() ->
                        new SluiceException(ErrorCode.AUTHENTICATION, "The sign-in has expired. " + signInAgain()))
                .reveal();
        client.protect(refresh);
        Map<String, String> form = Map.of("grant_type", "refresh_token", "refresh_token", refresh);
        // A default scope may be wider than the one that was granted, which is an error here.
        Tokens tokens = endpoint.request(
                () -> settings.find(SCOPE).isPresent() ? scoped(form) : form, signInAgain(), execution);
        return save(tokens, Map.of(REFRESH, refresh, LOGIN, saved.getOrDefault(LOGIN, "")));
    }

    private Tokens save(Tokens tokens, Map<String, String> kept) {
        Map<String, String> values = new HashMap<>(kept);
        values.put(ACCESS, tokens.access().reveal());
        values.put(RENEW_AT, Long.toString(tokens.renewAt().getEpochSecond()));
        values.put(AUDIENCE, audience);
        tokens.refresh().ifPresent(refresh -> {
            values.put(REFRESH, refresh.reveal());
            unsaved = refresh;
        });
        file.write(values);
        unsaved = null;
        return tokens;
    }

    private Map<String, String> scoped(Map<String, String> form) {
        Map<String, String> scoped = new HashMap<>(form);
        scope.ifPresent(value -> scoped.put("scope", value));
        return scoped;
    }

    /** Extra fields such as resource change what a token is good for. They may hold secrets, so only a digest is saved. */
    private static String digest(Map<String, String> extras) {
        return extras.isEmpty()
                ? ""
                : " "
                        + ByteString.encodeUtf8(new TreeMap<>(extras).toString())
                                .sha256()
                                .hex();
    }

    private String signInAgain() {
        return authorizationUrl.isPresent()
                ? "Run: sluice login " + client.source()
                : "Check clientId and clientSecret, or give a new refreshToken.";
    }

    private static boolean isUsable(Tokens tokens, @Nullable String refusedHeader) {
        return Instant.now().isBefore(tokens.renewAt()) && !header(tokens).equals(refusedHeader);
    }

    private static String header(Tokens tokens) {
        return "Bearer " + tokens.access().reveal().strip();
    }

    static SluiceException missing(String setting) {
        return new SluiceException(ErrorCode.CONFIGURATION, "OAuth 2 needs the setting " + setting + ".");
    }
}
