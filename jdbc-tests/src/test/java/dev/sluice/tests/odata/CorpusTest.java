package dev.sluice.tests.odata;

import static dev.sluice.tests.Sql.rows;
import static dev.sluice.tests.odata.Queries.columnNames;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackServer;
import dev.sluice.tests.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real services' metadata, and replies captured from them. */
class CorpusTest {
    @AutoClose
    private final LoopbackServer elsewhere = LoopbackServer.start(
            request -> LoopbackReply.of(403, "text/plain", "A link was followed to another origin."));

    /** The numbers of tables are those of the EntitySet and Singleton elements in each document. */
    @ParameterizedTest
    @CsvSource({
        "1c-enterprise-v3, 94,",
        "astoria-v3, 24, Customer_Orders",
        "business-central-v4, 87, companies_salesOrders_salesOrderLines",
        "dataverse-v4, 269, accounts_contact_customer_accounts",
        "insight-webapi-v3, 5,",
        "msgraph-v1-v4, 72, users_mailFolders_messages",
        "northwind-v2, 26, Categories_Products",
        "northwind-v4, 26, Categories_Products",
        "odatademo-v2, 3, Products_Category",
        "odatademo-v3, 7, Products_Categories",
        "odatademo-v4, 7, Persons_PersonDetail",
        "sap-demo-flight-v2, 2, z_demo_flightCollection_flight_data_r",
        "sap-s4-business-partner-v2, 36, A_BusinessPartner_to_BusinessPartnerAddress",
        "sap-s4-sales-accounting-v2, 44, C_SalesDeductionByMonth_Results",
        "sap-s4-sales-order-v4, 88,",
        "sharepoint-online-v3, 587, Lists_Items",
        "successfactors-background-v2, 1,",
        "successfactors-picklist-v2, 3, Picklist_picklistOptions",
        "trippin-rw-v4, 5, People_Trips_PlanItems"
    })
    void listsTablesViewsAndColumns(String name, int tableCount, String view) throws Exception {
        try (CannedService service = CannedService.fromCorpus(name);
                Connection connection = service.connect()) {
            DatabaseMetaData metadata = connection.getMetaData();
            List<String> tables = rows(metadata.getTables(null, "odata", "%", new String[] {"TABLE"}), "TABLE_NAME");
            List<String> views = rows(metadata.getTables(null, "odata", "%", new String[] {"VIEW"}), "TABLE_NAME");
            assertThat(tables).hasSize(tableCount);
            Set<String> withoutColumns = new HashSet<>(tables);
            withoutColumns.addAll(views);
            try (ResultSet columns = metadata.getColumns(null, "odata", "%", "%")) {
                while (columns.next()) {
                    withoutColumns.remove(columns.getString("TABLE_NAME"));
                }
            }
            assertThat(withoutColumns).isEmpty();
            assertThat(columnNames(connection, "SELECT * FROM \"" + (view == null ? tables.get(0) : view) + "\""))
                    .isNotEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "astoria-v3, Car.json, 24",
        "astoria-v3, Customer.json, 2",
        "astoria-v3, Product.json, 10",
        "business-central-v4, companies.json, 2",
        "msgraph-v1-v4, groups.json, 49",
        "northwind-v2, Categories.expand-Products.atom.xml, 8",
        "northwind-v2, Products.atom.xml, 20",
        "odatademo-v2, Categories.expand-Products.atom.xml, 2",
        "odatademo-v2, Products.expand-Category.atom.xml, 5",
        "odatademo-v3, Products.atom.xml, 11",
        "odatademo-v4, PersonDetails.json, 7",
        "odatademo-v4, Persons.json, 7",
        "odatademo-v4, Products.atom.xml, 11",
        "odatademo-v4, Products.json, 11",
        "odatademo-v4, Suppliers.json, 2",
        "sap-demo-flight-v2, z_demo_flightCollection.atom.xml, 2",
        "successfactors-background-v2, Background_SpecialAssign.json, 3",
        "successfactors-picklist-v2, Picklist.expand-picklistOptions.json, 1",
        "trippin-rw-v4, People.expand-Trips-Friends.json, 20"
    })
    void readsEveryValueOfACapturedReply(String name, String file, int rowCount) throws Exception {
        List<Map<String, Object>> expected = CapturedReply.entities(Corpus.path("odata/" + name + "/" + file));
        assertThat(expected).hasSize(rowCount);
        try (CannedService service = replaying(name, file);
                Connection connection = service.connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT * FROM " + setOf(file))) {
            for (Map<String, Object> entity : expected) {
                assertThat(result.next()).isTrue();
                CapturedReply.assertSameValues(entity, result);
            }
            assertThat(result.next()).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            northwind-v2 # Categories.expand-Products.atom.xml # Categories_CategoryID, ProductName, UnitPrice FROM Categories_Products # 77 # 1|Chai|18.0000
            odatademo-v2 # Categories.expand-Products.atom.xml # Categories_ID, Name, Description FROM Categories_Products # 7 # 0|Bread|Whole grain bread
            odatademo-v2 # Products.expand-Category.atom.xml # * FROM Products_Category # 5 # 0|0|Food
            odatademo-v3 # Products.atom.xml # Name, Description, Price FROM Products # 11 # Bread|Whole grain bread|2.5
            trippin-rw-v4 # People.expand-Trips-Friends.json # People_UserName, UserName FROM People_Friends # 31 # russellwhyte|scottketchum
            trippin-rw-v4 # People.expand-Trips-Friends.json # People_UserName, Name, Budget FROM People_Trips # 14 # russellwhyte|Trip in US|3000.0
            successfactors-picklist-v2 # Picklist.expand-picklistOptions.json # Picklist_picklistId, id FROM Picklist_picklistOptions # 3 # hrRanking|663469
            """)
    void readsExpandedAndMovedProperties(String name, String file, String query, int rowCount, String first)
            throws Exception {
        try (CannedService service = replaying(name, file);
                Connection connection = service.connect()) {
            assertThat(rows(connection, "SELECT " + query))
                    .hasSize(rowCount)
                    .first()
                    .isEqualTo(first);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"northwind-v2", "northwind-v4"})
    void givesForeignKeys(String name) throws Exception {
        try (CannedService service = CannedService.fromCorpus(name);
                Connection connection = service.connect()) {
            ResultSet keys = connection.getMetaData().getImportedKeys(null, "odata", "Orders");
            assertThat(rows(keys, "FKCOLUMN_NAME", "PKTABLE_NAME", "PKCOLUMN_NAME"))
                    .containsExactlyInAnyOrder(
                            "CustomerID|Customers|CustomerID",
                            "EmployeeID|Employees|EmployeeID",
                            "ShipVia|Shippers|ShipperID");
        }
    }

    @Test
    void givesRemarks() throws Exception {
        try (CannedService service = CannedService.fromCorpus("sap-s4-sales-accounting-v2");
                Connection connection = service.connect()) {
            DatabaseMetaData metadata = connection.getMetaData();
            assertThat(rows(metadata.getTables(null, "odata", "C_RevnVarcCustGrpVH", null), "REMARKS"))
                    .containsExactly("Value help for Customer Group");
            assertThat(rows(metadata.getColumns(null, "odata", "C_BadDebtReserveCountryVH", "%"), "REMARKS"))
                    .containsExactly("Country Key", "Country Name (Max. 50 Characters)");
        }
    }

    @Test
    void obeysARealParameterSet() throws Exception {
        try (CannedService service = CannedService.fromCorpus("sap-s4-sales-accounting-v2");
                Connection connection = service.connect()) {
            assertThatThrownBy(() -> rows(connection, "SELECT * FROM C_SalesDeductionByMonth_Results"))
                    .hasMessageContaining("C_SalesDeductionByMonth_P_CompanyCode = '...'");
            assertThat(service.takeUrls()).isEmpty();
        }
    }

    private static String setOf(String file) {
        return file.substring(0, file.indexOf('.'));
    }

    /** The captured reply is the first page. Its links keep their paths but lead to a second server here. Later pages are empty. */
    private CannedService replaying(String name, String file) throws IOException {
        Path path = Corpus.path("odata/" + name + "/" + file);
        CannedService service = CannedService.fromCorpus(name);
        String body = Files.readString(path)
                .replaceAll(
                        "https?://services.odata.org(?=/[^\"]*skiptoken)|http://localhost:[^/]*", elsewhere.origin());
        LoopbackReply first =
                LoopbackReply.of(200, file.endsWith("json") ? "application/json" : "application/atom+xml", body);
        LoopbackReply empty = LoopbackReply.of(200, "application/json", "{\"value\":[]}");
        return service.on(setOf(file), request -> request.query().contains("$skip") ? empty : first);
    }
}
