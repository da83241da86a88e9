package dev.sluice.tests.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.http.Json;
import dev.sluice.tests.Sql;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Shapes, types, and replies that must not pass as tables. */
class ReplyTest extends RestFixture {
    private static final String WRITTEN = "t: {path: /t, rows: /items, columns: {id: BIGINT}}";

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            [{'a': 1}, {'b': 0}, {'a': 2}]                                 ;                 ; a           ; 1,null,2
            {'x': {'y': {'things': [{'a': 1}, {'a': 2}]}}, 'count': 2}     ;                 ; a           ; 1,2
            {'errors': [], 'links': [{'rel': 'x'}], 'data': [{'a': 1}]}    ;                 ; a           ; 1
            [{'page': 1}, [{'a': 1}, {'a': 2}]]                            ;                 ; a           ; 1,2
            {'id': 7, 'name': 'n', 'items': [{'a': 1}, {'a': 2}]}          ;                 ; id          ; 7
            {'id': 7, 'chain': {'steps': [{'a': 1}, {'a': 2}]}}            ;                 ; id          ; 7
            {'name': 'n', 'tags': ['x', 'y']}                              ;                 ; name        ; n
            {'data': {'a': 1}}                                             ; rows: /data     ; a           ; 1
            {'r': {'x': 1, 'y': 2.5}}                                      ; rows: /r, shape: map ; "key", "value" ; x|1.0,y|2.5
            {'x': {'a': 1}, 'y': {'a': 2}}                                 ; shape: map      ; "key", a    ; x|1,y|2
            {'h': {'a': [1, 2], 'b': ['x', null]}}                         ; rows: /h        ; a, b        ; 1|x,2|null
            {'a': [1, 2], 'b': [3, 4], 's': 'ok'}                          ;                 ; a, b, s     ; 1|3|ok,2|4|ok
            {'columns': ['a', 'b'], 'rows': [[1, 'x'], [2, 'y']]}          ;                 ; a, b        ; 1|x,2|y
            [[1, 'x'], [2]]                                                ;                 ; column_2    ; x,null
            [['a', 'b'], ['x', '1'], ['y', '2']]                           ;                 ; a, b        ; x|1,y|2
            {'a': 1} {'a': 2, 'list': [{}]}                                ;                 ; a           ; 1,2
            [3, 4]                                                         ;                 ; "value"     ; 3,4
            {'id': 1, 'error': 'disk full', 'job': 'x'}                    ;                 ; error       ; disk full
            {'n': 1, 'items': [{'a': 1}], 'more': [{'z': 5}]}              ; columns: {z: INT} ; z         ; 5
            """)
    void readsEveryShape(String reply, String yaml, String select, String expected) throws Exception {
        api.on("/t", reply);
        connect("t: {path: /t, " + (yaml == null ? "" : yaml) + "}");
        assertThat(String.join(",", rows("SELECT " + select + " FROM t"))).isEqualTo(expected);
        assertThat(api.calls).hasSize(1);
    }

    @Test
    void infersWideTypesAndFlattensObjects() throws Exception {
        api.on("/t", """
                {'count': 2, 'items': [
                 {'n': 1, 'f': 1, 'd': 0.12345678901234567890, 'big': 12345678901234567890, 'zip': '01581', 'ok': true,
                  'day': '2026-01-02', 'at': '2026-01-02T03:04:05.000-0800', 'mixed': 1, 'none': null, 'list': [1.50],
                  'a': {'b': {'c': {'d': {'e': 1}}}}, 'x/y~': 1, 'N': 2},
                 {'f': 1.5, 'mixed': 'x'}]}""");
        connect("t: {path: /t}");
        assertThat(columns("t").stream().map(column -> column.replaceFirst("(JSON|VARCHAR)$", "text")))
                .containsExactly(
                        "n BIGINT",
                        "f DOUBLE",
                        "d DECIMAL",
                        "big DECIMAL",
                        "zip text",
                        "ok BOOLEAN",
                        "day DATE",
                        "at TIMESTAMP WITH TIME ZONE",
                        "mixed text",
                        "none text",
                        "list text",
                        "a_b_c_d text",
                        "x/y~ BIGINT",
                        "N_2 BIGINT",
                        "_record text");
        assertThat(
                        rows(
                                "SELECT d, big, zip, mixed, list, a_b_c_d, \"x/y~\", N_2, EXTRACT(HOUR FROM \"at\") FROM t LIMIT 1"))
                .containsExactly("0.12345678901234567890|12345678901234567890|01581|1|[1.50]|{\"e\":1}|1|2|11");
        assertThat(rows("SELECT _record FROM t WHERE n IS NULL")).containsExactly("{\"f\":1.5,\"mixed\":\"x\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            1            ; 1.5                    ; v   ; DECIMAL
            1            ; 99999999999999999999   ; v   ; DECIMAL
            1            ; ''                     ; v   ; VARCHAR
            1            ; {'a': 1}               ; v   ; JSON
            1.5          ; 0.12345678901234567890 ; v   ; DECIMAL
            1.5          ; 9007199254740993       ; v   ; DECIMAL
            1.5          ; 1e999                  ; v   ; DECIMAL
            true         ; 'maybe'                ; v   ; VARCHAR
            '2026-01-02' ; '2026-01-02T03:04:05Z' ; v   ; VARCHAR
            {'a': 1}     ; 'gone'                 ; v_a ; JSON
            {'a': 1}     ; [{'a': 1}]             ; v_a ; JSON
            """)
    void aLaterValueThatDoesNotFitNamesTheColumnAndTheMend(String first, String later, String column, String mend)
            throws Exception {
        twoPages(first, later);
        assertThatThrownBy(() -> rows("SELECT " + column + " FROM t"))
                .isInstanceOf(SQLException.class)
                .hasMessageContainingAll("Column " + column + ":", "in the profile", mend, "p=2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            null ; {'a': [1.10]}       ; {"a":[1.10]}
            'x'  ; 1.10                ; 1.10
            1    ; 2.0                 ; 2
            1.5  ; 0.09191036224365234 ; 0.09191036224365234
            1.5  ; 0.10000000000000001 ; 0.1
            """)
    void aLaterValueThatFitsIsKept(String first, String later, String expected) throws Exception {
        twoPages(first, later);
        assertThat(rows("SELECT v FROM t")).last().isEqualTo(expected);
    }

    private void twoPages(String first, String later) throws Exception {
        List<String> pages = List.of("[{'v': " + first + "}]", "[{'v': " + later + "}]", "[]");
        api.on("/t", call -> call.reply(pages.get(call.number("p", 1) - 1)));
        connect("t: {path: /t, paging: {scheme: page, param: p}}");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, false", "UTF-8, true", "UTF-16, false"})
    void theWholeRecordIsItsCompactJsonWhereverItLies(String charset, boolean mark) throws Exception {
        Random random = new Random(6);
        List<String> pieces = List.of("a b", "é😀", "\\\"", "\\\\", "\\n", "\\/", "\\u00e9", "} {", "x".repeat(9000));
        List<String> records = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int id = 0; id < 400; id++) {
            String text = String.join(
                    "",
                    random.ints(random.nextInt(4), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .toList());
            String record = "{\r\n \"id\" : " + id + ",\t\"t\": \"" + text + "\", \"l\": [ 1.50, { } ] }";
            records.add(record);
            expected.add(id + "|" + Json.tree(record));
        }
        api.on("/t", call -> call.reply(200, ((mark ? "\uFEFF" : "") + records).getBytes(charset)));
        connect("t: {path: /t, shape: array, columns: {id: INT, whole: {path: '', type: JSON}}}");
        assertThat(rows("SELECT * FROM t")).isEqualTo(expected);
    }

    @Test
    void writtenColumnsConvertTextAndTimes() throws Exception {
        api.on("/t", "\uFEFF[{'price': '43.38', 'at': 1772409601, 'day': 'Mar 2, 2026', 'name': 'Zoë'}]");
        connect("""
                t:
                  path: /t
                  columns:
                    price: DECIMAL(6,2)
                    seen: {path: /at, type: TIMESTAMP, format: epochSeconds}
                    raw: {path: /at, type: BIGINT}
                    born: {path: /day, type: DATE, format: 'MMM d, yyyy'}
                    name:
                """);
        assertThat(rows("SELECT price * 2, CAST(seen AS VARCHAR), raw, born, name FROM t"))
                .containsExactly("86.76|2026-03-02 00:00:01|1772409601|2026-03-02|Zoë");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "OK",
                "id,name\n1,x",
                "<html><title>Down</title></html>",
                "<?xml version='1.0'?><a/>",
                "{'items': [",
                "{'items': [{'id': 1}",
                "{'items': []",
                "{'items': [{'id': 1}]} trailing",
                "{'error': 'quota'}",
                "{'ok': false, 'items': []}",
                "{'errors': [{'message': 'no'}], 'items': null}"
            })
    void aBadReplyIsAnErrorAndNeverAnEmptyTable(String reply) throws Exception {
        api.on("/t", reply);
        for (String endpoint : List.of(WRITTEN, "t: {path: /t}")) {
            connect(endpoint, "maxRetries=1");
            assertThatThrownBy(() -> rows("SELECT COUNT(*) FROM t"))
                    .isInstanceOf(SQLException.class)
                    .hasMessageContainingAll("rest.t: ", "GET " + api.url() + "/t");
        }
    }

    @Test
    void aDamagedReplyIsReadOrGivesAClearError() throws Exception {
        String sound =
                "{'m': {'n': 1}, 'items': [{'id': 1, 'a': {'b': [1.5e3, null]}, 't': '2026-01-02'}, {'id': 2}], 'z': []}";
        List<String> pieces =
                List.of("", "{", "}", "[", "]", ",", "'", ":", "null", "1e99999999999", "-", "\\", "\0", "[[]]");
        connect(
                "w: {path: /t, rows: /items, columns: {id: INT, b: {path: /a/b/0, type: DOUBLE}, r: {path: '', type: JSON}}}\nt: {path: /t}",
                "maxRetries=0");
        Random random = new Random(6);
        int failures = 0;
        for (int i = 0; i < 300; i++) {
            int at = random.nextInt(sound.length() - 3);
            String damaged = sound.substring(0, at)
                    + pieces.get(random.nextInt(pieces.size()))
                    + sound.substring(at + random.nextInt(4));
            api.on("/t", damaged);
            update("REFRESH METADATA");
            try {
                rows("SELECT * FROM " + (i % 2 == 0 ? "w" : "t"));
            } catch (SQLException e) {
                assertThat(e.getMessage()).as(damaged).contains("GET " + api.url());
                failures++;
            }
        }
        assertThat(failures).isBetween(150, 295);
    }

    @Test
    void nullRowsAreNoneButAbsentOnesAreAnError() throws Exception {
        connect(WRITTEN + "\nlenient: {path: /t, rows: /items, allowMissingRows: true, columns: {id: BIGINT}}");
        api.on("/t", "{'items': null}");
        assertThat(rows("SELECT id FROM t")).isEmpty();
        api.on("/t", call -> call.reply(204, new byte[0]));
        assertThat(rows("SELECT id FROM t")).isEmpty();
        api.on("/t", "{'renamed': [{'id': 1}]}");
        assertThatThrownBy(() -> rows("SELECT id FROM t")).hasMessageContainingAll("nothing at /items", "renamed");
        assertThat(rows("SELECT id FROM lenient")).isEmpty();
        api.on("/t", "{'error': {'message': 'quota'}}");
        assertThatThrownBy(() -> rows("SELECT id FROM lenient")).hasMessageContaining("quota");
    }

    @Test
    void anEmptyListOrAnEmptyStatusIsNoRowsEvenBeforeTheRowsAreFound() throws Exception {
        api.on("/t", "{'status': 'ok', 'items': []}");
        connect(
                "t: {path: /t, columns: {id: INT, status: VARCHAR}}\ngone: {path: /gone, emptyOn: [404], columns: {id: INT}}");
        assertThat(rows("SELECT * FROM t")).isEmpty();
        assertThat(rows("SELECT * FROM gone")).isEmpty();
    }

    @Test
    void anObjectInPlaceOfTheArrayIsNotARow() throws Exception {
        api.on("/t", "{'message': 'slow down'}");
        connect("t: {path: /t, rows: '', columns: {id: BIGINT}}");
        assertThatThrownBy(() -> rows("SELECT id FROM t")).hasMessageContainingAll("none of the columns", "slow down");
    }

    @Test
    void anErrorBesideRowsFailsUnlessTheProfileExpectsIt() throws Exception {
        api.on("/t", "{'items': [{'id': 1}], 'errors': ['token s3cr3t-t0ken is weak']}");
        connect(
                WRITTEN + "\nstrict: {path: /t, error: /errors}\nlenient: {path: /t, allowErrors: true}",
                "token=s3cr3t-t0ken");
        assertThatThrownBy(() -> rows("SELECT id FROM t")).hasMessageContainingAll("token *** is weak", "allowErrors");
        assertThat(rows("SELECT id FROM lenient")).containsExactly("1");
        assertThat(warnings).singleElement().asString().contains("token *** is weak");
        assertThatThrownBy(() -> rows("SELECT id FROM strict")).hasMessageContaining("token *** is weak");
    }

    @Test
    void parallelArraysOfDifferentLengthsFail() throws Exception {
        api.on("/t", "{'a': [1, 2], 'b': [1]}");
        connect("t: {path: /t, shape: parallel}");
        assertThatThrownBy(() -> rows("SELECT * FROM t")).hasMessageContaining("differ in length");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aCutReplyIsResumedOnlyIfItIsTheSame(int shift) throws Exception {
        api.on("/t", call -> {
            int from = api.calls.size() == 1 ? 0 : shift;
            byte[] reply = ("{\"items\": " + items(from, 5000).replace('\'', '"') + "}").getBytes(UTF_8);
            OutputStream out = call.start(200, reply.length);
            out.write(reply, 0, api.calls.size() == 1 ? reply.length / 2 : reply.length);
            out.flush();
        });
        connect(WRITTEN);
        if (shift == 0) {
            assertThat(rows("SELECT id FROM t")).isEqualTo(ids(5000));
        } else {
            assertThatThrownBy(() -> rows("SELECT id FROM t")).hasMessageContaining("different when asked for again");
        }
    }

    @Test
    void anArrayIsAViewThatCarriesTheParentsKey() throws Exception {
        api.on("/shops/.*/orders", """
                [{'id': 1, 'lines': [{'sku': 'a', 'price': {'net': 1.5}}, {'sku': 'b'}], 'tags': ['x']},
                 {'id': 2, 'lines': null}, {'id': 3, 'lines': [{'sku': 'c'}], 'tags': []}]""");
        connect("""
                orders: {path: '/shops/{shop}/orders', params: {shop: {in: path}}}
                written: {path: /shops/x/orders, key: n, columns: {n: {path: /id, type: INT}, lines: JSON}}
                """);
        assertThat(rows("SELECT * FROM Orders_Lines WHERE shop = 's'"))
                .containsExactly("1|a|1.5|0|s", "1|b|null|1|s", "3|c|null|0|s");
        assertThat(rows("SELECT orders_id, \"value\" FROM orders_tags WHERE shop = 's'"))
                .containsExactly("1|x");
        assertThat(rows("SELECT sku FROM written_lines WHERE written_n = 3")).containsExactly("c");
        assertThatThrownBy(() -> rows("SELECT * FROM written_nothing")).hasMessageContaining("There is no table");
    }

    @Test
    void listingTablesMakesNoCallAndBrowsingSendsNoPost() throws Exception {
        connect("""
                a: {path: /a, description: The As}
                b: {path: /b, columns: {id: BIGINT, tags: {columns: {name: VARCHAR}}}}
                search: {path: /search, method: POST, params: {q: {in: body}}}
                """);
        assertThat(Sql.rows(connection.getMetaData().getTables(null, "rest", "%", null), "TABLE_NAME", "TABLE_TYPE"))
                .containsExactlyInAnyOrder("a|TABLE", "b|TABLE", "b_tags|VIEW", "search|TABLE");
        assertThat(Sql.rows(connection.getMetaData().getColumns(null, "rest", "search", "%"), "COLUMN_NAME"))
                .containsExactly("_record", "q");
        assertThat(api.calls).isEmpty();
    }

    @Test
    void inferenceSendsAPostOnce() throws Exception {
        api.on("/search", call -> call.reply("{'hits': [{'n': " + api.calls.size() + "}]}"));
        connect("search: {path: /search, method: POST, params: {q: {in: body}, min: {in: body, column: n, op: '>='}}}");
        assertThat(rows("SELECT n FROM search WHERE q = 'x' AND n >= ?", 1)).containsExactly("1");
        assertThat(api.calls).map(FakeApi.Call::body).containsExactly("{\"q\":\"x\"}");
        assertThat(rows("SELECT n FROM search WHERE q = 'x' AND n >= 1")).containsExactly("2");
    }
}
