package dev.sluice.tests.load;

import static dev.sluice.spi.DataType.ANY_DECIMAL;
import static dev.sluice.spi.DataType.BIGINT;
import static dev.sluice.spi.DataType.INSTANT;
import static dev.sluice.spi.DataType.JSON;
import static dev.sluice.spi.DataType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Sql;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads whose staged rows become the table's own, and tables for which that would lose something. */
class WrittenOnceTest {
    @TempDir
    static Path folder;

    @Nested
    class InPostgres extends Anywhere {
        InPostgres() {
            super(new ServerWarehouse(
                    PostgresServer.get().settings(PostgresServer.get().createDatabase()), Optional.empty(), List::of));
        }

        /** The server counts the rows of temporary tables too, and a session's figures arrive after it has ended. */
        @ParameterizedTest
        @ValueSource(strings = {"", "REPLACE", "MERGE ON (id)"})
        void aNewTableGetsEachRowOnce(String mode) throws Exception {
            feed.generate(20_000, i -> new Object[] {(long) i, "a"});
            load(mode);
            assertThat(rowsWritten(20_000)).isBetween(20_000L, 30_000L);
        }

        @Test
        void soDoesATableThatIsReplaced() throws Exception {
            createByHand("name TEXT, id BIGINT NOT NULL");
            own("CREATE INDEX ON $table (id); INSERT INTO $table VALUES ('old', 1)");
            feed.generate(20_000, i -> new Object[] {(long) i, "a"});
            load("REPLACE");
            assertThat(rowsWritten(20_001)).isBetween(20_000L, 30_000L);
            assertThat(own("SELECT COUNT(*) || MAX(name) FROM $table")).isEqualTo("20000a");
        }

        private long rowsWritten(int intoTheTable) throws Exception {
            String written = null;
            while (written == null) {
                written = own("SELECT tup_inserted FROM pg_stat_database WHERE datname = current_database()"
                        + " AND tup_inserted >= 20000 AND EXISTS (SELECT 1 FROM pg_stat_user_tables"
                        + " WHERE relname = '$table' AND n_tup_ins = " + intoTheTable + ")");
            }
            return Long.parseLong(written);
        }

        @ParameterizedTest
        @ValueSource(strings = {"UNIQUE INDEX ON $table (id) WHERE id > 0", "UNIQUE INDEX ON $table (lower(name))"})
        void aNewRowMayRepeatTheUniqueValuesOfAnOldOne(String index) throws Exception {
            feed.values(1L, "a");
            load("");
            own("CREATE " + index);
            load("");
            assertRows("1|a");
        }
    }

    @Nested
    class InDuckDb extends Anywhere {
        InDuckDb() {
            super(new DuckDbLoadTest.DuckDbFile(folder.resolve("once.duckdb")));
        }

        /** Copied rows would be numbered after the old ones, and only a checkpoint could renumber them. */
        @Test
        void theStagedTableTakesThePlaceOfAPlainOne() throws Exception {
            feed.columns("id", BIGINT, "price", ANY_DECIMAL, "tags", JSON).values(1L, new BigDecimal("1.5"), "[1]");
            load("");
            own("CREATE VIEW $table_view AS SELECT * FROM $table");
            String definition = definition();
            try (Connection keepsTheFileOpen = ((DuckDbLoadTest.DuckDbFile) warehouse).connect()) {
                feed.values(2L, new BigDecimal("2.25"), "{\"a\": 1}");
                load("");
                assertThat(Sql.text(keepsTheFileOpen, "SELECT rowid FROM " + table))
                        .isEqualTo("0");
            }
            assertThat(definition()).isEqualTo(definition);
            assertThat(own("SELECT concat_ws('|', id, price, tags) FROM $table_view"))
                    .isEqualTo("2|2.250000000|{\"a\": 1}");
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "CREATE TABLE $table (id BIGINT NOT NULL, name VARCHAR)",
                    "CREATE TABLE $table (id BIGINT CHECK (id > 0), name VARCHAR)",
                    "CREATE TABLE $table (id BIGINT PRIMARY KEY, name VARCHAR)",
                    "CREATE TABLE $table (id BIGINT, name VARCHAR DEFAULT 'x')",
                    "CREATE TABLE $table (id BIGINT, name VARCHAR COLLATE nocase)",
                    "CREATE TABLE $table (name VARCHAR, id BIGINT)",
                    "CREATE TABLE $table (id HUGEINT, name ENUM ('a', 'b'))",
                    "CREATE TABLE $table (id BIGINT, name VARCHAR, more DATE)",
                    "CREATE TABLE $table (id BIGINT, name VARCHAR); CREATE INDEX $table_index ON $table (id)",
                    "CREATE TABLE $table (id BIGINT, name VARCHAR); COMMENT ON COLUMN $table.name IS 'ours'",
                    "CREATE TABLE $table (id BIGINT, name VARCHAR); COMMENT ON TABLE $table IS 'ours'",
                    "CREATE TABLE $table (id BIGINT, name VARCHAR); CREATE SEQUENCE $table_ids; ALTER SEQUENCE $table_ids OWNED BY $table"
                })
        void replaceKeepsAllThatTheOwnerHasDeclared(String script) throws Exception {
            own(script);
            String definition = definition();
            feed.values(1L, "a");
            load("REPLACE");
            assertThat(definition()).isEqualTo(definition);
            assertThat(own("SELECT id || name FROM $table")).isEqualTo("1a");
        }

