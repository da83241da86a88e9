package dev.sluice.tests.odata;

import static dev.sluice.tests.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.demo.server.LoopbackReply;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that servers written by others have shown. */
class ServerFaultsTest {
    private static final String ORDERS = """
            <EntityType Name="Order"><Key><PropertyRef Name="OrderID"/></Key>
              <Property Name="OrderID" Type="Edm.String"/><Property Name="Weight" Type="Edm.Double"/>
              <Property Name="ShipTo" Type="t.Address"/>
              <NavigationProperty Name="Lines" Type="Collection(t.Order)"/><NavigationProperty Name="Earlier" Type="t.Order"/>
            </EntityType>
            <ComplexType Name="Address"><Property Name="PostCode" Type="Edm.String"/></ComplexType>
            <Function Name="Find">
              <Parameter Name="text" Type="Edm.String"/><Parameter Name="since" Type="Edm.DateTimeOffset"/>
              <ReturnType Type="Collection(Edm.Int32)"/>
            </Function>
            <EntityContainer Name="C">
              <EntitySet Name="Orders" EntityType="t.Order"/><EntitySet Name="Broken" EntityType="Elsewhere.Type"/>
              <FunctionImport Name="Find" Function="t.Find"/>
            </EntityContainer>""";
    private static final LoopbackReply NOTHING = CannedService.rows(Stream.of());

    @AutoClose
    private final ODataTestService shop = Shop.start(4);

    @AutoClose
    private final CannedService orders = CannedService.v4(ORDERS);

    @ParameterizedTest
    @ValueSource(ints = {400, 500})
    void onlyRefusedTermsAreDroppedAndTheyAreRemembered(int status) throws SQLException {
        shop.intercept(
                (request, reply) -> request.parameter("$filter").orElse("").matches(".*(startswith|Serial).*")
                        ? LoopbackReply.of(status, "text/plain", "Cannot do that")
                        : reply);
        String sql = "SELECT Id FROM Items WHERE Id < 9 AND Name LIKE '%s%%' AND Serial > 0 AND Price > 2";
        try (Connection connection = shop.connect("retryDelay=0ms")) {
            assertThat(rows(connection, sql.formatted("item"))).containsExactly("4", "6", "8");
            String answered = shop.dataRequests().get(shop.dataRequests().size() - 1);
            assertThat(answered).contains("Id lt 9", "Price gt 2", "$select=");
            shop.clear();
            assertThat(rows(connection, sql.formatted("ITEM"))).containsExactly("3", "5", "7");
            assertThat(shop.dataRequests()).containsExactly(answered);
        }
    }

    @Test
    void anOutageIsNotRememberedAsARefusal() throws SQLException {
        try (Connection connection = shop.connect("maxRetries=0")) {
            rows(connection, "SELECT * FROM Shelves");
            shop.intercept((request, reply) -> LoopbackReply.of(500, "text/plain", "Down"));
            assertThatThrownBy(() -> rows(connection, "SELECT Name FROM Items WHERE Id = 3"))
                    .hasMessageContaining("Down");
            shop.intercept((request, reply) -> reply).clear();
            assertThat(rows(connection, "SELECT Name FROM Items WHERE Id = 3")).containsExactly("ITEM 1");
            assertThat(shop.rowsSent()).isOne();
        }
    }

