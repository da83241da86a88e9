package dev.sluice.tests.odata;

import static dev.sluice.tests.Sql.rows;
import static dev.sluice.tests.odata.Queries.columnNames;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntityNavigation;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NavigationTest {
    @AutoClose
    private final ODataTestService service = Shop.start(4);

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            4 # Shelves?$expand=Items($select=Id,Price;$filter=Price lt 3)&$select=Code
            2 # Shelves?$expand=Items&$select=Code,Items/Id,Items/Price
            """)
    void pushesInsideExpandAsFarAsTheVersionAllows(int version, String request) throws SQLException {
        try (ODataTestService shop = Shop.start(version);
                Connection connection = shop.connect()) {
            assertThat(rows(connection, "SELECT Shelves_Code, Id FROM Shelves_Items WHERE Price < 3"))
                    .containsExactlyInAnyOrder("b|1", "C/1|2");
            assertThat(shop.dataRequests())
                    .filteredOn(url -> !url.contains("$skip=34"))
                    .containsExactly(request);
        }
    }

    @ParameterizedTest
    @CsvSource({"4, true", "4, false", "2, true", "2, false"})
    void nullToOnePropertyGivesNoRow(int version, boolean expand) throws SQLException {
        try (ODataTestService shop = Shop.start(version);
                Connection connection = shop.connect("supportsExpand=" + expand)) {
            assertThat(rows(connection, "SELECT * FROM Items_Shelf WHERE Items_Id BETWEEN 9 AND 11"))
                    .containsExactlyInAnyOrder("9|A", "11|C/1");
            assertThat(rows(connection, "SELECT * FROM Items_Shelf WHERE Items_Id IN (9, 10, 999)"))
                    .containsExactly("9|A");
        }
    }

    @Test
    void pushesFilterColumnsAndLimitBelowAGivenKey() throws SQLException {
        try (Connection connection = service.connect()) {
            assertThat(rows(connection, "SELECT Id FROM Shelves_Items WHERE Shelves_Code = 'b' AND Id > 4 LIMIT 2"))
                    .containsExactly("7", "13");
            assertThat(service.dataRequests())
                    .containsExactly("Shelves('b')", "Shelves('b')/Items?$filter=Id gt 4&$select=Id&$top=2");
        }
    }

    @Test
    void keyWithASlashGoesInAFilter() throws SQLException {
        try (Connection connection = service.quirks(Quirk.SLASH_BREAKS_PATH).connect();
                Connection walking = service.connect("supportsExpand=false")) {
            String sql = "SELECT Id FROM Shelves_Items WHERE Shelves_Code = 'C/1'";
            assertThat(rows(connection, sql)).hasSize(33);
            assertThat(service.dataRequests())
                    .containsExactly(
                            "Shelves?$filter=Code eq 'C/1'&$expand=Items($select=Id)&$select=Code",
                            "Shelves('C/1')/Items?$select=Id&$skip=33&$top=1");
            assertThatThrownBy(() -> rows(walking, sql)).hasMessageContainingAll("404", "C%2F1");
        }
    }

    @Test
    void pathThatTheServiceLacksIsNotAnEmptyCollection() throws SQLException {
        service.intercept((request, reply) ->
                request.path().endsWith("/Items") ? LoopbackReply.of(404, "text/plain", "") : reply);
        try (Connection connection = service.connect()) {
            assertThatThrownBy(() -> rows(connection, "SELECT Id FROM Shelves_Items WHERE Shelves_Code = 'b'"))
                    .hasMessageContaining("404");
        }
    }

    @Test
    void capBehindANestedLinkIsPassed() throws SQLException {
        service.pageSize(20).quirks(Quirk.PAGES_EXPAND, Quirk.SILENT_CAP);
        try (Connection connection = service.connect();
                Connection walking = service.connect("supportsExpand=false")) {
            String sql = "SELECT Id FROM Shelves_Items";
            assertThat(rows(connection, sql)).hasSize(101).doesNotHaveDuplicates();
            assertThat(rows(walking, sql)).hasSize(101).doesNotHaveDuplicates();
        }
    }

    @Test
    void collectionTooLargeToHoldIsReadDirectly() throws SQLException {
        List<Column> id = List.of(new Column("Id", DataType.INTEGER, false));
        List<Column> page = List.of(
                new Column("Number", DataType.INTEGER, false),
                Column.of("Id", DataType.INTEGER),
                Column.of("Text", DataType.VARCHAR));
        EntityCatalog library = new EntityCatalog(
                List.of(
                        EntitySet.generated("Books", id, List.of("Id"), 2, n -> new Object[] {n}),
                        EntitySet.generated("Pages", page, List.of("Number"), 502, n ->
                                new Object[] {n, Math.min(n, 1), "x".repeat(10_000)})),
                EntityNavigation.between("Books", "Pages", "Id", "Book"));
        try (Connection connection = service.serve(library).connect()) {
            assertThat(rows(connection, "SELECT Books_Id, COUNT(Text) FROM Books_Pages GROUP BY 1"))
                    .containsExactlyInAnyOrder("0|1", "1|501");
            assertThat(service.dataRequests()).hasSize(3).contains("Books(1)/Pages?$select=Text,Number");
        }
    }

    @Test
    void viewsCanBeHidden() throws SQLException {
        try (Connection shown = service.connect();
                Connection hidden = service.connect("navigationPropertiesAsViews=false")) {
            String[] views = {"VIEW"};
            assertThat(rows(shown.getMetaData().getTables(null, "odata", "%", views), "TABLE_NAME"))
                    .containsExactly("Items_Shelf", "Shelves_Items");
            assertThat(rows(hidden.getMetaData().getTables(null, "odata", "%", null), "TABLE_NAME"))
                    .containsExactly("Items", "Shelves");
        }
    }

    @Test
    void containmentGoesTwoLevelsDeepWithEveryAncestorsKey() throws SQLException {
        try (CannedService canned = CannedService.v4("""
                        <EntityType Name="base"><Key><PropertyRef Name="id"/></Key><Property Name="id" Type="Edm.Int32"/></EntityType>
                        <EntityType Name="company" BaseType="t.base">
                          <NavigationProperty Name="orders" Type="Collection(t.order)" ContainsTarget="true"/>
                        </EntityType>
                        <EntityType Name="order" BaseType="t.base">
                          <NavigationProperty Name="lines" Type="Collection(t.base)" ContainsTarget="true"/>
                        </EntityType>
                        <EntityContainer Name="C">
                          <EntitySet Name="companies" EntityType="t.company"/><Singleton Name="ours" Type="t.company"/>
                        </EntityContainer>""")
                        .json("companies", "{\"value\":[{\"id\":1},{\"id\":2}]}")
                        .json("companies(1)/orders", "{\"value\":[{\"id\":5,\"lines\":[{\"id\":7},{\"id\":8}]}]}")
                        .json(
                                "companies(2)/orders",
                                "{\"value\":[{\"id\":5,\"lines@odata.nextLink\":\"more\",\"lines\":[]}]}")
                        .json("companies(2)/orders(5)/more", "{\"value\":[{\"id\":9}]}")
                        .json("companies(2)/orders(5)/lines", "{\"value\":[{\"id\":9}]}")
                        .json("ours", "{\"id\":1}")
                        .json("ours/orders", "{\"value\":[{\"id\":5}]}");
                Connection connection = canned.connect()) {
            String view = "SELECT * FROM companies_orders_lines";
            assertThat(columnNames(connection, view)).containsExactly("companies_id", "companies_orders_id", "id");
            assertThat(rows(connection, view)).containsExactlyInAnyOrder("1|5|7", "1|5|8", "2|5|9");
            canned.takeUrls();
            assertThat(rows(connection, view + " WHERE companies_id = 2 AND companies_orders_id = 5"))
                    .containsExactly("2|5|9");
            assertThat(canned.takeUrls()).containsExactly("companies(2)/orders(5)/lines");
            assertThat(rows(connection, "SELECT * FROM ours, ours_orders")).containsExactly("1|5");
        }
    }

    @Test
    void parentsThatCannotBeListedAreInputs() throws SQLException {
        try (CannedService canned = CannedService.older(2, """
                        <EntityType Name="Parameters" sap:semantics="parameters">
                          <Key><PropertyRef Name="Currency"/><PropertyRef Name="Day"/></Key>
                          <Property Name="Currency" Type="Edm.String"/><Property Name="Day" Type="Edm.DateTime"/>
                          <NavigationProperty Name="Results" Relationship="t.A" FromRole="P" ToRole="R"/>
                        </EntityType>
                        <EntityType Name="Result"><Key><PropertyRef Name="ID"/></Key><Property Name="ID" Type="Edm.String"/></EntityType>
                        <Association Name="A">
                          <End Role="P" Type="t.Parameters" Multiplicity="1"/><End Role="R" Type="t.Result" Multiplicity="*"/>
                        </Association>
                        <EntityContainer Name="C">
                          <EntitySet Name="Sales" EntityType="t.Parameters"/>
                          <EntitySet Name="Totals" EntityType="t.Result" sap:addressable="false"/>
                        </EntityContainer>""")
                        .json(
                                "Sales(Currency='EUR',Day=datetime'2026-01-02T00:00:00')/Results",
                                "{\"d\":{\"results\":[{\"ID\":\"x\"}]}}")
                        .json("Totals('x')", "{\"d\":{\"ID\":\"x\"}}");
                Connection connection = canned.connect("pushdown=off")) {
            assertThat(rows(connection, """
                    SELECT * FROM Sales_Results
                    WHERE Sales_Currency = 'EUR' AND Sales_Day = TIMESTAMP '2026-01-02 00:00:00'""")).containsExactly("EUR|2026-01-02 00:00:00|x");
            assertThatThrownBy(() -> rows(connection, "SELECT * FROM Sales_Results WHERE Sales_Currency = 'EUR'"))
                    .hasMessageContaining("WHERE Sales_Currency = '...' AND Sales_Day = ...");
            assertThat(rows(connection, "SELECT * FROM Totals WHERE ID IN ('x', 'y')"))
                    .containsExactly("x");
            assertThatThrownBy(() -> rows(connection, "SELECT * FROM Totals"))
                    .hasMessageContaining("does not list Totals");
        }
    }
}
