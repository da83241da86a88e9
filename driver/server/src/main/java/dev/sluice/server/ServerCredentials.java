package dev.sluice.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.KeyFile;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Optional;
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
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(KeyFile.read("--keystore", keystore, password).keyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new SluiceException(ErrorCode.CONFIGURATION, "TLS cannot be set up: " + e.getMessage(), e);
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
