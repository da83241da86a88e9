package dev.sluice.tests.database;

import static dev.sluice.tests.Sql.rows;
import static dev.sluice.tests.database.Sources.nativeQuery;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.demo.server.EntitySet;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.tests.Cli;
import dev.sluice.tests.odata.ODataTestService;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcSourceTest {
    @TempDir
    Path folder;

    @Test
    void joinsATableWithAnODataSetByItsKeys() throws Exception {
        Map<String, String> settings = Sources.create(
                "postgres",
                folder,
                "CREATE TABLE invoices AS SELECT n AS id, ('C' || n)::char(8) AS customer, n * 1.25 AS total"
                        + " FROM generate_series(1, 2000) n");
        EntitySet customers = new EntitySet(
                "Customers",
                List.of(new Column("Code", DataType.VARCHAR, false), Column.of("City", DataType.VARCHAR)),
                List.of("Code"),
                List.of(new Object[] {"C7", "Oslo"}, new Object[] {"C9", "Oslo"}, new Object[] {"C11", "Rome"}));
        try (ODataTestService service = ODataTestService.v4(customers);
                Connection sluice = DriverManager.getConnection("jdbc:sluice:config="
                        + Sources.config(
                                folder,
                                Sources.entry("db", settings),
                                Sources.entry("crm", Map.of("type", "odata", "url", service.url()))))) {
            assertThat(rows(
                            sluice,
                            "SELECT c.Code, i.total FROM crm.Customers c JOIN db.invoices i ON i.customer = c.Code"
                                    + " WHERE c.City = 'Oslo' ORDER BY 1"))
                    .containsExactly("C7|8.75", "C9|11.25");
            assertThat(rows(sluice, "SELECT \"rows\" FROM sys.requests WHERE source = 'db'"))
                    .containsExactly("2");
        }
    }

    @Test
    void fiveMillionRowsGoFromPostgresToDuckDbInASmallHeap() throws Exception {
        Map<String, String> settings = Sources.create("postgres", folder, """
                CREATE VIEW big AS SELECT n AS id, (12345678901234567890.000000001 + n)::numeric(38,9) AS amount,
                  TIMESTAMP '2026-03-29 02:00:00' + n * INTERVAL '1 microsecond' AS at
                FROM (SELECT generate_series(1, 5000000) AS n) s""");
        Path config = Sources.config(folder, Sources.entry("db", settings));

        Cli load = Cli.fork("128m", "sql", "-c", config.toString(), "LOAD INTO copy SELECT * FROM big");

        assertThat(load.status()).as(load.err()).isZero();
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("warehouse.duckdb"))) {
            assertThat(rows(duckDb, """
                    SELECT count(*), count(DISTINCT id), count_if(amount = 12345678901234567890.000000001 + id
                      AND "at" = TIMESTAMP '2026-03-29 02:00:00' + to_microseconds(id)) FROM copy""")).containsExactly("5000000|5000000|5000000");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgres", "duckdb", "h2", "sqlite"})
    void showsKeysAndRemarks(String kind) throws Exception {
        Map<String, String> settings = Sources.create(
                kind,
                folder,
                "CREATE TABLE \"a_b\" (\"y\" INT, \"x\" INT, PRIMARY KEY (\"x\", \"y\"))",
                "CREATE TABLE \"axb\" (\"p\" INT, \"q\" INT, FOREIGN KEY (\"p\", \"q\") REFERENCES \"a_b\" (\"x\", \"y\"))",
                "CREATE VIEW \"v\" AS SELECT * FROM \"axb\"",
                kind.equals("sqlite") ? "SELECT 1" : "COMMENT ON COLUMN \"a_b\".\"x\" IS 'across'");
        try (Connection sluice = Sources.connect(folder, settings)) {
            DatabaseMetaData metadata = sluice.getMetaData();
            assertThat(rows(metadata.getTables(null, "db", "%", null), "TABLE_NAME", "TABLE_TYPE"))
                    .containsExactlyInAnyOrder("a_b|TABLE", "axb|TABLE", "v|VIEW");
            assertThat(rows(metadata.getPrimaryKeys(null, "db", "a_b"), "COLUMN_NAME", "KEY_SEQ"))
                    .containsExactly("x|1", "y|2");
            assertThat(rows(
                            metadata.getImportedKeys(null, "db", "axb"),
                            "FKCOLUMN_NAME",
                            "PKTABLE_NAME",
                            "PKCOLUMN_NAME"))
                    .containsExactly("p|a_b|x", "q|a_b|y");
            assertThat(rows(metadata.getColumns(null, "db", "a\\_b", "%"), "COLUMN_NAME", "REMARKS"))
                    .containsExactly("y|null", kind.equals("sqlite") ? "x|null" : "x|across");
        }
    }

    @Test
    void readsEachTypeThroughASuppliedDriver() throws Exception {
        Map<String, String> settings = Sources.create("h2", folder, "CREATE SCHEMA other", """
                CREATE TABLE other.t AS SELECT TRUE b, CAST(1 AS TINYINT) i, CAST(1.5 AS DECIMAL(30,20)) n,
                  CAST(0.1 AS REAL) r, DATE '1500-03-01' d, TIME '01:02:03.000004' tm,
                  TIMESTAMP '2026-03-29 02:30:00.123456789' ts, TIMESTAMP WITH TIME ZONE '2026-01-01 00:30:00+02' tz,
                  CAST('c4ca4238-a0b9-2382-0dcc-509a6f75849b' AS UUID) u, CAST('long' AS CLOB) c""");
        try (Connection sluice = Sources.connect(folder, settings, "driverClass=org.h2.Driver")) {
            assertThat(rows(sluice, "SELECT * FROM db.other.t WHERE c = 'long' AND d < DATE '2000-01-01'")
                            .get(0))
                    .startsWith(
                            "true|1|1.50000000000000000000|0.1|1500-03-01|01:02:03.000004|2026-03-29 02:30:00.123456|"
                                    + "2025-12-31 22:30:00")
                    .endsWith("|c4ca4238-a0b9-2382-0dcc-509a6f75849b|long");
        }
    }

    @Test
    void sqliteKeepsEveryDigit() throws Exception {
        Map<String, String> settings = Sources.create(
                "sqlite",
                folder,
                "CREATE TABLE t (i INTEGER, r REAL, n DECIMAL(4,2), d DATE, anything)",
                "INSERT INTO t VALUES (9007199254740993, 0.1 + 0.2, 1.2345, 'soon', 5)");
        try (Connection sluice = Sources.connect(folder, settings)) {
            assertThat(rows(sluice, "SELECT * FROM t WHERE anything = '5'"))
                    .containsExactly("9007199254740993|0.30000000000000004|1.2345|soon|5");
        }
    }

    @Test
    void aDuckDbFileIsFoundBesideTheConfigurationAndLeftAsItWas() throws Exception {
        Sources.create(
                "duckdb",
                folder,
                "CREATE SEQUENCE s",
                "CREATE VIEW v AS SELECT nextval('s') n",
                "CREATE TABLE t AS SELECT 1 n");
        Path file = folder.resolve("duckdb_file");
        byte[] before = Files.readAllBytes(file);
        try (Connection sluice = Sources.connect(folder, Map.of("type", "jdbc", "url", "jdbc:duckdb:duckdb_file"))) {
            assertThat(rows(sluice, "SELECT * FROM t")).containsExactly("1");
            assertThatThrownBy(() -> rows(sluice, "SELECT * FROM v")).hasMessageContaining("read-only");
        }
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void aViewCannotWriteToPostgres() throws Exception {
        Map<String, String> settings =
                Sources.create("postgres", folder, "CREATE SEQUENCE s", "CREATE VIEW v AS SELECT nextval('s') n");
        try (Connection sluice = Sources.connect(folder, settings)) {
            assertThatThrownBy(() -> rows(sluice, "SELECT * FROM v")).hasMessageContaining("read-only");
            assertThat(Sources.lastRequest(sluice, "error")).contains("read-only");
        }
    }

    @Test
    void aMissingDuckDbFileIsNotCreated() throws Exception {
        try (Connection sluice = Sources.connect(folder, Map.of("type", "jdbc", "url", "jdbc:duckdb:typo.duckdb"))) {
            for (String from : List.of("t", nativeQuery("create table t (n int)"))) {
                assertThatThrownBy(() -> rows(sluice, "SELECT * FROM " + from))
                        .hasMessageContaining("There is no file");
            }
        }
        assertThat(folder.resolve("typo.duckdb")).doesNotExist();
    }

    @Test
    void aWrongDriverIsNamedWithoutTheUrlsPassword() throws Exception {
        Map<String, String> settings = Map.of("type", "jdbc", "url", "jdbc:h2:mem:x;PASSWORD=hunter22;NONSENSE=1");
        Map<String, String> complaints = Map.of(
                "user=ann",
                "Set driverJar",
                "driverJar=missing.jar",
                "missing.jar",
                "driverJar=" + Sources.jarOf(org.sqlite.JDBC.class),
                "accepts url",
                "driverJar=" + Sources.jarOf(org.h2.Driver.class),
                "NONSENSE");
        for (String setting : complaints.keySet()) {
            try (Connection sluice = Sources.connect(folder, settings, setting)) {
                assertThatThrownBy(() -> rows(sluice, "SELECT * FROM t"))
                        .hasMessageContaining(complaints.get(setting))
                        .message()
                        .satisfies(message ->
                                assertThat(message.toLowerCase(Locale.ROOT)).doesNotContain("hunter22"));
            }
        }
    }

    /** The first rows come at once. Without a cancel, the fetch after them would take a day. */
    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aTimeoutStopsAPostgresFetchThatIsWaitingForRows() throws Exception {
        Map<String, String> settings = Sources.create(
                "postgres",
                folder,
                "CREATE VIEW slow AS SELECT n, pg_sleep(CASE WHEN n > 50 THEN 86400 ELSE 0 END)::text AS z FROM generate_series(1, 99) n");
        for (String setting : List.of("pushdown=safe", "driverJar=" + Sources.jarOf(org.postgresql.Driver.class))) {
            try (Connection sluice = Sources.connect(folder, settings, setting);
                    Statement statement = sluice.createStatement()) {
                statement.setQueryTimeout(2);
                assertThatThrownBy(() -> rows(statement.executeQuery("SELECT * FROM slow")))
                        .isInstanceOf(SQLTimeoutException.class);
                assertThat(rows(sluice, "SELECT n FROM slow LIMIT 1")).containsExactly("1");
            }
        }
    }
}
