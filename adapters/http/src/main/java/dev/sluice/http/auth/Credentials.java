package dev.sluice.http.auth;

import dev.sluice.spi.Execution;
import dev.sluice.spi.config.Secret;
import okhttp3.OkHttpClient;
import okhttp3.Request;

/** A way to prove who is asking. It sees only requests to the source's own origin, from any thread. */
public interface Credentials {
    /** A token that never changes. */
    static Credentials bearer(Secret token, String advice) {
        return StandardCredentials.header(
                "Authorization", "Bearer " + token.reveal().strip(), advice);
    }

    /** Signs a request whose URL and headers are otherwise final. Called afresh for each attempt. */
    Request sign(Request request, Execution execution);

    /** Hears that this signed request got a 401, and says whether signing it again could help. */
    default boolean renew(Request refused, Execution execution) {
        return false;
    }

    /** Whether these sign in a connection and not a request, in which case even a POST must be sent twice. */
    default boolean signsInConnections() {
        return false;
    }

    /** Sets up the client that reaches the source's own origin. */
    default void configure(OkHttpClient.Builder client) {}

    /** Whatever decides whose these are, beyond the settings. */
    default String identity() {
        return "";
    }

    /** What to tell the user when the service refuses these. */
    default String advice() {
        return "Check the credentials.";
    }
}
