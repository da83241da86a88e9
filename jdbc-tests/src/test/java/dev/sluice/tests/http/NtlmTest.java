package dev.sluice.tests.http;

import static dev.sluice.tests.http.Site.json;
import static dev.sluice.tests.http.Site.redirect;
import static dev.sluice.tests.http.Site.status;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import okio.ByteString;
import org.junit.jupiter.api.Test;

/** A server after MS-NLMP and MS-NTHT: each connection gets a challenge of its own, which can be answered once. */
class NtlmTest extends ShopTest {
    private static final String ACCOUNT = "authScheme=ntlm;user=Domain\\User;password=";

    /** What a domain controller would derive for that account and the password Password. It is MS-NLMP's example. */
    private static final ByteString KEY = ByteString.decodeHex("0c868a403bfd7a93a3001ef22ef02e3f");

    private static final String TARGET_INFO =
            "02000c0044006f006d00610069006e0001000c0053006500720076006500720000000000";
    private static final long SECONDS_FROM_1601_TO_1970 = 11_644_473_600L;

    private final Random random = new Random(1);
    private final Map<Integer, String> challenges = new ConcurrentHashMap<>();
    private final Set<Integer> signedIn = ConcurrentHashMap.newKeySet();

    /** The type of each request's message, or 0 for none. */
    private final List<Integer> legs = new CopyOnWriteArrayList<>();

    private boolean persistent;
    private UnaryOperator<MockResponse.Builder> challenging = reply -> reply;

    @Test
    void signsInEachRequestWhereAGuestWouldBeServedToo() throws Exception {
        Site site = site(request -> header(request, "Authorization") == null
                ? json(200, "{\"value\": []}")
                : guard(request, ShopTest::shop));
        assertThat(connect(site, ACCOUNT + "Password").run(QUERY)).isEqualTo(ALL);
        assertThat(legs).startsWith(1, 3, 1, 3).doesNotContain(0);
    }

    @Test
    void signsInAConnectionOnceAndAgainWhenTheServerForgetsIt() throws Exception {
        persistent = true;
        Session session = connect(site(request -> guard(request, ShopTest::shop)), ACCOUNT + "Password;parallelism=1");
        assertThat(session.run(QUERY)).isEqualTo(ALL);
        assertThat(legs).startsWith(1, 3, 0);

        legs.clear();
        signedIn.clear();
        assertThat(session.run(QUERY)).isEqualTo(ALL);
        assertThat(legs).startsWith(0, 1, 3);
    }

    @Test
    void handshakesSideBySideKeepToTheirConnections() throws Exception {
        // A 401's page that is slow to come must not cost the connection.
        challenging = reply -> reply.body("<html>Not authorized</html>").bodyDelay(150, TimeUnit.MILLISECONDS);
        Site site = site(request -> guard(request, signed -> json(200, "[{\"n\": 1}]")));
        Session session = rest(site, "{path: '/t/{k}', params: {k: {in: path}}, rows: '', columns: {n: INTEGER}}");
        assertThat(session.run("SELECT k FROM t WHERE k IN ('a', 'b', 'c', 'd', 'e', 'f')"))
                .containsExactlyInAnyOrder("a", "b", "c", "d", "e", "f");
        assertThat(legs).hasSize(12);
    }

    @Test
    void aPostThatMayNotBeRepeatedIsServedOnce() throws Exception {
        List<String> served = new CopyOnWriteArrayList<>();
        Site site = site(request -> guard(request, signed -> {
            served.add(signed.getBody().utf8());
            return served.size() == 1 ? json(200, "[{\"n\": 1}]") : status(408);
        }));
        Session session = rest(site, "{path: /t, method: POST, body: {a: 1}, rows: '', columns: {n: INTEGER}}");
        assertThat(session.run("SELECT n FROM t")).containsExactly("1");
        assertThat(session.error("SELECT n FROM t")).contains("408");
        assertThat(served).containsExactly("{\"a\":1}", "{\"a\":1}");
    }

    @Test
    void aWrongPasswordIsTriedOnceAndItsProofIsNotShown() throws Exception {
        Site site = site(request -> guard(request, ShopTest::shop));
        assertThat(connect(site, ACCOUNT + "hush-wrong").error(QUERY))
                .startsWith("28000")
                .contains("Refused NTLM ***", "Check user and password.")
                .doesNotContain("TlRMTVNT", "hush");
        assertThat(legs).containsExactly(1, 3);
    }

