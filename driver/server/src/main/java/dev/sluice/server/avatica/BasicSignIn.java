package dev.sluice.server.avatica;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.sluice.server.ServerCredentials;
import dev.sluice.server.SignInThrottle;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Checks the password that comes with each request. The user's name may be anything. */
final class BasicSignIn {
    private static final String BASIC = "Basic ";
    private static final int MAX_SOCKETS = 1_000;

    private final ServerCredentials credentials;

    /** The sockets whose last request had the password. They do not wait behind the guesses of others at their address. */
    private final Cache<InetSocketAddress, Boolean> trusted =
            CacheBuilder.newBuilder().maximumSize(MAX_SOCKETS).build();

    BasicSignIn(ServerCredentials credentials) {
        this.credentials = credentials;
    }

    SignInThrottle.Admission check(InetSocketAddress client, @Nullable String header) {
        // A client's first request has no password, and is no guess.
        if (header == null || !header.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
            return SignInThrottle.Admission.WRONG;
        }
        SignInThrottle.Admission admission = trusted.asMap().remove(client) != null && isRight(header)
                ? SignInThrottle.Admission.RIGHT
                : credentials.throttle().check(client.getAddress(), () -> isRight(header));
        if (admission == SignInThrottle.Admission.RIGHT) {
            trusted.put(client, true);
        }
        return admission;
    }

    private boolean isRight(String header) {
        try {
            String pair = new String(Base64.getDecoder().decode(header.substring(BASIC.length())), UTF_8);
            return MessageDigest.isEqual(
                    pair.substring(pair.indexOf(':') + 1).getBytes(UTF_8),
                    credentials.password().getBytes(UTF_8));
        } catch (IllegalArgumentException notBase64) {
            return false;
        }
    }
}
