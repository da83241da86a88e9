package dev.sluice.tests.odata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntityNavigation;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.odata.ODataSourceType;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.ScanRequest.Limit;
import dev.sluice.spi.ScanRequest.SortKey;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Source;
import dev.sluice.spi.Table;
import dev.sluice.spi.Values;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.text.LikePattern;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Offers the adapter random scan requests under pairs of quirks. Once the planner's own checks are applied, the rows must be
 * those that the service holds. It goes through the SPI, since that reaches more shapes of request a second than SQL.
 */
class AdapterContractTest {
    private static final int ROUNDS = Integer.getInteger("sluice.odata.rounds", 8);
    private static final Set<Quirk> QUIRKS = EnumSet.complementOf(EnumSet.of(Quirk.LINK_LOOP));
    private static final List<List<Quirk>> DEAD_ENDS = List.of(
            List.of(Quirk.SILENT_CAP, Quirk.IGNORES_FILTER),
            List.of(Quirk.SILENT_CAP, Quirk.IGNORES_ORDER),
            List.of(Quirk.IGNORES_SKIP, Quirk.IGNORES_ORDER),
            List.of(Quirk.IGNORES_SKIP, Quirk.IGNORES_FILTER),
            List.of(Quirk.REFUSES_SKIP, Quirk.IGNORES_ORDER),
            List.of(Quirk.REFUSES_SKIP, Quirk.IGNORES_FILTER),
            List.of(Quirk.SILENT_CAP, Quirk.REFUSES_OPTIONS),
            List.of(Quirk.WITHHOLDS_PROPERTIES, Quirk.REFUSES_OPTIONS),
            List.of(Quirk.WITHHOLDS_PROPERTIES, Quirk.IGNORES_SELECT),
            List.of(Quirk.SLASH_BREAKS_PATH, Quirk.REFUSES_EXPAND),
            List.of(Quirk.SLASH_BREAKS_PATH, Quirk.IGNORES_EXPAND),
            List.of(Quirk.SLASH_BREAKS_PATH, Quirk.PAGES_EXPAND));
    private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
    private static final List<String> OWNERS = List.of("ann", "O'Neil", "Bo", "c d", "é", "a/b");
    private static final Map<Column, List<?>> DOMAINS = Map.of(
            Column.of("Flag", DataType.BOOLEAN), List.of(true, false),
            Column.of("Big", DataType.BIGINT), List.of(-1L, 0L, 7L, 9_007_199_254_740_993L),
            Column.of("Money", DataType.decimal(9, 2)),
                    Stream.of("-0.50", "0.00", "10.00", "10.01")
                            .map(BigDecimal::new)
                            .toList(),
            Column.of("Single", DataType.REAL), List.of(0f, 0.15f, -2.5f, 1000f),
            Column.of("Wide", DataType.DOUBLE), List.of(0.1, -1e-7, 123456.789, Double.NaN),
            Column.of("Text", DataType.VARCHAR), List.of("", "a", "A", "a ", "it's", "x&y=1+2%;#?", "Größe", "B"),
            Column.of("Day", DataType.DATE), List.of(LocalDate.of(1969, 7, 20), LocalDate.of(2026, 3, 1)),
            Column.of("Clock", DataType.TIME),
                    List.of(LocalTime.MIDNIGHT, LocalTime.of(16, 0, 1), LocalTime.of(23, 59, 59)),
            Column.of("Moment", DataType.INSTANT),
                    List.of(NOON, NOON.plusMillis(250), NOON.plusSeconds(1), Instant.EPOCH));

    private final Random random = new Random(Long.getLong("sluice.odata.seed", 1));

    @ParameterizedTest
    @CsvSource({"4, json", "2, json", "2, atom"})
    void everyRequestGivesTheRightRows(int version, String format) {
        EntityCatalog catalog = catalog();
        try (ODataTestService service = version == 4 ? ODataTestService.v4(catalog) : ODataTestService.v2(catalog);
                Source source = source(service.pageSize(20), format)) {
            List<String> names = List.of("Items", "Owners_Items", "Items_Owner");
            Map<String, List<Object[]>> truth = new HashMap<>();
            for (String name : names) {
                Table table = source.table(name, Execution.detached());
                truth.put(name, read(table, whole(table)));
            }
            assertThat(truth.get("Items")).hasSize(47);
            for (Quirk quirk : QUIRKS) {

                for (int round = 0; round < ROUNDS; round++) {
                    String name = names.get(round % 4 < 2 ? 0 : 1 + random.nextInt(5) / 4);
                    // Each round is another service, so what the last one refused is forgotten.
                    source.refresh(Execution.detached());
                    Table table = source.table(name, Execution.detached());
                    ScanRequest request = request(table, truth.get(name));
                    Quirk other = partner(quirk);
                    service.quirks(quirk, other).clear();
                    String what = quirk + " " + other + " " + request;
                    try {
                        check(read(table, request), truth.get(name), request, what, service);
                    } catch (SluiceException e) {
                        throw new AssertionError(what + service.dataRequests(), e);
                    }
                }
            }
            assertThat(service.strayRequests()).isEmpty();
        }
    }

    /** A second quirk, though not one with which the rows cannot be had at all. */
    private Quirk partner(Quirk quirk) {
        Quirk other = pick(List.copyOf(QUIRKS));
        List<Quirk> both = List.of(quirk, other);
        return DEAD_ENDS.stream().anyMatch(both::containsAll) ? quirk : other;
    }

