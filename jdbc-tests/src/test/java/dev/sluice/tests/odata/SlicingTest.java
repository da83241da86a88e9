package dev.sluice.tests.odata;

import static dev.sluice.tests.Sql.rows;
import static dev.sluice.tests.odata.Queries.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A large read by ranges of its key gives each row once, whatever the keys and the service are like. */
class SlicingTest {
    private static final int ROWS = 12_003;
    private static final int PAGE = 500;
    private static final int PAGES = ROWS / PAGE + 1;
    private static final String ALL = "SELECT Id, Part FROM Things";

    private final List<Object[]> table = new CopyOnWriteArrayList<>(things(n -> n + 1));

    @AutoClose
    private final ODataTestService service = ODataTestService.v4(things(table)).pageSize(PAGE);

    @Test
    void keepsAsManyPagesInFlightAsAllowedAndFetchesLittleTwice() throws SQLException {
        AtomicInteger inFlight = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        CompletableFuture<Void> allThere = new CompletableFuture<>();
        service.intercept((request, reply) -> {
            if (isSlice(request)) {
                if (most.accumulateAndGet(inFlight.incrementAndGet(), Math::max) == 3) {
                    allThere.complete(null);
                }
                allThere.completeOnTimeout(null, 20, TimeUnit.SECONDS).join();
                inFlight.decrementAndGet();
            }
            return reply;
        });
        assertExact("parallelism=3");
        assertThat(most).hasValue(3);
        assertThat(service.dataRequests()).hasSizeLessThanOrEqualTo(PAGES + 4);
        assertThat(service.rowsSent()).isLessThan(ROWS + 2 * PAGE);
    }

    static Stream<Arguments> keys() {
        Random random = new Random(1);
        long[] scattered = random.longs(ROWS).sorted().toArray();
        return Stream.of(
                keys("with gaps", n -> 7 * n - 20_000),
                keys("two far outliers", n -> n >= ROWS - 2 ? Long.MAX_VALUE - (ROWS - 1 - n) : n),
                keys("from the lowest", n -> Long.MIN_VALUE + n),
                keys("in bunches", n -> ((n / 1_700) << 40) + n),
                keys("ever sparser", n -> n * n * n),
                keys("over all of a long", n -> scattered[(int) n]),
                keys("low ones stored last", n -> n < 11_000 ? 2 * n : 2 * (n - 11_500) + 1));
    }

    private static Arguments keys(String name, LongUnaryOperator key) {
        return Arguments.argumentSet(name, key);
    }

    @ParameterizedTest
    @MethodSource("keys")
    void givesEachRowOnceWhateverTheKeys(LongUnaryOperator key) throws SQLException {
        table.clear();
        table.addAll(things(key));
        assertExact();
        assertThat(slices()).isNotEmpty().hasSizeLessThan(PAGES + 90);
    }

    @Test
    void slicesVersion2WithTheQuerysOwnFilter() throws SQLException {
        try (ODataTestService older =
                        ODataTestService.v2(EntityCatalog.of(things(table))).pageSize(PAGE);
                Connection connection = older.connect()) {
            assertThat(rows(connection, "SELECT COUNT(Id), COUNT(DISTINCT Id) FROM Things WHERE Part < 9 OR Part = 20"))
                    .containsExactly("10803|10803");
            assertThat(older.dataRequests())
                    .anyMatch(url -> url.matches(".*\\(Part eq 20 or Part lt 9\\) and Id ge \\d+L.*orderby=Id"));
        }
    }

    @Test
    void slicesVersion2OnText() throws SQLException {
        try (ODataTestService older = ODataTestService.v2(EntityCatalog.of(named(table)))
                        .pageSize(PAGE)
                        .quirks(Quirk.IGNORES_CASE);
                Connection connection = older.connect()) {
            assertThat(rows(connection, "SELECT COUNT(Id), COUNT(DISTINCT Id) FROM Things"))
                    .containsExactly("12003|12003");
            assertThat(older.dataRequests())
                    .filteredOn(url -> url.matches(".*Name ge 'thing \\d+'.*orderby=Name"))
                    .hasSizeGreaterThan(PAGES - 4);
            assertThat(older.rowsSent()).isLessThan(ROWS + 7 * PAGE);
        }
    }

    @Test
    void twoRowsWithOneKeyBothComeOrTheReadFails() throws SQLException {
        service.serve(EntityCatalog.of(named(table)));
        table.add(new Object[] {-1L, 0, "thing 7777"});
        assertExact();

        // This one's twin comes by links, before slicing starts.
        table.set(ROWS, new Object[] {-1L, 0, "thing 77"});
        assertThatThrownBy(this::assertExact).hasMessageContainingAll("two rows with one key", "parallelism=1");
        assertExact("parallelism=1");
    }

