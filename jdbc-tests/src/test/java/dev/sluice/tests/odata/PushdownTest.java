package dev.sluice.tests.odata;

import static dev.sluice.tests.Sql.rows;
import static dev.sluice.tests.odata.Queries.warnings;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is sent for each kind of condition. Each query is also compared with {@code pushdown=off}. */
class PushdownTest {
    private static final String FORTY_IDS =
            IntStream.range(0, 40).mapToObj(n -> String.valueOf(2 * n)).collect(joining(", "));

    @AutoClose
    private final ODataTestService service = Shop.start(4).pageSize(30);

    private static List<String> checked(ODataTestService service, String sql, String... settings) throws SQLException {
        try (Connection off = service.connect("pushdown=off");
                Connection connection = service.connect(settings)) {
            List<String> expected = rows(off, sql);
            assertThat(service.dataRequests()).noneMatch(url -> url.matches(".*\\$(filter|select|count|top=[^1]).*"));
            service.clear();
            assertThat(rows(connection, sql)).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
            return expected;
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '"', textBlock = """
            4 # Name = 'item 3' OR Name = 'it''s'  # Name eq 'item 3' or Name eq 'it''s'
            4 # Price > 110                        # Price gt 110
            2 # Price > 110.5                      # Price gt 110.5M
            2 # Serial = 9007199254740993          # Serial eq 9007199254740993L
            4 # Price <> 5                         # Price ne 5
            4 # Price IS NULL                      # Price eq null
            4 # NOT Sold                           # Sold eq false
            4 # Name LIKE 'it%m%3'                 # startswith(Name,'it') and contains(Name,'m') and endswith(Name,'3')
            2 # Name LIKE '%em 3%'                 # substringof('em 3',Name)
            4 # Share = CAST(0.15 AS REAL)         # Share ge 0.1499985 and Share le 0.15000151
            4 # Added >= TIMESTAMP '2026-01-01 00:00:27.5' # Added ge 2026-01-01T00:00:27Z
            2 # Added <= TIMESTAMP '2026-01-01 00:00:01.5' # Added le datetimeoffset'2026-01-01T00:00:02Z'
            4 # Id = 1 OR (Id = 2 AND Name > 'a')  # Id eq 1 or Id eq 2
            4 # Id < 3 AND Name <> 'ITEM 0'        # Id lt 3
            4 # Id < 3 AND LOWER(Name) = 'item 0'  # Id lt 3
            4 # Name NOT LIKE 'item%'              #
            4 # Id = 1 OR Name > 'item 8'          #
            """)
    void sendsWhatCannotLoseRows(int version, String condition, String filter) throws SQLException {
        try (ODataTestService shop = Shop.start(version)) {
            checked(shop, "SELECT Id FROM Items WHERE " + condition);
            assertThat(shop.exchanges().get(0).request().parameter("$filter").orElse(null))
                    .isEqualTo(filter);
            assertThat(shop.exchanges()).allMatch(exchange -> exchange.status() == 200);
        }
    }

    @Test
    void dateIsComparedWithADate() throws SQLException {
        List<Column> columns = List.of(new Column("Id", DataType.INTEGER, false), Column.of("Due", DataType.DATE));
        service.serve(EntityCatalog.of(EntitySet.generated("Bills", columns, List.of("Id"), 5, n ->
                new Object[] {n, LocalDate.of(2026, 1, 1 + n)})));
        assertThat(checked(service, "SELECT Id FROM Bills WHERE Due < TIMESTAMP '2026-01-02 12:00:00'"))
                .containsExactly("0", "1");
        assertThat(service.rowsSent()).isEqualTo(2);
    }

    @Test
    void limitMovesOnlyItsRows() throws SQLException {
        checked(service, "SELECT Id FROM Items WHERE Code = 'b' LIMIT 10");
        assertThat(service.dataRequests()).containsExactly("Items?$filter=Code eq 'b'&$select=Id,Code&$top=10");
        assertThat(service.rowsSent()).isEqualTo(10);
    }

    @Test
    void limitStopsAtThePageThatFillsItWhenTheFilterIsIgnored() throws SQLException {
        checked(service.quirks(Quirk.IGNORES_FILTER), "SELECT Id FROM Items WHERE Code = 'b' LIMIT 10");
        assertThat(service.rowsSent()).isEqualTo(10 + 60);
    }

    @Test
    void limitGetsPastAnOddPageSizeWithNoLink() throws SQLException {
        service.pageSize(7).quirks(Quirk.TOP_SUPPRESSES_LINKS);
        assertThat(checked(service, "SELECT Id FROM Items LIMIT 10")).hasSize(10);
    }

    @Test
    void orderWithLimitIsConfirmedByASecondRequest() throws SQLException {
        assertThat(checked(service, "SELECT Id FROM Items ORDER BY Price DESC NULLS LAST LIMIT 3"))
                .containsExactly("112", "111", "109");
        assertThat(service.dataRequests())
                .containsExactly(
                        "Items?$select=Id,Price&$orderby=Price desc&$top=3",
                        "Items?$filter=Price gt 109&$select=Id,Price");
    }

    @Test
    void textOrderStaysLocal() throws SQLException {
        checked(service.quirks(Quirk.IGNORES_CASE), "SELECT Name FROM Items ORDER BY Name LIMIT 3");
        assertThat(service.dataRequests()).noneMatch(url -> url.contains("$orderby") || url.contains("$top"));
    }

    @Test
    void countAsksTheService() throws SQLException {
        assertThat(checked(service, "SELECT COUNT(*) FROM Items")).containsExactly("113");
        assertThat(service.dataRequests()).containsExactly("Items/$count");
    }

    @Test
    void cappedCountIsNotBelieved() throws SQLException {
        assertThat(checked(service.quirks(Quirk.COUNT_CAPPED), "SELECT COUNT(*) FROM Items"))
                .containsExactly("113");
    }

    @Test
    void filteredCountIsAskedOnlyOfATrustedService() throws SQLException {
        String sql = "SELECT COUNT(*) FROM Items WHERE Code <> 'b'";
        checked(service, sql);
        assertThat(service.dataRequests()).first().isEqualTo("Items?$select=Code,Id");
        service.clear();
        checked(service, sql, "pushdown=trust");
        assertThat(service.dataRequests()).containsExactly("Items/$count?$filter=Code ne 'b' and Code ne null");
    }

    @Test
    void trustKeepsRowsThatTheServiceChoseToSend() throws SQLException {
        try (Connection connection = service.quirks(Quirk.IGNORES_FILTER).connect("pushdown=trust")) {
            assertThat(rows(connection, "SELECT Id FROM Items WHERE Added > TIMESTAMP '2026-01-01 00:00:20'"))
                    .hasSize(Shop.ITEMS);
        }
    }

    @Test
    void longListIsFetchedInPartsSideBySide() throws SQLException {
        CountDownLatch together = new CountDownLatch(3);
        service.quirks(Quirk.FEW_TERMS).intercept((request, reply) -> {
            if (request.parameter("$filter").isEmpty()) {
                return reply;
            }
            together.countDown();
            try {
                return together.await(20, TimeUnit.SECONDS)
                        ? reply
                        : LoopbackReply.of(403, "text/plain", "one at a time");
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
        checked(service, "SELECT Id FROM Items WHERE Id IN (" + FORTY_IDS + ")");
        assertThat(service.dataRequests()).hasSize(3);
        assertThat(service.rowsSent()).isEqualTo(40);
    }

    @Test
    void longValuesAreSplitByUrlLength() throws SQLException {
        String names = IntStream.range(0, 12)
                .mapToObj(n -> "'" + "é".repeat(60) + n + "'")
                .collect(joining(", "));
        checked(service.quirks(Quirk.SHORT_URLS), "SELECT Id FROM Items WHERE Name IN ('item 3', " + names + ")");
        assertThat(service.exchanges()).hasSizeBetween(3, 5).allMatch(exchange -> exchange.status() == 200);
        assertThat(service.rowsSent()).isOne();
    }

    @Test
    void refusedPartsShareOnePlainReadAndOneWarning() throws SQLException {
        String sql = "SELECT Id FROM Items WHERE Id IN (" + FORTY_IDS + ")";
        checked(service.quirks(Quirk.REFUSES_OPTIONS), sql);
        assertThat(service.rowsSent()).isEqualTo(Shop.ITEMS);
        try (Connection connection = service.connect("pushdown=trust")) {
            assertThat(rows(connection, sql)).hasSize(40);
            assertThat(warnings(connection, sql)).singleElement().asString().contains("501", "without pushdown");
        }
    }

    @Test
    void pageSizeIsNotAskedForBesideTop() throws SQLException {
        try (Connection connection = service.connect("pageSize=11")) {
            assertThat(rows(connection, "SELECT Id FROM Items")).hasSize(Shop.ITEMS);
            assertThat(service.dataRequests()).hasSize(11);
            service.clear();
            assertThat(rows(connection, "SELECT Id FROM Items LIMIT 12")).hasSize(12);
            assertThat(service.exchanges().get(0).request().header("Prefer")).isEmpty();
        }
    }

    @Test
    void obeysCapabilitiesUnderAnAlias() throws SQLException {
        service.editMetadata(metadata -> metadata.replace("Namespace=\"Sample\"", "Namespace=\"Sample\" Alias=\"self\"")
                .replace("</Schema>", """
                        <Annotations Target="self.Container/Items">
                          <Annotation Term="Capabilities.TopSupported" Bool="false"/>
                          <Annotation Term="Capabilities.CountRestrictions">
                            <Record><PropertyValue Property="Countable"><Bool>false</Bool></PropertyValue></Record>
                          </Annotation>
                          <Annotation Term="Org.OData.Capabilities.V1.FilterRestrictions"><Record>
                            <PropertyValue Property="NonFilterableProperties">
                              <Collection><PropertyPath>Price</PropertyPath></Collection>
                            </PropertyValue>
                          </Record></Annotation>
                        </Annotations></Schema>"""));
        checked(service, "SELECT Id FROM Items WHERE Price = 4 AND Id < 9");
        assertThat(service.dataRequests()).containsExactly("Items?$filter=Id lt 9&$select=Id,Price");
        service.clear();
        checked(service, "SELECT COUNT(*) FROM Items UNION ALL SELECT * FROM (SELECT Id FROM Items LIMIT 1)");
        assertThat(service.dataRequests()).noneMatch(url -> url.contains("$count") || url.contains("$top"));
    }

    @Test
    void obeysSapAttributes() throws SQLException {
        try (ODataTestService sap = Shop.start(2)
                        .editMetadata(metadata -> metadata.replace("<Schema ", "<Schema xmlns:sap=\"urn:any\" ")
                                .replace("Name=\"ItemsType\"", "Name=\"ItemsType\" sap:semantics=\"aggregate\"")
                                .replace("Name=\"Price\"", "Name=\"Price\" sap:filterable=\"false\"")
                                .replace("Name=\"Serial\"", "Name=\"Serial\" sap:sortable=\"false\"")
                                .replace("Name=\"Sold\"", "Name=\"Sold\" sap:required-in-filter=\"true\""));
                Connection safe = sap.connect();
                Connection off = sap.connect("pushdown=off")) {
            assertThat(rows(safe, "SELECT Id FROM Items WHERE Sold AND Price = 3"))
                    .containsExactly("3");
            assertThat(rows(safe, "SELECT Id FROM Items WHERE Sold ORDER BY Serial LIMIT 1"))
                    .containsExactly("0");
            assertThat(rows(off, "SELECT Id FROM Items WHERE Sold AND Id = 3")).containsExactly("3");
            assertThat(sap.dataRequests())
                    .hasSize(6)
                    .containsOnly("Items?$filter=Sold eq true", "Items?$filter=Sold eq true&$skip=38&$top=1");
            assertThatThrownBy(() -> rows(safe, "SELECT Id FROM Items"))
                    .hasMessageContainingAll("only with a filter", "WHERE Sold = ");
        }
    }
}
