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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code LOAD INTO schema.*}, whose loads share a warehouse's log and a new schema while they run at once. */
abstract class WholeSourceCases extends LoadCases {
    WholeSourceCases(TestWarehouse warehouse) {
        super(warehouse);
    }

    @Test
    void tablesLoadSideBySideAndFailAlone(@TempDir Path folder) throws Exception {
        try (SmallTables erp = new SmallTables(List.of("a", "b", "c", "d"), 2);
                Connection sluice = DriverManager.getConnection("jdbc:sluice:config="
                        + Files.writeString(
                                folder.resolve("sluice.yaml"),
                                "sources:\n  erp: {type: odata, url: '" + erp.url() + "'}\nwarehouses:\n"
                                        + Client.yaml("wh", warehouse.settings())))) {
            String load = "LOAD INTO wh." + table + ".* MERGE OPTIONS (delete_missing = true) FROM erp";
            assertThat(Sql.update(sluice, load)).isEqualTo(8);

            erp.rows("a").set(0, new Object[] {1, "new"});
            erp.rows("b").set(0, new Object[] {1, "new"});
            erp.rows("d").remove(0);
            erp.gate = request -> request.path().equals("/b") ? LoopbackReply.of(403, "text/plain", "Not yours") : null;
            assertThatThrownBy(() -> Sql.update(sluice, load))
                    .hasMessageStartingWith("1 of 4 tables failed, and 3 loaded.\n  b: ")
                    .hasMessageContaining("Not yours");

            assertThat(client.query("SELECT name FROM wh." + table + ".a")).containsExactly("a2", "new");
            assertThat(client.query("SELECT name FROM wh." + table + ".b")).containsExactly("b1", "b2");
            assertThat(client.query("SELECT name FROM wh." + table + ".d")).containsExactly("d2");
        }
    }
}