    @Test
    void queryWithoutTheKeyIsSlicedAndReadsNoRowTwice() throws SQLException {
        try (Connection connection = service.connect()) {
            assertThat(rows(connection, "SELECT COUNT(Part), SUM(Part) FROM Things"))
                    .containsExactly("12003|54003");
        }
        assertThat(slices()).isNotEmpty();
        assertThat(service.rowsSent()).isEqualTo(ROWS + 2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ALL + " LIMIT 11000",
                ALL + " WHERE MOD(Id, 2) = 0 LIMIT 6000",
                "SELECT * FROM Things a JOIN (VALUES 1, 2) b (x) ON MOD(a.Id, 9000) = b.x LIMIT 4",
                ALL + " WHERE Id <= 2155",
                ALL + " WHERE Id <= 7001"
            })
    void limitedAndSmallReadsAreNotSliced(String sql) throws SQLException {
        try (Connection connection = service.connect()) {
            assertThat(rows(connection, sql)).isNotEmpty();
        }
        assertThat(slices()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"parallelism=1", "pushdown=off", "maxFilterTerms=1"})
    void settingsThatRuleItOutCostNoRequest(String setting) throws SQLException {
        assertExact(setting);
        assertThat(service.dataRequests()).hasSize(PAGES);
    }

    @ParameterizedTest
    @ValueSource(ints = {300, 2_500, 5_000})
    void abandonedReadHasFetchedLittleAhead(int used) throws SQLException {
        try (Connection connection = service.connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(ALL)) {
            for (int row = 0; row < used; row++) {
                assertThat(result.next()).isTrue();
            }
            // Another scan of the source runs to its end while this one is paused.
            assertThat(rows(connection, "SELECT Name FROM Things WHERE Id = 7")).containsExactly("thing 6");
        }
        assertThat(service.rowsSent()).isLessThan(used + (used > 2_500 ? 6 : 2) * PAGE);
    }

