package dev.sluice.tests.database;

import static dev.sluice.tests.Sql.rows;
import static dev.sluice.tests.Sql.text;
import static dev.sluice.tests.Sql.update;
import static dev.sluice.tests.database.Sources.lastRequest;
import static dev.sluice.tests.database.Sources.nativeQuery;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.tests.load.bigquery.BigQueryFake;
import dev.sluice.tests.load.bigquery.BigQueryFake.Trouble;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BigQuerySourceTest {
    private static final String PEOPLE = """
            {"tableConstraints": {"primaryKey": {"columns": ["id"]}},
             "schema": {"fields": [{"name": "id", "type": "INTEGER", "description": "who"},
              {"name": "home", "type": "RECORD", "fields": [{"name": "city", "type": "STRING", "mode": "REQUIRED"},
                {"name": "at", "type": "RECORD", "fields": [{"name": "floor", "type": "INTEGER"}]}]},
              {"name": "pets", "type": "RECORD", "mode": "REPEATED",
               "fields": [{"name": "name", "type": "STRING"}, {"name": "age", "type": "INTEGER"}]}]}}""";
    private static final String EVENTS = """
            {"schema": {"fields": [{"name": "id", "type": "INTEGER"}, {"name": "amount", "type": "NUMERIC"},
              {"name": "seen", "type": "TIMESTAMP"}, {"name": "wall", "type": "DATETIME"}, {"name": "d", "type": "DATE"},
              {"name": "f", "type": "FLOAT"}, {"name": "b", "type": "BYTES"}, {"name": "s", "type": "STRING"}]}}""";

    private final BigQueryFake fake = BigQueryFake.get();
    private final String dataset = fake.createDataset();

    @TempDir
    Path folder;

    @BeforeEach
    void createTables() throws Exception {
        fake.createTable(dataset, "people", PEOPLE, """
                VALUES (1, {'city': 'Oslo', 'at': {'floor': 3}}, [{'name': 'Rex', 'age': 2}]), (2, NULL, [])""");
        fake.createTable(dataset, "events", EVENTS, """
                SELECT n, 12345678901234567890.000000001 + n, TIMESTAMPTZ '2026-03-29 02:00:00+00' + to_microseconds(n),
                  TIMESTAMP '1500-03-01' + to_microseconds(n), DATE '2026-01-31', n / 10, encode('é'), nullif('' || n, '2')
                FROM range(1, 1501) r (n)""");
    }

    @AfterEach
    void calm() {
        fake.troubles().clear();
    }

    private Connection connect(String... settings) throws Exception {
        return Sources.connect(folder, fake.settings(dataset), settings);
    }

    private List<String> sent(String pointer) {
        return fake.queries(dataset).stream()
                .map(job -> job.at(pointer).asText())
                .toList();
    }

    @Test
    void readsEveryPageOfAJobThatIsNotYetCompleteAndBillsAnotherProject() throws Exception {
        fake.troubles().add(Trouble.SLOW_JOBS);
        try (Connection sluice = connect("billingProject=" + BigQueryFake.PAYER)) {
            List<String> rows = rows(sluice, "SELECT id, amount, wall, seen FROM events WHERE id > 100 ORDER BY id");
            assertThat(rows).hasSize(1400);
            assertThat(rows.get(1399))
                    .startsWith(
                            "1500|12345678901234569390.000000001|1500-03-01 00:00:00.0015|2026-03-29 02:00:00.0015");
        }
        assertThat(sent("/jobReference/projectId")).containsExactly(BigQueryFake.PAYER);
        assertThat(sent("/configuration/query/query").get(0)).contains("WHERE `id` > 100");
    }

    @Test
    void aShortResultIsAnError() throws Exception {
        fake.troubles().add(Trouble.RESULTS_END_EARLY);
        try (Connection sluice = connect()) {
            assertThatThrownBy(() -> rows(sluice, "SELECT * FROM events")).hasMessageContaining("result that has 1500");
        }
    }

    @Test
    void aDearQueryIsRefused() throws Exception {
        try (Connection sluice = connect("maximumBytesBilled=1000")) {
            for (String from : List.of(
                    "events", nativeQuery("SELECT id FROM events"), nativeQuery("SELECT MAX(id) FROM events"))) {
                assertThatThrownBy(() -> rows(sluice, "SELECT * FROM " + from)).hasMessageContaining("bytes billed");
            }
        }
    }

    @Test
    void recordsAreFlattenedAndArraysAreJson() throws Exception {
        try (Connection sluice = connect()) {
            for (String from : List.of(
                    "people", nativeQuery("SELECT * FROM people"), nativeQuery("SELECT 1; SELECT * FROM people"))) {
                assertThat(rows(sluice, "SELECT id, home_city, home_at_floor, pets FROM " + from))
                        .as(from)
                        .containsExactlyInAnyOrder("1|Oslo|3|[{\"name\":\"Rex\",\"age\":2}]", "2|null|null|[]");
            }
            assertThat(rows(sluice, "SELECT id FROM people WHERE home_city IS NULL"))
                    .containsExactly("2");
            assertThat(lastRequest(sluice, "rows")).isEqualTo("1");
            assertThat(rows(sluice.getMetaData().getPrimaryKeys(null, "db", "people"), "COLUMN_NAME"))
                    .containsExactly("id");
            assertThat(rows(sluice.getMetaData().getColumns(null, "db", "people", "id"), "REMARKS"))
                    .containsExactly("who");
        }
    }

    @Test
    void aLargeResultComesThroughFilesThatAreRemoved() throws Exception {
        String abandoned = dataset + "/_sluice_export_1000_c4ca4238-a0b9-2382-0dcc-509a6f75849b/0.avro";
        String inUse = abandoned.replace("1000", "" + Instant.now().getEpochSecond());
        Stream.of(abandoned, inUse).forEach(fake::putFile);
        try (Connection paged = connect();
                Connection staged = connect("stagingRows=1000");
                Statement statement = staged.createStatement()) {
            assertThat(rows(staged, "SELECT * FROM events"))
                    .hasSize(1500)
                    .containsExactlyElementsOf(rows(paged, "SELECT * FROM events"));
            assertThat(sent("/configuration/query/query"))
                    .filteredOn(sql -> sql.startsWith("EXPORT DATA"))
                    .hasSize(1);
            assertThat(fake.stagedFiles(dataset)).containsExactly(inUse);

            try (ResultSet unfinished = statement.executeQuery("SELECT * FROM events")) {
                assertThat(unfinished.next()).isTrue();
            }
            fake.troubles().add(Trouble.EXPORTS_LOSE_A_FILE);
            assertThatThrownBy(() -> rows(staged, "SELECT * FROM events")).hasMessageContaining("sent 800 rows");
            assertThat(fake.stagedFiles(dataset)).containsExactly(inUse);
        }
    }

    @Test
    void aNativeQueryBindsItsParametersAndIsDescribedForFree() throws Exception {
        String sql = "SELECT id FROM "
                + nativeQuery(
                        "SELECT * FROM events WHERE amount > ? AND seen < ? AND wall > ? AND d = ? AND b = ? AND s <> ?",
                        "?",
                        "?",
                        "?",
                        "?",
                        "?",
                        "?")
                + " WHERE id > 4";
        Object[] values = {
            new BigDecimal("12345678901234567891.5"),
            Instant.parse("2026-03-29T02:00:00.000007Z"),
            LocalDateTime.parse("1500-03-01T00:00"),
            LocalDate.parse("2026-01-31"),
            new byte[] {(byte) 0xc3, (byte) 0xa9},
            "'; DROP TABLE x; --"
        };
        try (Connection sluice = connect()) {
            assertThat(text(sluice, "EXPLAIN " + sql, values)).contains("`id` > 4");
            assertThat(fake.queries(dataset)).isEmpty();
            assertThat(rows(sluice, sql, values)).containsExactlyInAnyOrder("5", "6");
            assertThat(text(sluice, "SELECT f0_ FROM " + nativeQuery("SELECT MAX(id) FROM events")))
                    .isEqualTo("1500");
        }
    }

    @Test
    void legacySqlIsOnlyForNativeQueries() throws Exception {
        String legacy = "SELECT id FROM [" + BigQueryFake.PROJECT + ":" + dataset + ".people]";
        try (Connection sluice = connect("useLegacySql=true");
                Connection standard = connect()) {
            assertThat(rows(sluice, "SELECT * FROM " + nativeQuery(legacy) + " WHERE id = 2"))
                    .containsExactly("2");
            assertThat(rows(sluice, "SELECT id FROM people WHERE id = 2")).containsExactly("2");
            assertThat(rows(standard, "SELECT * FROM " + nativeQuery("#legacySQL\n" + legacy)))
                    .hasSize(2);
            assertThatThrownBy(() -> rows(sluice, "SELECT * FROM " + nativeQuery(legacy + " WHERE id = ?", "2")))
                    .hasMessageContaining("takes no parameters");
        }
    }

    @Test
    void aScriptRunsOnceEvenIfItsReplyIsLostAndNeverWhenReadOnly() throws Exception {
        String sql = "SELECT * FROM " + nativeQuery("INSERT INTO people (id) VALUES (3); SELECT COUNT(*) FROM people");
        try (Connection sluice = connect()) {
            sluice.setReadOnly(true);
            assertThatThrownBy(() -> rows(sluice, "SELECT * FROM " + nativeQuery("CALL tidy()")))
                    .hasMessageContaining("read-only");
            sluice.setReadOnly(false);
            fake.troubles().add(Trouble.UNAVAILABLE_AFTER_EACH_JOB);
            assertThat(text(sluice, sql)).isEqualTo("3");
        }
    }

    @Test
    void executeOnCountsTheRowsThatItChanges() throws Exception {
        Path config = Files.writeString(
                folder.resolve("sluice.yaml"),
                "version: 1\nwarehouses:\n" + Sources.entry("wh", fake.settings(dataset)));
        try (Connection sluice = DriverManager.getConnection("jdbc:sluice:config=" + config)) {
            assertThat(update(sluice, "EXECUTE ON wh 'DELETE FROM events WHERE id > ?' USING 10"))
                    .isEqualTo(1490);
            assertThat(text(sluice, "SELECT COUNT(*) FROM wh.events")).isEqualTo("10");
        }
    }
}
