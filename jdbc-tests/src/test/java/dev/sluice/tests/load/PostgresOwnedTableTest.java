package dev.sluice.tests.load;

import static dev.sluice.spi.DataType.BIGINT;
import static dev.sluice.spi.DataType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.DataType;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads into PostgreSQL tables that somebody else made, with all that can hang on one. */
class PostgresOwnedTableTest extends LoadCases {
    private static final PostgresServer SERVER = PostgresServer.get();
    private static final String DATABASE = SERVER.createDatabase();

    PostgresOwnedTableTest() {
        super(new ServerWarehouse(SERVER.settings(DATABASE), Optional.empty(), List::of));
    }

    private String children() throws Exception {
        return own("SELECT string_agg(c::text, ' ' ORDER BY 1) FROM $table_child c");
    }

    private String types() throws Exception {
        return own(
                "SELECT string_agg(format_type(atttypid, atttypmod), ', ' ORDER BY attnum) FROM pg_attribute WHERE attrelid = '$table'::regclass AND attnum > 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CASCADE", "SET NULL", "NO ACTION"})
    void rowsThatOthersReferToAreKeptOrTheLoadFails(String action) throws Exception {
        own(
                "CREATE TABLE $table (id int PRIMARY KEY, name text); CREATE TABLE $table_child (id int REFERENCES $table ON DELETE "
                        + action + ");"
                        + " INSERT INTO $table VALUES (1, 'a'), (2, 'b'); INSERT INTO $table_child VALUES (1)");
        feed.values(1L, "new", 3L, "c");
        load("REPLACE");
        assertRows("1|new", "3|c");
        feed.values(3L, "c");
        assertRefused("REPLACE").hasMessageContaining(table + "_child");
        assertRefused("MERGE ON (id) OPTIONS (delete_missing = true)").hasMessageContaining(table + "_child");
        feed.values(1L, "x", 1L, "y");
        assertRefused("REPLACE").hasMessageContaining("duplicate keys");
        assertRows("1|new", "3|c");
        assertThat(children()).isEqualTo("(1)");
    }

    @Test
    void anUpdateDoesNotCascadeAndNeitherDoesATriggersDelete() throws Exception {
        own(
                "CREATE TABLE $table (id int PRIMARY KEY, name text UNIQUE); CREATE TABLE $table_child (name text REFERENCES $table (name) ON UPDATE CASCADE);"
                        + " INSERT INTO $table VALUES (1, 'a'); INSERT INTO $table_child VALUES ('a')");
        feed.values(1L, "b");
        assertRefused("MERGE ON (id)").hasMessageContaining(table + "_child");
        own("ALTER TABLE $table DROP CONSTRAINT $table_name_key CASCADE");
        trigger("AFTER DELETE", "DELETE FROM $table_child; RETURN OLD");
        assertRefused("REPLACE").hasMessageContaining(table + "_child");
        assertThat(children()).isEqualTo("(a)");
    }

    @Test
    void partitionsAreTheTargetAndHeirsAreNot() throws Exception {
        own(
                "CREATE TABLE $table (id int, name text); CREATE TABLE $table_child () INHERITS ($table); INSERT INTO $table_child VALUES (1, 'heir')");
        feed.values(1L, "a");
        load("REPLACE");
        load("MERGE ON (id) OPTIONS (delete_missing = true)");
        assertThatThrownBy(() -> load("APPEND", "SELECT 1 AS extra")).hasMessageContaining("inherit");
        assertRows("1|a", "1|heir");

        own("DROP TABLE $table CASCADE; CREATE TABLE $table (id int, name text) PARTITION BY LIST (id);"
                + " CREATE TABLE $table_child PARTITION OF $table DEFAULT; INSERT INTO $table VALUES (9, 'old')");
        load("REPLACE");
        assertRows("1|a");
    }