    @Test
    void joinsTwoSlicedReads() throws SQLException {
        try (Connection connection = service.connect()) {
            assertThat(rows(connection, "SELECT COUNT(*) FROM Things a JOIN Things b ON a.Id = b.Id + 1"))
                    .containsExactly("12002");
        }
        assertThat(slices()).isNotEmpty();
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "IGNORES_FILTER",
                "IGNORES_ORDER",
                "IGNORES_TOP",
                "REFUSES_OPTIONS",
                "EMPTY_PAGES",
                "LAST_LINK_REPEATS",
                "CUTS_BODIES"
            })
    void givesEachRowOnceUnder(Quirk quirk) throws SQLException {
        service.quirks(quirk);
        assertExact();
        assertThat(service.rowsSent()).isLessThan(3L * ROWS);
    }

    @ParameterizedTest
    @EnumSource(names = {"IGNORES_FILTER", "REFUSES_OPTIONS", "SILENT_CAP"})
    void givesEachRowOnceIfSlicesMeetHalfway(Quirk quirk) throws SQLException {
        AtomicInteger slices = new AtomicInteger();
        service.intercept((request, reply) -> {
            if (isSlice(request) && slices.incrementAndGet() == 7) {
                service.quirks(quirk);
            }
            return reply;
        });
        assertExact();
        assertThat(slices).hasValueGreaterThan(7);
    }

    @Test
    void serviceThatFindsNothingInARangeIsNotSliced() throws SQLException {
        service.intercept((request, reply) -> request.parameter("$filter").isPresent()
                ? LoopbackReply.of(200, "application/json", "{\"value\":[]}")
                : reply);
        assertExact();
    }

    @Test
    void orderThatBreaksDownIsMetByFollowingTheLinks() throws SQLException {
        AtomicInteger slices = new AtomicInteger();
        service.intercept((request, reply) -> isSlice(request) && slices.incrementAndGet() == 9
                ? LoopbackReply.of(
                        200, "application/json", "{\"value\":[{\"Id\":99999,\"Part\":1},{\"Id\":99998,\"Part\":1}]}")
                : reply);
        assertExact();
        assertThat(slices).hasValueGreaterThanOrEqualTo(9);
    }

    @Test
    void slowsDownForAServiceThatAsks() throws SQLException {
        AtomicInteger slices = new AtomicInteger();
        AtomicInteger inFlight = new AtomicInteger();
        AtomicInteger lateOverlaps = new AtomicInteger();
        service.intercept((request, reply) -> {
            int number = isSlice(request) ? slices.incrementAndGet() : 0;
            if (number >= 1 && number <= 4) {
                return LoopbackReply.of(429, "text/plain", "").with("Retry-After", "0");
            }
            if (inFlight.incrementAndGet() > 1 && number > 12) {
                lateOverlaps.incrementAndGet();
            }
            pause(10);
            inFlight.decrementAndGet();
            return reply;
        });
        assertExact();
        assertThat(slices).hasValueGreaterThan(16);
        assertThat(lateOverlaps).hasValue(0);
    }

    @Test
    void serviceThatThrottlesEverySliceIsReadByItsLinks() throws SQLException {
        service.intercept((request, reply) ->
                isSlice(request) ? LoopbackReply.of(429, "text/plain", "").with("Retry-After", "0") : reply);
        assertExact();
        try (Connection connection = service.connect()) {
            assertThat(warnings(connection, ALL)).singleElement().asString().contains("429", "without slices");
        }
    }

    @Test
    void rowsThatComeAndGoMeanwhileDisturbNoOthers() throws SQLException {
        table.clear();
        table.addAll(things(n -> 2 * n));
        List<String> lasting = texts(table.subList(100, ROWS));
        AtomicInteger changes = new AtomicInteger();
        List<Object[]> current = new ArrayList<>(table);
        service.intercept((request, reply) -> {
            if (request.parameter("$orderby").isPresent()) {
                synchronized (current) {
                    long change = changes.incrementAndGet();
                    current.remove(0);
                    // One below all the keys, one among them, and one above.
                    LongStream.of(-change, change * 700 + 1, 1_000_000 + change)
                            .forEach(key -> current.add(new Object[] {key, 0, "new"}));
                    service.serve(EntityCatalog.of(things(List.copyOf(current))));
                }
            }
            return reply;
        });
        try (Connection connection = service.connect()) {
            List<String> read = rows(connection, ALL);
            assertThat(new HashSet<>(read)).hasSameSizeAs(read).contains("-1|0", "1000001|0");
            assertThat(new HashSet<>(read).containsAll(lasting)).isTrue();
        }
    }

    @Test
    void sliceThatKeepsBreakingFailsTheRead() throws SQLException {
        service.intercept((request, reply) ->
                isSlice(request) && request.parameter("$filter").orElse("").contains("ge 11")
                        ? ODataTestService.cut(reply)
                        : reply);
        try (Connection connection = service.connect("retryDelay=0ms")) {
            assertThatThrownBy(() -> rows(connection, ALL)).hasMessageContainingAll("Things", "ended early");
        }
    }

    @Test
    void requestsAreTheSameHoweverLongRepliesTake() throws SQLException {
        table.clear();
        table.addAll(things(n -> n * n * n));
        assertExact();
        List<String> prompt = service.dataRequests();
        service.clear();
        service.intercept((request, reply) -> {
            pause(Math.floorMod(request.target().hashCode(), 40));
            return reply;
        });
        assertExact();
        assertThat(service.dataRequests()).containsExactlyInAnyOrderElementsOf(prompt);
    }

    private static void pause(int millis) {
        new CompletableFuture<>()
                .completeOnTimeout(null, millis, TimeUnit.MILLISECONDS)
                .join();
    }

    private void assertExact(String... settings) throws SQLException {
        try (Connection connection = service.connect("retryDelay=0ms;" + String.join(";", settings))) {
            List<String> read = rows(connection, ALL).stream().sorted().toList();
            assertThat(read.size()).as(service.dataRequests()::toString).isEqualTo(table.size());
            assertThat(read).isEqualTo(texts(table));
        }
    }

    private List<String> slices() {
        return service.exchanges().stream()
                .filter(exchange -> isSlice(exchange.request()))
                .map(ODataTestService.Exchange::url)
                .toList();
    }

    private static boolean isSlice(LoopbackRequest request) {
        return request.parameter("$orderby").orElse("").equals("Id");
    }

    private static List<String> texts(List<Object[]> rows) {
        return rows.stream().map(row -> row[0] + "|" + row[1]).sorted().toList();
    }

    private static List<Object[]> things(LongUnaryOperator key) {
        return LongStream.range(0, ROWS)
                .mapToObj(n -> new Object[] {key.applyAsLong(n), (int) n % 10, "thing " + n})
                .toList();
    }

    /** The same table, with its names as its key. */
    private static EntitySet named(List<Object[]> rows) {
        return new EntitySet("Things", things(rows).columns(), List.of("Name"), rows);
    }

    private static EntitySet things(List<Object[]> rows) {
        return new EntitySet(
                "Things",
                List.of(
                        new Column("Id", DataType.BIGINT, false),
                        Column.of("Part", DataType.INTEGER),
                        Column.of("Name", DataType.VARCHAR)),
                List.of("Id"),
                rows);
    }
}
