package dev.sluice.tests.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.tests.Sql;
import dev.sluice.tests.load.PostgresServer;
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
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads from a service that fails at random. Each ends exact or changes nothing, and the log says which. */
@Tag("outside")
class FaultyLoadTest {
    /** Enough for an OData read to be sliced. */
    private static final int ODATA_ROWS = 9_000;

    private static final int REST_ROWS = 3_000;
    private static final int PAGE = 500;
    private static final List<Double> FAULT_RATES = List.of(0.1, 0.35, 0.9);
    private static final int LOADS_A_TABLE = 5;

    /** What a load that succeeds does to the rows that were there. */
    private enum OldRows {
        GO,
        STAY,
        STAY_UNLESS_LOADED,
        STAY_IF_NEGATIVE
    }

    /** Takes the condition on the rows that stand for the source's. Feeds have {@code NightsTest}. */
    private record Mode(String clauses, OldRows old, String live) {
        List<String> apply(List<String> before, List<String> loaded) {
            return Stream.concat(
                            before.stream().filter(row -> switch (old) {
                                case GO -> false;
                                case STAY -> true;
                                case STAY_UNLESS_LOADED -> id(row) < 0 || id(row) >= loaded.size();
                                case STAY_IF_NEGATIVE -> id(row) < 0;
                            }),
                            loaded.stream())
                    .sorted()
                    .toList();
        }

        boolean hasChildren() {
            return clauses.contains("children");
        }

        private static int id(String row) {
            return Integer.parseInt(row.substring(0, row.indexOf('|')));
        }
    }

    private static final List<Mode> MODES = List.of(
            new Mode("", OldRows.GO, "TRUE"),
            new Mode("MERGE ON (id) OPTIONS (delete_missing = true)", OldRows.GO, "TRUE"),
            new Mode("REPLACE", OldRows.GO, "TRUE"),
            new Mode("REPLACE WHERE id >= 0", OldRows.STAY_IF_NEGATIVE, "TRUE"),
            new Mode("APPEND", OldRows.STAY, "TRUE"),
            new Mode("MERGE ON (id)", OldRows.STAY_UNLESS_LOADED, "TRUE"),
            new Mode("MERGE ON (id) INCREMENTAL BY added", OldRows.STAY_UNLESS_LOADED, "TRUE"),
            new Mode("MERGE ON (id) OPTIONS (delete_missing = 'mark')", OldRows.GO, "_sluice_deleted_at IS NULL"),
            new Mode("HISTORY ON (id)", OldRows.STAY_UNLESS_LOADED, "_sluice_valid_to IS NULL"),
            new Mode(
                    "HISTORY ON (id) INCREMENTAL BY added OPTIONS (delete_missing = true)",
                    OldRows.GO,
                    "_sluice_valid_to IS NULL"),
            new Mode("REPLACE OPTIONS (children = true)", OldRows.GO, "TRUE"));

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

    private int failed;
    private int sliced;

    @ParameterizedTest
    @ValueSource(strings = {"duckdb", "postgres"})
    @Timeout(3_600)
    void eachLoadIsExactOrChangesNothing(String warehouse, @TempDir Path folder) throws Exception {
        int loads = Scale.count(2 * LOADS_A_TABLE, 1_000);
        try (RawServer server = new RawServer(request -> null)) {
            String url = Store.configure(
                    folder,
                    server,
                    "timeout: 300ms, retryDelay: 1ms, tokenStore: tokens, clientId: a, clientSecret: %s, tokenUrl: '%s/token'"
                            .formatted(Trials.SECRET, server.url()),
                    warehouse.equals("duckdb")
                            ? "type: duckdb, path: wh.duckdb"
                            : "type: postgres, user: postgres, url: '%s'"
                                    .formatted(PostgresServer.get()
                                            .url(PostgresServer.get().createDatabase())));
            try (Connection connection = DriverManager.getConnection(url)) {
                for (int first = 0; first < loads; first += LOADS_A_TABLE) {
                    loadOneTable(connection, server, first);
                }
                assertThat(Sql.rows(connection, "SELECT error FROM sys.loads WHERE outcome = 'failed'"))
                        .isNotEmpty()
                        .noneMatch(error -> error.equals("null") || error.contains(Trials.SECRET));
            }
        }
        System.out.println(failed + " of " + loads + " loads failed cleanly, and " + sliced + " were sliced");
        if (Scale.FULL) {
            assertThat(sliced).as("loads that were sliced").isPositive();
        }
        assertThat(failed).as("loads that failed").isBetween(1, loads / 2);
    }

