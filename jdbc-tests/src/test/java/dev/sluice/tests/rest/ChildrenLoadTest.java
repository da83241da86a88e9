package dev.sluice.tests.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A load with {@code children = true} keeps the tables of its arrays in step with its own. */
class ChildrenLoadTest extends RestFixture {
    private static final String PAGED = "t: {path: /t, key: [id], paging: {scheme: cursor, param: at, next: /next}}";

    private void serve(String... pages) {
        api.calls.clear();
        api.on("/t", call -> {
            int at = call.number("at", 0);
            call.reply("{'items': [" + pages[at] + "], 'next': " + (at + 1 < pages.length ? at + 1 : "null") + "}");
        });
    }

    private List<String> lines() throws SQLException {
        return rows("SELECT t_id, _index, n FROM warehouse.o_lines ORDER BY 1, 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"REPLACE", "MERGE"})
    void childrenGoThoughNoRowShowsTheArrayAnyMore(String mode) throws Exception {
        connect(PAGED);
        for (String without : List.of("{'id': 1, 'lines': []}", "{'id': 1}")) {
            serve("{'id': 1, 'lines': [{'n': 1}]}");
            update("LOAD INTO o " + mode + " OPTIONS (children = true) SELECT id FROM t");
            assertThat(lines()).containsExactly("1|0|1");
            serve(without);
            update("LOAD INTO o " + mode + " OPTIONS (children = true) SELECT id FROM t");
            assertThat(lines()).isEmpty();
        }
    }

    @Test
    void anIncrementalLoadReplacesOnlyTheChildrenOfChangedAndDeletedParents() throws Exception {
        connect(PAGED);
        String load =
                "LOAD INTO o MERGE INCREMENTAL BY v OPTIONS (children = true, delete_missing = true) SELECT * FROM t";
        String kept = "{'id': 1, 'v': 1, 'lines': [{'n': 1}]}";
        serve(kept + ", {'id': 2, 'v': 2, 'lines': [{'n': 2}]}, {'id': 3, 'v': 3, 'lines': [{'n': 3}, {'n': 4}]}");
        update(load);
        serve(kept + ", {'id': 3, 'v': 4, 'lines': [{'n': 5}]}");
        assertThat(update(load)).isEqualTo(1);
        assertThat(lines()).containsExactly("1|0|1", "3|0|5");
    }

    @Test
    void refusesWhatWouldLeaveChildrenWithoutTheirParents() throws Exception {
        serve("{'id': 1, 'v': 1, 'lines': [{'n': 1}]}");
        connect(PAGED);
        assertThatThrownBy(() -> update("LOAD INTO o MERGE ON (v) OPTIONS (children = true) SELECT * FROM t"))
                .hasMessageContaining("do not repeat v");
        serve("{'id': 1, 'v': 1, 'lines': [{'n': 1}]}, {'id': 1, 'v': 2, 'lines': [{'n': 2}]}");
        assertThatThrownBy(() -> update("LOAD INTO o MERGE INCREMENTAL BY v OPTIONS (children = true) SELECT * FROM t"))
                .hasMessageContaining("whose children could not be told apart");
    }
}
