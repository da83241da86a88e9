package dev.sluice.tests.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Sql;
import dev.sluice.tests.odata.Northwind;
import dev.sluice.tests.odata.ODataTestService;
import dev.sluice.tests.odata.Quirk;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How little a query asks of Northwind, served 100 rows to a page. */
class TrafficTest {
    private static final String ALFKI =
            "SELECT o.OrderID, d.ProductID FROM Customers c JOIN Orders o ON o.CustomerID = c.CustomerID"
                    + " JOIN Order_Details d ON d.OrderID = o.OrderID WHERE c.CustomerID = 'ALFKI'";

    private ODataTestService service;

    @BeforeEach
    void start() {
        service = ODataTestService.v4(Northwind.catalog()).pageSize(100);
    }

    @AfterEach
    void stop() {
        if (service != null) {
            service.close();
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            # query => data requests => rows moved
            SELECT * FROM Orders WHERE OrderID = 10248 => 1 => 1
            SELECT * FROM Orders WHERE OrderID BETWEEN 10248 AND 10250 + 7 => 1 => 10
            SELECT * FROM Orders WHERE NOT (Freight < 800 OR ShippedDate IS NULL) => 1 => 4
            SELECT * FROM Customers WHERE Country IN ('Norway', 'Poland') AND UPPER(City) <> 'X' => 1 => 2
            SELECT * FROM Customers WHERE CompanyName LIKE 'Al%' OR (Country = 'Norway' AND LENGTH(City) > 1) => 1 => 2
            SELECT * FROM Orders WHERE CAST(OrderDate AS DATE) = DATE '1997-01-02' - INTERVAL '1' DAY => 1 => 2
            SELECT * FROM Orders WHERE YEAR(OrderDate) = 1996 => 2 => 152
            SELECT * FROM Orders WHERE 1 = 0 => 0 => 0
            SELECT * FROM (SELECT * FROM Orders JOIN Customers USING (CustomerID)) t WHERE 1 = 0 => 0 => 0
            SELECT * FROM Orders LIMIT 0 => 0 => 0
            SELECT OrderID FROM Orders WHERE ShipCountry = 'Germany' LIMIT 10 => 1 => 10
            # A second request proves that the service did not ignore the order.
            SELECT OrderID FROM Orders ORDER BY OrderID DESC LIMIT 3 => 2 => 5
            SELECT COUNT(*) FROM Order_Details => 1 => 0
            SELECT COUNT(*) FROM Orders WHERE ShipCountry = 'Norway' => 1 => 6
            SELECT d.ProductID FROM Order_Details d, Customers c, Orders o WHERE c.CustomerID = o.CustomerID AND o.OrderID = d.OrderID AND c.City = 'Berlin' => 3 => 19
            SELECT c.City, o.OrderID FROM Customers c LEFT JOIN Orders o ON o.CustomerID = c.CustomerID WHERE c.CustomerID IN ('PARIS', 'CENTC') => 2 => 3
            SELECT o.OrderID, c.City FROM Orders o LEFT JOIN Customers c ON o.CustomerID = c.CustomerID ORDER BY o.OrderID LIMIT 2 => 3 => 5
            SELECT OrderID FROM Orders WHERE CustomerID IN (SELECT CustomerID FROM Customers WHERE Country = 'Norway') => 2 => 7
            SELECT City, (SELECT COUNT(*) FROM Orders o WHERE o.CustomerID = c.CustomerID) FROM Customers c WHERE Country = 'Poland' => 2 => 8
            SELECT City FROM Customers c WHERE Country = 'Poland' AND EXISTS (SELECT 1 FROM Orders o WHERE o.CustomerID = c.CustomerID) => 2 => 8
            SELECT City FROM Customers c WHERE Country = 'Finland' AND NOT EXISTS (SELECT 1 FROM Orders o WHERE o.CustomerID = c.CustomerID AND o.ShipCity > c.City) => 2 => 24
            SELECT City FROM Customers c WHERE Country = 'Finland' AND 3 NOT IN (SELECT ShipVia FROM Orders o WHERE o.CustomerID = c.CustomerID) => 2 => 24
            SELECT City, (SELECT OrderID FROM Orders o WHERE o.CustomerID = c.CustomerID ORDER BY Freight LIMIT 1) FROM Customers c WHERE Country = 'Finland' => 2 => 24
            SELECT OrderID FROM Customers c, LATERAL (SELECT OrderID, ROW_NUMBER() OVER (ORDER BY Freight DESC) n FROM Orders o WHERE o.CustomerID = c.CustomerID) x WHERE n = 1 AND Country = 'Finland' => 2 => 24
            SELECT OrderID FROM Orders WHERE CustomerID = (SELECT CustomerID FROM Customers WHERE Country = 'Poland') => 2 => 8
            SELECT CustomerID FROM Customers c WHERE NOT EXISTS (SELECT 1 FROM Shippers s WHERE NOT EXISTS (SELECT 1 FROM Orders o WHERE o.CustomerID = c.CustomerID AND o.ShipVia = s.ShipperID)) AND Country = 'Finland' => 3 => 27
            SELECT OrderID FROM Customers c, Orders o WHERE (o.CustomerID = c.CustomerID AND Country = 'Poland' AND ShipVia = 3) OR (o.CustomerID = c.CustomerID AND Country = 'Norway' AND ShipVia = 2) => 2 => 13
            SELECT * FROM Orders WHERE CAST(TRUNC(EXTRACT(YEAR FROM OrderDate)) AS INTEGER) = 1996 => 2 => 152
            SELECT * FROM Orders WHERE CAST(TRUNC(EXTRACT(YEAR FROM OrderDate)) AS INTEGER) IN (1995, 1996) => 2 => 152
            SELECT * FROM Orders WHERE DATE_PART('year', OrderDate) BETWEEN 1990 AND 1996.5 => 2 => 152
            SELECT * FROM Orders WHERE DATE_TRUNC('month', OrderDate) = TIMESTAMP '1996-07-01 00:00:00' => 1 => 22
            SELECT * FROM Orders WHERE DATE_TRUNC('MONTH', CAST(OrderDate AS TIMESTAMP)) < '1996-07-02' => 1 => 22
            SELECT * FROM Orders WHERE CAST(DATE_TRUNC('month', OrderDate) AS DATE) IN ('1996-07-01', '1996-08-01') => 1 => 47
            SELECT * FROM Orders WHERE DATE_TRUNC('month', OrderDate) = '1996-07-02' => 0 => 0
            SELECT o.OrderID FROM Orders o JOIN Customers c ON o.CustomerID = c.CustomerID WHERE c.City = 'Atlantis' => 2 => 91
            SELECT c.City, o.OrderID FROM Customers c JOIN Orders o ON o.CustomerID = c.CustomerID => 10 => 921
            """)
    void movesLittle(String sql, int requests, int rows) throws SQLException {
        List<String> pushed = run(sql);
        assertThat(List.of(requests().size(), (int) service.rowsSent()))
                .as("%s", service.dataRequests())
                .containsExactly(requests, rows);
        assertThat(pushed).containsExactlyInAnyOrderElementsOf(run(sql, "pushdown=off"));
    }

    @Test
    void aThreeWayJoinForOneCustomerReadsOnlyItsRows() throws SQLException {
        List<String> pushed = run(ALFKI);
        assertThat(pushed).hasSize(12);
        // The fourth checks that the 12 lines, the longest page so far, are not a cap.
        assertThat(service.dataRequests()).hasSize(4);
        assertThat(service.rowsSent()).isEqualTo(19);

        service.clear();
        assertThat(run(ALFKI, "pushdown=off")).containsExactlyInAnyOrderElementsOf(pushed);
        assertThat(requests()).hasSize(32);
        assertThat(service.rowsSent()).isEqualTo(3_076);
    }

    @Test
    void tooManyKeysMeanAScan() throws SQLException {
        run("SELECT d.Quantity FROM Orders o JOIN Order_Details d ON d.OrderID = o.OrderID WHERE o.Freight > 1");
        assertThat(service.dataRequests()).noneMatch(url -> url.startsWith("Order_Details") && url.contains("$filter"));
    }

    @Test
    void aJoinOfTwoLongTablesNeedsOnlyOneRequestInFlight() throws SQLException {
        assertThat(run("SELECT COUNT(*) FROM Orders o JOIN Order_Details d ON d.OrderID = o.OrderID", "parallelism=1"))
                .containsExactly("2155");
    }

    @Test
    void aWarehouseTableSendsItsKeys(@TempDir Path folder) throws SQLException {
        try (Connection connection = service.connect("warehouse=" + folder.resolve("w.duckdb"))) {
            Sql.update(connection, "LOAD INTO wanted SELECT * FROM (VALUES 10248, 10249, 99) t (id)");
            assertThat(Sql.rows(
                            connection,
                            "SELECT o.CustomerID FROM Orders o JOIN warehouse.wanted w ON w.id = o.OrderID"))
                    .containsExactlyInAnyOrder("VINET", "TOMSP");
        }
        assertThat(service.dataRequests()).hasSize(1);
        assertThat(service.rowsSent()).isEqualTo(2);
    }

    @Test
    void parametersArePushedAsLiteralsAre() throws SQLException {
        try (Connection connection = service.connect()) {
            assertThat(Sql.rows(
                            connection,
                            "SELECT OrderID FROM Orders WHERE ShipCountry = ? AND OrderDate >= ? LIMIT ?",
                            "Germany",
                            LocalDate.of(1998, 1, 1),
                            3))
                    .hasSize(3);
        }
        assertThat(service.dataRequests())
                .singleElement()
                .asString()
                .contains("ShipCountry eq 'Germany'", "OrderDate ge 1998-01-01T00:00:00Z", "$top=3");
    }

    @Test
    void maxRowsIsALimitEvenWhereTheFilterIsIgnored() throws SQLException {
        try (Connection connection = service.connect();
                Statement statement = connection.createStatement()) {
            statement.setMaxRows(10);
            String sql = "SELECT ShipCountry FROM Orders WHERE ShipCountry = 'Germany'";
            assertThat(Sql.rows(statement.executeQuery(sql))).hasSize(10).containsOnly("Germany");
            assertThat(service.rowsSent()).isEqualTo(10);

            service.quirks(Quirk.IGNORES_FILTER);
            assertThat(Sql.rows(statement.executeQuery(sql))).hasSize(10).containsOnly("Germany");
        }
    }

    @Test
    void aFilteredCountIsTheServicesOnlyUnderTrust() throws SQLException {
        assertThat(run("SELECT COUNT(*) FROM Orders WHERE ShipCountry = 'Germany'", "pushdown=trust"))
                .containsExactly("122");
        assertThat(service.rowsSent()).isZero();
    }

    @Test
    void aCappedCountIsNotBelieved() throws SQLException {
        service.quirks(Quirk.COUNT_CAPPED);
        assertThat(run("SELECT COUNT(*) FROM Orders")).containsExactly("830");
    }

    @Test
    void explainSaysWhatIsSentAndWhatIsNotAndSendsNothing() throws SQLException {
        String plan = String.join("\n", run("EXPLAIN " + ALFKI + " AND UPPER(c.City) = 'BERLIN' ORDER BY 1 LIMIT 5"));
        assertThat(service.dataRequests()).isEmpty();
        assertThat(plan)
                .contains("Stop after 5 rows")
                .contains("request: GET " + service.url() + "/Customers")
                .contains("sent, and checked again locally: CustomerID = 'ALFKI'")
                .contains("local: UPPER(City) = 'BERLIN' (a source is sent only")
                .contains("the first is read, and its keys are sent to the second")
                .contains("the join's keys for OrderID");
    }

    /** Leaves out the checks for a cap, since whether a page is the longest so far is a race between the sides of a join. */
    private List<String> requests() {
        return service.dataRequests().stream()
                .filter(url -> !url.matches(".*\\$skip=\\d+&\\$top=1"))
                .toList();
    }

    private List<String> run(String sql, String... settings) throws SQLException {
        try (Connection connection = service.connect(settings)) {
            return Sql.rows(connection, sql);
        }
    }
}
