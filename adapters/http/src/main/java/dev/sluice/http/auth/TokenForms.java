package dev.sluice.http.auth;

import static dev.sluice.http.auth.AuthSettings.ASSERTION_AUDIENCE;
import static dev.sluice.http.auth.AuthSettings.ASSERTION_ISSUER;
import static dev.sluice.http.auth.AuthSettings.CLIENT_ASSERTION_KEY;
import static dev.sluice.http.auth.AuthSettings.CLIENT_ID;
import static dev.sluice.http.auth.AuthSettings.USER;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;

/**
 * The fields of token requests that come from the settings: {@code tokenParams}, and signed assertions. A server may
 * take an assertion only once, so each call signs a new one.
 */
final class TokenForms {
    private static final String ASSERTION = "assertion";
    private static final Pattern SECRET_FIELD = Pattern.compile("(?i).*(secret|password|key|token|assertion)");

    private final Settings settings;
    private final HttpUrl tokenUrl;
    private final Map<String, String> extras;

    TokenForms(Settings settings, HttpUrl tokenUrl) {
        this.settings = settings;
        this.tokenUrl = tokenUrl;
        this.extras = extras(settings);
        for (String field : List.of("grant_type", "code", "refresh_token")) {
            if (extras.containsKey(field)) {
                throw new SluiceException(
                        ErrorCode.CONFIGURATION,
                        "tokenParams cannot give " + field
                                + ", which is the grant's own. See grantType and refreshToken.");
            }
        }
    }

    /** The fields of {@code tokenParams}. Those whose names say that they are secrets are masked from now on. */
    static Map<String, String> extras(Settings settings) {
        Map<String, String> extras = settings.find(AuthSettings.TOKEN_PARAMS).orElse(Map.of());
        extras.forEach((name, value) -> {
            if (SECRET_FIELD.matcher(name).matches()) {
                settings.masker().add(value);
            }
        });
        return extras;
    }

    static String encode(Map<String, String> form) {
        return form.entrySet().stream()
                .map(field ->
                        URLEncoder.encode(field.getKey(), UTF_8) + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    Map<String, String> extras() {
        return extras;
    }

    /** Whether the key proves who the client is. Under a bearer grant it signs the grant instead. */
    boolean keyIdentifiesClient() {
        return settings.find(CLIENT_ASSERTION_KEY).isPresent()
                && settings.find(AuthSettings.GRANT_TYPE)
                        .filter(OAuth2.Grant::isAssertion)
                        .isEmpty();
    }

    /** The fields that stand in for a client secret (RFC 7523, section 2.2). */
    Map<String, String> clientAssertion() {
        String id = required(CLIENT_ID);
        AssertionClaims claims = new AssertionClaims(id, id, audience(tokenUrl.toString()));
        return Map.of(
                "client_assertion_type",
                "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
                "client_assertion",
                masked(JwtAssertion.sign(claims, Optional.empty(), SigningKey.Algorithm.PS256, settings)));
    }

    /** The grant of RFC 7523. With no user, the client asks for itself. */
    Map<String, String> jwtGrant(Optional<String> scope) {
        return grant("jwt-bearer", () -> {
            String subject = settings.find(USER).orElseGet(this::issuer);
            AssertionClaims claims = new AssertionClaims(issuer(), subject, audience(tokenUrl.toString()));
            return JwtAssertion.sign(claims, scope, SigningKey.Algorithm.RS256, settings);
        });
    }

    /** The grant of RFC 7522. SuccessFactors departs from it, and is known here by the company_id that it requires. */
    Map<String, String> samlGrant() {
        return grant("saml2-bearer", () -> {
            boolean successFactors = extras.containsKey("company_id");
            String audience = audience(successFactors ? "www.successfactors.com" : tokenUrl.toString());
            byte[] xml = SamlAssertion.sign(
                    new AssertionClaims(issuer(), required(USER), audience),
                    tokenUrl,
                    successFactors ? Map.of("api_key", required(CLIENT_ID)) : Map.of(),
                    new SigningKey(settings));
            return successFactors ? Base64.getEncoder().encodeToString(xml) : JwtAssertion.base64Url(xml);
        });
    }

    /** An assertion that the user made elsewhere, and gave in {@code tokenParams}, needs no key. */
    private Map<String, String> grant(String type, Supplier<String> signer) {
        String assertion = Objects.requireNonNullElseGet(extras.get(ASSERTION), signer);
        return Map.of("grant_type", "urn:ietf:params:oauth:grant-type:" + type, ASSERTION, masked(assertion));
    }

    private String issuer() {
        return settings.find(ASSERTION_ISSUER).orElseGet(() -> required(CLIENT_ID));
    }

    private String audience(String usual) {
        return settings.find(ASSERTION_AUDIENCE).orElse(usual);
    }

    private String required(Setting<String> setting) {
        return settings.find(setting).orElseThrow(() -> OAuth2.missing(setting.name()));
    }

    private String masked(String assertion) {
        settings.masker().addSignature(assertion);
        return assertion;
    }
}