        /** A copy of an open database is what a crash leaves: the latest transactions are only in its log. */
        @ParameterizedTest
        @CsvSource({
            "REPLACE, 3",
            "REPLACE, 130000",
            "MERGE ON (id), 3",
            "MERGE ON (id) OPTIONS (delete_missing = 'mark'), 130000"
        })
        void aCrashAfterTheCommitLosesNothing(String mode, int rows, @TempDir Path crashed) throws Exception {
            DuckDbLoadTest.DuckDbFile file = (DuckDbLoadTest.DuckDbFile) warehouse;
            feed.columns("id", BIGINT, "price", ANY_DECIMAL, "tags", JSON, "seen", INSTANT)
                    .generate(rows, i -> new Object[] {(long) i, new BigDecimal("0.5"), "[1]", Instant.EPOCH});
            try (Connection keepsTheFileOpen = file.connect()) {
                keepsTheFileOpen.createStatement().execute("SET checkpoint_threshold = '10GB'");
                load(mode);
                load(mode);
                Files.copy(file.path(), crashed.resolve("copy.duckdb"));
                Files.copy(Path.of(file.path() + ".wal"), crashed.resolve("copy.duckdb.wal"));
            }
            assertThat(new DuckDbLoadTest.DuckDbFile(crashed.resolve("copy.duckdb"))
                            .run("SELECT concat_ws('|', COUNT(DISTINCT id), COUNT(*), MAX(price), MAX(tags)) FROM "
                                    + table))
                    .isEqualTo(rows + "|" + rows + "|0.500000000|[1]");
        }

        /** DuckDB cannot open a file whose log alters a table that has a function for a default. */
        @Test
        void aCrashAfterAChangeOfLayoutIsRecoveredFrom(@TempDir Path crashed) throws Exception {
            DuckDbLoadTest.DuckDbFile file = (DuckDbLoadTest.DuckDbFile) warehouse;
            own("CREATE TABLE $table (id BIGINT, seen TIMESTAMP DEFAULT now())");
            Path copy = crashed.resolve("it's a copy.duckdb");
            try (Connection keepsTheFileOpen = file.connect()) {
                keepsTheFileOpen.createStatement().execute("SET checkpoint_threshold = '10GB'");
                feed.values(1L, "a");
                load("APPEND");
                Files.copy(file.path(), copy);
                Files.copy(Path.of(file.path() + ".wal"), Path.of(copy + ".wal"));
            }
            try (Client later = new Client(new DuckDbLoadTest.DuckDbFile(copy).settings())) {
                assertThat(later.query("SELECT id, name FROM wh." + table)).containsExactly("1|a");
            }
        }

        private String definition() throws Exception {
            return own("SELECT concat_ws('|', sql, comment, index_count, (SELECT COUNT(*) FROM duckdb_sequences()),"
                    + " (SELECT string_agg(c.comment) FROM duckdb_columns() c WHERE c.table_oid = t.table_oid))"
                    + " FROM duckdb_tables() t WHERE table_name = '" + table + "'");
        }

        @Test
        void theNextLoadRemovesTheTableOfOneThatWasKilled() throws Exception {
            feed.values(1L, "a");
            load("");
            String killed = "0123456789abcdef".repeat(2);
            own("CREATE TABLE _sluice_" + killed + "_rows AS SELECT 1; INSERT INTO _sluice_loads (version, id, target,"
                    + " mode, started_at, outcome) VALUES (2, '" + killed + "', 'other', 'staging', now(), 'running')");
            assertThat(warehouse.leftovers()).isNotEmpty();
            load("");
            assertThat(warehouse.leftovers()).isEmpty();
        }
    }

    abstract static class Anywhere extends LoadCases {
        Anywhere(TestWarehouse warehouse) {
            super(warehouse);
        }

        @ParameterizedTest
        @ValueSource(booleans = {false, true})
        void aLoadThatIsStillReadingHoldsUpNobodyAndThenReplacesWhatTheyWrote(boolean exists) throws Exception {
            if (exists) {
                feed.values(1L, "old");
                load("");
            }
            List<String> meanwhile = new ArrayList<>();
            feed.generate(50_000, i -> new Object[] {(long) i, "slow"}).atEnd(execution -> {
                try (Client other = new Client(warehouse.settings())) {
                    other.feed.columns("id", BIGINT, "name", VARCHAR).values(-1L, "quick");
                    other.update(statement("", "SELECT * FROM feed"));
                    meanwhile.addAll(other.query("SELECT * FROM wh." + table));
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            });
            load("");
            assertThat(meanwhile).containsExactly("-1|quick");
            assertThat(client.query("SELECT name, COUNT(*) FROM wh." + table + " GROUP BY 1"))
                    .containsExactly("slow|50000");
            assertThat(client.query("SELECT inserted, deleted FROM sys.loads WHERE \"rows\" = 50000 AND target = '"
                            + table + "'"))
                    .containsExactly("50000|1");
            assertThat(own("SELECT COUNT(*) FROM information_schema.tables WHERE table_name LIKE '%sluice%rows'"
                            + " AND table_type = 'BASE TABLE'"))
                    .isEqualTo("0");
        }
    }
}
