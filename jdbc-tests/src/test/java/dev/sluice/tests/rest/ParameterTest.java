package dev.sluice.tests.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.tests.Sql;
import java.io.OutputStream;
import java.nio.file.Files;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParameterTest extends RestFixture {
    private static final String BLOG = """
            users: {path: /users}
            posts:
              path: /users/{user_id}/posts
              params: {user_id: {in: path, type: BIGINT}}
              paging: {scheme: page, param: page}
            """;

    /** User n has n pages of one post each. */
    private void serveBlog() {
        api.on("/users", items(0, 4));
        api.on("/users/\\d+/posts", call -> {
            int user = Integer.parseInt(call.path().replaceAll("\\D", ""));
            int page = call.number("page", 1);
            call.reply(page > user ? "[]" : "[{'title': 'p" + user + page + "'}]");
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            SELECT user_id, title FROM posts WHERE user_id = 2                           ; 2|p21,2|p22
            SELECT user_id, title FROM posts WHERE user_id IN (1, 2, 1)                  ; 1|p11,2|p21,2|p22
            SELECT user_id, title FROM posts WHERE user_id = 1 OR user_id = 0            ; 1|p11
            SELECT u.id, COUNT(*) FROM users u JOIN posts p ON p.user_id = u.id GROUP BY u.id ORDER BY 1 ; 1|1,2|2,3|3
            SELECT u.id, title FROM users u LEFT JOIN posts p ON p.user_id = u.id WHERE u.id < 2 ORDER BY 1 ; 0|null,1|p11
            SELECT title FROM posts WHERE user_id IN (SELECT id FROM users WHERE id = 1) ; p11
            """)
    void aChildIsReadThroughItsInput(String sql, String expected) throws Exception {
        serveBlog();
        for (String endpoints : List.of(BLOG, BLOG.replace(", type: BIGINT", ""))) {
            for (String pushdown : List.of("safe", "off")) {
                connect(endpoints, "pushdown=" + pushdown);
                assertThat(String.join(",", rows(sql))).isEqualTo(expected);
            }
        }
    }

    @Test
    void aQuestionMarkSuppliesAnInput() throws Exception {
        serveBlog();
        connect(BLOG);
        assertThat(rows("SELECT title FROM posts WHERE user_id = ?", 1)).containsExactly("p11");
        connect(BLOG.replace("users: {path: /users}\n", ""));
        assertThat(rows("SELECT title FROM posts WHERE user_id = ?", 1)).containsExactly("p11");
    }

    @Test
    void aMissingInputNamesTheTableAndTheColumnWithAnExample() throws Exception {
        connect("""
                a: {path: '/a/{owner}', params: {owner: {in: path, example: ann}}, columns: {id: BIGINT}}
                b: {path: '/b/{owner}', params: {owner: {in: path}}}
                """);
        assertThatThrownBy(() -> rows("SELECT id FROM a WHERE owner LIKE 'a%'"))
                .hasMessageContainingAll("rest.a", "owner needs a value", "WHERE owner = 'ann'");
        assertThatThrownBy(() -> rows("SELECT id FROM b")).hasMessageContainingAll("rest.b", "WHERE owner = '...'");
        assertThat(api.calls).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a > 'x'", "a = 'x' OR b = 'y'", "a = 'x' OR id = 1"})
    void aConditionThatCannotBeSentIsNotAnEmptyTable(String where) throws Exception {
        connect("t: {path: /t, params: {a: {in: query}, b: {in: query}}, columns: {id: INT}}");
        assertThatThrownBy(() -> rows("SELECT id FROM t WHERE " + where)).hasMessageContaining("a is a parameter");
    }

    @Test
    void closingAResultEndsTheCallsThatWereStartedAhead() throws Exception {
        CountDownLatch started = new CountDownLatch(3);
        CountDownLatch hungUp = new CountDownLatch(3);
        api.on("/n/.*", call -> {
            started.countDown();
            try {
                OutputStream out = call.start(200, 0);
                out.write('[');
                while (true) {
                    out.write("{},".repeat(1000).getBytes(UTF_8));
                }
            } finally {
                hungUp.countDown();
            }
        });
        connect("t: {path: '/n/{n}', params: {n: {type: INT}}, rows: '', columns: {id: INT}}");
        try (Statement statement = connection.createStatement()) {
            assertThat(statement
                            .executeQuery("SELECT id FROM t WHERE n IN (1, 2, 3)")
                            .next())
                    .isTrue();
            assertThat(started.await(20, TimeUnit.SECONDS)).isTrue();
        }
        assertThat(hungUp.await(20, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void childrenAreFetchedSideBySideAndKeepTheirOrder() throws Exception {
        CountDownLatch together = new CountDownLatch(3);
        api.on("/n/.*", call -> {
            together.countDown();
            try {
                call.reply("[{'met': " + together.await(10, TimeUnit.SECONDS) + "}]");
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        connect("t: {path: '/n/{n}', params: {n: {type: INT}}, rows: '', columns: {met: BOOLEAN}}");
        assertThat(rows("SELECT n, met FROM t WHERE n IN (1, 2, 3, 4, 5)"))
                .containsExactly("1|true", "2|true", "3|true", "4|true", "5|true");
    }

    @Test
    void valuesGoAsDataInEveryPartOfARequest() throws Exception {
        api.on("/t/.*", "[{'id': 1}]");
        connect("""
                t:
                  method: POST
                  path: /t/{p}?fixed=1
                  body: {filter: {text: '{b}', unused: '{u}'}, zip: 007, n: 1.50, on: true}
                  params:
                    p: {in: path}
                    q: {in: query}
                    tenant: {in: header, name: X-Tenant}
                    b: {in: body}
                    u: {in: body}
                    size: {in: body, default: 10}
                    v: {in: query, constant: 2}
                  columns: {id: BIGINT}
                """);
        String odd = "a/../b?c=d&e#f %+\"\\ é{p}$1";
        assertThat(rows(
                        "SELECT p, q, tenant, b, u, size FROM t WHERE p = ? AND q = ? AND tenant = 'x y' AND b = ?",
                        odd,
                        odd,
                        odd))
                .containsExactly(String.join("|", odd, odd, "x y", odd, "null", "10"));
        FakeApi.Call call = api.calls.get(0);
        assertThat(call.path()).isEqualTo("/t/" + odd);
        assertThat(call.pairs()).hasSize(3).contains("fixed=1", "v=2");
        assertThat(call.query("q")).isEqualTo(odd);
        assertThat(call.header("X-Tenant")).isEqualTo("x y");
        assertThat(call.json().at("/filter/text").asText()).isEqualTo(odd);
        assertThat(call.body())
                .doesNotContain("unused")
                .endsWith("\"zip\":\"007\",\"n\":1.50,\"on\":true,\"size\":10}");
        assertThatThrownBy(() -> rows("SELECT id FROM t WHERE p = '..'")).hasMessageContaining("another resource");
        assertThatThrownBy(() -> rows("SELECT id FROM t WHERE p = 'x' AND tenant = ?", "a\r\nX-Other: 1"))
                .hasMessageContaining("line break");
        assertThat(api.calls).hasSize(1);
    }

    @Test
    void aParameterNamedAsAFieldShowsTheFieldEvenIfTheApiIgnoresIt() throws Exception {
        api.on("/t", "[{'id': 1, 'state': 'open'}, {'id': 2, 'state': 'closed'}, {'id': 3, 'state': 'draft'}]");
        connect("t: {path: /t, params: {state: {default: all}}}");
        assertThat(rows("SELECT state FROM t")).containsExactly("open", "closed", "draft");
        assertThat(rows("SELECT id FROM t WHERE state IN ('open', 'closed') ORDER BY 1"))
                .containsExactly("1", "2");
        assertThat(api.targets()).containsExactlyInAnyOrder("/t?state=all", "/t?state=open", "/t?state=closed");
        assertThat(rows("SELECT id FROM t WHERE state = 'all'")).isEmpty();
        assertThat(warnings).singleElement().asString().contains("none has that value");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            column: n, op: '>='                          ; n > 1 AND n > 0                          ; 1
            column: n, op: '>'                           ; n > 1                                    ; 1
            column: n, op: '>'                           ; n >= 2                                   ; 1
            column: n, op: '<'                           ; n BETWEEN 1 AND 2                        ; 3
            column: n, op: '<='                          ; n IN (1, 2)                              ; 2
            column: n, op: '>='                          ; n < 3                                    ;
            column: n, op: '>='                          ; n > 2 OR n IS NULL                       ;
            column: n                                    ; n = 2                                    ; 2
            column: t, op: '>='                          ; t > TIMESTAMP '2026-01-02 10:00:00.5'    ; 2026-01-02T10:00:00Z
            column: t, op: '<='                          ; t <= TIMESTAMP '2026-01-02 10:00:00.5'   ; 2026-01-02T10:00:01Z
            column: t, op: '>'                           ; t >= TIMESTAMP '2026-01-02 10:00:00'     ; 2026-01-02T09:59:59Z
            column: t, op: '>', format: yyyy-MM-dd       ; t > TIMESTAMP '2026-01-02 00:00:00'      ; 2025-12-31
            column: t, op: '<=', type: DATE              ; t < TIMESTAMP '2026-01-02 10:00:00'      ; 2026-01-04
            column: t, op: '>=', format: epochSeconds    ; t >= TIMESTAMP '2026-01-02 00:00:00'     ; 1767312000
            column: t, op: '>=', format: yyyy-MM-dd HH:mm ; t >= TIMESTAMP '2026-01-02 10:00:00'    ; 2026-01-01 22:00
            column: t, op: '<=', format: yyyy-MM-dd HH:mm ; t <= TIMESTAMP '2026-01-02 10:00:00'    ; 2026-01-03 00:00
            column: t, op: '>=', format: yyyy-MM-dd HH:mmX ; t >= TIMESTAMP '2026-01-02 10:00:00'   ; 2026-01-02 10:00Z
            column: t, op: '>=', format: yyyy-MM-dd HH:mm, zone: UTC ; t >= TIMESTAMP '2026-01-02 10:00:00' ; 2026-01-02 10:00
            column: t, op: '>=', format: yyyy-MM-dd HH:mm, zone: Asia/Tokyo ; t >= TIMESTAMP '2026-01-02 10:00:00' ; 2026-01-02 19:00
            column: t, op: '>=', format: yyyy-MM-dd HH:mm, zone: Europe/Oslo ; t >= TIMESTAMP '2025-10-26 00:30:00' ; 2025-10-26 01:30
            column: t, format: yyyy-MM-dd HH:mm          ; t = TIMESTAMP '2026-01-01 10:00:00'      ;
            column: t, format: yyyy-MM-dd HH:mm, zone: '-05:00' ; t = TIMESTAMP '2026-01-01 10:00:00' ; 2026-01-01 05:00
            """)
    void aTiedParameterGetsABoundThatLosesNoRow(String tie, String where, String sent) throws Exception {
        api.on(
                "/t",
                "[{'n': 1, 't': '2026-01-01T10:00:00Z'}, {'n': 2, 't': '2026-01-02T10:00:00.25Z'}, {'n': 3, 't': '2026-01-03T10:00:00Z'}]");
        String endpoint = "x: {path: /t, rows: '', params: {p: {" + tie + "}}, columns: {n: BIGINT, t: TIMESTAMPTZ}}";
        connect(endpoint, "pushdown=off");
        List<String> expected = rows("SELECT * FROM x WHERE " + where);
        connect(endpoint);
        assertThat(rows("SELECT * FROM x WHERE " + where)).isNotEmpty().isEqualTo(expected);
        assertThat(api.calls).map(call -> call.query("p")).containsExactly(null, sent);
    }

    @Test
    void anIncrementalLoadAsksOnlyForWhatIsNew() throws Exception {
        api.on(
                "/t",
                call -> call.reply(
                        call.query("since") == null
                                ? "[{'id': 1, 'v': 'a', 'updated_at': '2026-01-01T00:00:00Z'}, {'id': 2, 'v': 'b', 'updated_at': '2026-01-02T00:00:00Z'}]"
                                : "[{'id': 1, 'v': 'c', 'updated_at': '2026-01-03T00:00:00Z'}]"));
        connect("t: {path: /t, params: {since: {column: updated_at, op: '>='}}}");
        String load = "LOAD INTO warehouse.t MERGE ON (id) INCREMENTAL BY updated_at SELECT * FROM t";
        assertThat(update(load)).isEqualTo(2);
        assertThat(update(load)).isEqualTo(1);
        assertThat(api.calls).last().extracting(call -> call.query("since")).isEqualTo("2026-01-02T00:00:00Z");
        assertThat(rows("SELECT id, v FROM warehouse.t ORDER BY 1")).containsExactly("1|c", "2|b");
    }

    @Test
    void anIncrementalLoadThatHasMetANullCursorKeepsReadingEverything() throws Exception {
        api.on(
                "/t",
                call -> call.reply(
                        "[{'id': 1, 'n': 5}" + (call.query("min") == null ? ", {'id': 2, 'n': null}]" : "]")));
        connect("t: {path: /t, params: {min: {column: n, op: '>='}}, columns: {id: INT, n: INT}}");
        String load = "LOAD INTO warehouse.t MERGE ON (id) INCREMENTAL BY n SELECT id, n FROM t";
        assertThat(update(load)).isEqualTo(2);
        assertThat(update(load)).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            {scheme: bearer}                          ; token=s3cr3t-value           ; Authorization ; Bearer s3cr3t-value
            {scheme: basic}                           ; user=ann,password=s3cr3t-value ; Authorization ; Basic YW5uOnMzY3IzdC12YWx1ZQ==
            {scheme: apiKey, in: header, name: X-Key} ; apiKey=s3cr3t-value          ; X-Key         ; s3cr3t-value
            {scheme: apiKey, in: query, name: k}      ; apiKey=s3cr3t-value          ; k             ; s3cr3t-value
            {scheme: oauth2, tokenUrl: URL/token}     ; clientId=c,clientSecret=s3cr3t-value ; Authorization ; Bearer issued
            """)
    void signsInAsTheProfileSaysAndShowsNoSecret(String auth, String settings, String place, String expected)
            throws Exception {
        api.on("/token", "{'access_token': 'issued', 'token_type': 'Bearer', 'expires_in': 3600}");
        api.on(
                "/t",
                call -> call.reply("[{'signed': "
                        + (expected.equals(call.header(place)) || expected.equals(call.query(place))) + "}]"));
        writeProfile("t: {path: /t}");
        Files.writeString(profile(), "auth: " + auth.replace("URL", api.url()) + "\n" + Files.readString(profile()));
        connect(profile(), settings.split(","));
        assertThat(rows("SELECT signed FROM t")).containsExactly("true");
        assertThat(rows("EXPLAIN SELECT * FROM t").toString())
                .contains("GET " + api.url() + "/t")
                .doesNotContain("s3cr3t");
        assertThat(rows("SELECT * FROM sys.requests").toString()).contains("/t").doesNotContain("s3cr3t");
    }

    @Test
    void theProfilesRateLimitHoldsARequestBack() throws Exception {
        api.on("/t", "[{'id': 1}]");
        writeProfile("t: {path: /t}");
        Files.writeString(profile(), "rateLimit: 1/h\n" + Files.readString(profile()));
        connect(profile());
        assertThat(rows("SELECT id FROM t")).containsExactly("1");
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> Sql.rows(statement.executeQuery("SELECT id FROM t")))
                    .isInstanceOf(SQLTimeoutException.class);
        }
        assertThat(api.calls).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPostIsRetriedOnlyIfItIsIdempotent(boolean idempotent) throws Exception {
        api.on("/t", call -> call.reply(500, new byte[0]));
        connect(
                "t: {path: /t, method: POST, idempotent: " + idempotent + ", rows: '', columns: {id: INT}}",
                "maxRetries=1");
        assertThatThrownBy(() -> rows("SELECT id FROM t")).hasMessageContaining("HTTP 500");
        assertThat(api.calls).hasSize(idempotent ? 2 : 1);
    }
}
