package dev.sluice.tests.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A load infers its columns from all of its rows. */
class InferredLoadTest extends RestFixture {
    private static final String PAGED = "t: {path: /t, paging: {scheme: cursor, param: at, next: /next}}";

    private void serve(String... pages) {
        api.calls.clear();
        api.on("/t", call -> {
            int at = call.number("at", 0);
            call.reply("{'items': [" + pages[at] + "], 'next': " + (at + 1 < pages.length ? at + 1 : "null") + "}");
        });
    }

    @Test
    void laterFieldsAndWiderValuesAreLoadedAndNoPageIsAskedForTwice() throws Exception {
        serve(
                "{'id': 1, 'price': 10, 'ship': null, 'zip': 1}",
                "{'id': 2, 'price': 12.5, 'late': 'x'}",
                "{'id': 3, 'ship': {'city': 'Oslo'}, 'zip': '01581'}");
        connect(PAGED);
        assertThat(update("LOAD INTO t SELECT * FROM t")).isEqualTo(3);
        assertThat(api.targets()).containsExactly("/t", "/t?at=1", "/t?at=2");
        assertThat(rows("SELECT id, price, late, ship_city, zip FROM warehouse.t ORDER BY id"))
                .containsExactly("1|10.0|null|null|1", "2|12.5|x|null|null", "3|null|null|Oslo|01581");
        assertThat(rows("SELECT outcome FROM sys.loads")).containsExactly("succeeded");
    }

    @Test
    void aLoadMayNameAColumnThatOnlyALaterPageHas() throws Exception {
        serve("{'id': 1, 'ship': null}", "{'id': 2, 'late': 'x'}");
        connect(PAGED);
        update("LOAD INTO t SELECT id, late FROM t");
        assertThat(api.calls).hasSize(2);
        assertThat(rows("SELECT * FROM warehouse.t ORDER BY id")).containsExactly("1|null", "2|x");
        assertThatThrownBy(() -> update("LOAD INTO t SELECT id, typo FROM t")).hasMessageContaining("typo");
    }

    @Test
    void aNamedColumnStaysWhenItsFieldTurnsOutToBeAnObject() throws Exception {
        serve("{'id': 1, 'ship': null}", "{'id': 2.5, 'ship': {'city': 'Oslo'}}");
        connect(PAGED);
        update("LOAD INTO t SELECT id, ship FROM t");
        assertThat(rows("SELECT * FROM warehouse.t ORDER BY id"))
                .containsExactly("1.0|null", "2.5|{\"city\":\"Oslo\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'id': 2, 'ship': {'city': 'Rome'}}", "{'id': 2, 'ship': null}", "{'id': 2}"})
    void aMergeKeepsNoValueThatTheSourceHasDroppedButKeepsTheUsersOwn(String second) throws Exception {
        connect(PAGED);
        serve("{'id': 1, 'note': 'n', 'ship': {'city': 'Oslo'}}");
        update("LOAD INTO t MERGE ON (id) SELECT * FROM t");
        update("EXECUTE ON warehouse 'ALTER TABLE t ADD COLUMN mine INTEGER DEFAULT 7'");
        serve("{'id': 1, 'ship': null}", second);
        update("LOAD INTO t MERGE ON (id) SELECT * FROM t");
        assertThat(api.calls).hasSize(2);
        assertThat(rows("SELECT note, ship_city, mine FROM warehouse.t WHERE id = 1"))
                .containsExactly("null|null|7");
    }

    @Test
    void anIncrementalLoadKeepsItsBoundThoughItsFirstPageLacksAField() throws Exception {
        connect(
                "t: {path: /t, params: {since: {column: v, op: '>='}}, paging: {scheme: cursor, param: at, next: /next}}");
        serve("{'id': 1, 'v': 1}", "{'id': 2, 'v': 2, 'late': 'x'}");
        String load = "LOAD INTO t MERGE ON (id) INCREMENTAL BY v SELECT * FROM t";
        update(load);
        api.calls.clear();
        update(load);
        assertThat(api.targets()).containsExactly("/t", "/t?since=2", "/t?since=2&at=1");
    }

    @Test
    void aPostIsSentOnceAndAViewWidensToo() throws Exception {
        serve("{'id': 1, 'lines': [{'n': 1}]}", "{'id': 2, 'lines': [{'n': 1.5, 'sku': 'a'}]}");
        connect(PAGED.replace("path:", "method: POST, path:"));
        update("LOAD INTO l SELECT * FROM t_lines");
        assertThat(api.calls).hasSize(2);
        assertThat(rows("SELECT t_id, n, sku FROM warehouse.l ORDER BY 1")).containsExactly("1|1.0|null", "2|1.5|a");
    }

    @Test
    void repliesTooLargeForMemoryAreReadAgainFromAFile() throws Exception {
        String[] pages = IntStream.range(0, 12)
                .mapToObj(id -> "{'id': " + id + (id == 11 ? ".5" : "") + ", 'pad': '" + "x".repeat(1 << 20) + "'}")
                .toArray(String[]::new);
        serve(pages);
        connect(PAGED);
        update("LOAD INTO t SELECT id, CHAR_LENGTH(pad) AS n FROM t");
        assertThat(api.calls).hasSize(12);
        assertThat(rows("SELECT SUM(id), MIN(n) FROM warehouse.t")).containsExactly("66.5|" + (1 << 20));
    }

    @Test
    void aQueryForEveryColumnSaysThatALaterFieldHasNone() throws Exception {
        serve("{'id': 1, 'lines': [{'n': 1}]}", "{'id': 2, 'late': 'x', 'lines': [{'n': 2, 'sku': 'a'}]}");
        connect(PAGED);
        assertThat(rows("SELECT * FROM t").get(1)).contains("\"late\":\"x\"");
        assertThat(warnings).singleElement().asString().contains("/late", "_record");
        assertThat(rows("SELECT id FROM t")).hasSize(2);
        assertThat(warnings).isEmpty();
        assertThatThrownBy(() -> rows("SELECT * FROM t_lines")).hasMessageContaining("the field /sku");
        assertThat(rows("SELECT n FROM t_lines")).containsExactly("1", "2");
    }
}
