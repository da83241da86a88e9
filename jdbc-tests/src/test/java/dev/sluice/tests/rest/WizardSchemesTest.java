package dev.sluice.tests.rest;

import static java.lang.Math.min;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The wizard finds each way to page, wait and sign in, and the profile that it writes reads all 7 rows, 3 a page. */
class WizardSchemesTest extends CommandFixture {
    private static String page(int from) {
        return items(from, min(from + 3, 7));
    }

    private void addsWhole(String written, String path, String... options) throws Exception {
        Run run = add(path, options);
        assertThat(run.text()).contains("Proved: page 2");
        String text = Files.readString(profile());
        assertThat(text).contains(written, "key: id");
        assertThat(Schemas.violations(Schemas.PROFILE, text)).isEmpty();
        connect(profile(), "user=ada", "password=s3cr3t-value");
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(7));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            starting_after | 'pages': {'page': 1, 'next': {'page': 2, 'starting_after': 'NEXT'}}
            after          | 'paging': {'next': {'after': 'NEXT'}}
            offset         | 'next_page': {'offset': 'NEXT'}
            cursor         | 'meta': {'cursors': {'next': 'NEXT'}}
            """)
    void aNestedToken(String param, String beside) throws Exception {
        api.on("/t", call -> {
            int from = call.query(param) == null
                    ? 0
                    : Integer.parseInt(call.query(param).substring(1));
            call.reply(
                    "{'data': " + page(from) + (from < 6 ? ", " + beside.replace("NEXT", "c" + (from + 3)) : "") + "}");
        });
        addsWhole("scheme: cursor, param: " + param, "/t");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", " MAXRESULTS 3", " STARTPOSITION 1 MAXRESULTS 3", " startposition 4", " STARTPOSITION {at}"})
    void aPositionInTheTextOfAQuery(String clause) throws Exception {
        api.on("/query", call -> {
            Matcher query = Pattern.compile(
                            "(?i)select \\* from Customer(?: startposition ([1-9]\\d*))?(?: maxresults 3)?")
                    .matcher(call.query("query"));
            if (!query.matches()) {
                call.reply(400, "{}".getBytes(UTF_8));
                return;
            }
            int from = query.group(1) == null ? 0 : Integer.parseInt(query.group(1)) - 1;
            call.reply(
                    from >= 7
                            ? "{'QueryResponse': {}}"
                            : "{'QueryResponse': {'Customer': " + page(from) + ", 'startPosition': " + (from + 1)
                                    + ", 'maxResults': " + min(3, 7 - from) + "}}");
        });
        addsWhole(
                "paging: {scheme: offset, param: at, first: 1}",
                "/query?query=select * from Customer" + clause + "&minorversion=70");
    }

    @ParameterizedTest
    @CsvSource({
        "/t/page/1, -y",
        "/t/page/{page}, -y",
        "/t/page/{n}, --param=n=1",
        "/t/page/{n}, '--paging={scheme: page, param: n}'"
    })
    void aPageNumberInThePath(String path, String option) throws Exception {
        api.on(
                "/t/page/[1-3]",
                call -> call.reply(page(3 * Integer.parseInt(call.path().substring(8)) - 3)));
        addsWhole("scheme: page", path, option.equals("-y") ? new String[0] : new String[] {option});
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"query\": \"{ t(limit: 3, offset: 0) { id } }\"}",
                "{\"sql\": \"SELECT id FROM t LIMIT 3 OFFSET 0\"}",
                "sql=SELECT id FROM t OFFSET 0"
            })
    void anOffsetInTheTextOfABody(String body) throws Exception {
        api.on(
                "/t",
                call -> call.reply("{'data': {'t': "
                        + page(Integer.parseInt(call.body().replaceFirst("(?i).*offset[:+ ]+(\\d+).*", "$1"))) + "}}"));
        addsWhole("paging: {scheme: offset, param: at}", "/t", "-d", body);
    }

    @ParameterizedTest
    @CsvSource({
        "page, X-WP-Total, 7, 400",
        "_page, X-Total-Count, 7, 200",
        "page[number], Content-Range, items 0-2/7, 416",
        "page, X-Other, 1, 404"
    })
    void aTotalInAHeaderAndARefusalPastTheEnd(String param, String header, String total, int status) throws Exception {
        api.on("/t", call -> {
            int from = 3 * call.number(URLEncoder.encode(param, UTF_8), 1) - 3;
            call.with(header, total)
                    .reply(
                            from < 7 ? 200 : status,
                            page(from).replace('\'', '"').getBytes(UTF_8));
        });
        addsWhole(header.equals("X-Other") ? "scheme: page" : "total: " + header.substring(0, 1), "/t");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aUrlFromALaterPageGivesEveryRow(int pasted) throws Exception {
        api.on("/t", call -> {
            int page = call.number("page", 1);
            (page < 3 ? call.with("Link", "</t?page=" + (page + 1) + ">; rel=next") : call)
                    .reply(page(3 * Math.max(page, 1) - 3));
        });
        addsWhole("scheme: page", "/t?page=" + pasted);
    }

    @Test
    void aPastedPageOneMayBeTheSecond() throws Exception {
        api.on("/t", call -> call.reply(page(3 * call.number("page", 0))));
        addsWhole("first: 0", "/t?page=1");
    }

    @ParameterizedTest
    @CsvSource({
        "text/csv, 'shape: array'",
        "text/plain, 'format: csv'",
        "application/xml, 'rows: /item'",
        "application/octet-stream, 'format: xml'"
    })
    void csvAndXml(String type, String written) throws Exception {
        boolean csv = type.startsWith("text");
        api.on("/t", call -> {
            int from = 3 * call.number("page", 1) - 3;
            String text = IntStream.range(from, min(from + 3, 7))
                    .mapToObj(id -> csv ? id + ";n\r\n" : "<item id='" + id + "'><name>n</name></item>")
                    .collect(joining("", csv ? "id;name\r\n" : "<items>", csv ? "" : "</items>"));
            call.with("Content-Type", type).reply(200, text.getBytes(UTF_8));
        });
        addsWhole(written, "/t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            200 | {'id': 'j1', 'status': 'queued'}             | , 'download_url': '/exports/j1/results' | {poll: "/exports/{/id}", state: /status, result: "{/download_url}"}
            201 | {'job': {'id': 'j1', 'state': 'InProgress'}} | ``                                      | {poll: "/exports/{/job/id}", state: /status, result: "/exports/{/job/id}/results"}
            202 | ``                                           | , 'file': {'url': '/exports/j1/results'} | {state: /status, result: "{/file/url}"}
            """)
    void anExportIsStartedOnce(int status, String started, String link, String job) throws Exception {
        api.on(
                "/exports",
                call -> (status == 202 ? call.with("Location", "/exports/j1") : call)
                        .reply(status, started.replace('\'', '"').getBytes(UTF_8)));
        api.on(
                "/exports/j1",
                call -> call.reply(
                        api.calls.size() < 3 ? "{'status': 'running'}" : "{'status': 'Completed'" + link + "}"));
        api.on("/exports/j1/results", call -> {
            int from = call.number("cursor", 0);
            call.reply("{'data': " + page(from) + ", 'next_cursor': " + (from < 6 ? from + 3 : null) + "}");
        });
        addsWhole("job: " + job, "/exports", "-X", "POST", "--set", "retryDelay=1ms");
        assertThat(api.targets())
                .filteredOn("/exports"::equals)
                .as("one start by the wizard, and one by the query")
                .hasSize(2);
    }

    /** What is expected is the only query that the server answers with a cursor, an offset or a pageInfo. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        { t { id } }                                        | { t(offset: 0) { id } }
        query t { t: all(limit: 3) { id } }                 | query t { t: all(offset: 0, limit: 3) { id } }
        query($o: Int) { t(skip: $o) { id } }               | query($o: Int) { t(skip: $o) { id } }
        { t(first: 3) { nodes { id } } }                    | query($after: String) { t(after: $after, first: 3) { pageInfo { hasNextPage endCursor } nodes { id } } }
        query Q($n: Int) { t(first: $n, after: null) { nodes { id } } } | query Q($after: String, $n: Int) { t(after: $after, first: $n) { pageInfo { hasNextPage endCursor } nodes { id } } }
        """)
    void aGraphQlQueryGainsWhatItNeedsToPage(String pasted, String expected) throws Exception {
        api.on("/graphql", call -> {
            String query = call.json().path("query").asText();
            boolean paged = query.replaceFirst("offset: \\d+", "offset: 0").equals(expected);
            int from = query.contains("offset")
                    ? Integer.parseInt(query.replaceFirst(".*offset: (\\d+).*", "$1"))
                    : call.json()
                            .path("variables")
                            .valueStream()
                            .mapToInt(JsonNode::asInt)
                            .sum();
            String info =
                    paged ? ", 'pageInfo': {'hasNextPage': " + (from < 6) + ", 'endCursor': '" + (from + 3) + "'}" : "";
            call.reply(
                    !paged && !query.equals(pasted)
                            ? "{'errors': [{'message': 'invalid'}]}"
                            : "{'data': {'t': "
                                    + (pasted.contains("nodes") ? "{'nodes': " + page(from) + info + "}" : page(from))
                                    + "}}");
        });
        addsWhole(expected.replace("offset: 0", "offset: {at}"), "/graphql", "-d", "{\"query\": \"" + pasted + "\"}");
    }

    @Test
    void rowsThatTheApiHidesAreAskedForUnlessTheUrlChooses() throws Exception {
        api.on("/t", call -> {
            String state = Objects.requireNonNullElse(call.query("state"), "open");
            call.reply(IntStream.range(0, call.number("before", 7))
                    .mapToObj(id -> "{'id': " + id + ", 'state': '" + (id == 5 ? "closed" : "open") + "'}")
                    .filter(row -> state.equals("all") || row.contains(state))
                    .skip(call.number("offset", 0))
                    .limit(3)
                    .collect(joining(",", "[", "]")));
        });
        addsWhole("name: state, type: VARCHAR, default: all", "/t");
        Files.delete(profile());
        assertThat(add("/t?state=open").text()).contains("Each of 6 rows").doesNotContain("Hidden rows");
        Files.delete(profile());
        assertThat(add("/t?before=5").text()).as("while no row is closed").contains("Hidden rows");
    }

    @ParameterizedTest
    @CsvSource({
        "/page/1/comments, --idempotent",
        "/page/{id}/comments, --param=id=1",
        "/years/{start}, --param=start=2020",
        "/find?q=skip 1, --idempotent"
    })
    void aNumberThatChoosesOtherRowsIsNoPosition(String path, String option) {
        api.on("/.*", call -> {
            int chosen = Integer.parseInt((call.path() + call.query("q")).replaceAll("\\D", ""));
            call.reply(items(10 * chosen, 10 * chosen + 3));
        });
        assertThat(add(path, option).text()).contains("Paging: none found");
    }

    @Test
    void theWizardLeavesMostOfARateLimit() {
        api.on("/t", call -> {
            int page = call.number("page", 1);
            call.with("Link", "</t?page=" + (page + 1) + ">; rel=next")
                    .with("X-RateLimit-Remaining", "" + (40 - api.calls.size()))
                    .reply(items(3 * page, 3 * page + 3).replace("}", ", 'updated_at': '2024-01-01T00:00:00Z'}"));
        });
        assertThat(add("/t").text()).contains("Proved: page 2", "Key: id", "to spare the API's rate limit");
        assertThat(api.calls).hasSizeLessThan(25);
    }

    @Test
    void aLoginAndAForm() throws Exception {
        api.on(
                "/login",
                call -> call.reply(
                        call.body().equals("u=ada&p=s3cr3t-value")
                                ? "{'data': {'access_token': 'the-session'}}"
                                : "{}"));
        api.on("/t", call -> {
            Matcher form = Pattern.compile("kind=a\\+b(?:&offset=(\\d+))?").matcher(call.body());
            if (form.matches() && "Bearer the-session".equals(call.header("Authorization"))) {
                call.reply(page(form.group(1) == null ? 0 : Integer.parseInt(form.group(1))));
            } else {
                call.reply(403, "{}".getBytes(UTF_8));
            }
        });
        addsWhole(
                "auth: {scheme: session, tokenUrl: /login, loginBody: \"u={user}&p={password}\"}",
                "/t",
                "-d",
                "kind=a b",
                "--idempotent",
                "--login",
                api.url() + "/login",
                "--login-body",
                "u={user}&p={password}",
                "--user",
                "ada",
                "--password",
                "s3cr3t-value");
    }

    @Test
    void aLoginsBodyWithASecretInItIsNotWritten() throws Exception {
        api.on("/login", "{'token': 'the-session'}");
        api.on("/t", items(0, 1));
        assertThat(add("/t", "--login", api.url() + "/login", "--login-body", "{\"pin\": \"4711\"}")
                        .text())
                .contains("loginBody=...");
        assertThat(Files.readString(profile())).contains("scheme: session").doesNotContain("pin");
    }

    @Test
    void theColumnsHoldLaterPagesToo() throws Exception {
        api.on(
                "/u/[12]/t",
                call -> call.reply(List.of(
                                "[{'id': 5, 'n': 1}, {'id': 6}]",
                                "[{'id': 7, 'n': 1.5, 'late': true, 'tags': ['a']}]",
                                "[]")
                        .get(min(call.number("page", 1), 3) - 1)));
        assertThat(add("/u/{id}/t", "--param", "id=1").text()).contains("Key: id_param, id");
        connect(profile());
        assertThat(rows("SELECT n, late FROM t WHERE id_param = 1 AND id = 7")).containsExactly("1.5|true");
        assertThat(update("LOAD INTO copy MERGE OPTIONS (children = true) SELECT * FROM t WHERE id_param IN (1, 2)"))
                .isPositive();
        assertThat(rows("SELECT count(*) FROM warehouse.copy")).containsExactly("6");
        assertThat(rows("SELECT value FROM warehouse.copy_tags")).containsExactly("a", "a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [{'order_id': 1, 'user_id': 1}, {'order_id': 2, 'user_id': 2}]   | order_id
            [{'id': 1, 'uuid': 'a'}, {'id': 1, 'uuid': 'b'}]                 | uuid
            [{'user_id': 1, 'user': {'id': 1}}, {'user_id': 2, 'user': {'id': 2}}] | none found
            [{'id': 1}, {'id': null}]                                        | none found
            """)
    void aKeyIsTheRecordsOwnId(String records, String key) {
        api.on("/orders", records);
        assertThat(add("/orders").text()).contains("Key: " + key + System.lineSeparator());
    }
}
