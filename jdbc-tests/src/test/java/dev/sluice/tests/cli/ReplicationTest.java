package dev.sluice.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sluice.tests.Cli;
import dev.sluice.tests.Manual;
import dev.sluice.tests.Sql;
import dev.sluice.tests.load.PostgresServer;
import dev.sluice.tests.load.SmallTables;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code LOAD INTO schema.*}, and the keys that it depends on. */
class ReplicationTest extends Project {
    @Test
    void patternsChooseTablesInAnyCaseAndViewsOnlyByTheirFullName() {
        Cli result = sql(
                "LOAD INTO erp.* MERGE FROM trading ONLY ('c*', 'PRODUCTS', 'categories_products') EXCEPT ('*omers')");

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(rows("SELECT target FROM sys.loads ORDER BY 1"))
                .containsExactly("erp.Categories", "erp.Categories_Products", "erp.Products");
        assertThat(rows("SELECT COUNT(*) FROM wh.erp.Products")).containsExactly("26");
    }

    @Test
    void aDryRunListsEachTableAndLaterStatementsSeeThem() throws IOException {
        Cli result = run("""
                LOAD INTO wh.erp.* MERGE INCREMENTAL BY OrderDate FROM trading EXCEPT ('Cust*');
                ASSERT (SELECT MAX(Freight) FROM wh.erp.Orders) > 0;
                """, "--dry-run");

        assertThat(result.err()).startsWith("Checked 2 of 2");
        assertThat(result.out())
                .contains(
                        "Orders: merging on OrderID; after the first run, a lower bound on OrderDate",
                        "Order_Details: merging on OrderID, ProductID; read in full, as it has no column OrderDate",
                        "Customers: left out, as EXCEPT 'Cust*' matches it",
                        "Categories_Products: left out, as it is a view");
        assertThat(files()).containsExactly("job.sql", "sluice.yaml");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            wh.* FROM trading ONLY ('Orders', 'Ordrs')  | ONLY 'Ordrs' matches no table. There is no table Ordrs in trading. Did you mean Orders?
            wh.* FROM trading ONLY ('Nope*')            | ONLY 'Nope*' matches no table of trading.
            wh.* FROM trading EXCEPT ('Order%')         | The wildcard is *.
            wh.* FROM trading EXCEPT ('*')              | trading has no table to load.
            wh.* FROM trading ONLY (NULL)               | A pattern of ONLY is NULL.
            wh.* FROM tradin                            | Did you mean trading?
            nowhere.erp.* FROM trading                  | There is no warehouse nowhere.
            wh.* SELECT 1                               | goes on with its mode, OPTIONS and FROM source.
            wh.erp FROM trading                         | write LOAD INTO schema.* FROM source.
            """)
    void aMistakeLoadsNothing(String rest, String error) {
        assertThat(sql("LOAD INTO " + rest).err()).contains(error);
        assertThat(rows("SELECT target FROM sys.loads WHERE outcome <> 'failed'"))
                .isEmpty();
    }

    @Test
    void aDatabasesTableWithoutAKeyIsReplacedAndItsLogIsLeftOut() {
        sql("""
                LOAD INTO notes SELECT 1 AS n;
                EXECUTE ON wh 'create table "odd ""name" (id integer primary key, n integer)';
                EXECUTE ON wh 'insert into "odd ""name" values (1, 2)'
                """);
        String load = "LOAD INTO copy.* MERGE OPTIONS (delete_missing = true) FROM wh;";

        assertThat(sql(load + load).err()).doesNotContain("Error");

        assertThat(rows("SELECT n FROM wh.copy.notes UNION ALL SELECT n FROM wh.copy.\"odd \"\"name\""))
                .containsExactlyInAnyOrder("1", "2");
        assertThat(rows("SELECT DISTINCT mode FROM sys.loads WHERE target LIKE 'copy.%' ORDER BY 1"))
                .containsExactly("merge", "replace");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT Freight, OrderID AS n FROM Orders WHERE Freight > 1                                  | n
            SELECT DISTINCT * FROM Order_Details                                                        | OrderID, ProductID
            WITH o AS (SELECT * FROM Orders) SELECT * FROM o LEFT JOIN Customers USING (CustomerID)     | OrderID
            SELECT * FROM Orders o JOIN Order_Details d ON d.OrderID = o.OrderID                        | OrderID_2, ProductID
            SELECT o.* FROM Orders o JOIN Order_Details d ON d.OrderID = o.OrderID                      |
            SELECT o.* FROM Orders o JOIN Customers c ON c.Country = o.ShipCountry                      |
            SELECT o.* FROM Orders o RIGHT JOIN Customers c ON c.CustomerID = o.CustomerID              |
            SELECT OrderID FROM Order_Details                                                           |
            SELECT OrderID / 2 AS OrderID FROM Orders                                                   |
            SELECT * FROM Orders UNION ALL SELECT * FROM Orders                                         |
            SELECT * FROM Orders, UNNEST(ARRAY[1, 2]) AS u (n)                                          |
            """)
    void aQueryKeepsItsTablesKeyUnlessItDropsItOrCanRepeatARow(String query, String key) {
        Cli result = sql("LOAD INTO t MERGE " + query, "--dry-run");

        assertThat(result.out() + result.err()).contains(key == null ? "no known key" : "merging on " + key + "\n");
    }

