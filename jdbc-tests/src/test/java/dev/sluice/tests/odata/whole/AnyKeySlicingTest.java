package dev.sluice.tests.odata.whole;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.demo.server.LoopbackServer;
import dev.sluice.odata.ODataSourceType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Source;
import dev.sluice.spi.Table;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.run.MemoryPool;
import dev.sluice.tests.Sql;
import dev.sluice.tests.odata.whole.KeyKind.Ranking;
import dev.sluice.tests.odata.whole.SortingService.Fault;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Large reads of a {@link SortingService} are exact. {@code -Dsluice.odata.slicedScans} sets how many are random. */
class AnyKeySlicingTest {
    private static final int SCANS = Integer.getInteger("sluice.odata.slicedScans", 16);
    private static final long FIRST_SEED = Long.getLong("sluice.odata.seed", 1);
    private static final int ROWS = 12_003;
    private static final int PAGE = 500;

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private volatile SortingService service;

    @AutoClose
    private final LoopbackServer server = LoopbackServer.start(request -> {
        LoopbackReply reply = service.apply(request);
        requests.add(reply.status() + " " + LoopbackRequest.decode(request.target()));
        return reply;
    });

    @ParameterizedTest
    @CsvSource({
        "RANDOM_GUIDS, SQL_SERVER, REFUSES_SKIP CAPS_COUNT",
        "RANDOM_GUIDS, JAVA_UUID, INSERTS DELETES",
        "RANDOM_GUIDS, BACKWARDS, CAPS_ORDERED_READS",
        "SEQUENTIAL_GUIDS, SQL_SERVER, REFUSES_SKIP CAPS_COUNT",
        "NUMBERED_TEXT, ORDINAL, IGNORES_SKIP",
        "WORDS, BLIND_TO_ACCENTS, DELETES",
        "NEARLY_PLAIN_WORDS, BLIND_TO_CASE, REFUSES_SKIP REFUSES_COUNT",
        "ORDER_LINES, ORDINAL, REFUSES_OR",
        "COMPANY_AND_CODE, BLIND_TO_CASE, INSERTS"
    })
    void isSlicedInTheServicesOwnOrder(KeyKind kind, Ranking ranking, String faults) throws SQLException {
        assertExact(new SortingService(kind, ranking, ranking, faults(faults), ROWS, PAGE, new Random(1)), "");
        assertThat(warnings).isEmpty();
        assertThat(service.rangedPages).as(this::story).isBetween(ROWS / PAGE - 1, 3 * ROWS / PAGE);
        // The rows that came by links come again, and little else does.
        assertThat(service.rowsSent).as(this::story).isLessThan(ROWS + 7 * PAGE);
    }

    @ParameterizedTest
    @CsvSource({
        "RANDOM_GUIDS, ORDINAL, JAVA_UUID, REFUSES_COUNT",
        "NEARLY_PLAIN_WORDS, BLIND_TO_CASE, ORDINAL, REFUSES_SKIP",
        "NEARLY_PLAIN_WORDS, BLIND_TO_CASE, ORDINAL, CAPS_COUNT",
        "NEARLY_PLAIN_WORDS, BLIND_TO_CASE, ORDINAL, INSERTS",
        "WORDS, BLIND_TO_ACCENTS, BLIND_TO_ACCENTS, DECODES_TWICE",
        "WORDS, BLIND_TO_CASE, BLIND_TO_CASE, FINDS_NOTHING_BELOW REFUSES_SKIP DELETES",
        "RANDOM_GUIDS, ORDINAL, ORDINAL, FINDS_NOTHING_BELOW REFUSES_COUNT"
    })
    void slicesThatLoseRowsAreFollowedByAPlainRead(KeyKind kind, Ranking sorting, Ranking comparing, String faults)
            throws SQLException {
        assertExact(new SortingService(kind, sorting, comparing, faults(faults), ROWS, PAGE, new Random(1)), "");
        assertThat(warnings).as(this::story).singleElement().asString().contains("without slices");
    }

    @ParameterizedTest
    @EnumSource(names = {"REFUSES_RANGES", "IGNORES_RANGES", "IGNORES_ORDER"})
    void serviceThatCannotBeSlicedCostsOneRoundOfSmallRequests(Fault fault) throws SQLException {
        assertExact(
                new SortingService(
                        KeyKind.RANDOM_GUIDS,
                        Ranking.ORDINAL,
                        Ranking.ORDINAL,
                        Set.of(fault),
                        ROWS,
                        PAGE,
                        new Random(1)),
                "");
        assertThat(warnings).isEmpty();
        assertThat(service.requests).as(this::story).isLessThanOrEqualTo(ROWS / PAGE + 1 + 4);
    }

