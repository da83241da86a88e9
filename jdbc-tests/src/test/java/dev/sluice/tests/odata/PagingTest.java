package dev.sluice.tests.odata;

import static dev.sluice.tests.Sql.rows;
import static dev.sluice.tests.odata.Queries.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.demo.server.EntitySet;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Reads that are long, cut, capped or sent elsewhere. {@link QuirksTest} has the simple cases. */
class PagingTest {
    private static final String ONE_SET = """
            <EntityType Name="T"><Key><PropertyRef Name="Id"/></Key><Property Name="Id" Type="Edm.Int32"/></EntityType>
            <EntityContainer Name="C"><EntitySet Name="Things" EntityType="t.T"/></EntityContainer>""";

    @AutoClose
    private final ODataTestService service = Shop.start(4).pageSize(20);

    @Test
    void loopIsAnError() throws SQLException {
        try (Connection connection = service.quirks(Quirk.LINK_LOOP).connect()) {
            assertThatThrownBy(() -> rows(connection, "SELECT Id FROM Items"))
                    .hasMessageContainingAll("Items", "page 2", "loop");
        }
    }

    @Test
    void refusalOfALaterPageIsAnError() throws SQLException {
        service.intercept((request, reply) -> request.parameter("$skiptoken").isPresent()
                ? LoopbackReply.of(400, "text/plain", "stale token")
                : reply);
        try (Connection connection = service.connect()) {
            assertThatThrownBy(() -> rows(connection, "SELECT Id FROM Items WHERE Id > 0"))
                    .hasMessageContainingAll("page 2", "stale token");
        }
    }

    @Test
    void readsPastACapAlongACompositeTextKeyWithRepeatedValues() throws SQLException {
        EntitySet lines = EntitySet.generated(
                "Lines",
                List.of(
                        new Column("Batch", DataType.VARCHAR, false),
                        new Column("Position", DataType.INTEGER, false),
                        Column.of("Amount", DataType.INTEGER)),
                List.of("Batch", "Position"),
                130,
                n -> new Object[] {List.of("z", "B", "a'").get(n % 3), 200 - n, n % 2});
        try (ODataTestService capped = ODataTestService.v4(lines)
                        .pageSize(50)
                        .quirks(Quirk.SILENT_CAP, Quirk.COUNT_CAPPED, Quirk.IGNORES_SKIP, Quirk.IGNORES_CASE);
                Connection connection = capped.connect()) {
            assertThat(rows(connection, "SELECT Amount, COUNT(*) FROM Lines GROUP BY Amount"))
                    .containsExactlyInAnyOrder("0|65", "1|65");
        }
    }

    @Test
    void capThatCannotBePassedIsAnError() throws SQLException {
        try (Connection connection =
                service.quirks(Quirk.SILENT_CAP, Quirk.IGNORES_FILTER).connect()) {
            assertThatThrownBy(() -> rows(connection, "SELECT Id FROM Items"))
                    .hasMessageContainingAll("stopped at 20 rows", "ignores the order or the filter");
        }
    }

    @Test
    void roundResultCostsOneProbe() throws SQLException {
        try (Connection connection = service.connect()) {
            assertThat(warnings(connection, "SELECT Id FROM Items WHERE Id < 20"))
                    .isEmpty();
            assertThat(service.dataRequests())
                    .containsExactly(
                            "Items?$filter=Id lt 20&$select=Id", "Items?$filter=Id lt 20&$select=Id&$skip=20&$top=1");
        }
    }

    @Test
    void pageTooLargeToHoldIsResumedOnlyIfItStartsTheSame() throws SQLException {
        AtomicInteger shift = new AtomicInteger();
        String filler = "x".repeat(10_000);
        EntitySet wide = EntitySet.generated(
                "Wide",
                List.of(new Column("Id", DataType.INTEGER, false), Column.of("Text", DataType.VARCHAR)),
                List.of("Id"),
                999,
                n -> new Object[] {n + shift.get(), filler});
        String sql = "SELECT COUNT(Text), COUNT(DISTINCT Id) FROM Wide";
        try (ODataTestService cutting = ODataTestService.v4(wide).quirks(Quirk.CUTS_BODIES);
                Connection connection = cutting.connect("retryDelay=0ms")) {
            assertThat(rows(connection, sql)).containsExactly("999|999");
            assertThat(cutting.dataRequests()).containsExactly("Wide", "Wide", "Wide?$skip=999&$top=1");

            cutting.intercept((request, reply) -> {
                shift.incrementAndGet();
                return reply;
            });
            assertThatThrownBy(() -> rows(connection, sql))
                    .hasMessageContainingAll("page 1", "no longer started with the rows already read");
        }
    }

