package dev.sluice.tests.load;

import static dev.sluice.spi.DataType.BIGINT;
import static dev.sluice.spi.DataType.INSTANT;
import static dev.sluice.spi.DataType.JSON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.spi.DataType;
import dev.sluice.tests.load.bigquery.BigQueryFake;
import dev.sluice.tests.load.bigquery.BigQueryFake.Trouble;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("outside")
class BigQueryLoadTest extends WarehouseSuite {
    private static final BigQueryFake FAKE = BigQueryFake.get();

    /** A dataset for each test, since listing one costs a request for every few tables. */
    private final String dataset = FAKE.createDataset();

    @Override
    TestWarehouse warehouse() {
        return new BigQueryWarehouse(FAKE.settings(dataset), Optional.of(FAKE));
    }

    @AfterEach
    void endTroubles() {
        FAKE.troubles().clear();
    }

    @Nested
    class Own extends LoadCases {
        Own() {
            super(warehouse());
        }

        /** Takes null to leave the setting out. */
        private Client with(String setting, String value) throws Exception {
            Map<String, String> settings = new HashMap<>(warehouse.settings());
            settings.compute(setting, (name, old) -> value);
            Client changed = new Client(settings);
            changed.feed.columns("id", BIGINT).values(1L);
            return changed;
        }

        @Test
        void withNoBucketRowsAreUploadedDirectlyAndOnce() throws Exception {
            FAKE.troubles().add(Trouble.UNAVAILABLE_AFTER_EACH_JOB);
            RandomValues random = new RandomValues(new Random(1));
            try (Client direct = with("staging", null)) {
                direct.feed.columns("noise", DataType.BINARY).generate(4, i -> new Object[] {random.bytes(5_500_000)});
                assertThat(direct.update(statement("APPEND", "SELECT * FROM feed")))
                        .isEqualTo(4);
            }
            FAKE.troubles().clear();
            assertThat(own("SELECT COUNT(*) FROM $table")).isEqualTo("4");
        }

        @Test
        void noRetryDoublesTheRows() throws Exception {
            FAKE.troubles().add(Trouble.UNAVAILABLE_AFTER_EACH_JOB);
            FAKE.troubles().add(Trouble.ONE_CONFLICT);
            feed.values(1L, "a");
            load("APPEND");
            assertThat(FAKE.troubles()).doesNotContain(Trouble.ONE_CONFLICT);
            assertRows("1|a");
            assertThat(outcomes()).containsExactly("succeeded");
        }

        @Test
        void aJobThatLoadsTooFewRowsFailsTheLoad() {
            FAKE.troubles().add(Trouble.LOADS_LOSE_A_ROW);
            feed.values(1L, "a", 2L, "b");
            assertRefused("").hasMessageContaining("gave 2 rows, but the warehouse received 1");
        }

        @Test
        void aNewTableIsPartitionedAndClusteredAndStaysSo() throws Exception {
            feed.columns("id", BIGINT, "seen", INSTANT).values(1L, Instant.EPOCH);
            assertRefused("OPTIONS (partition_by = 'id')").hasMessageContaining("date or timestamp");
            load("OPTIONS (partition_by = 'seen', cluster_by = 'id')");
            load("");
            JsonNode resource = FAKE.table(dataset, table);
            assertThat(resource.at("/timePartitioning/field").asText()).isEqualTo("seen");
            assertThat(resource.at("/clustering/fields/0").asText()).isEqualTo("id");

            feed.columns("id", BIGINT).values(2L);
            assertRefused("").hasMessageContaining("cannot drop a column that partitions");
            assertRows("1|1970-01-01 00:00:00");
        }

        @Test
        void aDatasetThatIgnoresCaseStillKeepsKeysGroupsAndLoadIdsApart() throws Exception {
            FAKE.ignoreCase(dataset);
            feed.values(1L, "a", 2L, "A");
            load("MERGE ON (name) OPTIONS (load_id = 'day')");
            feed.values(3L, "A");
            load("MERGE ON (name) OPTIONS (load_id = 'DAY')");
            assertRows("1|a", "3|A");
            assertThat(client.query("SELECT x.name, COUNT(*) FROM wh." + table + " x JOIN wh." + table
                            + " y ON x.name = y.name GROUP BY 1"))
                    .containsExactly("A|1", "a|1");
        }

