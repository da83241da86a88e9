package dev.sluice.http.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.spi.config.Settings;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Optional;
import okio.ByteString;

/** Writes the signed JWT of RFC 7523, which proves who the client is or serves as a grant. */
final class JwtAssertion {
    private JwtAssertion() {}

    /**
     * The JWT in its compact form.
     *
     * @param forRsa the algorithm to use if the key is RSA and no setting names one
     * @param scope becomes a claim, for the servers that look for it there
     */
    static String sign(AssertionClaims claims, Optional<String> scope, SigningKey.Algorithm forRsa, Settings settings) {
        SigningKey key = new SigningKey(settings);
        SigningKey.Algorithm algorithm =
                settings.find(AuthSettings.ASSERTION_ALGORITHM).orElse(key.algorithm(forRsa));
        ObjectNode payload = JsonNodeFactory.instance
                .objectNode()
                .put("iss", claims.issuer())
                .put("sub", claims.subject())
                .put("aud", claims.audience())
                .put("jti", claims.id())
                .put("iat", claims.issued().getEpochSecond())
                .put("nbf", claims.notBefore().getEpochSecond())
                .put("exp", claims.expires().getEpochSecond());
        scope.ifPresent(value -> payload.put("scope", value));
        try {
            // Entra finds the certificate by its SHA-256 thumbprint, and older servers by its SHA-1.
            ByteString certificate = ByteString.of(key.certificate.getEncoded());
            ObjectNode header = JsonNodeFactory.instance
                    .objectNode()
                    .put("alg", algorithm.name())
                    .put("typ", "JWT")
                    .put("x5t#S256", base64Url(certificate.sha256().toByteArray()))
                    .put("x5t", base64Url(certificate.sha1().toByteArray()));
            settings.find(AuthSettings.ASSERTION_KEY_ID).ifPresent(id -> header.put("kid", id));
            String signed = base64Url(header.toString().getBytes(UTF_8)) + "."
                    + base64Url(payload.toString().getBytes(UTF_8));
            return signed + "." + base64Url(key.sign(algorithm, signed.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw SigningKey.cannotSign("with " + algorithm, e);
        }
    }

    static String base64Url(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