    /** The modes take turns. In every other round of them the table is there before its first faulty load. */
    private void loadOneTable(Connection connection, RawServer server, int first) throws SQLException {
        int number = first / LOADS_A_TABLE;
        Mode mode = MODES.get(number % MODES.size());
        String target = "t" + number;
        String source = mode.hasChildren()
                ? "api.by_link"
                : Store.TABLES.get(Math.max(0, Scale.random("source", number).nextInt(6) - 2));
        boolean odata = source.startsWith("od.");
        List<String> expected = List.of();
        List<String> log = new ArrayList<>();
        if (number / MODES.size() % 2 == 1) {
            Sql.update(
                    connection,
                    "LOAD INTO " + target + " SELECT CAST(-1 AS BIGINT) AS id, 'first' AS name,"
                            + " TIMESTAMP WITH TIME ZONE '2000-01-01 00:00:00Z' AS added");
            expected = List.of("-1|first");
            log.add("succeeded|1");
        }
        for (int load = first; load < first + LOADS_A_TABLE; load++) {
            int size = (odata ? ODATA_ROWS : REST_ROWS)
                    + Scale.random("load", load).nextInt(PAGE);
            Store store = new Store(size, PAGE, "load " + load, load);
            Unreliable service = new Unreliable(store, load);
            server.answer(service);
            String sql = "LOAD INTO " + target + " " + mode.clauses() + " SELECT id, name, added FROM " + source;

            try {
                assertThat(Sql.update(connection, sql)).as(sql).isEqualTo(size);
                expected = mode.apply(expected, store.contents());
                log.add("succeeded|" + size);
            } catch (SQLException e) {
                failed++;
                log.add("failed|null");
                assertThat(Trials.isClear(e)).as(e.getMessage()).isTrue();
                assertThat(e.getSQLState())
                        .as(e.getMessage())
                        .isIn("08006", "58000", "28000", "54000", "08001", "08P01", "HYT00");
            }
            sliced += odata && service.sawSlices() ? 1 : 0;
            String after = "after load " + load + ", " + sql;
            String live = expected.size() > 1 ? mode.live() : "TRUE";
            assertThat(rowsOf(connection, target, "id, name", live).equals(expected))
                    .as("the rows %s", after)
                    .isTrue();
            if (mode.hasChildren()) {
                assertThat(rowsOf(connection, target + "_tags", "value", "TRUE")
                                .equals(expected.stream()
                                        .filter(row -> Mode.id(row) >= 0)
                                        .toList()))
                        .as("the children %s", after)
                        .isTrue();
            }
            assertThat(Sql.rows(connection, "SELECT outcome, \"rows\" FROM sys.loads WHERE target = ?", target))
                    .as("the log %s", after)
                    .isEqualTo(log);
        }
    }

    /** In order; none if there is no such table. */
    private static List<String> rowsOf(Connection connection, String table, String columns, String condition)
            throws SQLException {
        return Sql.rows(connection, "SELECT 1 FROM sys.tables WHERE source = 'wh' AND table_name = ?", table)
                        .isEmpty()
                ? List.of()
                : Sql.rows(connection, "SELECT " + columns + " FROM wh." + table + " WHERE " + condition).stream()
                        .sorted()
                        .toList();
    }
}