        @Test
        void theProjectsTimeZoneShiftsNothing() throws Exception {
            feed.columns("wall", DataType.TIMESTAMP, "at", INSTANT);
            load("APPEND");
            feed.columns("wall", INSTANT, "at", DataType.TIMESTAMP)
                    .values(Instant.parse("2020-01-01T23:00:00Z"), LocalDateTime.parse("2020-01-01T23:00:00"));
            FAKE.troubles().add(Trouble.FOREIGN_TIME_ZONE);
            load("APPEND");
            assertRows("2020-01-01 23:00:00|2020-01-01 23:00:00");
            assertThat(client.query("SELECT EXTRACT(HOUR FROM \"at\"), COUNT(*) FROM wh." + table + " GROUP BY 1"))
                    .containsExactly("23|1");
            assertThat(FAKE.queries(dataset).toString()).contains("EXTRACT(HOUR");
        }

        @Test
        void coordinatesInJsonLoad() throws Exception {
            feed.columns("j", JSON).values("[67.174118]");
            load("");
            assertRows("[67.174118]");
        }

        @Test
        void theSandboxIsNamedAsTheCause() {
            FAKE.troubles().add(Trouble.SANDBOX);
            assertRefused("").hasMessageContaining("Enable billing");
        }

        @Test
        void elevenYearsOfDaysNeedMonthlyPartitions() throws Exception {
            feed.columns("day", DataType.DATE).generate(4_001, i -> new Object[] {LocalDate.ofEpochDay(i)});
            assertRefused("OPTIONS (partition_by = 'day')")
                    .hasMessageContainingAll("4001 partitions", "partition_period = 'month'");
            assertThat(FAKE.tables(dataset)).doesNotContain(table);
            assertThat(load("OPTIONS (partition_by = 'day', partition_period = 'month')"))
                    .isEqualTo(4_001);
            assertThat(FAKE.table(dataset, table).at("/timePartitioning/type").asText())
                    .isEqualTo("MONTH");
        }

        @Test
        void aTableThatDemandsAPartitionFilterIsLoadedWhole() throws Exception {
            FAKE.createTable(dataset, table, """
                    {"schema": {"fields": [{"name": "id", "type": "INTEGER"}, {"name": "day", "type": "DATE"}]},
                     "timePartitioning": {"type": "DAY", "field": "day"}, "requirePartitionFilter": true}""", "VALUES (7, NULL), (8, '0001-01-01')");
            feed.columns("id", BIGINT, "day", DataType.DATE).values(1L, LocalDate.of(2020, 1, 1), 2L, null);
            load("REPLACE");
            load("MERGE ON (id) INCREMENTAL BY day");
            load("MERGE ON (id) INCREMENTAL BY day");
            load("MERGE ON (id) OPTIONS (delete_missing = true)");
            assertThat(own("SELECT SUM(id) FROM $table WHERE `day` >= '0001-01-01' OR `day` IS NULL"))
                    .isEqualTo("3");
        }

        @Test
        void aResultOverTenGigabytesGoesThroughATableThatIsThenDropped() throws Exception {
            feed.values(1L, "a");
            load("");
            FAKE.troubles().add(Trouble.HUGE_RESULTS);
            assertRows("1|a");
            assertThat(FAKE.tables(dataset)).containsExactlyInAnyOrder(table, "_sluice_loads");
        }

        @Test
        void whatBigQueryCannotClusterOrRankIsRefusedBeforeAnyRowIsRead() throws Exception {
            feed.columns("id", BIGINT, "x", DataType.DOUBLE).values(1L, 0.5, 2L, 0.5);
            assertRefused("OPTIONS (cluster_by = 'x')").hasMessageContaining("none that is floating-point");
            assertRefused("MERGE ON (x) INCREMENTAL BY id").hasMessageContaining("floating-point key");
            assertThat(outcomes()).containsExactly("failed", "failed");
            load("MERGE ON (id, x)");
            assertThat(FAKE.table(dataset, table).at("/clustering/fields").toString())
                    .isEqualTo("[\"id\"]");
        }

        @Test
        void refusesJsonThatWouldBeRounded() {
            feed.columns("j", JSON).values("[0.1, 18446744073709551615]", "{\"n\": 0.12345678901234567890}");
            assertRefused("").hasMessageContainingAll("Column j, row 2", "0.12345678901234567890");
        }

        @Test
        void aBadKeyFileOrDatasetIsNamed(@TempDir Path folder) throws Exception {
            Path key = Files.writeString(folder.resolve("key.json"), "{\"private_key\": hunter2");
            try (Client badKey = with("credentials", key.toString());
                    Client badDataset = with("dataset", "nowhere")) {
                assertThatThrownBy(() -> badKey.update(statement("", "SELECT * FROM feed")))
                        .hasMessageContaining("key.json is not a service account's key")
                        .hasMessageNotContaining("hunter2");
                assertThatThrownBy(() -> badDataset.update(statement("", "SELECT * FROM feed")))
                        .hasMessageContaining("Not found: Dataset nowhere");
            }
        }
    }
}
