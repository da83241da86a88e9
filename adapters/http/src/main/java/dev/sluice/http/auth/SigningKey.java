package dev.sluice.http.auth;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.KeyFile;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECKey;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.util.List;

/** The key that {@code clientAssertionKey} names, and the certificate by which the token endpoint knows it. */
final class SigningKey {
    /** The ways to sign a JWT, by their names in RFC 7518. */
    enum Algorithm {
        RS256("SHA256withRSA"),
        PS256("RSASSA-PSS"),
        ES256("SHA256withECDSAinP1363Format"),
        ES384("SHA384withECDSAinP1363Format"),
        ES512("SHA512withECDSAinP1363Format");

        private final String javaName;

        Algorithm(String javaName) {
            this.javaName = javaName;
        }
    }

    final PrivateKey key;
    final X509Certificate certificate;

    SigningKey(Settings settings) {
        Setting<Path> setting = AuthSettings.CLIENT_ASSERTION_KEY;
        String password = settings.find(AuthSettings.CLIENT_ASSERTION_KEY_PASSWORD)
                .map(Secret::reveal)
                .orElse("");
        Path file = settings.find(setting).orElseThrow(() -> OAuth2.missing(setting.name()));
        List<KeyStore.PrivateKeyEntry> keys =
                KeyFile.read(setting.name(), file, password).keys();
        if (keys.size() > 1) {
            throw new SluiceException(
                    ErrorCode.CONFIGURATION,
                    setting.name() + " holds " + keys.size() + " keys. Give a file with just the one that signs.");
        }
        key = keys.get(0).getPrivateKey();
        certificate = (X509Certificate) keys.get(0).getCertificate();
    }

    /** An elliptic curve has just one algorithm. RSA has a choice, which the caller makes. */
    Algorithm algorithm(Algorithm forRsa) {
        if (!(key instanceof ECKey curve)) {
            return forRsa;
        }
        int bits = curve.getParams().getOrder().bitLength();
        return bits <= 256 ? Algorithm.ES256 : bits <= 384 ? Algorithm.ES384 : Algorithm.ES512;
    }

    byte[] sign(Algorithm algorithm, byte[] message) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(algorithm.javaName);
        if (algorithm == Algorithm.PS256) {
            signature.setParameter(new PSSParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, 32, 1));
        }
        signature.initSign(key);
        signature.update(message);
        return signature.sign();
    }

    static SluiceException cannotSign(String what, Exception cause) {
        return new SluiceException(
                ErrorCode.CONFIGURATION, "clientAssertionKey cannot sign " + what + ": " + cause.getMessage());
    }
}
