package dev.sluice.server.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.util.TlsServerEndpoint;
import dev.sluice.server.SignInThrottle;
import dev.sluice.server.postgres.message.ClientEncoding;
import dev.sluice.server.postgres.message.MessageBody;
import dev.sluice.server.postgres.message.MessageBuffer;
import dev.sluice.server.postgres.message.MessageReader;
import dev.sluice.server.postgres.message.PgError;
import dev.sluice.server.postgres.message.PgState;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** One client's sign-in. Under TLS it may bind its proof to the server's certificate, which defeats a relay. */
final class ScramExchange {
    private static final String PLAIN = "SCRAM-SHA-256";
    private static final String BOUND = PLAIN + "-PLUS";
    private static final int MAX_BYTES = 2_048;
    private static final int NONCE_LENGTH = 24;
    private static final SecureRandom RANDOM = new SecureRandom();

    // The kinds of Authentication message.
    private static final int SASL = 10;
    private static final int SASL_CONTINUE = 11;
    private static final int SASL_FINAL = 12;

    private static final Pattern FIRST = Pattern.compile(
            "(?<header>(?<binding>n|y|p=tls-server-end-point),,)(?<bare>n=[^,]*,r=(?<nonce>[!-+\\--~]+)(?:,.*)?)");
    private static final Pattern LAST =
            Pattern.compile("(?<bare>c=(?<binding>[^,]*),r=(?<nonce>[^,]*)(?:,.*)?),p=(?<proof>[^,]*)");

    private final Socket socket;
    private final MessageReader in;
    private final MessageBuffer out;

    ScramExchange(Socket socket, MessageReader in, MessageBuffer out) {
        this.socket = socket;
        this.in = in;
        this.out = out;
    }

    /** Returns only if the client knows the password. */
    void run(ScramVerifier verifier, SignInThrottle throttle) throws IOException {
        Optional<byte[]> certificate = certificateHash();
        out.begin('R').int32(SASL);
        certificate.ifPresent(unused -> out.string(BOUND));
        out.string(PLAIN).int8(0).end();

        MessageBody initial = response();
        String mechanism = initial.string();
        Matcher first = match(FIRST, initial.value());
        boolean bound = first.group("binding").startsWith("p");
        // "y" says that the client saw no offer to bind. If one was made, someone has removed it.
        boolean agreed = certificate.isPresent() ? !first.group("binding").equals("y") : !bound;
        if (!agreed || !mechanism.equals(bound ? BOUND : PLAIN)) {
            throw malformed();
        }
        String nonce = first.group("nonce") + ScramFunctions.nonce(NONCE_LENGTH, RANDOM);
        String challenge = verifier.challenge(nonce);
        out.begin('R').int32(SASL_CONTINUE).text(challenge).end();

        Matcher last = match(LAST, response());
        byte[] binding = Bytes.concat(first.group("header").getBytes(UTF_8), bound ? certificate.get() : new byte[0]);
        if (!last.group("nonce").equals(nonce) || !Arrays.equals(decode(last.group("binding")), binding)) {
            throw malformed();
        }
        byte[] proof = decode(last.group("proof"));
        String transcript = String.join(",", first.group("bare"), challenge, last.group("bare"));
        switch (throttle.check(socket.getInetAddress(), () -> verifier.accepts(proof, transcript))) {
            case RIGHT ->
                out.begin('R')
                        .int32(SASL_FINAL)
                        .text(verifier.signature(transcript))
                        .end();
            // Clients look for PostgreSQL's own words to know that they should ask the user again.
            case WRONG -> throw PgState.INVALID_PASSWORD.error("password authentication failed");
            case UNCHECKED -> throw PgState.TOO_MANY_CONNECTIONS.error(SignInThrottle.BUSY);
        }
    }

    private Optional<byte[]> certificateHash() {
        try {
            return socket instanceof SSLSocket tls
                    ? Optional.of(TlsServerEndpoint.getChannelBindingHash(
                            (X509Certificate) tls.getSession().getLocalCertificates()[0]))
                    : Optional.empty();
        } catch (GeneralSecurityException signedWithoutAHash) {
            return Optional.empty();
        }
    }

    private MessageBody response() throws IOException {
        out.flush();
        MessageReader.ClientMessage message = in.next(MAX_BYTES, ClientEncoding.UTF8);
        if (message.type() != 'p') {
            throw malformed();
        }
        return message.body();
    }

    private static Matcher match(Pattern form, @Nullable MessageBody message) {
        Matcher matcher = form.matcher(message == null ? "" : message.restAsText());
        if (!matcher.matches()) {
            throw malformed();
        }
        return matcher;
    }

    private static byte[] decode(String base64) {
        try {
            return Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
    }

    private static PgError malformed() {
        return PgState.PROTOCOL_VIOLATION.error("The client's sign-in does not follow " + PLAIN + ".");
    }
}
