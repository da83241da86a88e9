package dev.sluice.tests.load;

import static dev.sluice.spi.DataType.BIGINT;
import static dev.sluice.spi.DataType.INSTANT;
import static dev.sluice.spi.DataType.TIMESTAMP;
import static dev.sluice.spi.DataType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.tests.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DuckDbLoadTest extends WarehouseSuite {
    @TempDir
    static Path folder;

    @Override
    TestWarehouse warehouse() {
        return new DuckDbFile(folder.resolve("sales.duckdb"));
    }

    record DuckDbFile(Path path) implements TestWarehouse {
        @Override
        public Map<String, String> settings() {
            return Map.of("type", "duckdb", "path", path.toString());
        }

        Connection connect() throws SQLException {
            Connection connection = DriverManager.getConnection("jdbc:duckdb:" + path);
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET autoinstall_known_extensions = false");
            }
            return connection;
        }

        @Override
        public String run(String sql) throws SQLException {
            return TestWarehouse.run(connect(), sql);
        }

        @Override
        public List<String> leftovers() throws SQLException {
            String found =
                    run("SELECT MIN(table_name) FROM duckdb_tables() WHERE table_name SIMILAR TO '_sluice_.{32}.*'");
            return found == null ? List.of() : List.of(found);
        }
    }

    @Nested
    class Own extends LoadCases {
        Own() {
            super(warehouse());
        }

        @Test
        void theFirstLoadCreatesTheFile() throws Exception {
            Path path = folder.resolve("new folder/é?.duckdb");
            try (Client fresh = new Client(new DuckDbFile(path).settings())) {
                fresh.feed.columns("seen", TIMESTAMP);
                assertThat(fresh.log(table)).isEmpty();
                assertThatThrownBy(() -> fresh.query("SELECT * FROM wh.nothing"))
                        .isInstanceOf(SQLException.class);
                assertThat(path.getParent()).doesNotExist();
                assertThatThrownBy(() -> fresh.update(statement("OPTIONS (ful = true)", "SELECT * FROM feed")))
                        .hasMessageContaining("Did you mean full?");
                fresh.update(statement("", "SELECT * FROM feed"));
                assertThat(path).exists();
                assertThat(fresh.log(table)).extracting(Client.Entry::outcome).containsExactly("failed", "succeeded");
            }
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                MERGE ON (nme)                                | MERGE ON names nme, which the query does not give. Did you mean name?
                APPEND OPTIONS (delete_missing = true)        | delete_missing needs MERGE or HISTORY
                OPTIONS (missing_columns = 'ignore')          | must be one of keep, drop, error
                OPTIONS (sort_key = 'id')                     | There is no setting sort_key
                OPTIONS (load_id = '')                        | load_id must be 1 to 200
                OPTIONS (types = 'id')                        | must be names with types
                OPTIONS (types = 'id MONEY')                  | MONEY, which is not a type
                OPTIONS (types = 'id DECIMAL(2, 3)')          | a size that it cannot have
                OPTIONS (types = 'id DECIMAL(50, 3)')         | which the warehouse lacks
                OPTIONS (types = 'id DOUBLE')                 | Column id, row 1: 9007199254740993 has more digits
                OPTIONS (types = 'id INTEGER')                | does not fit INTEGER
                OPTIONS (types = 'name JSON')                 | Column name, row 1: The text is not JSON
                OPTIONS (types = 'name VARCHAR(2)')           | has 3 characters, and the column can hold 2
                MERGE ON (name) OPTIONS (types = 'name JSON') | cannot be a key
                """)
        void aMistakeIsNamed(String clauses, String message) {
            feed.values(9_007_199_254_740_993L, "1 2");
            assertRefused(clauses).hasMessageContaining(message);
        }

        @Test
        void aPrimaryKeyStaysInForce() throws Exception {
            createByHand("id BIGINT PRIMARY KEY, name VARCHAR");
            feed.values(1L, "a");
            load("REPLACE");
            feed.columns("id", BIGINT, "name", VARCHAR, "added", BIGINT).values(1L, "b", 5L);
            load("REPLACE");
            load("MERGE ON (id)");
            assertRefused("APPEND").hasMessageContainingAll("primary key", "is unchanged");
            assertRows("1|b|5");
        }

        @Test
        void aTableThatOthersReferToIsReplacedByItsKey() throws Exception {
            own(
                    "CREATE TABLE $table (id INT PRIMARY KEY, name VARCHAR UNIQUE, note VARCHAR); CREATE TABLE $table_child (id INT REFERENCES $table (id));"
                            + " INSERT INTO $table VALUES (1, 'a', 'old'), (2, 'b', 'old'); INSERT INTO $table_child VALUES (1)");
            feed.columns("id", BIGINT, "name", VARCHAR, "note", VARCHAR).values(1L, "a", "new", 3L, "c", "new");
            load("REPLACE");
            assertRows("1|a|new", "3|c|new");
            feed.values();
            assertRefused("REPLACE").hasMessageContaining("foreign key");
        }

        @Test
        void aKeyThatIgnoresCaseIsMatchedExactly() throws Exception {
            own("CREATE TABLE $table (id BIGINT, name VARCHAR COLLATE NOCASE); INSERT INTO $table VALUES (1, 'a')");
            feed.values(2L, "A");
            load("MERGE ON (name)");
            assertRows("1|a", "2|A");
        }

        @Test
        void aSequenceAndAGeneratedColumnKeepWorking() throws Exception {
            own(
                    "CREATE SEQUENCE $table_s; CREATE TABLE $table (id INT PRIMARY KEY DEFAULT nextval('$table_s'), \"two x\" INT GENERATED ALWAYS AS (id * 2))");
            feed.columns("id", BIGINT, "two x", BIGINT).values(50L, 100L);
            load("REPLACE");
            own("INSERT INTO $table DEFAULT VALUES");
            assertRows("50|100", "51|102");
            feed.values(7L, 15L);
            assertRefused("APPEND").hasMessageContaining("other values");
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', textBlock = """
                DECIMAL(5,1)[]    | [1, 2.5]     | [1.25]
                INTEGER[]         | [1,2]        | [1.5]
                STRUCT(a FLOAT)   | {a: 0.1}     | {a: 0.123456789}
                DATE[]            | [2020-01-01] | [2020-01-01 12:00:00]
                """)
        void nothingIsRoundedInsideANestedType(String type, String fits, String rounds) throws Exception {
            own("CREATE TABLE $table (v " + type + ")");
            feed.columns("v", VARCHAR).values(fits);
            assertThat(load("APPEND")).isEqualTo(1);
            feed.values(rounds);
            assertRefused("APPEND").hasMessageContainingAll("cut or round", rounds);
        }

        @Test
        void aTableMadeByMergeHasItsKey() throws Exception {
            feed.values(1L, "a");
            load("MERGE ON (id)");
            assertThat(
                            own(
                                    "SELECT constraint_text FROM duckdb_constraints() WHERE table_name = '$table' AND constraint_type = 'PRIMARY KEY'"))
                    .isEqualTo("PRIMARY KEY(id)");
        }

        @Test
        void wideRowsStreamThroughASmallHeap() throws Exception {
            own("CREATE VIEW $table AS SELECT repeat('x', 100000) || range AS wide FROM range(2000)");
            Path config = Files.writeString(
                    folder.resolve("wide.yaml"),
                    "version: 1\nwarehouses:\n" + Client.yaml("wh", warehouse.settings()) + "    pushdown: 'off'\n");
            Cli sum = Cli.fork(
                    "128m",
                    "sql",
                    "-c",
                    config.toString(),
                    "--format",
                    "csv",
                    "SELECT SUM(CHAR_LENGTH(wide)) FROM wh." + table);
            assertThat(sum.out()).as(sum.err()).contains("200006890");
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', textBlock = """
                SELECT id, SUM(n) OVER () AS total, seen FROM feed                                  | a window function
                SELECT * FROM (SELECT id, RANK() OVER (ORDER BY n) r, seen FROM feed) t WHERE r = 1 | a window function
                SELECT id, SUM(n) AS total, MIN(seen) AS seen FROM feed GROUP BY id                 | an aggregate
                SELECT id, n / (SELECT SUM(n) FROM feed) AS share, seen FROM feed                   | an aggregate
                SELECT a.id, b.n, a.seen FROM feed a LEFT JOIN feed b ON b.id = a.id + 1            | a second reading of src.feed
                SELECT * FROM feed a WHERE NOT EXISTS (SELECT 1 FROM feed b WHERE b.n > a.n)        | a second reading of src.feed
                SELECT id, SUM(n) AS total, MAX(seen) AS seen FROM feed GROUP BY id                 |
                SELECT MIN(id) AS id, CAST(seen AS DATE) AS seen FROM feed GROUP BY 2               |
                SELECT id, seen FROM feed UNION SELECT -id, seen FROM feed                          |
                """)
        void anIncrementalLoadRefusesAQueryWhoseOldRowsDependOnNewOnes(String query, String cause) throws Exception {
            feed.columns("id", BIGINT, "n", BIGINT, "seen", TIMESTAMP)
                    .values(1L, 1L, LocalDateTime.of(2020, 1, 1, 0, 0));
            if (cause == null) {
                assertThat(load("MERGE ON (id) INCREMENTAL BY seen", query)).isPositive();
            } else {
                assertThatThrownBy(() -> load("MERGE ON (id) INCREMENTAL BY seen", query))
                        .hasMessageContaining("cannot go with " + cause);
            }
        }

        @Test
        void theLogCannotBeLoaded() {
            assertThatThrownBy(() -> client.update("LOAD INTO _SLUICE_loads REPLACE SELECT * FROM feed"))
                    .hasMessageContaining("Sluice's own tables");
        }

        @Test
        void aFileThatIsNoDatabaseIsLeftAlone() throws Exception {
            for (String content : List.of("SQLite format 3\0" + "x".repeat(9000), "id,name\n")) {
                Path path = Files.writeString(folder.resolve(content.length() + ".db"), content);
                try (Client wrong = new Client(new DuckDbFile(path).settings())) {
                    wrong.feed.columns("seen", TIMESTAMP);
                    assertThatThrownBy(() -> wrong.update(statement("", "SELECT * FROM feed")))
                            .hasMessageContaining("Cannot open " + path);
                }
                assertThat(path).hasContent(content);
            }
        }

        @Test
        void aLockedFileIsWaitedForUpToTheTimeout() throws Exception {
            feed.values(1L, "a");
            load("");
            try (ChildLoad holder = new ChildLoad(ChildLoad.Script.STALL, warehouse.settings(), table);
                    Client hasty = new Client(Map.of(
                            "type", "duckdb", "path", warehouse.settings().get("path"), "timeout", "200ms"))) {
                holder.await("stalled");
                hasty.feed.columns("seen", TIMESTAMP);
                assertThat(hasty.query("SELECT COUNT(*) FROM feed")).containsExactly("0");
                assertThatThrownBy(() -> hasty.query("SELECT * FROM wh." + table))
                        .hasMessageContainingAll("sales.duckdb is locked by another program", "timeout");
                CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS).execute(holder::kill);
                assertThat(load("APPEND")).isEqualTo(1);
            }
        }

        @Test
        void aKillAtAnyMomentLeavesOneLoadsRowsAndATrueLog() throws Exception {
            try (ChildLoad child = new ChildLoad(ChildLoad.Script.REPEAT, warehouse.settings(), table)) {
                // The fourth load has read its rows, and is about to publish them.
                child.await("4");
                Thread.sleep(25);
            }
            long loads = outcomes().stream().filter("succeeded"::equals).count();
            assertThat(own("SELECT string_agg(DISTINCT name) || ' ' || COUNT(*) FROM $table"))
                    .isEqualTo(loads + " 20000");
        }

        @Test
        void aMillionRowsLoadInASmallHeap() throws Exception {
            try (ChildLoad child = new ChildLoad(ChildLoad.Script.MILLION, warehouse.settings(), table)) {
                child.await("1000000");
            }
            assertThat(own("SELECT COUNT(DISTINCT seen) || ' ' || MAX(seen) FROM $table"))
                    .isEqualTo("1000000 2020-01-01 00:00:00.999999");
        }

        @Test
        void aSchemaIsCreatedEvenIfItIsNamedLikeTheFile() throws Exception {
            feed.values(1L, "a");
            client.update("LOAD INTO wh.sales." + table + " SELECT * FROM feed");
            client.update("LOAD INTO wh.SALES." + table + " APPEND SELECT * FROM feed");
            assertThat(client.query("SELECT * FROM wh.sales." + table)).containsExactly("1|a", "1|a");
        }

        @Test
        void sharesTheFileWithTheProgramAroundIt() throws Exception {
            feed.values(1L, "a");
            try (Connection host = ((DuckDbFile) warehouse).connect()) {
                load("");
                assertThat(TestWarehouse.run(host, "SELECT name FROM " + table)).isEqualTo("a");
            }
        }

        @Test
        void keepsMicrosecondsInACoarseColumnAndYearsBeforeOne() throws Exception {
            own("CREATE TABLE $table (seen TIMESTAMP_MS)");
            feed.columns("seen", TIMESTAMP, "first", INSTANT)
                    .values(LocalDateTime.parse("2020-01-01T00:00:00.000001"), Instant.parse("0000-12-31T23:00:00Z"));
            load("APPEND");
            assertRows("2020-01-01 00:00:00.000001|0000-12-31 23:00:00");
        }

        @Test
        void readsOtherTypesAsText() throws Exception {
            own(
                    "CREATE TABLE $table AS SELECT [1, 2] AS l, 255::UTINYINT AS u, 170141183460469231731687303715884105727::HUGEINT AS h,"
                            + " 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::UUID AS id, TIMESTAMP_NS '2020-01-01 00:00:00.123456789' AS n");
            assertRows(
                    "[1, 2]|255|170141183460469231731687303715884105727|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11|2020-01-01 00:00:00.123456");
        }

        @Test
        void aScanThatFailsLateDoesNotJustEnd() throws Exception {
            own(
                    "CREATE VIEW $table AS SELECT CASE WHEN i = 900000 THEN error('broken row') ELSE i END AS i FROM range(1000000) r(i)");
            assertThatThrownBy(() -> client.query("SELECT MAX(i) FROM wh." + table))
                    .hasMessageFindingMatch("broken row|failed part of the way");
        }
    }
}
