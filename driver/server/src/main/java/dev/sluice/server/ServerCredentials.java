package dev.sluice.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Collections;
import java.util.Optional;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** The password that clients must give, and the key by which they know the server. */
public final class ServerCredentials {
    private static final String BASIC = "Basic ";

    private final byte[] password;
    private final Optional<SSLContext> tls;

    public ServerCredentials(String password, Optional<SSLContext> tls) {
        this.password = password.getBytes(UTF_8);
        this.tls = tls;
    }

    public static SSLContext readKey(Path keystore, String password) {
        try {
            KeyStore store = KeyStore.getInstance(keystore.toFile(), password.toCharArray());
            for (String alias : Collections.list(store.aliases())) {
                if (store.isKeyEntry(alias)) {
                    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
                    keys.init(store, password.toCharArray());
                    SSLContext context = SSLContext.getInstance("TLS");
                    context.init(keys.getKeyManagers(), null, null);
                    return context;
                }
            }
            throw new SluiceException(ErrorCode.CONFIGURATION, keystore + " holds no private key.");
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new SluiceException(
                    ErrorCode.CONFIGURATION, "The keystore " + keystore + " cannot be read: " + e.getMessage(), e);
        }
    }

    public Optional<SSLContext> tls() {
        return tls;
    }

    /** Whether an Authorization header has the password. The user's name may be anything. */
    public boolean admits(@Nullable String header) {
        if (header == null || !header.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
            return false;
        }
        try {
            String pair = new String(Base64.getDecoder().decode(header.substring(BASIC.length())), UTF_8);
            return MessageDigest.isEqual(pair.substring(pair.indexOf(':') + 1).getBytes(UTF_8), password);
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
    }
}
