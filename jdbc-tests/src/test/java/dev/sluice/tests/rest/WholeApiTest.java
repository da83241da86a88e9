package dev.sluice.tests.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads of a whole API, and of an endpoint with its arrays. */
class WholeApiTest extends RestFixture {
    private static final String ORDERS = "orders: {path: /orders, key: [id], paging: {scheme: page, param: page}%s}\n";
    private static final String LINES = "SELECT orders_id, _index, sku FROM warehouse.o_lines ORDER BY 1, 2";

    private void serve(String... pages) {
        api.on("/orders", call -> {
            int page = call.number("page", 1);
            call.reply(page <= pages.length ? pages[page - 1] : "[]");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", columns: {id: BIGINT, lines: JSON, tags: JSON}"})
    void childrenComeFromOnePassEvenIfALaterPageHasMoreInThem(String columns) throws Exception {
        serve(
                "[{'id': 1, 'lines': [{'sku': 'a'}, {'sku': 'b'}]}]",
                "[{'id': 2, 'lines': [{'sku': 'c', 'note': 'late'}], 'tags': ['x']}]");
        connect(ORDERS.formatted(columns));

        assertThat(update("LOAD INTO o OPTIONS (children = true) SELECT * FROM orders"))
                .isEqualTo(2);

        assertThat(api.targets()).doesNotHaveDuplicates();
        assertThat(rows(LINES)).containsExactly("1|0|a", "1|1|b", "2|0|c");
        assertThat(rows("SELECT MAX(note) FROM warehouse.o_lines")).containsExactly("late");
        assertThat(rows("SELECT orders_id, value FROM warehouse.o_tags")).containsExactly("2|x");
    }

    @Test
    void aMergeReplacesTheChildrenOfJustTheRowsThatItsQueryGives() throws Exception {
        serve("[{'id': 1, 'lines': [{'sku': 'a'}, {'sku': 'b'}]}, {'id': 2, 'lines': [{'sku': 'c'}]},"
                + " {'id': 3, 'lines': [{'sku': 'd'}]}]");
        connect(ORDERS.formatted(""));
        String load = "LOAD INTO o MERGE OPTIONS (children = true) SELECT id AS n FROM orders";
        update(load);
        serve("[{'id': 1, 'lines': [{'sku': 'z'}]}, {'id': 2, 'lines': [{'sku': 'unread'}]}, {'id': 3, 'lines': []}]");

        update(load + " WHERE id <> 2 ORDER BY 1");

        assertThat(rows(LINES)).containsExactly("1|0|z", "2|0|c");
        assertThat(rows("SELECT * FROM warehouse.o ORDER BY 1")).containsExactly("1", "2", "3");
        assertThatThrownBy(() -> update(load + " GROUP BY id")).hasMessageContaining("a query of one table");
    }

    @Test
    void eachEndpointIsLoadedAsItCanBe() throws Exception {
        serve("[{'id': 1, 'lines': [{'sku': 'a'}]}]", "[{'id': 2, 'late': true}]");
        api.on("/rates", "[{'rate': 1}]");
        connect(ORDERS.formatted("") + """
                rates: {path: /rates}
                scans: {path: '/parcels/{id}/scans', params: {id: {in: path}}}
                """);
        String load = "LOAD INTO warehouse.* MERGE INCREMENTAL OPTIONS (children = true) FROM rest";
        assertThat(rows("EXPLAIN " + load))
                .contains(
                        "  orders: merging on id; read in full, as it has no feed of changes; its arrays go to orders_lines",
                        "  rates: replacing its rows, as it has no key",
                        "  scans: left out, as it needs an input");
        api.calls.clear();

        assertThat(update(load)).isEqualTo(3);

        assertThat(api.targets()).doesNotHaveDuplicates();
        assertThat(rows("SELECT id, late FROM warehouse.orders ORDER BY 1")).containsExactly("1|null", "2|true");
        assertThat(rows("SELECT sku FROM warehouse.orders_lines")).containsExactly("a");

        serve("[{'id': 2, 'late': true}, {'id': 3}]");
        api.on("/rates", "[{'rate': 2}]");
        update(load);
        assertThat(rows("SELECT id FROM warehouse.orders ORDER BY 1")).containsExactly("2", "3");
        assertThat(rows("SELECT sku FROM warehouse.orders_lines")).isEmpty();
        assertThat(rows("SELECT rate FROM warehouse.rates")).containsExactly("2");
    }

    @Test
    void anEndpointWithNoRowsTodayIsNotTakenForOneWithNoKey() throws Exception {
        serve("[{'id': 1}]");
        connect(ORDERS.formatted(""));
        update("LOAD INTO warehouse.* MERGE FROM rest");
        serve();

        assertThat(update("LOAD INTO warehouse.* MERGE FROM rest")).isZero();

        assertThatThrownBy(() -> update("LOAD INTO warehouse.* MERGE INCREMENTAL FROM rest"))
                .hasMessageContaining("its deletes cannot be applied");
        assertThat(rows("SELECT id FROM warehouse.orders")).containsExactly("1");
    }
}