    /** The keys that are remembered in so little memory are fewer than the table's, and more than come by links. */
    @Test
    void keysThatAreTooManyToRememberStillComeOnceAndADoubtFails() {
        KeyKind kind = KeyKind.NEARLY_PLAIN_WORDS;
        Ranking blind = Ranking.BLIND_TO_CASE;
        service = new SortingService(kind, blind, blind, Set.of(), ROWS, PAGE, new Random(1));
        assertThat(readInLittleMemory().equals(IntStream.range(0, ROWS).boxed().toList()))
                .isTrue();
        assertThat(service.rangedPages).isGreaterThan(ROWS / PAGE - 1);

        service = new SortingService(kind, blind, blind, Set.of(Fault.OVERSTATES_COUNT), ROWS, PAGE, new Random(1));
        assertThatThrownBy(this::readInLittleMemory).hasMessageContainingAll("counts 12010 rows", "Set parallelism=1.");
    }

    private List<Object> readInLittleMemory() {
        ODataSourceType type = new ODataSourceType();
        Execution execution = new Execution(new Execution.Listener() {}, new MemoryPool(1 << 20));
        List<Object> values = new ArrayList<>();
        try (Source source = type.create(
                "odata",
                Settings.parse(
                        type.settings(),
                        Map.of("url", server.origin(), "metadataCache", "0"),
                        ErrorCode.CONFIGURATION))) {
            Table table = source.table("Things", execution);
            ScanRequest all = new ScanRequest(
                    table.columns(), List.of(), Optional.empty(), Pushdown.SAFE, List.of(), Long.MAX_VALUE, true);
            try (RowStream rows = table.plan(all).open(execution)) {
                for (Object[] row = rows.next(); row != null; row = rows.next()) {
                    values.add(row[1]);
                }
            }
        }
        return values.stream().sorted().toList();
    }

    @Test
    @Timeout(3_600)
    void everyScanIsExactAndOnlyAFaultyServiceFailsOne() throws SQLException {
        int sliced = 0;
        int fellBack = 0;
        for (long seed = FIRST_SEED; seed < FIRST_SEED + SCANS; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            KeyKind kind = pick(List.of(KeyKind.values()), random);
            Ranking sorting = pick(kind.rankings(), random);
            Ranking comparing = random.nextInt(3) == 0 ? pick(kind.rankings(), random) : sorting;
            Set<Fault> faults = EnumSet.noneOf(Fault.class);
            Stream.of(
                            Fault.REFUSES_SKIP,
                            Fault.CAPS_COUNT,
                            Fault.INSERTS,
                            Fault.DELETES,
                            pick(List.of(Fault.values()), random))
                    .filter(fault -> random.nextInt(5) < 2)
                    .forEach(faults::add);
            SortingService served = new SortingService(
                    kind, sorting, comparing, faults, random.nextInt(10_000, 13_000), random.nextInt(300, 700), random);
            try {
                assertExact(served, seed % 3 == 0 ? " WHERE V >= 0" : "");
            } catch (SQLException e) {
                // Only a doubt about the end of a plain read is left, and only a faulty order leaves it unsettled.
                assertThat(e.getMessage()).as(this::story).contains("stopped at", "cannot be read in key order");
                assertThat(served.isSound()).as(this::story).isFalse();
                continue;
            }
            sliced += service.rangedPages > 0 && warnings.isEmpty() ? 1 : 0;
            fellBack += warnings.size();
        }
        System.out.println(SCANS + " scans: " + sliced + " were sliced to the end, and " + fellBack + " fell back");
        assertThat(sliced).isGreaterThan(SCANS / 3);
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Set<Fault> faults(String names) {
        return Stream.of(names.split(" ")).map(Fault::valueOf).collect(Collectors.toSet());
    }

    private void assertExact(SortingService served, String condition) throws SQLException {
        service = served;
        requests.clear();
        warnings.clear();
        List<Integer> read;
        try (Connection connection =
                        DriverManager.getConnection("jdbc:sluice:odata:metadataCache=0;url=" + server.origin());
                Statement statement = connection.createStatement()) {
            read = Sql.rows(statement.executeQuery("SELECT V FROM Things" + condition)).stream()
                    .map(Integer::valueOf)
                    .toList();
            for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
                warnings.add(warning.getMessage());
            }
        }
        Set<Integer> distinct = new HashSet<>(read);
        assertThat(read.size() - distinct.size())
                .as(() -> "repeats in " + story())
                .isZero();
        assertThat(served.lasting.stream()
                        .filter(row -> !distinct.contains(row))
                        .limit(5))
                .as(() -> "lost in " + story())
                .isEmpty();
        assertThat(requests).as("requests that Olingo refused").noneMatch(request -> request.startsWith("422"));
    }

    private String story() {
        return service + ":\n" + String.join("\n", requests);
    }
}
