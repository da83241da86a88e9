package dev.sluice.http.auth;

import java.util.Optional;

/**
 * What a profile knows of a session's login. The settings override each part.
 *
 * @param path where to log in, after the source's own address, so that the password follows a change of {@code url}
 * @param body as {@code loginBody}
 * @param token as {@code sessionToken}
 * @param prefix as {@code sessionPrefix}
 */
public record SessionDefaults(
        Optional<String> path, Optional<String> body, Optional<String> token, Optional<String> prefix) {
    public static final SessionDefaults NONE =
            new SessionDefaults(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
}
