package dev.sluice.tests.odata.whole;

import static dev.sluice.tests.Sql.rows;
import static dev.sluice.tests.odata.Queries.warnings;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.demo.server.EntitySet;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.tests.odata.CannedService;
import dev.sluice.tests.odata.ODataTestService;
import dev.sluice.tests.odata.Quirk;
import dev.sluice.tests.odata.Shop;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When a reply gives reason to doubt that it is whole, the doubt is settled or the statement fails. */
class WholeReadTest {
    private static final List<Column> COLUMNS = List.of(
            new Column("Id", DataType.INTEGER, false),
            Column.of("Name", DataType.VARCHAR),
            Column.of("Unit", DataType.INTEGER));
    private static final String THINGS = """
            <EntityType Name="T"><Key><PropertyRef Name="Id"/></Key><Property Name="Id" Type="Edm.Int32"/></EntityType>
            <EntityContainer Name="C"><EntitySet Name="Things" EntityType="t.T"/></EntityContainer>""";

    private final List<Object[]> table = new CopyOnWriteArrayList<>(IntStream.range(0, 1_203)
            .mapToObj(n -> new Object[] {n, n == 1_100 ? "C++" : n == 1_101 ? "50%41" : "thing " + n, 1})
            .toList());

    @AutoClose
    private final ODataTestService service =
            ODataTestService.v4(new EntitySet("Things", COLUMNS, List.of("Id"), table));

    private static Stream<String> ids(int from, int to) {
        return IntStream.range(from, to).mapToObj(id -> "{'Id':" + id + "}");
    }

    @ParameterizedTest
    @CsvSource({"120, SILENT_CAP", "999, SILENT_CAP", "37, REFUSES_SKIP", "120, IGNORES_SKIP"})
    void capAtAnyNumberIsPassed(int cap, Quirk other) throws SQLException {
        service.pageSize(cap).quirks(Quirk.SILENT_CAP, Quirk.COUNT_CAPPED, other);
        try (Connection connection = service.connect()) {
            assertThat(rows(connection, "SELECT SUM(Unit) FROM Things")).containsExactly("1203");
            assertThat(rows(connection, "SELECT COUNT(*) FROM Things")).containsExactly("1203");
        }
    }