    private static void check(
            List<Object[]> read, List<Object[]> all, ScanRequest request, String what, ODataTestService service) {
        List<Object[]> actual = read.stream().filter(request.matcher()).toList();
        List<Object[]> expected = all.stream().filter(request.matcher()).toList();
        String context = what + service.dataRequests();
        assertThat(texts(actual)).as(context).doesNotHaveDuplicates().isSubsetOf(texts(expected));
        assertThat(firstSortKeys(actual, request)).as(context).isEqualTo(firstSortKeys(expected, request));
        assertThat(service.exchanges())
                .as("Olingo's verdict on " + context)
                .allMatch(exchange -> exchange.status() < 400 || what.contains("REFUSES"));
    }

    /** What any right answer has in common: its length, and its sort keys. */
    private static List<List<Object>> firstSortKeys(List<Object[]> rows, ScanRequest request) {
        Limit limit = request.limit().orElse(new Limit(Long.MAX_VALUE, List.of()));
        Comparator<Object[]> order = Comparator.comparingInt(row -> 0);
        for (SortKey key : limit.order()) {
            Comparator<Object> values = (a, b) -> (key.descending() ? -1 : 1) * Values.compare(a, b);
            order = order.thenComparing(
                    row -> row[request.columns().indexOf(key.column())],
                    key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
        }
        return rows.stream()
                .sorted(order)
                .limit(limit.rows())
                .map(row -> limit.order().stream()
                        .map(key -> row[request.columns().indexOf(key.column())])
                        .toList())
                .toList();
    }

    private static List<String> texts(List<Object[]> rows) {
        return rows.stream().map(Arrays::toString).toList();
    }

    private ScanRequest request(Table table, List<Object[]> rows) {
        List<Filter> filters = Stream.generate(() -> filter(table, rows, 2))
                .limit(random.nextInt(3))
                .toList();
        List<SortKey> order = Stream.generate(
                        () -> new SortKey(pick(table.columns()), random.nextBoolean(), random.nextBoolean()))
                .limit(random.nextInt(3))
                .toList();
        Optional<Limit> limit = Optional.of(new Limit(pick(List.of(1, 3, 10, 25)), order));
        return new ScanRequest(table.columns(), filters, limit.filter(any -> random.nextBoolean()), Pushdown.SAFE);
    }

    private Filter filter(Table table, List<Object[]> rows, int depth) {
        int index = random.nextInt(4) == 0 ? 0 : random.nextInt(table.columns().size());
        Column column = table.columns().get(index);
        List<Object> values = rows.stream()
                .map(row -> row[index])
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        return switch (random.nextInt(depth == 0 ? 7 : 10)) {
            case 0 -> random.nextBoolean() ? new Filter.IsNull(column) : new Filter.IsNotNull(column);
            case 1, 2 ->
                new Filter.In(
                        column,
                        Stream.generate(() -> pick(values))
                                .limit(pick(List.of(2, 60)))
                                .distinct()
                                .toList());
            case 7 -> new Filter.And(List.of(filter(table, rows, depth - 1), filter(table, rows, depth - 1)));
            case 8, 9 ->
                new Filter.Or(Stream.generate(() -> filter(table, rows, 0))
                        .limit(random.nextInt(2, 5))
                        .toList());
            default ->
                pick(values) instanceof String text && random.nextBoolean()
                        ? new Filter.Like(
                                column,
                                LikePattern.parse(
                                        pick(List.of("*%", "%*", "%*%", "_%*")).replace("*", text),
                                        OptionalInt.empty()))
                        : new Filter.Comparison(column, pick(List.of(Filter.Operator.values())), pick(values));
        };
    }

    private EntityCatalog catalog() {
        List<Column> columns = new ArrayList<>(
                List.of(new Column("Id", DataType.INTEGER, false), Column.of("Name", DataType.VARCHAR)));
        DOMAINS.keySet().stream().sorted(Comparator.comparing(Column::name)).forEach(columns::add);
        List<Object[]> items = new ArrayList<>();
        for (int i = 0; i < 47; i++) {
            Object[] row = columns.stream()
                    .map(column ->
                            DOMAINS.containsKey(column) && random.nextInt(5) > 0 ? pick(DOMAINS.get(column)) : null)
                    .toArray();
            row[0] = i * 17 % 47;
            // More children than a page for the first owner, and none for the last.
            row[1] = i < 23 ? OWNERS.get(0) : i > 44 ? null : OWNERS.get(1 + i % 4);
            items.add(row);
        }
        List<Object[]> owners = IntStream.range(0, OWNERS.size())
                .mapToObj(i -> new Object[] {OWNERS.get(i)})
                .toList();
        return new EntityCatalog(
                List.of(
                        new EntitySet("Items", columns, List.of("Id"), items),
                        new EntitySet(
                                "Owners",
                                List.of(new Column("Name", DataType.VARCHAR, false)),
                                List.of("Name"),
                                owners)),
                EntityNavigation.between("Owners", "Items", "Name", "Owner"));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Source source(ODataTestService service, String format) {
        ODataSourceType type = new ODataSourceType();
        Map<String, String> settings =
                Map.of("url", service.url() + "?sap-client=100", "dataFormat", format, "retryDelay", "0ms");
        return type.create("odata", Settings.parse(type.settings(), settings, ErrorCode.CONFIGURATION));
    }

    private static ScanRequest whole(Table table) {
        return new ScanRequest(table.columns(), List.of(), Optional.empty(), Pushdown.OFF);
    }

    private static List<Object[]> read(Table table, ScanRequest request) {
        List<Object[]> rows = new ArrayList<>();
        try (RowStream stream = table.plan(request).open(Execution.detached())) {
            for (Object[] row = stream.next(); row != null; row = stream.next()) {
                rows.add(row);
            }
        }
        return rows;
    }
}