    @Test
    void theManualsStatementsRun() throws IOException {
        String url = "jdbc:sluice:odata:url=" + service.url() + ";warehouse=" + folder.resolve("w.duckdb");

        Cli result = Cli.run("sql", "-u", url, String.join("", Manual.examples("docs/replication.md", "sql")));

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out()).containsPattern("erp.Orders +\\W* succeeded");
    }

    @Test
    void aRunsLoadsShareAnIdAndSayWhatTheyDidEvenIfTheyFailWhilePlanned() {
        String load =
                "LOAD INTO wh.* MERGE OPTIONS (types = 'CategoryName VARCHAR') FROM trading ONLY ('Categories', 'Products')";

        assertThat(sql(load).err())
                .contains(
                        "Loaded 6 rows into wh.Categories: 6 inserted, 0 updated, 0 deleted.", "Products: types names");
        assertThat(sql("LOAD INTO Categories MERGE SELECT CategoryID, 'Dairy' AS CategoryName FROM Categories")
                        .err())
                .matches("Loaded 6 rows in .* s: 0 inserted, 5 updated, 0 deleted.\n");
        sql("LOAD INTO t SELECT Nope FROM Orders");

        assertThat(rows("""
                SELECT target, outcome, updated, COUNT(*) OVER (PARTITION BY run_id), error LIKE '%no column Nope%'
                FROM sys.loads ORDER BY 1, started_at"""))
                .containsExactly(
                        "Categories,succeeded,0,2,",
                        "Categories,succeeded,5,1,",
                        "Products,failed,,2,false",
                        "t,failed,,1,true");
    }

    @Test
    void sysColumnsShowsKeys() {
        assertThat(
                        rows(
                                "SELECT column_name, key_position FROM sys.columns WHERE table_name = 'Order_Details' AND position < 4"))
                .containsExactly("OrderID,1", "ProductID,2", "UnitPrice,");
    }

    @Test
    void asManyTablesAsTheParallelismAreReadAtOnceAfterOneLookAtTheMetadata() throws SQLException {
        try (SmallTables erp = new SmallTables(List.of("a", "b", "c", "d", "e"), 1);
                Connection sluice = connect(erp, 3)) {
            CountDownLatch three = new CountDownLatch(3);
            AtomicInteger alone = new AtomicInteger();
            erp.gate = request -> {
                if (!request.path().contains("metadata")) {
                    three.countDown();
                    alone.addAndGet(Uninterruptibles.awaitUninterruptibly(three, Duration.ofSeconds(20)) ? 0 : 1);
                }
                return null;
            };

            assertThat(Sql.update(sluice, "LOAD INTO warehouse.* FROM odata ONLY (?)", "*"))
                    .isEqualTo(5);

            assertThat(alone).hasValue(0);
            assertThat(erp.paths).filteredOn(path -> path.contains("metadata")).hasSize(1);
        }
    }

    @Test
    void aCancelStopsTheTablesThatAreLeft() throws SQLException {
        try (SmallTables erp = new SmallTables(List.of("a", "b", "c"), 1);
                Connection sluice = connect(erp, 1);
                Statement statement = sluice.createStatement()) {
            erp.gate = request -> {
                if (request.path().equals("/b")) {
                    cancel(statement);
                }
                return null;
            };

            assertThatThrownBy(() -> statement.execute("LOAD INTO warehouse.* FROM odata"))
                    .hasMessageStartingWith("2 of 3 tables failed, and 1 loaded.")
                    .hasFieldOrPropertyWithValue("SQLState", "57014");
            assertThat(erp.paths).doesNotContain("/c");
        }
    }

    @Test
    void twoTablesAreNeverLoadedIntoOne() throws SQLException {
        PostgresServer server = PostgresServer.get();
        String database = server.createDatabase();
        server.execute(
                database, "create table \"Item\" (n int); create table item (n int); create table other (n int)");
        try (Connection sluice = DriverManager.getConnection("jdbc:sluice:jdbc:url=" + server.url(database) + ";user="
                + PostgresServer.USER + ";warehouse=" + folder.resolve("w.duckdb"))) {
            assertThatThrownBy(() -> Sql.update(sluice, "LOAD INTO warehouse.* FROM jdbc"))
                    .hasMessageContaining("would be one table in the warehouse");
            assertThat(Sql.rows(sluice, "SELECT target FROM sys.loads WHERE outcome = 'succeeded'"))
                    .containsExactly("other");
        }
    }

    private static void cancel(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private Connection connect(SmallTables erp, int parallelism) throws SQLException {
        return DriverManager.getConnection("jdbc:sluice:odata:url=" + erp.url() + ";parallelism=" + parallelism
                + ";warehouse=" + folder.resolve("w.duckdb"));
    }
}
