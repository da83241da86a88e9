package dev.sluice.tests.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.tests.Sql;
import dev.sluice.tests.stress.Answer.Ending;
import dev.sluice.tests.stress.Answer.Framing;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Loads from a service that fails at random. Each ends exact or changes nothing, and the log says which. */
class FaultyLoadTest {
    /** Enough for an OData read to be sliced. */
    private static final int ODATA_ROWS = 9_000;

    private static final int REST_ROWS = 3_000;
    private static final int PAGE = 500;
    private static final List<Double> FAULT_RATES = List.of(0.1, 0.35, 0.9);
    private static final List<String> MODES =
            List.of("REPLACE", "APPEND", "MERGE ON (id) OPTIONS (delete_missing = true)");

    /** A request's fate follows from its address and its attempt, so the order of parallel requests does not matter. */
    private static final class Unreliable implements Function<LoopbackRequest, Answer> {
        private final Map<String, Integer> attempts = new ConcurrentHashMap<>();
        private final AtomicInteger token = new AtomicInteger();
        private final Store store;
        private final int load;

        Unreliable(Store store, int load) {
            this.store = store;
            this.load = load;
        }

        @Override
        public Answer apply(LoopbackRequest request) {
            Random random = Scale.random(request.target() + attempts.merge(request.target(), 1, Integer::sum), load);
            LoopbackReply reply = honest(request);
            if (random.nextDouble() >= FAULT_RATES.get(load % FAULT_RATES.size())) {
                return Answer.whole(reply);
            }
            Framing framing = List.of(Framing.values()).get(random.nextInt(Framing.values().length));
            double share = List.of(0.0, 0.002, 0.9999, random.nextDouble(), random.nextDouble())
                    .get(random.nextInt(5));
            return switch (random.nextInt(12)) {
                case 0, 1 -> Answer.partial(reply, framing, share, Ending.RESET);
                case 2, 3, 4 -> Answer.partial(reply, framing, share, Ending.CLOSE);
                case 5 -> Answer.partial(reply, framing, share, Ending.SILENCE);
                case 6, 7 ->
                    Answer.whole(
                            LoopbackReply.of(429, "text/plain", "Slow down").with("Retry-After", "0"));
                case 8, 9 ->
                    Answer.whole(LoopbackReply.of(500, "text/plain", "Failed for " + request.header("Authorization")));
                default -> {
                    token.incrementAndGet();
                    yield Answer.whole(honest(request));
                }
            };
        }

        boolean sawSlices() {
            return attempts.keySet().stream().anyMatch(target -> target.contains("$filter"));
        }

        private LoopbackReply honest(LoopbackRequest request) {
            String current = Trials.SECRET + load + "x" + token.get();
            if (request.path().equals("/token")) {
                return Store.json("{\"access_token\":\"" + current + "\",\"expires_in\":3600}");
            }
            return request.header("Authorization").equals("Bearer " + current)
                    ? store.apply(request)
                    : LoopbackReply.of(401, "text/plain", "Expired").with("WWW-Authenticate", "Bearer");
        }
    }

    @Test
    @Timeout(1_800)
    void eachLoadIsExactOrChangesNothing(@TempDir Path folder) throws Exception {
        int loads = Scale.count(9, 200);
        int failed = 0;

        int sliced = 0;
        boolean appended = false;
        try (RawServer server = new RawServer(request -> null)) {
            String url = Store.configure(
                    folder,
                    server,
                    "timeout: 300ms, retryDelay: 1ms, tokenStore: tokens, clientId: a, clientSecret: %s, tokenUrl: '%s/token'"
                            .formatted(Trials.SECRET, server.url()),
                    "type: duckdb, path: wh.duckdb");
            try (Connection connection = DriverManager.getConnection(url)) {
                Sql.update(connection, "LOAD INTO target REPLACE SELECT CAST(0 AS BIGINT) AS id, 'first' AS name");
                List<String> expected = new ArrayList<>(List.of("0|first"));
                List<String> log = new ArrayList<>(List.of("succeeded|1"));
                for (int load = 0; load < loads; load++) {
                    Random random = Scale.random("load", load);
                    boolean odata = load % 2 == 0;
                    Store store =
                            new Store((odata ? ODATA_ROWS : REST_ROWS) + random.nextInt(PAGE), PAGE, "load " + load);
                    Unreliable service = new Unreliable(store, load);
                    server.answer(service);
                    String table = odata ? "od.Items" : Store.TABLES.get(1 + random.nextInt(3));
                    // An APPEND repeats keys, so the load after it replaces.
                    String mode = appended ? "REPLACE" : MODES.get(random.nextInt(MODES.size()));
                    String sql = "LOAD INTO target " + mode + " SELECT id, name FROM " + table;
                    try {
                        assertThat(Sql.update(connection, sql))
                                .as(sql)
                                .isEqualTo(store.contents().size());
                        appended = mode.equals("APPEND");
                        if (!appended) {
                            expected.clear();
                        }
                        expected.addAll(store.contents());
                        log.add("succeeded|" + store.contents().size());
                    } catch (SQLException e) {
                        failed++;

                        assertThat(Trials.isClear(e)).as(e.getMessage()).isTrue();
                        assertThat(e.getSQLState())
                                .as(e.getMessage())
                                .isIn("08006", "58000", "28000", "54000", "08001", "08P01", "HYT00");
                    }
                    sliced += service.sawSlices() ? 1 : 0;
                    assertThat(sorted(Sql.rows(connection, "SELECT id, name FROM wh.target"))
                                    .equals(sorted(expected)))
                            .as("the rows after load %s, %s", load, sql)
                            .isTrue();
                    assertThat(Sql.rows(
                                    connection, "SELECT outcome, \"rows\" FROM sys.loads WHERE outcome <> 'failed'"))
                            .isEqualTo(log);
                }
                assertThat(Sql.rows(connection, "SELECT error FROM sys.loads WHERE outcome = 'failed'"))
                        .hasSize(failed)
                        .noneMatch(error -> error.equals("null") || error.contains(Trials.SECRET));
            }
        }
        System.out.println(failed + " of " + loads + " loads failed cleanly, and " + sliced + " were sliced");
        if (Scale.FULL) {
            assertThat(sliced).as("loads that were sliced").isPositive();
        }
        assertThat(failed).as("loads that failed").isBetween(1, loads / 2);
    }

    private static List<String> sorted(List<String> rows) {
        return rows.stream().sorted().toList();
    }
}
