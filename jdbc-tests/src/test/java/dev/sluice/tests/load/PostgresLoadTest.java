package dev.sluice.tests.load;

import static dev.sluice.spi.DataType.ANY_DECIMAL;
import static dev.sluice.spi.DataType.BIGINT;
import static dev.sluice.spi.DataType.INSTANT;
import static dev.sluice.spi.DataType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.tests.Cli;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresLoadTest extends WarehouseSuite {
    private static final PostgresServer SERVER = PostgresServer.get();
    private static final String DATABASE = SERVER.createDatabase();

    @Override
    TestWarehouse warehouse() {
        return new ServerWarehouse(SERVER.settings(DATABASE), Optional.of(SERVER.faults()), List::of);
    }

    @Nested
    class Own extends LoadCases {
        Own() {
            super(warehouse());
        }

        @Test
        void replaceKeepsGrantsPoliciesAndTheUsersComment() throws Exception {
            feed.values(1L, "a");
            load("");
            own(
                    "GRANT SELECT ON $table TO PUBLIC; CREATE POLICY mine ON $table USING (id > 0);"
                            + " DO $$ BEGIN EXECUTE format('COMMENT ON TABLE $table IS %L', 'Ours. ' || obj_description('$table'::regclass)); END $$");
            load("REPLACE");
            assertThat(own("SELECT has_table_privilege('public', '$table', 'SELECT') || ' ' || polname || ' '"
                            + " || obj_description(polrelid) FROM pg_policy WHERE polrelid = '$table'::regclass"))
                    .isEqualTo("true mine Ours.");
        }

        @Test
        void aChangeThatAViewForbidsFailsTheLoad() throws Exception {
            feed.values(1L, "a");
            load("");
            own("CREATE VIEW $table_view AS SELECT name FROM $table");
            feed.columns("id", BIGINT).values(2L);
            assertRefused("").hasMessageContainingAll("cannot drop column name", "is unchanged");
            assertRows("1|a");
        }

        @Test
        void loadsATableMadeByHandWithoutRoundingOrCutting() throws Exception {
            own("CREATE TABLE $table (n serial, \"Id\" uuid, code char(2), seen timestamptz(0), total numeric)");
            feed.columns("id", VARCHAR, "code", VARCHAR, "seen", INSTANT, "total", ANY_DECIMAL)
                    .values(
                            "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
                            "abc",
                            Instant.parse("0000-12-31T23:00:00.5Z"),
                            new BigDecimal("1E-90"));
            load("MERGE ON (id)");
            load("MERGE ON (id)");
            assertRows("1|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11|abc|0000-12-31 23:00:00.5|0." + "0".repeat(89) + "1");
        }

        @Test
        void wideRowsStreamThroughASmallHeap(@TempDir Path folder) throws Exception {
            own("CREATE VIEW $table AS SELECT repeat('x', 250000) AS wide FROM generate_series(1, 800)");
            Path config = Files.writeString(
                    folder.resolve("sluice.yaml"),
                    "version: 1\nwarehouses:\n" + Client.yaml("wh", warehouse.settings()));
            Cli sum = Cli.fork(
                    "128m",
                    "sql",
                    "-c",
                    config.toString(),
                    "--format",
                    "csv",
                    "SELECT SUM(CHAR_LENGTH(wide)) FROM wh." + table);
            assertThat(sum.out()).as(sum.err()).contains("200000000");
        }

        /** The driver then runs each statement under a savepoint, which gives its rows another transaction's id. */
        @ParameterizedTest
        @ValueSource(strings = {"always", "conservative"})
        void replacesRowsWhenTheUrlAsksForAutosave(String autosave) throws Exception {
            String url = SERVER.url(DATABASE) + "?user=postgres&autosave=" + autosave;
            try (Client saving = new Client(Map.of("type", "postgres", "url", url))) {
                for (int night = 0; night < 8; night++) {
                    saving.update("LOAD INTO wh." + table + " SELECT " + night + " AS night");
                    assertRows(String.valueOf(night));
                }
            }
        }

        @Test
        void refusesNulInText() {
            feed.values(1L, "a\0b");
            assertRefused("").hasMessageContainingAll("Column name, row 1", "NUL");
        }

        @Test
        void aWrongDatabaseIsNamedAndThePasswordIsNot() throws Exception {
            try (Client wrong = new Client(
                    Map.of("type", "postgres", "url", SERVER.url("nowhere") + "?user=postgres&password=hunter2"))) {
                assertThatThrownBy(() -> wrong.query("SELECT * FROM wh.t"))
                        .hasMessageContaining("database \"nowhere\" does not exist")
                        .hasMessageNotContaining("hunter2");
            }
        }
    }
}
