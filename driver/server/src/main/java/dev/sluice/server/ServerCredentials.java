package dev.sluice.server;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.KeyFile;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Optional;
import javax.net.ssl.SSLContext;

/** The password that clients must give, and the key by which they know the server. */
public final class ServerCredentials {

    private final String password;
    private final Optional<SSLContext> tls;
    private final SignInThrottle throttle = new SignInThrottle();

    public ServerCredentials(String password, Optional<SSLContext> tls) {
        this.password = password;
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

    public String password() {
        return password;
    }

    /** Every check of the password goes through this. */
    public SignInThrottle throttle() {
        return throttle;
    }
}
