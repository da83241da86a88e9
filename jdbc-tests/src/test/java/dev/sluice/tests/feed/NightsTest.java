package dev.sluice.tests.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.tests.Sql;
import dev.sluice.tests.load.PostgresServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Night after night of random changes, faults, kills and expired links. {@code -Dsluice.nights=200} runs that many,
 * and {@code -Dsluice.seed=N} runs others.
 */
@Tag("outside")
class NightsTest {
    private static final int NIGHTS = Integer.getInteger("sluice.nights", 12);
    private static final int KEYS = 80;
    /** The least amount that the loads' WHERE lets through. */
    private static final int LEAST = 15;

    private static final String CURRENT = "SELECT id, name, amount FROM wh.merged ORDER BY id";
    private static final String AS_OF = "SELECT id, name, amount FROM wh.versions WHERE _sluice_valid_from <= ?"
            + " AND (_sluice_valid_to IS NULL OR _sluice_valid_to > ?) ORDER BY id";
    private static final String OVERLAPS = """
            SELECT id FROM (SELECT id, _sluice_valid_from AS began, _sluice_valid_to AS ended,
                LEAD(_sluice_valid_from) OVER (PARTITION BY id ORDER BY _sluice_valid_from) AS following FROM wh.versions) v
            WHERE ended <= began OR (following IS NOT NULL AND (ended IS NULL OR ended > following))""";

    @TempDir
    Path folder;

    private ChangingService service;
    private Random random;
    private String url;

    @ParameterizedTest
    @EnumSource(names = {"MINIMAL", "DATAVERSE"})
    @Timeout(1_800)
    void warehouseKeepsInStep(FeedDialect dialect) throws Exception {
        random = new Random(Long.getLong("sluice.seed", 1) * 31 + dialect.name().hashCode());
        try (ChangingService started = new ChangingService(dialect)) {
            service = started;
            url = service.configure(
                    folder, dialect == FeedDialect.DATAVERSE ? postgres() : "type: duckdb, path: wh.duckdb");
            IntStream.range(0, KEYS).forEach(key -> service.put(key, "first", random.nextInt(100)));
            runNights();
        }
    }

    private static String postgres() {
        PostgresServer server = PostgresServer.get();
        return "type: postgres, user: postgres, url: '" + server.url(server.createDatabase()) + "'";
    }

    private void runNights() throws Exception {
        String query = " INCREMENTAL " + service.query() + " WHERE amount >= " + LEAST;
        List<String> loads = List.of("LOAD INTO merged MERGE" + query, "LOAD INTO versions HISTORY" + query);
        Map<OffsetDateTime, List<String>> past = new LinkedHashMap<>();
        List<String> merged = List.of();
        List<String> versioned = List.of();
        int failures = 0;
        int fullReads = 0;
        Connection connection = DriverManager.getConnection(url);
        try {
            for (int night = 0; night < NIGHTS; night++) {
                changeRows();
                if (night == 3 || random.nextInt(15) == 0) {
                    service.expireLinks();
                }
                List<String> source = service.contents(LEAST);
                boolean killed = night % 25 == 5;
                if (killed) {
                    connection.close();
                    kill(loads.get((night / 25 + (service.dialect == FeedDialect.DATAVERSE ? 1 : 0)) % 2));
                    connection = DriverManager.getConnection(url);
                    assertThat(Sql.rows(connection, CURRENT)).isIn(merged, source);
                    assertThat(asOf(connection, OffsetDateTime.now(ZoneOffset.UTC)))
                            .isIn(versioned, source);
                }
                service.wholeReads.set(0);
                failAtRate(
                        night == 0 || killed
                                ? 0
                                : night == 8 ? 1 : List.of(0.0, 0.2, 0.7).get(random.nextInt(3)));
                boolean mergeRan = succeeds(connection, loads.get(0));
                boolean historyRan = succeeds(connection, loads.get(1));
                merged = mergeRan ? source : merged;
                versioned = historyRan ? source : versioned;
                failures += mergeRan && historyRan ? 0 : 1;
                fullReads += service.wholeReads.get() > 0 ? 1 : 0;

                OffsetDateTime dawn = OffsetDateTime.now(ZoneOffset.UTC);
                past.put(dawn, versioned);
                assertThat(Sql.rows(connection, CURRENT))
                        .as("MERGE on night " + night)
                        .isEqualTo(merged);
                assertThat(asOf(connection, dawn))
                        .as("HISTORY on night " + night)
                        .isEqualTo(versioned);
            }
            assertThat(Sql.rows(connection, OVERLAPS)).isEmpty();
            for (Map.Entry<OffsetDateTime, List<String>> night : past.entrySet()) {
                assertThat(asOf(connection, night.getKey())).isEqualTo(night.getValue());
            }
            assertThat(Sql.text(connection, "SELECT * FROM sys.loads")).doesNotContain(ChangingService.TOKEN);
        } finally {
            connection.close();
        }
        System.out.println(service.dialect + ": of " + NIGHTS + " nights, " + failures + " had a failed load and "
                + fullReads + " a full read");
        assertThat(failures).as("nights with a failed load").isBetween(1, NIGHTS / 2);
        assertThat(fullReads).as("nights with a full read").isBetween(2, NIGHTS / 2);
    }

    private void changeRows() {
        int key = 0;
        for (int changes = random.nextInt(20); changes > 0; changes--) {
            key = random.nextInt(4) == 0 ? key : random.nextInt(KEYS);
            switch (random.nextInt(8)) {
                case 0 -> service.delete(key);
                case 1 -> service.repeat(random);
                default ->
                    service.put(
                            key,
                            Arrays.asList("first", "other", "", null).get(random.nextInt(4)),
                            10 * random.nextInt(10));
            }
        }
    }

    private void failAtRate(double rate) {
        Random fates = new Random(random.nextLong());
        service.fault = (request, reply) -> {
            if (fates.nextDouble() >= rate) {
                return reply;
            }
            int length = reply.body().remaining();
            return switch (fates.nextInt(3)) {
                case 0 -> FeedDialect.error(500, "Failed", "Cannot serve " + request.target());
                case 1 -> FeedDialect.error(429, "Busy", "Slow down.").with("Retry-After", "0");
                default ->
                    new LoopbackReply(
                                    reply.status(),
                                    reply.headers(),
                                    reply.body().slice(0, fates.nextInt(length)))
                            .with("Content-Length", String.valueOf(length));
            };
        };
    }

    private static boolean succeeds(Connection connection, String load) {
        try {
            Sql.update(connection, load);
            return true;
        } catch (SQLException e) {
            assertThat(e.getMessage())
                    .contains("page ")
                    .endsWith("is unchanged.")
                    .doesNotContain(ChangingService.TOKEN);
            return false;
        }
    }

    /** Runs a load in a process of its own, and kills that a random moment after it has first asked for rows. */
    private void kill(String load) throws Exception {
        CountDownLatch reading = new CountDownLatch(1);
        service.fault = (request, reply) -> {
            reading.countDown();
            return reply;
        };
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        NightsTest.class.getName(),
                        url,
                        load)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("killed.txt").toFile())
                .start();
        try {
            assertThat(reading.await(2, TimeUnit.MINUTES))
                    .as(Files.readString(folder.resolve("killed.txt")))
                    .isTrue();
            Thread.sleep(random.nextInt(500));
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    /** Runs one statement, for {@link #kill}. */
    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection(arguments[0])) {
            Sql.update(connection, arguments[1]);
        }
    }

    private static List<String> asOf(Connection connection, OffsetDateTime time) throws SQLException {
        return Sql.rows(connection, AS_OF, time, time);
    }
}
