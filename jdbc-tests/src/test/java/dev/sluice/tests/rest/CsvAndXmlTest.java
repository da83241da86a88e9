package dev.sluice.tests.rest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Replies that are not JSON. */
class CsvAndXmlTest extends CommandFixture {
    private static final String CLEAN = "id,name,zip\n1,Zoë,01581\n2,\"a, \"\"b\"\"\nc\",\n";
    private static final List<String> PEOPLE = List.of("1|Zoë|01581", "2|a, \"b\"\nc|null");

    private void serve(String type, byte[] body) {
        api.on("/t", call -> call.with("Content-Type", type).reply(200, body));
    }

    private void serve(String type, String body) {
        serve(type, body.getBytes(UTF_8));
    }

    static Stream<Arguments> exports() {
        String semicolons = "id;name;zip\r\n1;Zoë;01581\r\n2;\"a, \"\"b\"\"\nc\";\r\n";
        return Stream.of(
                Arguments.of("text/csv", CLEAN, "UTF-8", ""),
                Arguments.of("text/csv; charset=ISO-8859-1", "\uFEFF" + CLEAN.strip(), "UTF-8", ""),
                Arguments.of("text/csv; charset=windows-1252", semicolons + ";;\r\n\r\n", "windows-1252", ""),
                Arguments.of("text/csv", "# People\n\n" + CLEAN, "UTF-8", ""),
                Arguments.of("text/csv", "People;;\r\n;;\r\n" + semicolons, "UTF-8", ""),
                Arguments.of("text/csv", semicolons.replace(";", ", "), "UTF-8", ""),
                Arguments.of("application/csv", "sep=;\r\n" + semicolons, "UTF-8", ""),
                Arguments.of("text/tab-separated-values", "\uFEFF" + semicolons.replace(';', '\t'), "UTF-16LE", ""),
                Arguments.of("text/csv", semicolons.replace("\r\n", "\r"), "UTF-8", ""),
                Arguments.of(
                        "text/csv",
                        "\n\"id\", name ,zip,\n\"1\",\"Zoë\",\"01581\",\n\n2,\"a, \"\"b\"\"\nc\"\n",
                        "UTF-8",
                        ""),
                Arguments.of(
                        "application/octet-stream",
                        semicolons.replace(';', '^'),
                        "windows-1252",
                        ", format: csv, delimiter: ^, encoding: windows-1252"));
    }

