package dev.sluice.tests.odata.outside;

import static dev.sluice.tests.odata.outside.ShopData.CODES;
import static dev.sluice.tests.odata.outside.ShopData.ORDER_VALUES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Sql;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares Sluice's rows from an OData server that others wrote with DuckDB's rows from the same {@link ShopData}.
 * {@code -Dsluice.queries} and {@code -Dsluice.seed} choose the random filters and operators.
 */
@Tag("outside")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OutsideServerSuite {
    private static final String NAVIGATION_VIEWS = """
            CREATE VIEW Customers_Orders AS SELECT Code AS Customers_Code, o.* FROM Customers JOIN Orders o ON CustomerCode = Code;
            CREATE VIEW Orders_Customer AS SELECT Id AS Orders_Id, c.* FROM Orders JOIN Customers c ON CustomerCode = Code;
            CREATE VIEW Orders_Lines AS SELECT OrderId AS Orders_Id, * FROM Lines;
            CREATE VIEW Lines_Parent AS SELECT OrderId AS Lines_OrderId, Pos AS Lines_Pos, o.* FROM Lines JOIN Orders o ON Id = OrderId;
            """;

    private static final List<String> OPERATORS = List.of(" = ", " <> ", " < ", " > ", " <= ", " >= ");

    private final Random random = new Random(Long.getLong("sluice.seed", 1));
    private Process server;
    private String url;

    Connection judge;
    Connection sluice;

    /** The command that serves the data. It prints the service's address, and ends with its standard input. */
    abstract ProcessBuilder server(Path folder) throws Exception;

    /** Puts a query in the server's own names. */
    String inServersNames(String query) {
        return query;
    }

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        judge = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = judge.createStatement()) {
            statement.execute(ShopData.script() + NAVIGATION_VIEWS);
        }
        Path errors = folder.resolve("errors");
        server = server(folder).redirectError(errors.toFile()).start();
        BufferedReader output = server.inputReader(UTF_8);
        url = output.lines()
                .filter(line -> line.startsWith("http://"))
                .findFirst()
                .orElse(null);
        assertThat(url).as(Files.readString(errors)).isNotNull();
        new Thread(() -> output.lines().forEach(ignored -> {})).start();
        sluice = DriverManager.getConnection("jdbc:sluice:odata:retryDelay=0ms;url=" + url);
    }

    @AfterAll
    void stop() throws Exception {
        for (Connection connection : Arrays.asList(sluice, judge)) {
            if (connection != null) {
                connection.close();
            }
        }
        if (server != null) {
            server.destroy();
            server.waitFor();
        }
    }

    @Test
    void wholeTablesAndViews() throws Exception {
        compare(Stream.of(
                "SELECT Code, Name, Vip, CAST(Since AS DATE) FROM Customers",
                "SELECT Id, CustomerCode, Note, Paid, Serial, Total, Weight, CAST(Due AS DATE), CAST(CAST(Placed AS TIMESTAMP) AS VARCHAR) FROM Orders",
                "SELECT OrderId, Pos, Quantity FROM Lines",
                "SELECT Customers_Code, Id, Total FROM Customers_Orders",
                "SELECT Orders_Id, Code, Name FROM Orders_Customer",
                "SELECT Orders_Id, Pos, Quantity FROM Orders_Lines",
                "SELECT Lines_OrderId, Lines_Pos, Id, Note FROM Lines_Parent",
                "SELECT COUNT(*) FROM Orders",
                "SELECT COUNT(*) FROM Orders_Lines"));
    }

    @Test
    void comparisonsWithEachValue() throws Exception {
        compare(ORDER_VALUES.keySet().stream()
                .flatMap(column -> Stream.concat(
                        Stream.of(column + " IS NULL", column + " IS NOT NULL"),
                        ORDER_VALUES.get(column).stream()
                                .flatMap(value ->
                                        Stream.of(" = ", pick(OPERATORS)).map(operator -> column + operator + value))))
                .map(condition -> "SELECT Id FROM Orders WHERE " + condition));
    }

    @Test
    void likeWithEachText() throws Exception {
        compare(ORDER_VALUES.get("Note").stream()
                .map(text -> text.substring(1, text.length() - 1).replaceAll("[%_]", "!$0"))
                .flatMap(text -> Stream.of(text + "%", "%" + text, "%" + text + "%"))
                .map(pattern -> "SELECT Id FROM Orders WHERE Note LIKE '" + pattern + "' ESCAPE '!'"));
    }

    @Test
    void randomFiltersOnTablesAndViews() throws Exception {
        List<String> tables = List.of("Orders", "Orders", "Orders", "Customers_Orders", "Lines_Parent");
        compare(Stream.generate(() -> "SELECT Id, Note FROM " + pick(tables) + " WHERE " + condition(2))
                .limit(Integer.getInteger("sluice.queries", 80)));
    }

    @Test
    void navigationFromGivenKeys() throws Exception {
        compare(Stream.of(
                        Stream.concat(CODES.stream(), Stream.of("'NOBODY'", "'Ann'", String.join(", ", CODES)))
                                .flatMap(codes -> Stream.of(
                                        "SELECT Code, Name FROM Customers WHERE Code IN (" + codes + ")",
                                        "SELECT Customers_Code, Id FROM Customers_Orders WHERE Customers_Code IN ("
                                                + codes + ")",
                                        "SELECT Id FROM Customers_Orders WHERE Total >= 10 AND Customers_Code IN ("
                                                + codes + ")")),
                        // Some of these orders have no customer, some no lines, and the first does not exist.
                        Stream.iterate(0, id -> id <= 7, id -> id + 1)
                                .flatMap(id -> Stream.of(
                                        "SELECT Orders_Id, Code FROM Orders_Customer WHERE Orders_Id = " + id,
                                        "SELECT Pos, Quantity FROM Orders_Lines WHERE Orders_Id = " + id,
                                        "SELECT Id, Total FROM Lines_Parent WHERE Lines_Pos = 2 AND Lines_OrderId = "
                                                + id)))
                .flatMap(queries -> queries));
    }

    @Test
    void limitsAndOrders() throws Exception {
        compare(ORDER_VALUES.keySet().stream()
                .flatMap(column -> Stream.of(" NULLS LAST", " NULLS FIRST", " DESC NULLS LAST", " DESC NULLS FIRST")
                        .flatMap(order -> Stream.of(
                                "SELECT Id FROM Orders ORDER BY " + column + order + ", Id LIMIT 30",
                                "SELECT Id FROM Orders WHERE Paid ORDER BY " + column + order
                                        + ", Id DESC LIMIT 4 OFFSET 3"))));
        compare(Stream.of(1, 39, 40, 41, 200)
                .map(limit -> "SELECT COUNT(DISTINCT Id) FROM (SELECT Id FROM Orders LIMIT " + limit + ") t"));
    }

    @Test
    void joinsAndAggregates() throws Exception {
        compare(Stream.of(
                "SELECT c.Code, o.Id FROM Customers c JOIN Orders o ON o.CustomerCode = c.Code WHERE c.Vip",
                "SELECT c.Code, COUNT(o.Id), SUM(o.Total) FROM Customers c LEFT JOIN Orders o ON o.CustomerCode = c.Code GROUP BY 1",
                "SELECT o.Id, c.Name FROM Orders o LEFT JOIN Customers c ON c.Code = o.CustomerCode WHERE o.Id < 30",
                "SELECT o.Id, l.Pos FROM Orders o JOIN Lines l ON l.OrderId = o.Id WHERE o.Total > 10 AND l.Quantity > 0",
                "SELECT o.Id, l.Pos FROM Orders o JOIN Orders_Lines l ON l.Orders_Id = o.Id WHERE o.Note = 'rush'",
                "SELECT c.Code, o.Id FROM Customers c JOIN Customers_Orders o ON o.Customers_Code = c.Code WHERE NOT c.Vip",
                "SELECT o.Id, c.Code FROM Orders o LEFT JOIN Orders_Customer c ON c.Orders_Id = o.Id WHERE o.Id BETWEEN 5 AND 15",
                "SELECT a.Id, b.Id FROM Orders a JOIN Orders b ON a.Placed = b.Placed AND a.Weight = b.Weight WHERE a.Id < 6",
                "SELECT c.Code, o.Id FROM Customers c JOIN Orders o ON o.Due = c.Since AND o.Note = c.Name",
                "SELECT Code FROM Customers WHERE Code NOT IN (SELECT CustomerCode FROM Orders WHERE CustomerCode IS NOT NULL)",
                "SELECT Id FROM Orders o WHERE NOT EXISTS (SELECT 1 FROM Lines WHERE OrderId = o.Id)",
                "SELECT Paid, COUNT(*), COUNT(Note), SUM(Total), MAX(Serial) FROM Orders GROUP BY Paid"));
    }

    /** The address at which the server's rows come in linked pages. */
    String pagedUrl(String url) {
        return url;
    }

    @Test
    void largeTablesAreSlicedWhateverTheirKeys() throws Exception {
        for (String table : ShopData.LARGE_TABLES) {
            try (Connection paged = DriverManager.getConnection(
                            "jdbc:sluice:odata:retryDelay=0ms;pageSize=500;url=" + pagedUrl(url));
                    Statement statement = paged.createStatement()) {
                String query = "SELECT * FROM " + table;
                List<String> rows = Sql.rows(statement.executeQuery(query));
                String requests = String.join("\n", Sql.rows(paged, "SELECT status, \"rows\", url FROM sys.requests"));
                assertThat(rows.stream()
                                .sorted()
                                .toList()
                                .equals(Sql.rows(judge, query).stream().sorted().toList()))
                        .as(requests)
                        .isTrue();
                assertThat((Throwable) statement.getWarnings()).as(requests).isNull();
                assertThat(requests.lines().filter(request -> request.matches(".*filter=.*orderby=[\\w,]+")))
                        .as(requests)
                        .hasSizeGreaterThan(15);
            }
        }
    }

    @Test
    void leastAndGreatest() throws Exception {
        compare(Stream.of("", " WHERE Paid", " WHERE Id > 1000")
                .flatMap(condition -> Stream.of(
                        "SELECT MIN(Id), MAX(Id), MIN(Serial), MAX(Serial), MIN(Total), MAX(Total) FROM Orders"
                                + condition,
                        "SELECT MIN(Weight), MAX(Weight), CAST(MIN(Due) AS DATE), CAST(MAX(Due) AS DATE) FROM Orders"
                                + condition,
                        "SELECT CAST(CAST(MIN(Placed) AS TIMESTAMP) AS VARCHAR), CAST(CAST(MAX(Placed) AS TIMESTAMP) AS VARCHAR) FROM Orders"
                                + condition)));
    }

    /** Or else the other tests could pass with nothing sent. */
    @Test
    void theServerDoesTheFiltering() throws Exception {
        try (Connection fresh = DriverManager.getConnection("jdbc:sluice:odata:retryDelay=0ms;url=" + url)) {
            for (String condition : List.of("Id < 10", "Note = 'rush'", "Serial = 9", "Due = DATE '2026-01-31'")) {
                String total = "SELECT COALESCE(SUM(\"rows\"), 0) FROM sys.requests";
                long before = Long.parseLong(Sql.text(fresh, total));
                assertThat(Sql.rows(fresh, "SELECT Id FROM Orders WHERE " + condition))
                        .isNotEmpty();
                assertThat(Long.parseLong(Sql.text(fresh, total)) - before)
                        .as(condition)
                        .isLessThan(ShopData.ORDERS / 2);
            }
        }
    }

    private String condition(int depth) {
        String column = pick(List.copyOf(ORDER_VALUES.keySet()));
        List<String> values = ORDER_VALUES.get(column);
        return switch (random.nextInt(depth == 0 ? 5 : 11)) {
            case 0 -> column + pick(List.of(" IS NULL", " IS NOT NULL"));
            case 1 -> column + pick(List.of(" IN (", " NOT IN (")) + pick(values) + ", " + pick(values) + ")";
            case 2 -> column + " BETWEEN " + pick(values) + " AND " + pick(values);
            case 3, 4 -> column + pick(OPERATORS) + pick(values);
            case 5 -> "NOT (" + condition(depth - 1) + ")";
            case 6, 7 -> "(" + condition(depth - 1) + " OR " + condition(depth - 1) + ")";
            default -> "(" + condition(depth - 1) + " AND " + condition(depth - 1) + ")";
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void compare(Stream<String> queries) throws SQLException {
        Map<String, String> same = new LinkedHashMap<>();
        queries.forEach(query -> same.put(query, query));
        compare(same);
    }

    /** Takes Sluice's queries, each with the judge's. It reports every one that differs, with the requests that it made. */
    final void compare(Map<String, String> queries) throws SQLException {
        List<String> faults = new ArrayList<>();
        for (String query : queries.keySet()) {
            List<String> expected = answer(judge, queries.get(query));
            Instant start = Instant.now();
            String fault;
            try {
                List<String> actual = answer(sluice, inServersNames(query));
                fault = actual.equals(expected)
                        ? ""
                        : "lacks " + without(expected, actual) + " and adds " + without(actual, expected);
            } catch (SQLException e) {
                fault = e.getMessage();
            }
            if (!fault.isEmpty()) {
                faults.add(query + "\n    " + fault + "\n    "
                        + Sql.rows(
                                sluice,
                                "SELECT status, \"rows\", url FROM sys.requests WHERE started_at >= ? ORDER BY started_at LIMIT 4",
                                start));
            }
        }
        assertThat(faults)
                .withFailMessage("%d of %d differ:%n%s", faults.size(), queries.size(), String.join("\n", faults))
                .isEmpty();
    }

    /** Each row as text, in which a double has one spelling. Without ORDER BY the rows are sorted. */
    private static List<String> answer(Connection connection, String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getObject(i) instanceof Double number ? number : result.getString(i));
                }
                rows.add(row.toString());
            }
        }
        return query.contains("ORDER BY") ? rows : rows.stream().sorted().toList();
    }

    private static List<String> without(List<String> rows, List<String> others) {
        return rows.stream().filter(row -> !others.contains(row)).limit(3).toList();
    }
}
