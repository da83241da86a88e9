package dev.sluice.tests.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A reply that gives reason to doubt that the rows are all in is settled, or fails the statement. */
class WholeReadTest extends RestFixture {
    private List<String> all(String yaml) throws Exception {
        connect("t: {path: /t, rows: /items, columns: {id: BIGINT}, " + yaml + "}", "timeout=300ms");
        return rows("SELECT id FROM t");
    }

    private void serveOnePage(String beside, String header, int status) {
        api.on("/t", call -> {
            if (header != null) {
                call.with(header.split(": ", 2)[0], header.split(": ", 2)[1]);
            }
            String json = "{'items': " + items(0, 10) + (beside == null ? "" : ", " + beside) + "}";
            call.reply(status, json.replace('\'', '"').getBytes(UTF_8));
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'total': 25                                       |                           | 200 | {scheme: offset, param: offset, total: /total}
            'startAt': 0, 'total': '25'                       |                           | 200 | {scheme: offset, param: startAt, total: /total}
            'page': 1, 'total_pages': 3                       |                           | 200 | {scheme: page, param: page, first: 1}
            'page': 0, 'nbPages': 2                           |                           | 200 | {scheme: page, param: page, first: 0}
            'next_page': 2                                    |                           | 200 | {scheme: cursor, param: page, next: /next_page}
            'cursor': 'abc'                                   |                           | 200 | {scheme: cursor, param: cursor, next: /cursor}
            'offset': 'itrX/recY'                             |                           | 200 | {scheme: cursor, param: offset, next: /offset}
            'next': 'http://127.0.0.2:9/t?p=2'                |                           | 200 | {scheme: fullPath, next: /next}
            'a': {'b': {'c': {'d': {'e': {'f': {'total_count': 25}}}}}} |                 | 200 | total: /a/b/c/d/e/f/total_count}
            'pages': {'next': {'starting_after': 'x'}}        |                           | 200 | param: starting_after, next: /pages/next/starting_after}
            'id': 'r1', 'has_more': true                      |                           | 200 | param: starting_after, nextFromLastRow: /id
            'total': {'value': 25}                            |                           | 200 | total: /total/value}
            'isLast': false                                   |                           | 200 | {scheme:
            'IsTruncated': true                               |                           | 200 | {scheme:
            'LastEvaluatedKey': {'pk': {'S': 'x'}}            |                           | 200 | next: /LastEvaluatedKey}
            'limit': 10, 'offset': 0                          |                           | 200 | {scheme: offset, param: offset}
                                                              | X-Total-Count: 25         | 200 | total: X-Total-Count}
                                                              | X-WP-TotalPages: 3        | 200 | {scheme: page, param: page, first: 1}
                                                              | X-Next-Page: 2            | 200 | param: page, nextHeader: X-next-page}
                                                              | x-ms-continuation: abc    | 200 | nextHeader: X-ms-continuation}
                                                              | X-Pagination: {"TotalCount": 25} | 200 | {scheme:
                                                              | Content-Range: items 0-9/25 | 206 | total: Content-Range}
                                                              | Content-Range: 0-9/*      | 206 | {scheme:
            """)
    void aReplyThatShowsMoreFailsWithTheLineToPaste(String beside, String header, int status, String line)
            throws Exception {
        serveOnePage(beside, header, status);
        assertThat(catchThrowable(() -> all("")).getMessage())
                .contains("paging: {scheme:")
                .containsIgnoringCase(line);
        assertThat(all("paging: {scheme: none}")).isEqualTo(ids(10));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'total': 1234.5                                   |                           | 200
            'total': 10, 'limit': 10, 'cursor': 'abc'         |                           | 200
            'count': 10, 'next_page': null                    |                           | 200
            'page': 1, 'total_pages': 1, 'per_page': 10       |                           | 200
            'next_cursor': '', 'offset': 0, 'limit': 100      |                           | 200
            'next_cursor': 0, 'previous_cursor': 5            |                           | 200
            'has_more': false, 'end_cursor': 'abc'            |                           | 200
            'id': 7, 'total': 1200                            |                           | 200
            'facets': {'red': {'count': 500}}, 'rate_limit': {'remaining': 59, 'total': 60} | | 200
            'tags': {'data': [], 'has_more': true}            |                           | 200
                                                              | X-RateLimit-Remaining: 59 | 200
                                                              | X-Total-Count: 10         | 200
                                                              | Content-Range: 0-9/*      | 200
                                                              | Content-Range: 0-9/10     | 206
            """)
    void aWholeReplyRaisesNoAlarm(String beside, String header, int status) throws Exception {
        serveOnePage(beside, header, status);
        assertThat(all("")).isEqualTo(ids(10));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aQueryMayTurnThePagesItselfButADefaultDoesNot() throws Exception {
        serveOnePage("'total': 25", null, 200);
        assertThatThrownBy(() -> all("params: {page: {default: 1}}")).hasMessageContaining("there are more pages");
        assertThat(rows("SELECT id FROM t WHERE page IN (1, 2)")).hasSize(20);
    }

    @Test
    void aLinkInAListOfLinksIsFollowedWhereverItStands() throws Exception {
        api.on("/t", call -> {
            int from = call.number("c", 0);
            String links = (from > 0 ? "{'rel': 'prev', 'href': '/t'}, " : "") + "{'rel': '"
                    + (from < 4 ? "next" : "self") + "', 'href': '/t?c=" + (from + 2) + "'}";
            call.reply("{'items': " + items(from, from + 2) + ", 'links': [" + links + "]}");
        });
        assertThat(all("")).isEqualTo(ids(6));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{'items': null}"})
    void aPageWithNoListAfterACursorFailsUnlessThatIsHowTheApiEnds(String last) throws Exception {
        api.on("/t", call -> {
            if (call.query("at") != null && last.isEmpty()) {
                call.reply(204, new byte[0]);
            } else {
                call.reply(call.query("at") == null ? "{'items': " + items(0, 3) + ", 'next': 'x'}" : last);
            }
        });
        String paging = "paging: {scheme: cursor, param: at, next: /next}";
        assertThatThrownBy(() -> all(paging)).hasMessageContaining("page 2 has no list of rows");
        assertThat(all("allowMissingRows: true, " + paging)).isEqualTo(ids(3));
    }

    @ParameterizedTest
    @CsvSource({"total, no count at /typo", "hasMore, no true or false at /typo"})
    void aPointerThatFindsNothingFails(String field, String words) {
        serveOnePage(null, null, 200);
        assertThatThrownBy(() -> all("paging: {scheme: page, param: p, " + field + ": /typo}"))
                .hasMessageContaining(words);
    }

    @Test
    void aTotalThatTheProfileDoesNotNameCountsUntilItSaysNone() throws Exception {
        api.on(
                "/t",
                call -> call.reply("{'total': 900, 'items': " + (call.number("p", 1) == 1 ? items(0, 3) : "[]") + "}"));
        assertThatThrownBy(() -> all("paging: {scheme: page, param: p}")).hasMessageContaining("there are 900");
        assertThat(all("paging: {scheme: page, param: p, total: none}")).isEqualTo(ids(3));
    }

    @ParameterizedTest
    @CsvSource({"offset, 20, false", "offset, 7, true", "page, 20, false", "page, 7, true"})
    void aFirstPageThatComesAgainMayHaveBeenCapped(String scheme, int cap, boolean heedsSize) {
        api.on(
                "/t",
                call -> call.reply("{'items': " + items(0, heedsSize ? Math.min(cap, call.number("n", 0)) : cap)
                        + "}"));
        assertThatThrownBy(() -> all("paging: {scheme: " + scheme + ", param: p, sizeParam: n, size: 100}"))
                .hasMessageContaining("Page 2 repeats page 1");
    }

    @Test
    void aShortFirstPageThatComesAgainIsWholeIfPositionsAreHeeded() throws Exception {
        api.on("/t", call -> {
            int size = call.number("n", 0);
            int from = Math.min(call.number("p", 1) - 1, 19 / size) * size;
            call.reply("{'items': " + items(from, Math.min(20, from + size)) + "}");
        });
        assertThat(all("paging: {scheme: page, param: p, sizeParam: n, size: 100}"))
                .isEqualTo(ids(20));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aResultThatIsNotReadyIsAskedForAgainWithinTheTimeout() throws Exception {
        api.on(
                "/t",
                call -> call.reply(
                        api.calls.size() == 3 ? 200 : 202,
                        (api.calls.size() == 3 ? "{\"items\": [{\"id\": 0}]}" : "{\"items\": []}").getBytes(UTF_8)));
        assertThat(all("")).isEqualTo(ids(1));
        assertThatThrownBy(() -> all(""))
                .isInstanceOf(SQLTimeoutException.class)
                .hasMessageContaining("202");
        api.calls.clear();
        assertThatThrownBy(() -> all("method: POST")).hasMessageContaining("may not be sent again");
        assertThat(api.calls).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"offset, param: o", "page, param: p", "cursor, param: o, next: /next"})
    void pagesOfReadingsThatStartAlikeAreAllRead(String scheme) throws Exception {
        List<Integer> readings =
                IntStream.range(0, 130).mapToObj(i -> i % 50 < 30 ? 0 : i).toList();
        api.on("/t", call -> {
            int from = Math.min(130, call.number("o", (call.number("p", 1) - 1) * 50));
            int to = Math.min(130, from + 50);
            call.reply(readings.subList(from, to).stream()
                    .map(value -> "{'v': " + value + "}")
                    .collect(joining(",", "{'items': [", "]" + (to < 130 ? ", 'next': " + to : "") + "}")));
        });
        connect("t: {path: /t, paging: {scheme: " + scheme + "}}");
        assertThat(rows("SELECT v FROM t"))
                .isEqualTo(readings.stream().map(String::valueOf).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"rounds", "refuses", "empties", "one row a page", "changes each record"})
    void anApiWhoseOffsetsCannotOverlapIsStillRead(String habit) throws Exception {
        int size = habit.startsWith("one") ? 1 : 10;
        api.on("/t", call -> {
            int offset = call.number("o", 0);
            boolean odd = offset % size != 0 && offset < 25;
            if (odd && habit.equals("refuses")) {
                call.reply(400, "offset must be a multiple of limit".getBytes(UTF_8));
                return;
            }
            int from = habit.equals("rounds") ? offset / size * size : offset;
            String items = items(from, odd && habit.equals("empties") ? from : Math.min(25, from + size));
            call.reply("{'items': "
                    + items.replace(
                            "{'id'", habit.startsWith("changes") ? "{'at': " + api.calls.size() + ", 'n'" : "{'n'")
                    + "}");
        });
        connect("t: {path: /t, rows: /items, columns: {n: INT}, paging: {scheme: offset, param: o}}");
        assertThat(rows("SELECT n FROM t")).isEqualTo(ids(25));
    }

    @Test
    void aRowThatAnUpdateMovesToTheFrontIsStillRead() throws Exception {
        List<String> order = new ArrayList<>(ids(25));
        api.on("/t", call -> {
            if (api.calls.size() == 2) {
                order.add(0, order.remove(20));
            }
            call.reply(order.stream()
                    .skip(call.number("o", 0))
                    .limit(10)
                    .map(id -> "{'id': " + id + "}")
                    .collect(joining(",", "{'items': [", "]}")));
        });
        assertThat(all("paging: {scheme: offset, param: o}")).containsExactlyInAnyOrderElementsOf(ids(25));
    }

    @ParameterizedTest
    @ValueSource(strings = {"paging: {scheme: page, param: page}", "paging: {scheme: linkHeader}", ""})
    void anInsertUnderPageNumbersFailsEvenWithNoTotal(String paging) {
        api.on("/t", call -> {
            int page = call.number("page", 1);
            call.with("Link", page == 1 ? "</t?page=2>; rel=next" : "</t>; rel=first")
                    .reply("{'items': " + (page == 1 ? items(0, 5) : page == 2 ? items(4, 8) : "[]") + "}");
        });
        assertThatThrownBy(() -> all(paging)).hasMessageContaining("rows moved");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "paging: {scheme: cursor, param: _page, next: /next_page}"})
    void aDeleteFailsUnderALinkOrACursorThatHoldsAPageNumber(String paging) {
        api.on("/t", call -> {
            if (call.number("_page", 1) == 1) {
                call.with("X-Total-Count", "8")
                        .with("Link", "</t?_page=2&_limit=5>; rel=next")
                        .reply("{'next_page': 2, 'items': " + items(0, 5) + "}");
            } else {
                call.with("X-Total-Count", "7").reply("{'items': " + items(6, 8) + "}");
            }
        });
        assertThatThrownBy(() -> all(paging)).hasMessageContaining("total changed from 8 to 7");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            404 | Invalid page.                                                           |    | true
            400 | The page number requested is larger than the number of pages available. |    | true
            400 | Result window is too large                                              |    | false
            404 | Invalid page.                                                           | 2  | false
            500 | Oops                                                                    |    | false
            """)
    void aRefusalPastTheLastPageIsTheEndUnlessMoreWasPromised(int status, String words, String pages, boolean ends)
            throws Exception {
        api.on("/t", call -> {
            if (call.number("p", 1) > 1) {
                call.reply(status, words.getBytes(UTF_8));
            } else {
                call.with("X-WP-TotalPages", pages == null ? "" : pages).reply("{'items': " + items(0, 3) + "}");
            }
        });
        if (ends) {
            assertThat(all("paging: {scheme: page, param: p}")).isEqualTo(ids(3));
        } else {
            assertThatThrownBy(() -> all("paging: {scheme: page, param: p}"))
                    .hasMessageContaining("page 2 failed with HTTP " + status);
        }
    }
}
