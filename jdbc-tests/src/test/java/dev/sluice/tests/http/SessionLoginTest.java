package dev.sluice.tests.http;

import static dev.sluice.tests.http.Site.json;
import static dev.sluice.tests.http.Site.status;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.sluice.http.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SessionLoginTest extends ShopTest {
    private static final String PASSWORD = "hush \"p&ss\" \\ {user} $1";
    private static final String ACCOUNT = "authScheme=session;user=manager;password=" + PASSWORD + ";";

    private final AtomicInteger logins = new AtomicInteger();

    /** The one session that is alive. */
    private volatile String live = "none";

    /** SAP Business One's Service Layer, whose first session ends at the second page. */
    private MockResponse.Builder businessOne(RecordedRequest request) {
        if (request.getUrl().encodedPath().equals("/b1s/v1/Login")) {
            assertThat(request.getMethod() + " " + header(request, "Content-Type"))
                    .startsWith("POST application/json");
            JsonNode login = body(request);
            logins.incrementAndGet();
            if (!List.of(
                            login.path("CompanyDB").asText(),
                            login.path("UserName").asText(),
                            login.path("Password").asText())
                    .equals(List.of("SBODEMO", "manager", PASSWORD))) {
                return json(401, JsonNodeFactory.instance.objectNode().put("message", "Invalid login: " + login));
            }
            live = "hush-session-" + logins.get();
            return json(200, "{\"SessionId\": \"" + live + "\", \"SessionTimeout\": 30}")
                    .addHeader("Set-Cookie", "B1SESSION=" + live + ";HttpOnly;")
                    .addHeader("Set-Cookie", "ROUTEID=.node" + logins.get() + "; path=/b1s");
        }
        assertThat(header(request, "Authorization")).isNull();
        if (page(request) == 2 && logins.get() == 1) {
            live = "none";
        }
        return Set.of(header(request, "Cookie").split("; ", -1))
                        .equals(Set.of("B1SESSION=" + live, "ROUTEID=.node" + logins.get()))
                ? shop(request)
                : json(401, "{\"error\": {\"code\": 301, \"message\": {\"value\": \"Invalid session.\"}}}");
    }

    private Session connect(Site site, String path, String settings) throws SQLException {
        return closing(new Session("jdbc:sluice:odata:url=" + site.url() + path + ";" + settings));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/b1s/v1", "/b1s/v1/", "/b1s/v1/$metadata"})
    void logsInToBusinessOneAndAgainInMidScan(String path) throws SQLException {
        Session session = connect(site(this::businessOne), path, ACCOUNT + "tokenParams=CompanyDB=SBODEMO");
        assertThat(session.run(QUERY)).isEqualTo(ALL);
        assertThat(session.run(QUERY)).isEqualTo(ALL);
        assertThat(logins).hasValue(2);
        assertThat(session.run("SELECT * FROM sys.requests").toString())
                .contains("/Login")
                .doesNotContain("hush");
    }

    @Test
    void aRefusedLoginIsTriedOnceAndItsEchoIsMasked() throws SQLException {
        assertThat(connect(site(this::businessOne), "/b1s/v1", ACCOUNT + "tokenParams=CompanyDB=OTHER")
                        .error(QUERY))
                .startsWith("28000")
                .contains("the login failed", "Invalid login", "OTHER", "Check user, password and tokenParams.")
                .doesNotContain("hush", "p&ss");
        assertThat(logins).hasValue(1);
    }

    @ParameterizedTest
    @CsvSource({
        "sessionToken=/data/token, Authorization: Bearer #",
        "sessionToken=X-Auth-Token;sessionPrefix=Token, Authorization: Token #",
        "sessionToken=/data/token;apiKeyName=X-Session, X-Session: #",
        "sessionToken=/data/token;apiKeyName=sid;apiKeyIn=cookie, Cookie: sid=#",
        "sessionToken=/data/token;apiKeyName=sid;apiKeyIn=query, ?sid=#"
    })
    void aTokenGoesWhereItIsToldAndParallelRequestsShareOneRenewal(String settings, String sent) throws Exception {
        Site site = site(request -> {
            if (request.getUrl().encodedPath().equals("/auth")) {
                assertThat(body(request).at("/accounts/0/secret").asText()).isEqualTo(PASSWORD);
                live = "hush-token-" + logins.incrementAndGet();
                return json(200, "{\"data\": {\"token\": \"" + live + "\"}}").addHeader("X-Auth-Token", live);
            }
            String name = sent.replaceFirst(":.*", "");
            String proof = sent.startsWith("?") ? "?" + request.getUrl().query() : name + ": " + header(request, name);
            return !proof.equals(sent.replace("#", live))
                    ? status(401)
                    : request.getTarget().startsWith("/t/echo") ? status(400).body(proof) : json(200, "[{\"n\": 1}]");
        });
        Path profile = Files.writeString(folder.resolve("api.yaml"), """
                baseUrl: %1$s
                auth: {scheme: session, tokenUrl: '%1$s/auth'}
                endpoints: {t: {path: '/t/{k}', params: {k: {in: path}}, rows: '', columns: {n: INTEGER}}}
                """.formatted(site.url()));
        Session session = closing(new Session("jdbc:sluice:rest:profile=" + profile + ";password=" + PASSWORD
                + ";loginBody={\"accounts\": [{\"secret\": \"{password}\"}]};" + settings));
        String query = "SELECT SUM(n) FROM t WHERE k IN ('a', 'b', 'c', 'd', 'e', 'f')";

        assertThat(session.run(query)).containsExactly("6");
        live = "none";
        assertThat(session.run(query)).containsExactly("6");
        assertThat(logins).hasValue(2);
        assertThat(session.error("SELECT n FROM t WHERE k = 'echo'") + session.run("SELECT * FROM sys.requests"))
                .contains("***")
                .doesNotContain("hush");
    }

    @Test
    void postsAFormToAnotherOriginWhichGetsNoCustomHeader() throws SQLException {
        Site login = site(request -> {
            HttpUrl form = request.getUrl()
                    .newBuilder()
                    .encodedQuery(request.getBody().utf8())
                    .build();
            assertThat(List.of(form.queryParameter("pass"), form.queryParameter("tenant")))
                    .containsExactly(PASSWORD, "a b");
            assertThat(header(request, "X-Key")).isNull();
            return status(204).addHeader("Set-Cookie", "SID=hush-sid");
        });
        Site shop = site(request -> "SID=hush-sid".equals(header(request, "Cookie")) ? shop(request) : status(401));
        assertThat(connect(
                                shop,
                                ACCOUNT + "tokenUrl=" + login.url()
                                        + ";loginBody=name={user}&pass={password};tokenParams=tenant=a b;customHeaders=X-Key: 1")
                        .run(QUERY))
                .isEqualTo(ALL);
    }

    @Test
    void saysWhatALoginLacks() throws SQLException {
        Site site = site(request -> json(200, "{\"ok\": false}"));
        assertThat(connect(site, ACCOUNT).error(QUERY)).startsWith("28000").contains("no cookie", "sessionToken");
        assertThat(connect(site, ACCOUNT + "sessionToken=/token").error(QUERY))
                .startsWith("28000")
                .contains("no token at /token");
        assertThat(connect(site, "authScheme=session;user=manager").error(QUERY))
                .contains("needs the setting password");
        assertThat(connect(site, ACCOUNT + "loginBody={\"p\": {password}}").error(QUERY))
                .contains("is not JSON");
        assertThat(site.requests()).hasSize(2);
    }

    @Test
    void givesUpOnAServiceThatRefusesEverySession() throws SQLException {
        Site site = site(request -> request.getMethod().equals("POST")
                ? status(200).addHeader("Set-Cookie", "SID=" + logins.incrementAndGet())
                : status(401));
        assertThat(connect(site, ACCOUNT).error(QUERY)).startsWith("28000").contains("refuses a new session");
        assertThat(logins.get()).isBetween(2, 4);
    }

    @Test
    void neverSendsThePasswordOnToAnotherOrigin() throws SQLException {
        Site elsewhere = site(request -> status(200));
        assertThat(connect(site(request -> status(307).addHeader("Location", elsewhere.url())), ACCOUNT)
                        .error(QUERY))
                .contains("its body is not sent");
        assertThat(elsewhere.requests()).isEmpty();
    }

    private static JsonNode body(RecordedRequest request) {
        try {
            return Json.tree(request.getBody().utf8());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