    @Test
    void notNullOnABooleanStaysLocal() throws SQLException {
        try (Connection connection = shop.connect()) {
            assertThat(rows(connection, "SELECT Id FROM Items WHERE Sold IS NOT NULL"))
                    .hasSize(Shop.ITEMS);
            assertThat(shop.dataRequests()).noneMatch(url -> url.contains("$filter"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,b", "a=b"})
    void parentKeyThatThePathLosesGoesInAFilter(String key) throws SQLException {
        orders.on("Orders", CannedService.rows(Stream.of("{'OrderID':'" + key + "','Lines':[{'OrderID':'1'}]}")))
                .on("Orders('" + key + "')/Lines", NOTHING);
        String sql = "SELECT OrderID FROM Orders_Lines WHERE Orders_OrderID = '" + key + "'";
        try (Connection connection = orders.connect();
                Connection walking = orders.connect("supportsExpand=false")) {
            assertThat(rows(connection, sql)).containsExactly("1");
            assertThatThrownBy(() -> rows(walking, sql)).hasMessageContainingAll(key, "supportsExpand");
        }
    }

    @Test
    void argumentsGoInThePath() throws SQLException {
        orders.on("Find(text='A&B',since=2026-01-02T03:04:05Z)", CannedService.rows(Stream.of("7")))
                .on("Find(text=@text,since=@since)", NOTHING);
        try (Connection connection = orders.connect()) {
            assertThat(rows(connection, "SELECT * FROM TABLE(odata.Find('A&B', TIMESTAMP '2026-01-02 03:04:05'))"))
                    .containsExactly("7");
        }
    }

    @Test
    void doubleHasAnExponent() throws SQLException {
        try (Connection connection = orders.on("Orders", NOTHING).connect("pushdown=trust")) {
            rows(connection, "SELECT OrderID FROM Orders WHERE Weight < 2.5");
            assertThat(orders.takeUrls()).containsExactly("Orders?$filter=Weight lt 2.5E0&$select=OrderID,Weight");
        }
    }

    @Test
    void emptyReplyForAToOneTargetIsNoRow() throws SQLException {
        orders.on("Orders('a')", CannedService.reply("{'OrderID':'a'}")).json("Orders('a')/Earlier", "");
        try (Connection connection = orders.connect()) {
            assertThat(rows(connection, "SELECT * FROM Orders_Earlier WHERE Orders_OrderID = 'a'"))
                    .isEmpty();
        }
    }

    @Test
    void aContextWithNoPropertiesIsNoRow() throws SQLException {
        orders.on("Orders('a')", CannedService.reply("{'OrderID':'a'}"))
                .on(
                        "Orders('a')/Earlier",
                        CannedService.reply("{'@odata.context':'$metadata#O','@odata.metadataEtag':'1'}"));
        try (Connection connection = orders.connect()) {
            assertThat(rows(connection, "SELECT Weight FROM Orders_Earlier WHERE Orders_OrderID = 'a'"))
                    .isEmpty();
        }
    }

    @Test
    void aParentKeyWithAQuoteGoesInAFilter() throws SQLException {
        orders.json("Orders", "{\"value\":[{\"OrderID\":\"O'Neil\",\"Lines\":[{\"OrderID\":\"1\"}]}]}");
        try (Connection connection = orders.connect()) {
            assertThat(rows(connection, "SELECT OrderID FROM Orders_Lines WHERE Orders_OrderID = 'O''Neil'"))
                    .containsExactly("1");
        }
    }

    @Test
    void anAlternativeThatNeverMatchesLosesNoRows() throws SQLException {
        orders.on("Orders", request -> {
            String filter = request.parameter("$filter").orElse("");
            String light = "{'OrderID':'light','Weight':null}";
            String named = "{'OrderID':'a','Weight':1}";
            return CannedService.rows(
                    filter.isEmpty()
                            ? Stream.of(light, named)
                            : Stream.of(named).filter(row -> filter.contains("'a'")));
        });
        try (Connection connection = orders.connect()) {
            assertThat(rows(connection, "SELECT OrderID FROM Orders WHERE OrderID = 'a' OR Weight IS NULL"))
                    .containsExactlyInAnyOrder("a", "light");
        }
    }

    @Test
    void rowsInCamelCaseAreRead() throws SQLException {
        orders.on(
                "Orders",
                CannedService.rows(
                        Stream.of(
                                "{'orderID':'a','weight':1.5,'shipTo':{'postCode':'N1'},'lines':[{'orderId':'b','weight':2,'shipTo':null}]}")));
        try (Connection connection = orders.connect()) {
            assertThat(rows(connection, "SELECT * FROM Orders")).containsExactly("a|1.5|N1");
            assertThat(rows(connection, "SELECT * FROM Orders_Lines")).containsExactly("a|b|2.0|null");
            assertThat(orders.takeUrls()).hasSize(2);
        }
    }

    @Test
    void oneBrokenSetLeavesTheOthersInSysColumns() throws SQLException {
        try (Connection connection = orders.connect()) {
            String sql = "SELECT column_name FROM sys.columns WHERE source = 'odata' AND table_name ";
            assertThat(rows(connection, sql + "NOT LIKE 'Orders_%'"))
                    .containsExactly("OrderID", "Weight", "ShipTo_PostCode");
            assertThat(Queries.warnings(connection, sql + "NOT LIKE 'Orders_%'"))
                    .singleElement()
                    .asString()
                    .contains("Broken", "Elsewhere.Type");
            assertThatThrownBy(() -> rows(connection, sql + "= 'Broken'")).hasMessageContaining("Elsewhere.Type");
        }
    }

    @Test
    void functionsAreListed() throws SQLException {
        try (Connection connection = orders.connect()) {
            assertThat(rows(connection, "SELECT * FROM sys.functions WHERE source = 'odata'"))
                    .containsExactly("odata|Find|text VARCHAR, since TIMESTAMP WITH TIME ZONE");
        }
    }
}
