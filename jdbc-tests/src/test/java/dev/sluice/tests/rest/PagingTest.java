package dev.sluice.tests.rest;

import static java.lang.Math.min;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PagingTest extends RestFixture {
    /** The schemes in which the API hands out each next position. */
    enum Token {
        FULL_PATH("paging: {scheme: fullPath, next: /more/next}"),
        RELATIVE_PATH("paging: {scheme: relativePath, next: /more/next}"),
        LINK_HEADER("paging: {scheme: linkHeader}"),
        CURSOR("paging: {scheme: cursor, param: at, next: /more/next}"),
        CURSOR_IN_HEADERS("paging: {scheme: cursor, in: header, param: X-At, nextHeader: X-Next}"),
        CURSOR_IN_BODY(
                "method: POST, body: {q: 1}, paging: {scheme: cursor, in: body, param: /page/at, next: /more/next}");

        final String yaml;

        Token(String yaml) {
            this.yaml = yaml;
        }
    }

    /** Each page is its first id, the id after its last, and the next page or -1. */
    enum Behaviour {
        SHORT_PAGES("0 3 1, 3 4 2, 4 7 -1"),
        EMPTY_PAGES_WITH_FRESH_TOKENS("0 0 1, 0 3 2, 3 3 3, 3 7 -1"),
        LAST_PAGE_HAS_A_TOKEN("0 3 1, 3 7 2, 7 7 -1"),
        LAST_PAGE_REPEATS_ITS_TOKEN("0 3 1, 3 7 1"),
        EMPTY_LAST_PAGE_REPEATS_ITS_TOKEN("0 3 1, 3 7 2, 7 7 2"),
        LAST_PAGE_COMES_AGAIN_UNDER_A_NEW_TOKEN("0 3 1, 3 7 2, 3 7 3, 3 7 4");

        final String pages;

        Behaviour(String pages) {
            this.pages = pages;
        }
    }

    static Stream<Arguments> everyTokenAndBehaviour() {
        return Stream.of(Token.values())
                .flatMap(token -> Stream.of(Behaviour.values()).map(behaviour -> Arguments.of(token, behaviour)));
    }

    @ParameterizedTest
    @MethodSource("everyTokenAndBehaviour")
    void givesEveryRowOnce(Token token, Behaviour behaviour) throws Exception {
        serve(token, behaviour.pages);
        assertThat(all(token.yaml)).isEqualTo(ids(7));
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void failsAtALoopAndAtAnIgnoredToken(Token token) {
        serve(token, "0 2 1, 2 4 2, 4 6 1");
        assertThatThrownBy(() -> all(token.yaml)).hasMessageContaining("Page 3 leads back to page 2");
        serve(token, "0 2 1, 0 2 1");
        assertThatThrownBy(() -> all(token.yaml)).hasMessageContaining("Page 2 repeats page 1");
    }

    private void serve(Token token, String script) {
        List<String> pages = List.of(script.split(", "));
        api.on("/items", call -> {
            String at = switch (token) {
                case CURSOR_IN_HEADERS -> call.header("X-At");
                case CURSOR_IN_BODY -> call.json().at("/page/at").textValue();
                default -> call.query("at");
            };
            List<Integer> page = Stream.of(pages.get(at == null ? 0 : Integer.parseInt(at.replace("a+/=", "")))
                            .split(" "))
                    .map(Integer::valueOf)
                    .toList();
            String link = "/items?at=a%2B%2F%3D" + page.get(2);
            String next = switch (token) {
                case FULL_PATH -> api.url() + link;
                case RELATIVE_PATH -> link;
                default -> "a+/=" + page.get(2);
            };
            call.with("Link", "</items?a=1,2>; title=\"x, rel=next\"; rel=\"first\"");
            if (page.get(2) >= 0) {
                call.with("Link", "<" + link + ">; rel=\"next last\"").with("X-Next", next);
            }
            String more = page.get(2) < 0 ? "null" : "'" + next + "'";
            call.reply("{'items': " + items(page.get(0), page.get(1)) + ", 'more': {'next': " + more + "}}");
        });
    }

    private List<String> all(String yaml) throws Exception {
        connect("items: {path: /items, rows: /items, columns: {id: BIGINT}, " + yaml + "}");
        return rows("SELECT id FROM items");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", 'next': null", ", 'next': ''", ", 'next': 'x', 'more': false"})
    void endsAtAMissingTokenOrAFalseHasMore(String end) throws Exception {
        api.on(
                "/items",
                call -> call.reply(
                        call.query("at") == null
                                ? "{'next': 'x', 'more': true, 'items': " + items(0, 2) + "}"
                                : "{'items': " + items(2, 3) + end + "}"));
        assertThat(all("paging: {scheme: cursor, param: at, next: /next, hasMore: /more}"))
                .isEqualTo(ids(3));
        assertThat(api.calls).hasSize(2);
    }

    @Test
    void failsWhenThereIsMoreButNoWayToIt() {
        api.on("/items", "{'items': [{'id': 1}], 'more': true}");
        assertThatThrownBy(() -> all("paging: {scheme: cursor, param: at, next: /next, hasMore: /more}"))
                .hasMessageContaining("more rows, but not where");
    }

    @Test
    void failsWhenTheProfileLooksForTheTokenInTheWrongPlace() {
        api.on("/items", "{'items': [{'id': 1}], 'next_cursor': 'c'}");
        assertThatThrownBy(() -> all("paging: {scheme: cursor, param: at, next: /nextCursor}"))
                .hasMessageContaining("tells of a next page");
    }

    @Test
    void offsetStartsAtTheLastRowReceivedAndReplacesTheParameter() throws Exception {
        api.on(
                "/items",
                call -> call.reply("{'items': " + items(call.number("skip", 0), min(call.number("skip", 0) + 3, 7))
                        + "}"));
        connect("items: {path: '/items?skip=0', paging: {scheme: offset, param: skip, sizeParam: n, size: 100}}");
        assertThat(rows("SELECT id FROM items")).isEqualTo(ids(7));
        assertThat(api.targets())
                .containsExactly(
                        "/items?skip=0&n=100",
                        "/items?n=100&skip=2",
                        "/items?n=100&skip=4",
                        "/items?n=100&skip=6",
                        "/items?n=100&skip=7");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void pageNumbersGoOnPastAShortPage(int first) throws Exception {
        List<String> pages = List.of(items(0, 3), items(3, 4), items(4, 7), "[]");
        api.on("/items", call -> call.reply("{'items': " + pages.get(call.number("p", -9) - first) + "}"));
        assertThat(all("paging: {scheme: page, param: p, first: " + first + ", sizeParam: n, size: 3}"))
                .isEqualTo(ids(7));
    }

    @Test
    void pageNumbersEndWhenTheApiClampsOrRefusesThem() throws Exception {
        api.on(
                "/items",
                call -> call.reply("{'items': " + (call.number("p", 1) == 1 ? items(0, 3) : items(3, 5)) + "}"));
        assertThat(all("paging: {scheme: page, param: p}")).isEqualTo(ids(5));
        api.on("/items", call -> {
            if (call.number("p", 1) > 1) {
                call.reply(410, new byte[0]);
            } else {
                call.reply("{'items': " + items(0, 3) + "}");
            }
        });
        assertThatThrownBy(() -> all("paging: {scheme: page, param: p}"))
                .hasMessageContaining("page 2 failed with HTTP 410");
        assertThat(all("emptyOn: 410, paging: {scheme: page, param: p}")).isEqualTo(ids(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"offset", "page"})
    void failsWhenACountIsIgnored(String scheme) {
        api.on("/items", "{'items': " + items(0, 3) + "}");
        assertThatThrownBy(() -> all("paging: {scheme: " + scheme + ", param: p, sizeParam: n, size: 3}"))
                .hasMessageContaining("Page 2 repeats page 1");
    }

    @Test
    void totalSavesARequestAndExposesACap() throws Exception {
        AtomicInteger total = new AtomicInteger(6);
        api.on(
                "/items",
                call -> call.reply("{'items': " + items(call.number("o", 0), min(call.number("o", 0) + 3, 6))
                        + ", 'total': " + total + "}"));
        String paging = "paging: {scheme: offset, param: o, total: /total}";
        assertThat(all(paging)).isEqualTo(ids(6));
        assertThat(api.calls).hasSize(3);
        total.set(50);
        assertThatThrownBy(() -> all(paging))
                .hasMessageContaining("ended after 6 rows, but the API says that there are 50");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aCursorFromTheLastRowMayBeInclusive(int step) throws Exception {
        api.on("/items", call -> {
            int from = call.query("from") == null ? 0 : call.number("from", 0) + step;
            call.reply("{'items': " + items(from, min(from + 25, 60)) + "}");
        });
        assertThat(all("paging: {scheme: cursor, param: from, nextFromLastRow: /id}"))
                .isEqualTo(ids(60));
    }

    @Test
    void aCursorThatNeverChangesNeedsHasMore() throws Exception {
        api.on("/items", call -> {
            int page = api.calls.size() - 1;
            call.reply("{'items': " + items(page, page + 1) + ", 'scroll': 's', 'more': " + (page < 3) + "}");
        });
        assertThat(all("paging: {scheme: cursor, param: s, next: /scroll, hasMore: /more}"))
                .isEqualTo(ids(4));
        assertThatThrownBy(() -> all("paging: {scheme: cursor, param: s, next: /scroll}"))
                .hasMessageContaining("repeats its cursor, yet asking again gives other rows");
    }

    @Test
    void endlessEmptyPagesFail() {
        api.on("/items", call -> call.reply("{'items': [], 'next': " + api.calls.size() + "}"));
        assertThatThrownBy(() -> all("paging: {scheme: cursor, param: at, next: /next}"))
                .hasMessageContaining("1000 pages in a row were empty");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/v2/a/items?p=2", "/a/items?p=2", "a/items?p=2", "items?p=2", "?p=2"})
    void aRelativePathMayStartAtTheHostTheBaseOrThePage(String next) throws Exception {
        api.on(
                "/v2/a/items",
                call -> call.reply(
                        call.query("p") == null
                                ? "{'items': [{'id': 0}], 'next': '" + next + "'}"
                                : "{'items': [{'id': 1}]}"));
        connect("items: {path: /a/items, paging: {scheme: relativePath, next: /next}}", "url=" + api.url() + "/v2");
        assertThat(rows("SELECT id FROM items")).isEqualTo(ids(2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "path: '/items?q=select * from C where k = {k} STARTPOSITION {at} MAXRESULTS {n}', params: {k: {default: '{at}'}}",
                "path: /items, method: POST, body: {q: 'select * from C where k = cat STARTPOSITION {at} MAXRESULTS {n}'}"
            })
    void aPositionMayStandInsideText(String request) throws Exception {
        Pattern query = Pattern.compile("select \\* from C where k = \\S*at}? STARTPOSITION (\\d+) MAXRESULTS 3");
        api.on("/items", call -> {
            Matcher sent = query.matcher(
                    call.body().isEmpty()
                            ? call.query("q")
                            : call.json().path("q").asText());
            int from = sent.matches() ? Integer.parseInt(sent.group(1)) - 1 : 99;
            call.reply(items(from, min(from + 3, 7)));
        });
        connect("items: {" + request + ", paging: {scheme: offset, param: at, first: 1, sizeParam: n, size: 3}}");
        assertThat(rows("SELECT id FROM items")).isEqualTo(ids(7));
    }

    @Test
    void limitStopsThePaging() throws Exception {
        api.on("/items", call -> call.reply(items(call.number("o", 0), call.number("o", 0) + 3)));
        connect("items: {path: /items, paging: {scheme: offset, param: o}}");
        assertThat(rows("SELECT id FROM items LIMIT 5")).isEqualTo(ids(5));
        assertThat(api.calls).hasSize(2);
        assertThat(rows("SELECT id FROM items WHERE id > 6 LIMIT 1")).containsExactly("7");
        assertThat(api.calls).hasSize(6);
    }

    @Test
    void anEmptyFirstPageDoesNotHideTheColumns() throws Exception {
        serve(Token.CURSOR, Behaviour.EMPTY_PAGES_WITH_FRESH_TOKENS.pages);
        connect("items: {path: /items, " + Token.CURSOR.yaml + "}");
        assertThat(rows("SELECT id FROM items")).isEqualTo(ids(7));
    }

    @Test
    void aProfileWithoutPagingDoesNotPassOnePageAsTheWhole() throws Exception {
        serve(Token.LINK_HEADER, Behaviour.SHORT_PAGES.pages);
        assertThat(all("")).isEqualTo(ids(7));
        assertThat(all("paging: {scheme: none}")).isEqualTo(ids(3));
        api.on("/items", "{'items': [{'id': 0}], 'has_more': true}");
        assertThatThrownBy(() -> all("")).isInstanceOf(SQLException.class).hasMessageContaining("there are more pages");
    }
}
