package dev.sluice.cli.authoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.HttpSettings;
import dev.sluice.http.auth.AuthDefaults;
import dev.sluice.http.auth.AuthScheme;
import dev.sluice.http.auth.AuthSettings;
import dev.sluice.http.auth.SessionDefaults;
import dev.sluice.rest.json.JsonNodes;
import dev.sluice.rest.profile.FormBody;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.config.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import okio.ByteString;

/** Turns the secrets in a pasted request into a source's settings, which are never written to a profile. */
public final class CredentialSettings {
    private static final Pattern SECRET_NAME = Pattern.compile(
            ".*(apikey|accesskey|appkey|authkey|subscriptionkey|secret|password|passwd|signature|credentials?|authorization)"
                    + "|x?(key|token|auth|appid|sig|jwt|cookie|session(id)?)"
                    + "|.*(access|auth|api|app|private|bearer|security|session|user|oauth|refresh)token");

    private final Map<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    CredentialSettings(Map<String, String> given) {
        // Many APIs answer a wrong guess with 500, and to wait out each would take minutes.
        settings.put("maxRetries", "1");
        settings.putAll(given);
    }

    public static boolean isSecret(String name) {
        return SECRET_NAME.matcher(JsonNodes.word(name)).matches();
    }

    void takeUser(HttpUrl url) {
        if (!url.username().isEmpty() || !url.password().isEmpty()) {
            settings.put("user", url.username());
            settings.put("password", url.password());
        }
    }

    /** Whether the header was a secret, and so has been taken. */
    boolean takeHeader(String name, String value) {
        String[] parts = value.split("\\s+", 2);
        boolean signIn = name.equalsIgnoreCase("Authorization") && parts.length == 2;
        ByteString basic = signIn && parts[0].equalsIgnoreCase("Basic") ? ByteString.decodeBase64(parts[1]) : null;
        if (signIn && parts[0].equalsIgnoreCase("Bearer")) {
            settings.put("token", parts[1]);
        } else if (basic != null) {
            String[] user = basic.string(UTF_8).split(":", 2);
            settings.put("user", user[0]);
            settings.put("password", user.length > 1 ? user[1] : "");
        } else if (isSecret(name) || JsonNodes.word(name).matches("x.*(token|key)")) {
            takeKey("header", name, value, "customHeaders", "\n");
        } else {
            return false;
        }
        return true;
    }

    /** Whether the query parameter was a secret, and so has been taken. */
    boolean takeParameter(String name, String value) {
        if (isSecret(name)) {
            takeKey("query", name, value, "customUrlParams", "&");
        }
        return isSecret(name);
    }

    /** The first secret becomes the API key. Any other goes in customHeaders or customUrlParams. */
    private void takeKey(String in, String name, String value, String extras, String separator) {
        if (scheme().isPresent()) {
            settings.merge(extras, name + "=" + value, (earlier, later) -> earlier + separator + later);
        } else {
            settings.putAll(Map.of("apiKey", value, "apiKeyIn", in, "apiKeyName", name));
        }
    }

    private Optional<AuthScheme> scheme() {
        return AuthScheme.impliedBy(settings()).stream().findFirst();
    }

    /** The names of the settings that a source will need, since the profile will not hold them. */
    List<String> names() {
        return settings.keySet().stream()
                .filter(name -> !name.equalsIgnoreCase("sessionToken")
                        && !(name.equalsIgnoreCase("loginBody") && loginBody().isPresent()))
                .filter(name -> isSecret(name)
                        || name.matches("(?i)user|clientId|custom.*|tokenParams|.*assertion.*|grantType|loginBody"))
                .toList();
    }

    Settings settings() {
        return Settings.parse(HttpSettings.ALL, settings, ErrorCode.CONFIGURATION);
    }

    /** What a profile may say of the sign-in: everything but the secrets. */
    AuthDefaults shareable(HttpUrl base) {
        AuthScheme scheme =
                settings().find(AuthSettings.AUTH_SCHEME).or(this::scheme).orElse(null);
        boolean key = scheme == AuthScheme.API_KEY
                || (scheme == AuthScheme.SESSION
                        && (settings.containsKey("apiKeyName") || settings.containsKey("apiKeyIn")));
        Optional<HttpUrl> tokenUrl = settings().find(AuthSettings.TOKEN_URL);
        SessionDefaults session = scheme != AuthScheme.SESSION
                ? SessionDefaults.NONE
                : new SessionDefaults(
                        tokenUrl.filter(url -> url.query() == null)
                                .flatMap(url -> PastedCall.pathAfter(base, url))
                                .filter(path -> !path.isEmpty()),
                        loginBody(),
                        Optional.ofNullable(settings.get("sessionToken")),
                        Optional.ofNullable(settings.get("sessionPrefix")));
        return new AuthDefaults(
                scheme,
                key ? settings().find(AuthSettings.API_KEY_IN).orElse(AuthDefaults.CredentialPlace.HEADER) : null,
                key ? settings.getOrDefault("apiKeyName", "X-API-Key") : null,
                tokenUrl.filter(any -> session.path().isEmpty()).orElse(null),
                HttpUrl.parse(settings.getOrDefault("authorizationUrl", "")),
                settings.get("scope"),
                session);
    }

    /** The login's body, if its values are placeholders or plainly harmless. Anything else in it may be a secret. */
    private Optional<String> loginBody() {
        return Optional.ofNullable(settings.get("loginBody")).filter(text -> {
            try {
                return onlyPlaceholders(JsonNodes.parse(text).orElseGet(() -> FormBody.parse(text)), "");
            } catch (IllegalArgumentException unreadable) {
                return false;
            }
        });
    }

    private static boolean onlyPlaceholders(JsonNode value, String name) {
        if (value.isContainerNode()) {
            return value.isObject()
                    && value.propertyStream().allMatch(field -> onlyPlaceholders(field.getValue(), field.getKey()));
        }
        return value.isBoolean()
                || value.asText().matches("\\{\\w+}")
                || JsonNodes.word(name).matches("mode|granttype|provider|method|action");
    }
}