    @Test
    void waitsOutThrottlingInMidScan() throws SQLException {
        AtomicInteger requests = new AtomicInteger();
        service.intercept((request, reply) -> switch (requests.incrementAndGet() % 3) {
            case 0 -> LoopbackReply.of(429, "text/plain", "").with("Retry-After", "0");
            case 1 -> LoopbackReply.of(503, "text/plain", "");
            default -> reply;
        });
        try (Connection connection = service.connect("retryDelay=0ms")) {
            assertThat(rows(connection, "SELECT Id FROM Items"))
                    .hasSize(Shop.ITEMS)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void stalledPageEndsByCancelOrTimeout() throws Exception {
        CompletableFuture<Void> released = new CompletableFuture<>();
        try (Connection connection = service.connect();
                Connection impatient = service.connect("timeout=1s", "maxRetries=0");
                Statement statement = connection.createStatement()) {
            rows(impatient, "SELECT * FROM Shelves");
            service.intercept((request, reply) -> {
                if (request.parameter("$skiptoken").isPresent()) {
                    released.join();
                }
                return reply;
            });
            assertThatThrownBy(() -> rows(impatient, "SELECT Id FROM Items"))
                    .hasMessageContainingAll("page 2", "timeout");

            ResultSet result = statement.executeQuery("SELECT Id FROM Items");
            assertThat(result.next()).isTrue();
            statement.cancel();
            assertThatThrownBy(() -> rows(result)).hasFieldOrPropertyWithValue("SQLState", "57014");

            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> rows(statement.executeQuery("SELECT Id FROM Items")))
                    .hasFieldOrPropertyWithValue("SQLState", "HYT00");
        } finally {
            released.complete(null);
        }
    }

    @Test
    void fetchesOnePageAheadAndNoMore() throws Exception {
        CountDownLatch secondPage = new CountDownLatch(1);
        service.intercept((request, reply) -> {
            request.parameter("$skiptoken").ifPresent(token -> secondPage.countDown());
            return reply;
        });
        try (Connection connection = service.connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT Id FROM Items")) {
            assertThat(result.next()).isTrue();
            assertThat(secondPage.await(20, TimeUnit.SECONDS)).isTrue();
        }
        assertThat(service.dataRequests()).hasSizeLessThanOrEqualTo(2);
    }

    @Test
    void followsALinkThatComesBeforeTheRows() throws SQLException {
        try (CannedService canned = CannedService.older(3, ONE_SET)
                        .json("Things", "{\"odata.nextLink\":\"?p=2\",\"value\":[{\"Id\":1}]}")
                        .json("Things?p=2", "{\"d\":{\"__next\":\"Things?p=3\",\"results\":[{\"Id\":2}]}}")
                        .json("Things?p=3", "{\"d\":[{\"Id\":3}]}");
                Connection connection = canned.connect()) {
            assertThat(rows(connection, "SELECT * FROM Things")).containsExactly("1", "2", "3");
        }
    }

    @Test
    void linkThatLeadsElsewhereIsNotFollowed() throws SQLException {
        try (CannedService canned = CannedService.v4(ONE_SET)
                        .json(
                                "Things",
                                "{\"value\":[],\"@odata.nextLink\":\"" + service.otherOrigin() + "/collect\"}");
                Connection connection = canned.connect("token=hush-hush-token")) {
            assertThatThrownBy(() -> rows(connection, "SELECT * FROM Things"))
                    .hasMessageContaining("leads outside the service")
                    .hasMessageNotContaining("hush");
            assertThat(service.strayRequests()).isEmpty();
        }
    }

    @Test
    void secretsStayAtHomeAndOutOfSight() throws SQLException {
        service.requireBearer("hush-hush-token").quirks(Quirk.FOREIGN_LINKS);
        try (Connection connection = service.connect("token=hush-hush-token", "customUrlParams='key=hush-hush-key'")) {
            assertThat(rows(connection, "SELECT Id FROM Items")).hasSize(Shop.ITEMS);
            assertThat(service.strayRequests()).isEmpty();

            service.intercept((request, reply) ->
                    LoopbackReply.of(302, "text/plain", "").with("Location", service.otherOrigin() + request.target()));
            assertThatThrownBy(() -> rows(connection, "SELECT Id FROM Items")).hasMessageNotContaining("hush");
            assertThat(service.strayRequests()).singleElement().asString().doesNotContain("hush");

            service.intercept((request, reply) -> LoopbackReply.of(
                    200, "application/json", "{\"error\":\"" + request.header("Authorization") + "\"}"));
            assertThatThrownBy(() -> rows(connection, "SELECT Id FROM Items"))
                    .hasMessageContaining("holds an error")
                    .hasMessageNotContaining("hush");

            assertThat(rows(connection, "EXPLAIN SELECT Id FROM Items").toString())
                    .contains("key=***")
                    .doesNotContain("hush");
            assertThat(rows(connection, "SELECT url, error FROM sys.requests"))
                    .hasSizeGreaterThan(6)
                    .noneMatch(row -> row.contains("hush"));
        }
    }
}
