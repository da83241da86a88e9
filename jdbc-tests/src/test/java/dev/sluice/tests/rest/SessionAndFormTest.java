package dev.sluice.tests.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A session login in a profile, a form as a POST's body, and .NET's times. */
class SessionAndFormTest extends RestFixture {
    private final AtomicInteger logins = new AtomicInteger();

    private void connectWith(String auth) throws Exception {
        String yaml = "baseUrl: http://127.0.0.1:1\nauth: " + auth
                + "\nendpoints:\n  t: {path: /t, paging: {scheme: page, param: page}, columns: {id: BIGINT}}\n";
        assertThat(Schemas.violations(Schemas.PROFILE, yaml)).isEmpty();
        connect(Files.writeString(profile(), yaml), "url=" + api.url() + "/v1", "user=ada", "password=p&ss\"word");
    }

    /** Each login is good for one page. In what is expected, TOKEN stands for the latest login's. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            sessionToken: /data/sid                                       | Authorization | Bearer TOKEN
            sessionToken: X-Sid, in: header, name: X-Auth                 | X-Auth        | TOKEN
            sessionToken: /data/sid, sessionPrefix: Token                 | Authorization | Token TOKEN
            sessionToken: /data/sid, in: cookie, name: sid                | Cookie        | sid=TOKEN
            sessionToken: /data/sid, in: query, name: sid                 | ?             | TOKEN
            in: header, name: X-Auth                                      | X-Auth        | TOKEN
            """)
    void theTokenGoesWhereTheProfileSaysAndIsRenewed(String fields, String header, String expected) throws Exception {
        AtomicInteger used = new AtomicInteger();
        api.on("/v1/auth/login", call -> {
            assertThat(call.body()).isEqualTo("{\"email\":\"ada\",\"pass\":\"p&ss\\\"word\"}");
            String token = "session-" + logins.incrementAndGet();
            call.with("X-Sid", token).reply("{'data': {'sid': '" + token + "', 'access_token': '" + token + "'}}");
        });
        api.on("/v1/t", call -> {
            String sent = header.equals("?") ? call.query("sid") : call.header(header);
            if (!expected.replace("TOKEN", "session-" + logins).equals(sent)
                    || used.getAndSet(logins.get()) == logins.get()) {
                call.reply(401, "{}".getBytes(UTF_8));
            } else {
                int page = call.number("page", 1);
                call.reply(items(page - 1, Math.min(page, 2)));
            }
        });
        connectWith("{scheme: session, tokenUrl: /auth/login, loginBody: {email: '{user}', pass: '{password}'}, "
                + fields + "}");
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(2));
        assertThat(logins).hasValue(3);
    }

    @Test
    void aLoginMayBeAFormThatSetsACookie() throws Exception {
        api.on(
                "/v1/in",
                call -> call.with("Set-Cookie", "s=" + call.body().equals("u=ada&p=p%26ss%22word"))
                        .reply("{}"));
        api.on(
                "/v1/t",
                call -> call.reply(
                        "s=true".equals(call.header("Cookie")) && call.number("page", 1) == 1 ? items(0, 2) : "[]"));
        connectWith("{scheme: session, tokenUrl: /in, loginBody: 'u={user}&p={password}'}");
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(2));
    }

    @Test
    void aProfileThatAsksForNtlmNeverSendsThePasswordAsBasic() throws Exception {
        api.on("/v1/t", "[]");
        connectWith("{scheme: ntlm}");
        rows("SELECT id FROM t");
        assertThat(api.calls)
                .isNotEmpty()
                .noneMatch(call -> String.valueOf(call.header("Authorization")).startsWith("Basic"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{q: '{q}', tag: [a, b c], unset: '{unset}'}", "'q={q}&tag=a&tag=b+c&unset={unset}'"})
    void aFormCarriesParametersAndPagingAsData(String form) throws Exception {
        api.on("/t", call -> call.reply(call.body().endsWith("page=1") ? items(0, 2) : "[]"));
        connect("t: {path: /t, method: POST, form: " + form
                + ", params: {q: {in: body}, unset: {in: body}}, paging: {scheme: page, in: body, param: page}}");
        assertThat(Schemas.violations(Schemas.PROFILE, Files.readString(profile())))
                .isEmpty();
        assertThat(rows("SELECT id FROM t WHERE q = 'é&x=1+'")).isEqualTo(ids(2));
        assertThat(api.calls)
                .map(FakeApi.Call::body)
                .containsExactly(
                        "q=%C3%A9%26x%3D1%2B&tag=a&tag=b+c&page=1", "q=%C3%A9%26x%3D1%2B&tag=a&tag=b+c&page=2");
        assertThat(api.calls.get(0).header("Content-Type")).startsWith("application/x-www-form-urlencoded");
    }

    @Test
    void dotNetsTimesAreInstantsWhateverTheirOffset() throws Exception {
        api.on(
                "/t",
                "[{'at': '\\/Date(1738540800123+0000)\\/'}, {'at': '/Date(1738540800123-0330)/'}, {'at': '/Date(-62135596800000)/'}]");
        api.on("/d", "[{'day': '/Date(1738537200000+0100)/', 'kept': '/Date(0)/'}]");
        connect("t: {path: /t}\nd: {path: /d, columns: {day: DATE, kept: VARCHAR}}");
        assertThat(rows("SELECT CAST(at AS VARCHAR) FROM t"))
                .containsExactly("2025-02-03 00:00:00.123+00", "2025-02-03 00:00:00.123+00", "0001-01-01 00:00:00+00");
        assertThat(rows("SELECT * FROM d")).containsExactly("2025-02-03|/Date(0)/");
    }

    @Test
    void aMarginWidensABound() throws Exception {
        api.on("/t", "[]");
        connect("t: {path: /t, params: {since: {column: at, op: '>=', margin: 24h}}, columns: {at: TIMESTAMPTZ}}");
        rows("SELECT at FROM t WHERE at >= TIMESTAMP '2026-01-02 03:00:00'");
        assertThat(api.calls.get(0).query("since")).isEqualTo("2026-01-01T03:00:00Z");
    }
}
