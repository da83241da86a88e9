package dev.sluice.tests.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.tests.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code LOAD INTO schema.*}, whose loads share a warehouse's log and a new schema while they run at once. */
abstract class WholeSourceCases extends LoadCases {
    WholeSourceCases(TestWarehouse warehouse) {
        super(warehouse);
    }

    @Test
    void tablesLoadSideBySideAndFailAlone(@TempDir Path folder) throws Exception {
        // A load does not create a BigQuery dataset.
        String schema = isBigQuery() ? "wh." : "wh." + table + ".";
        List<String> names =
                Stream.of("a", "b", "c", "d").map(name -> table + name).toList();
        try (SmallTables erp = new SmallTables(names, 2);
                Connection sluice = DriverManager.getConnection("jdbc:sluice:config="
                        + Files.writeString(
                                folder.resolve("sluice.yaml"),
                                "sources:\n  erp: {type: odata, url: '" + erp.url() + "'}\nwarehouses:\n"
                                        + Client.yaml("wh", warehouse.settings())))) {
            String load = "LOAD INTO " + schema + "* MERGE OPTIONS (delete_missing = true) FROM erp";
            assertThat(Sql.update(sluice, load)).isEqualTo(8);

            erp.rows(table + "a").set(0, new Object[] {1, "new"});
            erp.rows(table + "b").set(0, new Object[] {1, "new"});
            erp.rows(table + "d").remove(0);
            erp.gate = request ->
                    request.path().endsWith(table + "b") ? LoopbackReply.of(403, "text/plain", "Not yours") : null;
            assertThatThrownBy(() -> Sql.update(sluice, load))
                    .hasMessageStartingWith("1 of 4 tables failed, and 3 loaded.\n  " + table + "b: ")
                    .hasMessageContaining("Not yours");

            assertThat(client.query("SELECT name FROM " + schema + table + "a")).containsExactly("new", table + "a2");
            assertThat(client.query("SELECT name FROM " + schema + table + "b"))
                    .containsExactly(table + "b1", table + "b2");
            assertThat(client.query("SELECT name FROM " + schema + table + "d")).containsExactly(table + "d2");
        }
    }
}