    @Test
    void saysSoWhenTheServerWillNotKeepAConnection() throws Exception {
        challenging = reply -> reply.addHeader("Connection", "close");
        assertThat(connect(site(request -> guard(request, ShopTest::shop)), ACCOUNT + "Password;maxRetries=0")
                        .error(QUERY))
                .contains("needs keep-alive");
        assertThat(legs).containsOnly(1);
    }

    @Test
    void neverAnswersAnotherOriginsChallenge() throws Exception {
        Site elsewhere = site(request -> guard(request, ShopTest::shop));
        assertThat(connect(site(request -> redirect(elsewhere.url())), ACCOUNT + "Password")
                        .error(QUERY))
                .contains("gets no credentials");
        assertThat(legs).containsExactly(0);
    }

    @Test
    void tellsAUserOfBasicWhatToSet() throws Exception {
        assertThat(connect(site(request -> refusal("")), "user=ann;password=right")
                        .error(QUERY))
                .endsWith("The service offers NTLM. To use it, set authScheme to ntlm.");
    }

    private Session rest(Site site, String endpoint) throws Exception {
        Path profile = Files.writeString(folder.resolve("api.yaml"), "endpoints: {t: " + endpoint + "}");
        return closing(
                new Session("jdbc:sluice:rest:profile=" + profile + ";url=" + site.url() + ";" + ACCOUNT + "Password"));
    }

    private MockResponse.Builder guard(
            RecordedRequest request, Function<RecordedRequest, MockResponse.Builder> service) {
        int connection = request.getConnectionIndex();
        String authorization = header(request, "Authorization");
        String challenge = challenges.remove(connection);
        if (authorization == null) {
            legs.add(0);
            return signedIn.contains(connection) ? service.apply(request) : refusal("");
        }
        assertThat(authorization).startsWith("NTLM TlRMTVNTUA");
        ByteBuffer message = ByteBuffer.wrap(Base64.getDecoder().decode(authorization.substring(5)))
                .order(ByteOrder.LITTLE_ENDIAN);
        legs.add(message.getInt(8));
        signedIn.remove(connection);
        if (message.getInt(8) == 1) {
            assertThat(message.capacity())
                    .as("the length up to the Version field's end")
                    .isGreaterThanOrEqualTo(40);
            String nonce = String.format(Locale.ROOT, "%016x", random.nextLong());
            challenges.put(connection, nonce);
            String hex = "4e544c4d53535000020000000000000030000000" + "01828800" + nonce + "00".repeat(8)
                    + "2400240030000000" + TARGET_INFO;
            return challenging.apply(status(401)
                    .addHeader(
                            "WWW-Authenticate",
                            "NTLM " + ByteString.decodeHex(hex).base64()));
        }
        if (challenge == null || !proves(message, challenge)) {
            return refusal("Refused " + authorization);
        }
        if (persistent) {
            signedIn.add(connection);
        }
        return service.apply(request).addHeader("Persistent-Auth", persistent);
    }

    private static MockResponse.Builder refusal(String body) {
        return status(401)
                .addHeader("WWW-Authenticate", "Negotiate")
                .addHeader("WWW-Authenticate", "NTLM")
                .body(body);
    }

    private static boolean proves(ByteBuffer message, String challenge) {
        assertThat(field(message, 28).string(UTF_16LE) + "\\"
                        + field(message, 36).string(UTF_16LE))
                .isEqualTo("Domain\\User");
        ByteString response = field(message, 20);
        long seconds = response.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN).getLong(24) / 10_000_000
                - SECONDS_FROM_1601_TO_1970;
        assertThat(Duration.between(Instant.ofEpochSecond(seconds), Instant.now())
                        .abs())
                .isLessThan(Duration.ofMinutes(30));
        assertThat(response.hex()).contains(TARGET_INFO);
        try {
            Mac mac = Mac.getInstance("HmacMD5");
            mac.init(new SecretKeySpec(KEY.toByteArray(), "HmacMD5"));
            mac.update(ByteString.decodeHex(challenge).toByteArray());
            return response.startsWith(mac.doFinal(response.substring(16).toByteArray()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static ByteString field(ByteBuffer message, int at) {
        return ByteString.of(message.slice(message.getInt(at + 4), message.getShort(at)));
    }
}