    private void trigger(String when, String body) throws Exception {
        own("CREATE FUNCTION $table_f() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN " + body
                + "; END $$; CREATE TRIGGER t " + when + " ON $table FOR EACH ROW EXECUTE FUNCTION $table_f()");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            BEFORE INSERT | RETURN NULL                                        | APPEND
            BEFORE INSERT | NEW.name := upper(NEW.name); RETURN NEW            | APPEND
            AFTER INSERT  | DELETE FROM $table WHERE id = 2; RETURN NEW        | REPLACE
            BEFORE UPDATE | RETURN OLD                                         | MERGE ON (id)
            BEFORE DELETE | RETURN NULL                                        | REPLACE
            """)
    void aTriggerThatDropsOrAltersRowsFailsTheLoad(String when, String body, String mode) throws Exception {
        own("CREATE TABLE $table (id int, name text); INSERT INTO $table VALUES (1, 'old'), (2, 'b')");
        trigger(when, body);
        feed.values(1L, "A", 2L, "b");
        assertRefused(mode).hasMessageContaining("did not take the rows");
        assertRows("1|old", "2|b");
    }

    @Test
    void aTriggerThatStampsAndAuditsIsLeftToIt() throws Exception {
        own("CREATE TABLE $table (id int, name text, stamp int); CREATE TABLE $table_child (op text)");
        trigger(
                "BEFORE INSERT OR DELETE",
                "INSERT INTO $table_child VALUES (TG_OP); NEW.stamp := 7; RETURN CASE TG_OP WHEN 'DELETE' THEN OLD ELSE NEW END");
        feed.values(1L, "a");
        load("APPEND");
        load("REPLACE");
        assertRows("1|a|7");
    }

    @Test
    void rowsThatAPolicyHidesFailAReplacement() throws Exception {
        feed.values(1L, "mine", 2L, "theirs");
        load("APPEND");
        own(
                "CREATE ROLE $table LOGIN; GRANT ALL ON $table, _sluice_loads TO $table; ALTER TABLE $table ENABLE ROW LEVEL SECURITY; CREATE POLICY p ON $table USING (name = 'mine')");
        Map<String, String> settings = new HashMap<>(warehouse.settings());
        settings.put("user", table);
        try (Client tenant = new Client(settings)) {
            String query = "SELECT 2 AS id, 'mine' AS name";
            for (String mode : List.of("REPLACE", "MERGE ON (id)")) {
                assertThatThrownBy(() -> tenant.update(statement(mode, query)))
                        .hasMessageContaining("row-level security");
            }
            own("CREATE POLICY seen ON $table FOR SELECT USING (true)");
            assertThatThrownBy(() -> tenant.update(statement("REPLACE", query)))
                    .hasMessageContaining("2 rows and not 1");
            own("ALTER POLICY p ON $table USING (true)");
            tenant.update(statement("REPLACE", query));
        }
        assertRows("2|mine");
    }

    @Test
    void identityDefaultGeneratedAndJsonColumnsStayAsTheyAre() throws Exception {
        own(
                "CREATE TABLE $table (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, n serial, doc jsonb, note text DEFAULT 'none', twice int GENERATED ALWAYS AS (id * 2) STORED)");
        String types = types();
        feed.columns("id", BIGINT, "n", BIGINT, "doc", VARCHAR).values(40L, 9L, "{\"a\":1}");
        load("REPLACE");
        load("MERGE ON (id)");
        load("MERGE ON (n)");
        own("INSERT INTO $table DEFAULT VALUES");
        assertRows("40|9|{\"a\": 1}|none|80", "41|10|null|none|82");
        assertThat(types()).isEqualTo(types);

        feed.values(5L, 9L, null);
        assertRefused("MERGE ON (n)").hasMessageContaining("other values");
        feed.values(5L, 5L, "{\"a\":1,\"a\":2}");
        assertRefused("APPEND").hasMessageContaining("repeats a member's name");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            varchar(3)[]   | {abc, "d"}   | {abcd}
            char(3)[]      | {a}          | {abcd}
            numeric(5,1)[] | {1,2.50}     | {1.25}
            real[]         | {1.0,0.1}    | {0.123456789}
            bit(3)         | 101          | 1011
            bit(3)         | 101          | 10
            varbit(3)      | 10           | 1011
            money          | 1200.5       | 1.005
            name           | short        | a name of sixty-four characters is just one more than will fit..
            "char"         | a            | ab
            interval(0)    | 1 hour       | 0.5 seconds
            interval year  | 2 years      | 14 months
            timetz(0)      | 10:00+02     | 10:00:00.5+02
            """)
    void nothingIsCutOnTheWayIntoATypeThatIsReadAsText(String type, String fits, String cut) throws Exception {
        own("CREATE TABLE $table (v " + type + ")");
        feed.columns("v", VARCHAR).values(fits, null);
        assertThat(load("APPEND")).isEqualTo(2);
        feed.values(fits, cut);
        assertRefused("APPEND").hasMessageContainingAll("cut or round", cut);
    }

