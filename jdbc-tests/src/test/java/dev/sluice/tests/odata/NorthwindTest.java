package dev.sluice.tests.odata;

import static dev.sluice.tests.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.tests.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real Northwind rows, 100 to a page, under the real service's metadata. */
class NorthwindTest {
    private static ODataTestService start(int version) throws IOException {
        String metadata = Files.readString(Corpus.path("odata/northwind-v" + version + "/metadata.xml"));
        return (version == 4 ? ODataTestService.v4(Northwind.catalog()) : ODataTestService.v2(Northwind.catalog()))
                .pageSize(100)
                .editMetadata(generated -> metadata);
    }

    @ParameterizedTest
    @CsvSource({"4, json", "2, json", "2, atom"})
    void givesTheKnownAnswers(int version, String format) throws Exception {
        try (ODataTestService service = start(version);
                Connection connection = service.connect("dataFormat=" + format)) {
            assertThat(rows(connection, """
                    SELECT (SELECT COUNT(*) FROM Categories), (SELECT COUNT(*) FROM Products),
                           (SELECT COUNT(*) FROM Customers), (SELECT COUNT(*) FROM Order_Details)""")).containsExactly("8|77|91|2155");
            assertThat(rows(connection, "SELECT COUNT(*), SUM(Freight) FROM Orders"))
                    .containsExactly("830|64942.6900");
            assertThat(rows(connection, "SELECT OrderID FROM Orders WHERE ShippedDate IS NULL"))
                    .hasSize(21);
            assertThat(rows(connection, "SELECT CustomerID FROM Customers WHERE Region <> 'SP'"))
                    .hasSize(25);
            assertThat(rows(connection, "SELECT ShipName, OrderDate, ShipRegion FROM Orders WHERE OrderID = 10249"))
                    .containsExactly("Toms Spezialitäten|1996-07-05 00:00:00|null");
        }
    }

    @ParameterizedTest
    @CsvSource({"4, true", "4, false", "2, true", "2, false"})
    void readsCategoriesWithTheirProducts(int version, boolean expand) throws Exception {
        try (ODataTestService service = start(version);
                Connection connection = service.connect("supportsExpand=" + expand)) {
            assertThat(rows(connection, "SELECT * FROM Categories_Products WHERE Categories_CategoryId='1'"))
                    .hasSize(12)
                    .contains("1|1|Chai|1|1|10 boxes x 20 bags|18.0000|39|0|10|false");
            assertThat(service.dataRequests())
                    .containsExactly("Categories(1)/Products", "Categories(1)/Products?$skip=12&$top=1");

            service.clear();
            assertThat(rows(connection, "SELECT * FROM Categories_Products"))
                    .hasSize(77)
                    .doesNotHaveDuplicates();
            assertThat(service.dataRequests())
                    .filteredOn(url -> !url.contains("$skip="))
                    .hasSize(expand ? 1 : 9);

            service.clear();
            try (PreparedStatement statement = connection.prepareStatement(
                    "SELECT ProductID FROM Categories_Products WHERE Categories_CategoryID IN (?, 99)")) {
                statement.setInt(1, 7);
                assertThat(rows(statement.executeQuery())).containsExactly("7", "14", "28", "51", "74");
            }
            assertThat(service.dataRequests()).contains("Categories(7)/Products?$select=ProductID");
        }
    }

    @Test
    void loadsGermanOrdersAndKeepsThemWhenTheServiceDies(@TempDir Path folder) throws Exception {
        Path warehouse = folder.resolve("w.duckdb");
        try (ODataTestService service = start(4);
                Connection connection = service.connect("warehouse=" + warehouse, "retryDelay=0ms");
                Statement statement = connection.createStatement()) {
            assertThat(statement.executeUpdate(
                            "LOAD INTO german_orders SELECT * FROM Orders WHERE ShipCountry = 'Germany'"))
                    .isEqualTo(122);
            assertThat(service.dataRequests()).hasSize(2).first().isEqualTo("Orders?$filter=ShipCountry eq 'Germany'");

            service.dieOnPage(3);
            assertThatThrownBy(() -> statement.executeUpdate("LOAD INTO german_orders SELECT * FROM Orders"))
                    .isInstanceOf(SQLException.class)
                    .hasMessageContainingAll("Orders", "page 3 ended early");
        }
        try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:" + warehouse)) {
            assertThat(rows(duckdb, "SELECT COUNT(*) FROM german_orders")).containsExactly("122");
            assertThat(rows(duckdb, """
                    SELECT typeof(Freight), Freight, epoch(OrderDate)::BIGINT, ShipCity, ShipRegion
                    FROM german_orders WHERE OrderID = 10249""")).containsExactly("DECIMAL(19,4)|11.6100|836524800|Münster|null");
        }
    }
}
