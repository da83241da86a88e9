package dev.sluice.http.auth;

import dev.sluice.spi.Execution;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Settings;
import java.io.IOException;
import java.net.ProtocolException;
import java.security.SecureRandom;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import okhttp3.Connection;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.Route;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * NTLM signs in a connection, not a request. The request goes once with a greeting, draws a 401 with a challenge, and goes
 * again on the same HTTP/1.1 connection with the answer. OkHttp keeps a call on its connection while it follows up a 401.
 */
final class NtlmCredentials implements Credentials {
    private static final String SCHEME = "NTLM ";
    private static final Pattern CHALLENGE = Pattern.compile("(?i)(?:^|,)\\s*NTLM\\s+([A-Za-z0-9+/]+=*)");
    private static final int MAX_LEGS = 5;
    private static final long MAX_REFUSAL_BYTES = 1 << 20;

    /** How far one call has got. */
    private static final class Handshake {
        @Nullable
        Connection connection;

        @Nullable
        ByteString challenge;

        boolean goesOn;
        int legs;
    }

    private final NtlmMessages messages;
    private final Settings settings;

    /** The connections whose server has said that their sign-in lasts. Any other might serve a request as a guest's. */
    private final Set<Connection> signedIn =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    NtlmCredentials(String account, Secret password, Settings settings) {
        this.messages = new NtlmMessages(account, password, new SecureRandom());
        this.settings = settings;
    }

    @Override
    public Request sign(Request request, Execution execution) {
        return request.newBuilder().tag(Handshake.class, new Handshake()).build();
    }

    @Override
    public void configure(OkHttpClient.Builder client) {
        client.protocols(List.of(Protocol.HTTP_1_1))
                .addNetworkInterceptor(this::send)
                .authenticator(this::followUp);
    }

    @Override
    public boolean signsInConnections() {
        return true;
    }

    @Override
    public String advice() {
        return "Check user and password. A domain's user is written DOMAIN\\name or name@domain.";
    }

    /** Sends one leg, with the header that this connection needs next. */
    private Response send(Interceptor.Chain chain) throws IOException {
        Handshake handshake = chain.request().tag(Handshake.class);
        Connection connection = chain.connection();
        if (handshake == null || connection == null) {
            return chain.proceed(chain.request());
        }
        if (++handshake.legs > MAX_LEGS) {
            throw new ProtocolException("it closes the connection in the middle of NTLM, which needs keep-alive");
        }
        ByteString challenge = connection.equals(handshake.connection) ? handshake.challenge : null;
        boolean bare = challenge == null && signedIn.contains(connection);
        Request.Builder request = chain.request().newBuilder();
        if (!bare) {
            byte[] message = challenge == null ? messages.negotiate() : messages.authenticate(challenge.toByteArray());
            String encoded = ByteString.of(message).base64();
            settings.masker().addSignature(encoded);
            request.header("Authorization", SCHEME + encoded);
        }
        Response response = chain.proceed(request.build());
        if (response.code() == 401) {
            signedIn.remove(connection);
            // A refused answer is final, since trying a wrong password again would lock the account.
            handshake.connection = connection;
            handshake.challenge = challenge == null ? challengeIn(response) : null;
            handshake.goesOn = bare || handshake.challenge != null;
        } else if (challenge != null && "true".equalsIgnoreCase(response.header("Persistent-Auth"))) {
            signedIn.add(connection);
        }
        return response;
    }

    private static @Nullable ByteString challengeIn(Response response) {
        return response.headers("WWW-Authenticate").stream()
                .flatMap(header -> CHALLENGE.matcher(header).results())
                .findFirst()
                .map(found -> ByteString.decodeBase64(found.group(1)))
                .orElse(null);
    }

    private @Nullable Request followUp(@Nullable Route route, Response refusal) throws IOException {
        Handshake handshake = refusal.request().tag(Handshake.class);
        if (handshake == null || !handshake.goesOn) {
            return null;
        }
        // OkHttp would drop the connection if the rest of the 401's page took more than a moment to come.
        refusal.body().source().request(MAX_REFUSAL_BYTES);
        return refusal.request();
    }
}