    @Test
    void keysAreMatchedExactlyAndAsTheyAreStored() throws Exception {
        own(
                "CREATE EXTENSION IF NOT EXISTS citext; CREATE COLLATION $table (provider = icu, locale = 'und-u-ks-level2', deterministic = false);"
                        + " CREATE TABLE $table (id int, name citext, code varchar(1) COLLATE $table, u uuid); INSERT INTO $table VALUES (1, 'a', 'a')");
        load("MERGE ON (name)", "SELECT 2 AS id, 'A' AS name");
        load("MERGE ON (code)", "SELECT * FROM (VALUES (3, 'A'), (4, 'long')) t (id, code)");
        assertRows("1|a|a|null", "2|A|null|null", "3|null|A|null", "4|null|long|null");
        assertThat(own("SELECT COUNT(*) FROM $table WHERE code = 'a'"))
                .as("the collation is kept")
                .isEqualTo("2");

        String uuid = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11";
        feed.columns("u", VARCHAR).values(uuid, uuid.toUpperCase(Locale.ROOT));
        assertRefused("MERGE ON (u)").hasMessageContaining("duplicate keys");
    }

    @Test
    void aNewTableHasItsKeyAndJsonb() throws Exception {
        feed.columns("id", BIGINT, "plain", DataType.JSON, "nul", DataType.JSON).values(1L, "{}", "\"\\u0000\"");
        load("MERGE ON (id)");
        assertThat(types()).isEqualTo("bigint, jsonb, json");
        assertThat(
                        own(
                                "SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = '$table'::regclass AND contype = 'p'"))
                .isEqualTo("PRIMARY KEY (id)");
    }

    @Test
    void jsonThatTheQueryMakesIsJsonb() throws Exception {
        feed.values(1L, "[1]");
        load("", "SELECT JSON_OBJECT('id' VALUE id) AS made, CAST(name AS JSON) AS parsed FROM feed");
        assertThat(types()).isEqualTo("jsonb, jsonb");
    }

    @Test
    void theNextMergeDoesNotScanTheTable() throws Exception {
        feed.generate(20_000, i -> new Object[] {(long) i, "a"});
        load("MERGE ON (id)");
        own("ANALYZE $table");
        String toBuildTheIndex = scannedRowsOnce("n_tup_ins = 20000");
        feed.values(5L, "b", -1L, "c");
        load("MERGE ON (id)");
        assertThat(scannedRowsOnce("n_tup_upd = 1")).isEqualTo(toBuildTheIndex);
    }

    /** A session's figures arrive a moment after it has ended. */
    private String scannedRowsOnce(String condition) throws Exception {
        String read = null;
        while (read == null) {
            read = own("SELECT seq_tup_read FROM pg_stat_user_tables WHERE relname = '$table' AND " + condition);
        }
        return read;
    }

    /** A crash leaves a session's temporary tables in the catalogue. This server is the test's own. */
    @Test
    void aLoadThatDiedInACrashIsInterrupted() throws Exception {
        try (EmbeddedPostgres server = EmbeddedPostgres.builder()
                        .setServerConfig("listen_addresses", "127.0.0.1")
                        .setServerConfig("synchronous_commit", "on")
                        .setPGStartupWait(Duration.ofMinutes(1))
                        .start();
                Client doomed = new Client(Map.of(
                        "type",
                        "postgres",
                        "url",
                        "jdbc:postgresql://127.0.0.1:" + server.getPort() + "/postgres",
                        "user",
                        "postgres"))) {
            List<String> outcomes = new ArrayList<>();
            doomed.feed.columns("id", BIGINT).values(1L).atEnd(execution -> {
                try {
                    outcomes.add(doomed.log(table).get(0).outcome());
                    String backend = TestWarehouse.run(
                            server.getPostgresDatabase().getConnection(),
                            "SELECT MIN(pid) FROM pg_stat_activity WHERE application_name = 'Sluice' AND backend_start = (SELECT MIN(backend_start) FROM pg_stat_activity WHERE application_name = 'Sluice')");
                    ProcessHandle.of(Long.parseLong(backend)).orElseThrow().destroyForcibly();
                    outcomes.add(outcomeAfterRecovery(doomed));
                } catch (SQLException | InterruptedException e) {
                    throw new AssertionError(e);
                }
            });
            assertThatThrownBy(() -> doomed.update(statement("", "SELECT * FROM feed")))
                    .isInstanceOf(SQLException.class);
            assertThat(outcomes).containsExactly("running", "interrupted");
        }
    }

    private String outcomeAfterRecovery(Client doomed) throws InterruptedException {
        String outcome = "running";
        for (int tries = 0; tries < 200 && outcome.equals("running"); tries++) {
            Thread.sleep(100);
            try {
                outcome = doomed.log(table).get(0).outcome();
            } catch (SQLException recovering) {
                // The server refuses connections until it has recovered.
            }
        }
        return outcome;
    }
}
