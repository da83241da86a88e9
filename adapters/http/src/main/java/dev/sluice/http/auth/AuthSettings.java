package dev.sluice.http.auth;

import dev.sluice.http.HttpSettings;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** The settings that choose and supply a source's credentials. */
public final class AuthSettings {
    public static final Setting<AuthScheme> AUTH_SCHEME =
            Setting.of("authScheme", "the way to sign in, if the other settings leave doubt", AuthScheme::parse);
    public static final Setting<String> USER =
            Setting.text("user", "the user name, for Basic, NTLM, a session or a bearer grant");
    public static final Setting<Secret> PASSWORD =
            Setting.secret("password", "the password, for Basic, NTLM or a session");
    public static final Setting<Secret> TOKEN = Setting.secret("token", "a bearer token");
    public static final Setting<Secret> API_KEY = Setting.secret("apiKey", "an API key");
    public static final Setting<String> API_KEY_NAME = Setting.text(
            "apiKeyName", "the header or parameter that carries apiKey (X-API-Key if left out) or a session's token");
    public static final Setting<AuthDefaults.CredentialPlace> API_KEY_IN = Setting.choice(
            "apiKeyIn",
            AuthDefaults.CredentialPlace.class,
            "where apiKey or a session's token goes; header if left out");

    public static final Setting<Secret> COOKIES = Setting.secret("cookies", "cookies for every request, as a=1; b=2");

    public static final Setting<String> CLIENT_ID = Setting.text("clientId", "the OAuth 2 application's id");
    public static final Setting<Secret> CLIENT_SECRET =
            Setting.secret("clientSecret", "the OAuth 2 application's secret");
    public static final Setting<Secret> REFRESH_TOKEN =
            Setting.secret("refreshToken", "a user's OAuth 2 refresh token");
    public static final Setting<String> SCOPE = Setting.text("scope", "the OAuth 2 scopes, with spaces between");
    public static final Setting<HttpUrl> TOKEN_URL =
            Setting.of("tokenUrl", "the OAuth 2 token endpoint, or where a session logs in", HttpSettings::url);
    public static final Setting<HttpUrl> AUTHORIZATION_URL =
            Setting.of("authorizationUrl", "the page where sluice login signs a user in", HttpSettings::url);
    public static final Setting<String> REDIRECT_URI = Setting.of(
                    "redirectUri", "where the browser goes after signing in, as registered", text -> {
                        HttpSettings.url(text);
                        return text;
                    })
            .withDefault("http://127.0.0.1:33333/callback");
    public static final Setting<OAuth2.Grant> GRANT_TYPE = Setting.choice(
            "grantType", OAuth2.Grant.class, "how OAuth 2 gets its tokens, if the other settings leave doubt");
    public static final Setting<Path> TOKEN_STORE =
            Setting.path("tokenStore", "the folder for saved tokens; .sluice/tokens in the home folder if left out");

    static final Setting<Map<String, String>> TOKEN_PARAMS = Setting.pairs(
            "tokenParams", Pattern.compile("&"), "more fields for the token request or the login, such as audience");
    static final Setting<Path> CLIENT_ASSERTION_KEY = Setting.path(
            "clientAssertionKey", "a PKCS#12 file whose key signs the client assertion, or a bearer grant's assertion");
    static final Setting<Secret> CLIENT_ASSERTION_KEY_PASSWORD =
            Setting.secret("clientAssertionKeyPassword", "the password of clientAssertionKey");
    static final Setting<String> ASSERTION_ISSUER =
            Setting.text("assertionIssuer", "who issues a bearer grant's assertion; clientId if left out");
    static final Setting<String> ASSERTION_AUDIENCE =
            Setting.text("assertionAudience", "whom an assertion is for; tokenUrl if left out");
    static final Setting<String> ASSERTION_KEY_ID =
            Setting.text("assertionKeyId", "the kid in a JWT's header, for a server that finds the key by it");
    static final Setting<SigningKey.Algorithm> ASSERTION_ALGORITHM = Setting.choice(
            "assertionAlgorithm",
            SigningKey.Algorithm.class,
            "how a JWT is signed, if not in the usual way for its key");
    static final Setting<String> LOGIN_BODY = Setting.of(
            "loginBody", "the JSON or the form that starts a session, with {user} and {password} in it", String::strip);
    static final Setting<String> SESSION_TOKEN =
            Setting.text("sessionToken", "where a login's reply has a token: a JSON Pointer, or a header's name");
    static final Setting<String> SESSION_PREFIX = Setting.text(
            "sessionPrefix",
            "the word before a session's token; Bearer, unless apiKeyName or apiKeyIn places the token");

    /** What {@link OAuth2} and {@link TokenFile} read, for an adapter that takes no other scheme from here. */
    public static final List<Setting<?>> OAUTH2 = List.of(
            TOKEN,
            CLIENT_ID,
            CLIENT_SECRET,
            REFRESH_TOKEN,
            SCOPE,
            TOKEN_URL,
            AUTHORIZATION_URL,
            REDIRECT_URI,
            TOKEN_STORE);

    public static final List<Setting<?>> OTHERS = List.of(
            AUTH_SCHEME,
            USER,
            PASSWORD,
            API_KEY,
            API_KEY_NAME,
            API_KEY_IN,
            COOKIES,
            GRANT_TYPE,
            TOKEN_PARAMS,
            CLIENT_ASSERTION_KEY,
            CLIENT_ASSERTION_KEY_PASSWORD,
            ASSERTION_ISSUER,
            ASSERTION_AUDIENCE,
            ASSERTION_KEY_ID,
            ASSERTION_ALGORITHM,
            LOGIN_BODY,
            SESSION_TOKEN,
            SESSION_PREFIX);

    private AuthSettings() {}
}