    @Test
    void lastPageIsCheckedFromTenRowsUpUnlessALongerOneHasCome() throws SQLException {
        try (Connection connection = service.connect()) {
            for (int[] rowsAndRequests : new int[][] {{9, 1}, {37, 2}, {36, 1}, {37, 2}, {30, 2}}) {
                service.clear();
                assertThat(rows(connection, "SELECT Id FROM Things WHERE Id < " + rowsAndRequests[0]))
                        .hasSize(rowsAndRequests[0]);
                assertThat(service.dataRequests()).hasSize(rowsAndRequests[1]);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'@odata.count':5,'value':[{'Id':1}]}", "{'d':{'results':[{'Id':1}],'__count':'5'}}"})
    void countInTheReplyThatNothingBearsOutIsAnError(String body) throws SQLException {
        try (CannedService canned = CannedService.v4(THINGS).on("Things", CannedService.reply(body));
                Connection connection = canned.connect()) {
            assertThatThrownBy(() -> rows(connection, "SELECT * FROM Things"))
                    .hasMessageContainingAll("stopped at 1 rows", "it has more");
        }
    }

    @Test
    void whereEveryCheckIsRefusedOnlyARoundFirstPageIsDoubted() throws SQLException {
        AtomicInteger size = new AtomicInteger(37);
        try (CannedService canned = CannedService.v4(THINGS)
                        .on(
                                "Things",
                                request -> request.parameters().isEmpty()
                                        ? CannedService.rows(ids(0, size.get()))
                                        : LoopbackReply.of(400, "text/plain", "No options"));
                Connection connection = canned.connect();
                Connection accepting = canned.connect("acceptUncheckedPage=true")) {
            assertThat(rows(connection, "SELECT * FROM Things")).hasSize(37);
            size.set(100);
            assertThatThrownBy(() -> rows(connection, "SELECT * FROM Things"))
                    .hasMessageContainingAll("100 rows", "acceptUncheckedPage=true");
            assertThat(rows(accepting, "SELECT * FROM Things")).hasSize(100);
        }
    }

    @Test
    void linkBackByWayOfAnEmptyPageIsAnError() throws SQLException {
        try (CannedService canned = CannedService.v4(THINGS)
                        .on("Things", CannedService.reply("{'value':[{'Id':1}],'@odata.nextLink':'?p=2'}"))
                        .on("Things?p=2", CannedService.reply("{'value':[{'Id':2}],'@odata.nextLink':'?p=3'}"))
                        .on("Things?p=3", CannedService.reply("{'value':[],'@odata.nextLink':'?p=2'}"));
                Connection connection = canned.connect()) {
            assertThatThrownBy(() -> rows(connection, "SELECT * FROM Things")).hasMessageContaining("loop");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " LIMIT 1203"})
    void orderThatShiftsIsReadAgainInKeyOrder(String limit) throws SQLException {
        service.pageSize(100).intercept((request, reply) -> {
            if (request.parameter("$orderby").isEmpty()) {
                table.add(0, table.remove(table.size() - 1));
            }
            return reply;
        });
        try (Connection connection = service.connect()) {
            assertThat(rows(connection, "SELECT Name FROM Things" + limit))
                    .hasSize(1_203)
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void rowsThatReallyShareAKeyAreAllGiven() throws SQLException {
        table.add(100, new Object[] {99, "twin", 1});
        try (Connection connection = service.pageSize(100).connect()) {
            assertThat(rows(connection, "SELECT SUM(Unit) FROM Things")).containsExactly("1204");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '"', textBlock = """
            Name = 'C++'                   # 1
            Name = '50%41'                 # 1
            Name IN ('C++', 'thing 7')     # 2
            Name LIKE 'C+%' OR Id = 3      # 2
            Name = 'C++' AND Unit = 1 LIMIT 5 # 1
            """)
    void serviceThatDecodesTwiceLosesNoRow(String condition, int expected) throws SQLException {
        try (Connection connection =
                service.pageSize(100).quirks(Quirk.DECODES_TWICE).connect()) {
            assertThat(rows(connection, "SELECT Id FROM Things WHERE Name = 'A+'"))
                    .isEmpty();
        }
        try (Connection connection = service.connect()) {
            assertThat(rows(connection, "SELECT Id FROM Things WHERE " + condition))
                    .hasSize(expected);
        }
    }

    @Test
    void emptyAnswerIsCheckedOnceForEachKindOfFilter() throws SQLException {
        try (Connection connection = service.connect()) {
            for (String condition : List.of("Name = 'x'", "Name = 'y'", "Unit > 4", "Unit > 5")) {
                assertThat(warnings(connection, "SELECT Id FROM Things WHERE " + condition))
                        .isEmpty();
            }
            assertThat(service.dataRequests())
                    .hasSize(6)
                    .filteredOn(url -> !url.contains("$filter"))
                    .hasSize(2);
        }
    }

    @Test
    void emptyAnswerIsCheckedAsFullyWhenMemoryIsShort() throws SQLException {
        service.intercept(
                (request, reply) -> request.parameter("$filter").isPresent() ? CannedService.rows(Stream.of()) : reply);
        try (Connection connection = service.connect("queryMemory=0")) {
            assertThat(rows(connection, "SELECT Id, Unit FROM Things WHERE Name = 'thing 900'"))
                    .containsExactly("900|1");
        }
    }

    @Test
    void onlyTheMisreadTermIsKeptLocal() throws SQLException {
        service.intercept((request, reply) ->
                request.parameter("$filter").orElse("").contains("Unit gt") ? CannedService.rows(Stream.of()) : reply);
        try (Connection connection = service.connect()) {
            assertThat(rows(connection, "SELECT Id FROM Things WHERE Unit > 0 AND Id < 3"))
                    .containsExactly("0", "1", "2");
            assertThat(service.dataRequests()).last().isEqualTo("Things?$filter=Id lt 3&$select=Id,Unit");
        }
    }

    @Test
    void filterThatIsMisreadInsideExpandIsKeptLocal() throws SQLException {
        try (ODataTestService shop = Shop.start(4)
                        .intercept((request, reply) ->
                                request.parameter("$expand").orElse("").contains("$filter")
                                        ? CannedService.rows(
                                                Stream.of("{'Code':'A','Items':[]}", "{'Code':'b','Items':[]}"))
                                        : reply);
                Connection connection = shop.connect()) {
            assertThat(rows(connection, "SELECT Id FROM Shelves_Items WHERE Price < 3"))
                    .containsExactlyInAnyOrder("1", "2");
        }
    }

    @Test
    void expansionThatIsCutAtAnOddNumberIsReadDirectly() throws SQLException {
        String cut = ids(0, 13).collect(joining(","));
        try (CannedService canned = CannedService.v4(THINGS.replace(
                                "</EntityType>",
                                "<NavigationProperty Name='Kids' Type='Collection(t.T)'/></EntityType>"))
                        .on(
                                "Things",
                                CannedService.rows(Stream.of(
                                        "{'Id':1,'Kids':[" + cut + "]}",
                                        "{'Id':2,'Kids':[" + cut + "]}",
                                        "{'Id':3,'Kids@odata.count':2,'Kids':[{'Id':0}]}")));
                Connection connection = canned.connect()) {
            Map.of(1, 15, 2, 17, 3, 2)
                    .forEach((parent, kids) -> canned.on(
                            "Things(" + parent + ")/Kids",
                            request -> CannedService.rows(ids(
                                    request.parameter("$skip")
                                            .map(Integer::parseInt)
                                            .orElse(0),
                                    kids))));
            assertThat(rows(connection, "SELECT Things_Id, COUNT(Id) FROM Things_Kids GROUP BY 1"))
                    .containsExactlyInAnyOrder("1|15", "2|17", "3|2");
        }
    }
}
