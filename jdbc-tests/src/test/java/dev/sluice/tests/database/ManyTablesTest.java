package dev.sluice.tests.database;

import static dev.sluice.tests.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A listing of a whole schema, for which a database is asked about all its tables at once. */
class ManyTablesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"postgres, 3", "postgres, 250", "duckdb, 3", "duckdb, 250", "h2, 3"})
    void eachTableKeepsItsOwnColumnsKeysAndComments(String kind, int tables) throws Exception {
        List<String> script = new ArrayList<>(List.of("CREATE TABLE \"it's\" (\"id\" INTEGER PRIMARY KEY)"));
        List<String> columns = new ArrayList<>(List.of("it's|id|1|NO|null|1"));
        List<String> references = new ArrayList<>();
        for (int i = 100; i < 100 + tables; i++) {
            script.add("CREATE TABLE \"t#\" (\"z#\" INTEGER REFERENCES \"it's\" (\"id\"), \"b#\" INTEGER, \"a#\" DATE,"
                    .concat(" PRIMARY KEY (\"a#\", \"b#\"))")
                    .replace("#", "" + i));
            script.add("COMMENT ON COLUMN \"t#\".\"z#\" IS 'about #'".replace("#", "" + i));
            for (String column : List.of("t#|z#|1|YES|about #|null", "t#|b#|2|NO|null|2", "t#|a#|3|NO|null|1")) {
                columns.add(column.replace("#", "" + i));
            }
            references.add("t#|z#|it's".replace("#", "" + i));
        }
        try (Connection sluice = Sources.connect(folder, Sources.create(kind, folder, script.toArray(String[]::new)))) {
            assertThat(rows(
                            sluice.getMetaData().getColumns(null, "db", "%", "%"),
                            "TABLE_NAME",
                            "COLUMN_NAME",
                            "ORDINAL_POSITION",
                            "IS_NULLABLE",
                            "REMARKS"))
                    .isEqualTo(columns.stream()
                            .map(row -> row.substring(0, row.lastIndexOf('|')))
                            .toList());
            assertThat(rows(
                            sluice,
                            "SELECT table_name, column_name, key_position FROM sys.columns WHERE source = 'db'"))
                    .isEqualTo(columns.stream()
                            .map(row -> row.replaceFirst("\\|\\d\\|.*\\|", "|"))
                            .toList());
            assertThat(rows(
                            sluice.getMetaData().getExportedKeys(null, "db", "it's"),
                            "FKTABLE_NAME",
                            "FKCOLUMN_NAME",
                            "PKTABLE_NAME"))
                    .isEqualTo(references);
        }
    }
}