    @ParameterizedTest
    @MethodSource("exports")
    void csvAsPeopleExportItReadsLikeACleanOne(String type, String body, String encoding, String yaml)
            throws Exception {
        serve(type, body.getBytes(encoding));
        connect("t: {path: /t" + yaml + "}");
        assertThat(columns("t"))
                .startsWith("id BIGINT", "name VARCHAR", "zip VARCHAR")
                .hasSize(4);
        assertThat(rows("SELECT id, name, zip FROM t")).isEqualTo(PEOPLE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            text/csv | ``                             | is empty
            text/csv | Rate limit exceeded            | names none of the endpoint's columns
            text/csv | {"error": "quota"}             | quota
            text/csv | id,n~1,2,3                     | Row 1 of the CSV has 3 fields
            text/csv | id,n~1,"open                   | not well-formed CSV
            text/csv | id,n~1,é                       | not UTF-8 text
            text/xml | <r><i><id>é</id></i></r>       | not UTF-8 text
            text/xml | <r><i><id>1</id></i>           | not well-formed XML
            text/xml | <Error><Code>Slow</Code></Error> | Slow
            text/xml | <r><j id="1"/><j id="2"/></r>  | nothing at /i
            text/xml | <!DOCTYPE r [<!ENTITY e "1">]><r><i><id>&e;</id></i></r>           | not well-formed XML
            text/xml | <!DOCTYPE r [<!ENTITY e SYSTEM "URL/e">]><r><i><id>&e;</id></i></r> | not well-formed XML
            """)
    void aBadReplyIsAnErrorAndNeverAnEmptyTable(String type, String body, String words) throws Exception {
        serve(type, body.replace('~', '\n').replace("URL", api.url()).getBytes(ISO_8859_1));
        connect("t: {path: /t, rows: " + (type.endsWith("xml") ? "/i" : "''") + ", columns: {id: INT}}");
        assertThatThrownBy(() -> rows("SELECT id FROM t")).hasMessageContainingAll(words, "GET " + api.url());
        assertThat(api.targets()).containsOnly("/t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            text/csv | id,n                        | ''
            text/xml | <r/>                        | /i
            text/xml | <r><n>0</n><is>  </is></r>  | /is/i
            """)
    void aListMayBeEmpty(String type, String body, String rows) throws Exception {
        serve(type, body);
        connect("t: {path: /t, rows: '" + rows + "', columns: {id: INT}}");
        assertThat(rows("SELECT id FROM t")).isEmpty();
    }

    @Test
    void xmlHasTheSameColumnsViewsAndPaging() throws Exception {
        api.on(
                "/t",
                call -> call.with("Content-Type", "application/xml")
                        .reply(
                                200,
                                (call.query("at") == null
                                                ? """
                <?xml version="1.0" encoding="ISO-8859-1"?>
                <!DOCTYPE reply SYSTEM "URL/dtd">
                <s:reply xmlns:s="urn:shop" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
                  <orders total="3">
                    <order id="1"><who>Zoë &amp; <![CDATA[<co>]]></who><price currency="EUR">1.50</price>
                      <lines><line sku="a"/></lines></order>
                    <!-- between --><note>n</note>
                    <order id="2"><who xsi:nil="true"/><price currency="USD">2</price>
                      <lines><line sku="b"/><line sku="c"/></lines></order>
                  </orders>
                  <next>b</next>
                </s:reply>""".replace("URL", api.url())
                                                : "<reply><orders total='3'><order id='3'><who/><lines/></order></orders><next/></reply>")
                                        .getBytes(ISO_8859_1)));
        assertThat(add("/t", "--paging", "{scheme: cursor, param: at, next: /next, total: /orders/total}")
                        .text())
                .contains("Proved");
        for (int written = 1; written >= 0; written--) {
            if (written == 0) {
                writeProfile("t: {path: /t, paging: {scheme: cursor, param: at, next: /next}}");
            }
            connect(profile());
            assertThat(rows("SELECT id, who, price_currency, price_value FROM t"))
                    .containsExactly("1|Zoë & <co>|EUR|1.5", "2|null|USD|2.0", "3|null|null|null");
            assertThat(rows("SELECT t_id, sku FROM t_lines_line")).containsExactly("1|a", "2|b", "2|c");
        }
        assertThat(api.targets()).doesNotContain("/dtd");
    }

    @Test
    void aFeedOfOneEntryIsAListAndItsLinkIsFollowed() throws Exception {
        api.on(
                "/t",
                call -> call.with("Content-Type", "application/atom+xml")
                        .reply(
                                200,
                                ("<feed><title>f</title>"
                                                + (call.query("c") == null
                                                        ? "<link rel='next' href='/t?c=x'/><entry><id>0</id></entry>"
                                                        : "<entry><id>1</id></entry><entry><id>2</id></entry>")
                                                + "</feed>")
                                        .getBytes(UTF_8)));
        connect("t: {path: /t}");
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(3));
    }

    @Test
    void csvIsPagedAndLoadedFromAllOfItsRows() throws Exception {
        List<String> pages = List.of("id,zip\n1,12345\n", "id,zip\n2,01581\n", "id,zip\n");
        api.on(
                "/t",
                call -> call.with("Content-Type", "text/csv")
                        .reply(200, pages.get(call.number("p", 1) - 1).getBytes(UTF_8)));
        connect("t: {path: /t, paging: {scheme: page, param: p}}");
        assertThatThrownBy(() -> rows("SELECT zip FROM t")).hasMessageContainingAll("Column zip", "01581");
        update("LOAD INTO t SELECT id, zip FROM t");
        assertThat(rows("SELECT zip FROM warehouse.t ORDER BY id")).containsExactly("12345", "01581");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            text/csv | id,pad~ | %d,%s~                | ''
            text/xml | <rows>  | <row id='%d'>%s</row> | </rows>
            """)
    void aReplyLongerThanTheSampleStreamsAndResumesAfterACut(String type, String start, String row, String end)
            throws Exception {
        int count = 21_000;
        byte[] body = IntStream.range(0, count)
                .mapToObj(id -> row.formatted(id, "x".repeat(1000)))
                .collect(joining("", start, end))
                .replace('~', '\n')
                .getBytes(UTF_8);
        api.on("/t", call -> {
            OutputStream out = call.with("Content-Type", type).start(200, body.length);
            out.write(body, 0, api.calls.size() == 2 ? body.length / 2 : body.length);
            out.flush();
        });
        connect("t: {path: /t}");
        assertThat(rows("SELECT id FROM t")).isEqualTo(ids(count));
        assertThat(api.calls).hasSize(3);
    }
}
