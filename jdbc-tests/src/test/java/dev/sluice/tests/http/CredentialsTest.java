package dev.sluice.tests.http;

import static dev.sluice.tests.http.Site.json;
import static dev.sluice.tests.http.Site.redirect;
import static dev.sluice.tests.http.Site.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.tests.Cli;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CredentialsTest extends ShopTest {
    /** Each secret holds "hush", and {@code sent} is how it looks on the wire. */
    record Scheme(String settings, String sent) {}

    private static final String[] SECRETS = {"hush", "YW5uOmh1c2gtcMOkc3M"};

    static Stream<Scheme> schemes() {
        return Stream.of(
                new Scheme("user=ann;password=hush-päss", "Authorization: Basic YW5uOmh1c2gtcMOkc3M="),
                new Scheme("token=hush-token", "Authorization: Bearer hush-token"),
                new Scheme("apiKey=hush-key-1", "X-API-Key: hush-key-1"),
                new Scheme("apiKey=hush+key/2=;apiKeyIn=query;apiKeyName=k", "k=hush%2Bkey%2F2%3D"),
                new Scheme("apiKey=hush-key-3;apiKeyIn=cookie;apiKeyName=k;cookies=a=1", "Cookie: a=1; k=hush-key-3"),
                new Scheme("cookies='FedAuth=hush-cookie; b=2'", "Cookie: FedAuth=hush-cookie; b=2"),
                new Scheme("customHeaders=Accept-Language: de, X-Auth: Key hush-header", "X-Auth: Key hush-header"),
                new Scheme("customUrlParams=sap-client=100&code=hush-code", "sap-client=100&code=hush-code"));
    }

    @ParameterizedTest
    @MethodSource("schemes")
    void goWithEveryRequestHomeAndWithNoneElsewhere(Scheme scheme) throws SQLException {
        Site elsewhere = site(request -> json(200, rows(3, null)));
        Site home = site(request -> switch (page(request)) {
            case 1 -> json(200, rows(1, elsewhere.url() + "/shop/Items?$skiptoken=2"));
            case 3 -> redirect(elsewhere.url() + request.getTarget());
            default -> shop(request);
        });
        Session session = connect(home, scheme.settings());

        assertThat(session.run(QUERY)).isEqualTo(ALL);
        assertThat(home.requests())
                .hasSize(4)
                .allSatisfy(request -> assertThat(wire(request)).contains(scheme.sent()));
        assertThat(elsewhere.requests())
                .singleElement()
                .satisfies(request -> assertThat(wire(request)).doesNotContain(SECRETS));
        assertThat(shown(session)).contains("/shop/Items").doesNotContain(SECRETS);
    }

    @ParameterizedTest
    @MethodSource("schemes")
    void stayOutOfSightWhenTheServiceEchoesThem(Scheme scheme) throws SQLException {
        Site site = onSecondPage(request -> status(401).body("Refused " + wire(request)));
        Session session = connect(site, scheme.settings());
        StringWriter trace = new StringWriter();
        session.failure(QUERY).printStackTrace(new PrintWriter(trace));

        assertThat(trace.toString()).contains("HTTP 401: Refused", "***").doesNotContain(SECRETS);
        assertThat(shown(session)).contains("Refused").doesNotContain(SECRETS);

        Path log = folder.resolve("log");
        assertThat(Cli.run("sql", "-u", url(site, scheme.settings()), "--log", log.toString(), QUERY)
                        .err())
                .contains("Refused")
                .doesNotContain(SECRETS);
        assertThat(log).content(UTF_8).contains("Refused").doesNotContain(SECRETS);
    }

    @Test
    void aWrongPasswordIsTriedOnce() throws SQLException {
        Site site = site(
                request -> status(401).addHeader("WWW-Authenticate", "Basic realm=\"NTLM, or not\", charset=UTF-8"));

        assertThat(connect(site, "user=ann;password=wrong").error(QUERY))
                .startsWith("28000")
                .endsWith("Check user and password.");
        assertThat(site.requests()).hasSize(1);
    }

    @Test
    void aShortPasswordIsNotGivenAwayByMaskingTheAddress() throws SQLException {
        Site site = site(ShopTest::shop);

        assertThat(connect(site, "user=ann;password=shop")
                        .run("EXPLAIN " + QUERY)
                        .toString())
                .contains(site.url() + "/shop/Items");
    }

    @Test
    void namesASchemeThatItLacks() throws SQLException {
        Site site = site(request ->
                status(401).addHeader("WWW-Authenticate", "Negotiate").addHeader("WWW-Authenticate", "Digest"));

        assertThat(connect(site, "user=ann;password=right").error(QUERY))
                .endsWith("The service asks for Negotiate or Digest sign-in, which Sluice does not support.");
    }

    @Test
    void saysWhyAnotherOriginRefused() throws SQLException {
        Site elsewhere = site(request -> status(401));

        assertThat(connect(site(request -> redirect(elsewhere.url())), "token=hush-token")
                        .error(QUERY))
                .contains(elsewhere.url() + ", which gets no credentials");
    }

    @Test
    void keepsASessionAndStartsAnotherWhenItEnds() throws SQLException {
        Site site = site(request -> {
            String cookie = header(request, "Cookie");
            if (cookie == null) {
                return shop(request).addHeader("Set-Cookie", "SESSION=" + page(request) + "; Path=/");
            }
            return page(request) == 2 ? status(401) : shop(request);
        });

        assertThat(connect(site, "user=ann;password=right").run(QUERY)).isEqualTo(ALL);
        assertThat(site.requests().stream().map(request -> header(request, "Cookie")))
                .containsExactly(null, "SESSION=0", "SESSION=0", null, "SESSION=2");
    }

    @Test
    void refusesASettingThatWouldLeakOrSplitAHeader() {
        Site site = site(ShopTest::shop);
        for (String settings : List.of(
                "token='hush\r\nX-Evil: 1'",
                "tokenUrl=https://ann:hush@localhost/",
                "proxy=http://ann:hush@localhost:1")) {
            assertThatExceptionOfType(SQLException.class)
                    .isThrownBy(() -> connect(site, settings).run(QUERY))
                    .withMessageNotContaining("hush")
                    .matches(e -> e.getSQLState().equals("08001"));
        }
        assertThat(site.requests()).isEmpty();
    }

    private static String shown(Session session) throws SQLException {
        return session.run("EXPLAIN " + QUERY) + " " + session.run("SELECT * FROM sys.requests");
    }

    /** {@code Headers.toString} would hide the very values that matter here. */
    private static String wire(RecordedRequest request) {
        StringBuilder wire = new StringBuilder(request.getTarget());
        request.getHeaders()
                .forEach(header -> wire.append(" \n")
                        .append(header.getFirst())
                        .append(": ")
                        .append(header.getSecond()));
        return wire.toString();
    }
}
