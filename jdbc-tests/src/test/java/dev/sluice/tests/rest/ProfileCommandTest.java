package dev.sluice.tests.rest;

import static java.lang.Math.min;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileCommandTest extends CommandFixture {
    /** Serves 7 rows, 3 a page. In the envelope, NEXT is the next position as JSON, and LINK the next page's path. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            /x                  ; at             ; '_links': {'next': {'href': LINK}}      ; {scheme: relativePath, next: /_links/next/href}
            /x                  ; pageToken      ; 'nextPageToken': NEXT                   ; {scheme: cursor, param: pageToken, next: /nextPageToken}
            /x                  ; cursor         ; 'meta': {'next_cursor': NEXT}           ; {scheme: cursor, param: cursor, next: /meta/next_cursor}
            /x                  ; startAt        ; 'startAt': 0, 'total': 7                ; {scheme: offset, param: startAt, total: /total}
            /x?offset=0&limit=3 ; offset         ; 'ok': true                              ; {scheme: offset, param: offset, sizeParam: limit, size: 3}
            /x                  ; offset         ; 'ok': true                              ; {scheme: offset, param: offset}
            /x                  ; page           ; 'ok': true                              ; {scheme: page, param: page, first: 1}
            /x                  ; starting_after ; 'has_more': MORE                        ; {scheme: cursor, param: starting_after, nextFromLastRow: /id, hasMore: /has_more}
            /x                  ; header         ; 'ok': true                              ; {scheme: linkHeader}
            """)
    void proposesPagingAndProvesIt(String path, String param, String envelope, String paging) throws Exception {
        api.on("/x", call -> {
            int from = switch (param) {
                case "page" -> 3 * call.number(param, 1) - 3;
                case "starting_after" -> call.number(param, -1) + 1;
                default -> call.number(param, 0);
            };
            boolean more = from + 3 < 7;
            String link = "/x?" + param + "=" + (from + 3);
            if (more && param.equals("header")) {
                call.with("Link", "<" + link + ">; rel=\"next\"");
            }
            call.reply("{'data': " + items(from, min(from + 3, 7)) + ", "
                    + envelope.replace("LINK", more ? "'" + link + "'" : "null")
                            .replace("NEXT", more ? "'" + (from + 3) + "'" : "null")
                            .replace("MORE", "" + more)
                    + "}");
        });
        assertThat(add(path).text()).contains("Paging: " + paging, "Proved: page 2 has other rows.");
        connect(profile());
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(7));
    }

    @Test
    void writesNoPagingThatFailsItsProof() throws Exception {
        api.on("/x", "{'startAt': 0, 'total': 10, 'issues': [{'id': 1}]}");
        assertThat(add("/x", "--paging", "{scheme: page, param: p}").text()).contains("Page 2 repeats page 1");
        assertThat(profile()).doesNotExist();
        assertThat(add("/x").text()).contains("no guess gave a second page");
        assertThat(Files.readString(profile())).doesNotContain("paging");
    }

    @Test
    void draftsAPostWithoutRepeatingIt() throws Exception {
        api.on(
                "/x",
                call -> call.reply(
                        call.json().has("cursor")
                                ? "{'results': [{'id': 1}], 'next_cursor': null}"
                                : "{'results': [{'id': 0}], 'next_cursor': 'c'}"));
        assertThat(add("/x", "--body", "{\"filter\": {\"text\": \"{q}\"}}", "--param", "q=a b")
                        .status())
                .isZero();
        assertThat(api.calls)
                .map(FakeApi.Call::body)
                .containsExactly("{\"filter\":{\"text\":\"a b\"}}", "{\"filter\":{\"text\":\"a b\"},\"cursor\":\"c\"}");
        connect(profile());
        assertThat(rows("SELECT id, q FROM t WHERE q = 'z'")).containsExactly("0|z", "1|z");
    }

    @Test
    void makesColumnsOfTheUrlsParameters() throws Exception {
        api.on("/posts/\\d+/comments", "[{'id': 90, 'lat': 52.5}]");
        assertThat(add("/posts/{id}/comments?lat=52.52&zip=007", "--param", "id=1")
                        .text())
                .contains("SELECT * FROM t WHERE id_param = 1");
        connect(profile());
        assertThat(rows("SELECT id, lat, lat_param, zip FROM t WHERE id_param = 2"))
                .containsExactly("90|52.5|52.52|007");
        assertThat(api.targets()).last().isEqualTo("/posts/2/comments?lat=52.52&zip=007");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            /x?api_key=s3cr3t-value ; --header ; X-Version: 2                       ; {scheme: apiKey, in: query, name: api_key}
            /x                      ; --header ; Authorization: Bearer s3cr3t-value ; {scheme: bearer}
            /x                      ; --header ; X-Api-Key: s3cr3t-value            ; {scheme: apiKey, in: header, name: X-Api-Key}
            /x                      ; --token  ; s3cr3t-value                       ; {scheme: bearer}
            """)
    void neitherWritesNorShowsASecret(String path, String option, String value, String auth) throws Exception {
        api.on("/x", "{'id': 1, 'echo': 's3cr3t-value \\u001b[2J'}");
        assertThat(add(path, option, value).text()).contains("Wrote").doesNotContain("s3cr3t", "\u001b");
        assertThat(Files.readString(profile())).contains("auth: " + auth).doesNotContain("s3cr3t");
        FakeApi.Call call = api.calls.get(0);
        assertThat(call.target() + call.header("Authorization") + call.header("X-Api-Key"))
                .contains("s3cr3t-value");
    }

    @Test
    void addingKeepsTheRestOfTheFileAsItWas() throws Exception {
        api.on("/v1/x", "[{'id': 1, 'a: #b': 'é', 'no': [{'<<': 1}]}]");
        String before = "\uFEFF# Café\r\nendpoints:   # all\r\n    old:\r\n        path: '/old'  # kept\r\n";
        String after = "\r\n# Where\r\nbaseUrl: " + api.url() + "/v1\r\n";
        Files.writeString(profile(), before + after);
        assertThat(add("/v1/x").status()).isZero();
        String text = Files.readString(profile());
        assertThat(text).startsWith(before + "    t:\r\n").endsWith(after).doesNotContainPattern("[^\r]\n");
        connect(profile());
        assertThat(rows("SELECT \"a: #b\", \"<<\" FROM t JOIN t_no ON t_id = id"))
                .containsExactly("é|1");
        assertThat(add("/v1/x").text()).contains("already has an endpoint t");
        assertThat(sluiceProfile("add", "u", api.url() + "/v2/x", "-p", profile(), "-y")
                        .text())
                .contains("does not start with the profile's baseUrl");
        assertThat(Files.readString(profile())).isEqualTo(text);
    }

    @Test
    void asksBeforeItWrites() throws Exception {
        api.on("/x", "{'id': 1, 'name': 'n', 'lines': [{'sku': 'a'}, {'sku': 'b'}]}");
        assertThat(sluiceProfile("add", "t", api.url() + "/x", "-p", profile()).text())
                .contains("\"name\" : \"n\"", "First rows:", "Nothing was written. Add --yes");
        assertThat(answering("\nn\n").text()).contains("Nothing was written.");
        assertThat(profile()).doesNotExist();
        assertThat(answering("7\n2\n\n").text()).contains("Type a number from 1 to 2.", "Wrote t");
        connect(profile());
        assertThat(rows("SELECT sku FROM t")).containsExactly("a", "b");
    }

    private Run answering(String answers) {
        return new Run(Cli.withInput(
                answers,
                true,
                "profile",
                "add",
                "t",
                api.url() + "/x",
                "-p",
                profile().toString()));
    }

    @Test
    void testReportsDriftForEachEndpoint() throws Exception {
        api.on("/a(/7)?", "[{'id': 1.5, 'user': null, 'added': true}]");
        writeProfile("""
                drifted: {path: /a, columns: {id: BIGINT, gone: VARCHAR, login: {path: /user/login}}}
                sound: {path: /a, columns: {id: DOUBLE}}
                child: {path: '/b/{n}', params: {n: {in: path}}}
                paged: {path: /a, paging: {scheme: page, param: p}}
                missing: {path: /nowhere}
                """);
        Run run = sluiceProfile("test", profile());
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.text())
                .containsSubsequence(
                        "drifted: drifted, 1 row",
                        "Column id: '1.5' does not fit BIGINT.",
                        "Column gone: no record has /gone.",
                        "The field /added (BOOLEAN) has no column.",
                        "sound: ok",
                        "child: skipped",
                        "paged: drifted",
                        "Page 2 repeats page 1",
                        "missing: failed",
                        "HTTP 404")
                .doesNotContain("Column login");
        api.on("/b/7", "{'id': 7}");
        assertThat(sluiceProfile("test", profile(), "sound", "child", "--param", "n=7"))
                .satisfies(passed -> assertThat(passed.status()).isZero())
                .satisfies(passed -> assertThat(passed.text()).contains("child: ok, 1 row"));
    }

    @Test
    void theDemoJoinsODataToRest() {
        assertThat(Cli.run("demo").out()).containsPattern("(?s)JOIN carrier.scans.*10004[^\\n]*delivered");
    }

    @Test
    void importsReferencesCompositionAndNamedPosts() throws Exception {
        Path document = Files.writeString(folder.resolve("openapi.json"), """
                {"openapi": "3.1.0", "info": {"title": "A: b"},
                 "servers": [{"url": "URL/{v}", "variables": {"v": {"default": "v1"}}}],
                 "components": {
                   "securitySchemes": {"k": {"type": "apiKey", "in": "header", "name": "X-K"}},
                   "parameters": {"c": {"name": "cursor", "in": "query", "schema": {"type": "string"}}},
                   "schemas": {"Node": {"allOf": [
                     {"properties": {"id": {"type": "integer"}, "at": {"type": ["string", "null"], "format": "date"}}},
                     {"properties": {"parent": {"$ref": "#/components/schemas/Node"},
                                     "either": {"oneOf": [{"type": "integer"}, {"type": "string"}]}}}]}},
                   "responses": {"Nodes": {"content": {"application/json": {"schema": {"properties": {
                     "next_cursor": {"type": "string"}, "items": {"items": {"$ref": "#/components/schemas/Node"}}}}}}}}},
                 "paths": {"/nodes": {
                   "parameters": [{"$ref": "#/components/parameters/c"}],
                   "get": {"responses": {"200": {"$ref": "#/components/responses/Nodes"}}},
                   "post": {"operationId": "create", "responses": {"200": {"$ref": "#/components/responses/Nodes"}}}},
                  "/find": {"post": {"operationId": "find", "responses": {"200": {"$ref": "#/components/responses/Nodes"}},
                   "requestBody": {"content": {"application/json": {"schema": {"properties": {"n": {"type": "integer"}}}}}}}}}}
                """.replace("URL", api.url()));
        assertThat(sluiceProfile("import", document, "-p", profile(), "--post", "find")
                        .text())
                .contains("Wrote 2 endpoints");
        assertThat(Files.readString(profile()))
                .contains(
                        "auth: {scheme: apiKey, in: header, name: X-K}",
                        "parent: {path: /parent, type: JSON}",
                        "at: {path: /at, type: DATE}");
        api.on(
                "/v1/nodes",
                call -> call.reply(
                        call.query("cursor") == null
                                ? "{'items': [{'id': 1, 'either': 5}], 'next_cursor': 'c'}"
                                : "{'items': [{'id': 2, 'either': 'x'}]}"));
        api.on(
                "/v1/find",
                call -> call.reply("{'items': [{'id': " + call.json().get("n").intValue() + "}]}"));
        connect(profile());
        assertThat(rows("SELECT id, either FROM nodes")).containsExactly("1|5", "2|x");
        assertThat(rows("SELECT id FROM find WHERE n = 4")).containsExactly("4");
        assertThat(sluiceProfile("import", document, "-p", profile()).text()).contains("exists");
        assertThat(sluiceProfile("import", profile(), "-p", profile(), "--force")
                        .text())
                .contains("is not an OpenAPI");
    }
}
