package dev.sluice.tests.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.sluice.jdbc.config.ConnectionUrl;
import dev.sluice.tests.Sql;
import dev.sluice.tests.odata.ODataTestService;
import dev.sluice.tests.tools.Office;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.PGConnection;

/** PostgreSQL's own JDBC driver, on an OData service and a warehouse. */
class PgJdbcTest {
    private static final String ENDLESS = "SELECT count(*) FROM generate_series(1, 1000000000000)";

    private static ODataTestService service;
    private static ServedSluice sluice;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        service = Office.start();
        sluice = new ServedSluice(ConnectionUrl.of(Office.configure(folder, service, "")), ServedSluice.LOADS);
    }

    @AfterAll
    static void stop() {
        sluice.close();
        service.close();
    }

    static void assertFails(Connection connection, String sql, String state, String words) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            assertThatThrownBy(() -> statement.execute(sql))
                    .hasMessageContaining(words)
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(state));
        }
    }

    private static String lastRequest(Connection connection) throws SQLException {
        return URLDecoder.decode(Iterables.getLast(Sql.rows(connection, "SELECT url FROM sys.requests")), UTF_8);
    }

    @Test
    void browsesTheCatalog() throws SQLException {
        try (Connection connection = sluice.connect("")) {
            DatabaseMetaData metadata = connection.getMetaData();
            assertThat(connection.getSchema()).isEqualTo("office");
            assertThat(Sql.rows(metadata.getSchemas(), "TABLE_SCHEM")).contains("office", "warehouse");
            assertThat(Sql.rows(metadata.getTables(null, "office", "%", new String[] {"TABLE"}), "TABLE_NAME"))
                    .containsExactly("Customers", "Orders");
            assertThat(Sql.rows(
                            metadata.getColumns(null, "office", "Customers", "%"),
                            "COLUMN_NAME",
                            "TYPE_NAME",
                            "IS_NULLABLE"))
                    .containsExactly("CustomerId|int4|NO", "Name|varchar|YES");
            assertThat(Sql.rows(metadata.getPrimaryKeys(null, "office", "Orders"), "COLUMN_NAME"))
                    .containsExactly("Id");
        }
    }

    /** From its sixth run of a statement, the driver asks for binary results. */
    @Test
    void aParameterIsPushedDownAndValuesAreExactInBothFormats() throws SQLException {
        try (Connection connection = sluice.connect("");
                PreparedStatement statement =
                        connection.prepareStatement("SELECT Total, Rate, Placed FROM Orders WHERE Id = ?")) {
            for (int id = 1; id < 9; id++) {
                statement.setInt(1, id);
                ResultSet row = statement.executeQuery();
                assertThat(row.next()).isTrue();
                assertThat(row.getBigDecimal(1)).isEqualTo(new BigDecimal(id + ".25"));
                assertThat(row.getBigDecimal(2)).isEqualTo(BigDecimal.valueOf(id + 1, 7));
                assertThat(row.getTimestamp(3).toInstant())
                        .isEqualTo(Instant.parse("2026-01-01T00:00:00.000123Z").plusSeconds(id));
                assertThat(lastRequest(connection)).containsAnyOf("Id eq " + id, "Orders(" + id + ")");
            }
            Timestamp last = Timestamp.from(Instant.parse("2026-01-01T00:16:39.000123Z"));
            assertThat(Sql.rows(connection, "SELECT Id FROM Orders WHERE Placed >= ?", last))
                    .containsExactly("999");
            assertThat(lastRequest(connection)).contains("Placed ge 2026-01-01T00:16:39");
        }
    }

    @Test
    void aFetchSizeStreamsAmongOtherQueries() throws SQLException {
        try (Connection connection = sluice.connect("defaultRowFetchSize=70")) {
            connection.setAutoCommit(false);
            ResultSet endless =
                    connection.createStatement().executeQuery("SELECT * FROM generate_series(0, 1000000000000)");
            ResultSet orders = connection.createStatement().executeQuery("SELECT Id FROM Orders ORDER BY Id");
            for (int id = 0; id < Office.ORDERS; id++) {
                assertThat(orders.next() && endless.next()).isTrue();
                assertThat(orders.getInt(1)).isEqualTo(endless.getInt(1)).isEqualTo(id);
            }
            assertThat(orders.next()).isFalse();
            connection.commit();
        }
    }

    @Test
    void copiesATable() throws Exception {
        try (Connection connection = sluice.connect("")) {
            StringWriter csv = new StringWriter();
            long rows = connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyOut("COPY office.\"Customers\" (\"Name\", CustomerId) TO STDOUT (FORMAT csv, HEADER)", csv);
            assertThat(rows).isEqualTo(3);
            assertThat(csv).hasToString("Name,CustomerId\nAnn,0\nBülent,1\n千代,2\n");
            assertFails(connection, "COPY Customers TO 'customers.csv'", "42501", "no file");
            assertFails(connection, "COPY Customers TO PROGRAM 'cat'", "42501", "no file");
            assertFails(connection, "COPY Customers FROM STDIN", "0A000", "LOAD INTO");
        }
    }

    @Test
    void aCancelOrATimeoutStopsTheStatementAndNotTheConnection() throws SQLException {
        try (Connection connection = sluice.connect("");
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.execute(ENDLESS))
                    .hasMessageContaining("cancelled")
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("57014"));
            assertThat(Sql.text(connection, "SELECT 1")).isEqualTo("1");
            Sql.update(connection, "SET statement_timeout = 50");
            assertFails(connection, ENDLESS, "57014", "timeout of 50 ms");
            Sql.update(connection, "RESET statement_timeout");
            assertThat(Sql.text(connection, "SELECT count(*) FROM Customers")).isEqualTo("3");
        }
    }

    @Test
    void aLoadRunsOnlyWhereNoRollbackCouldSeemToUndoIt() throws SQLException {
        try (Connection connection = sluice.connect("preferQueryMode=extendedForPrepared");
                Statement statement = connection.createStatement()) {
            assertThat(Sql.update(connection, "LOAD INTO few SELECT * FROM Orders WHERE Id < ?", 10))
                    .isEqualTo(10);
            connection.setAutoCommit(false);
            assertFails(connection, "LOAD INTO few APPEND SELECT * FROM Orders", "25001", "autocommit");
            connection.rollback();
            assertFails(connection, "CREATE VIEW warehouse.v AS SELECT 1 AS n", "25001", "autocommit");
            connection.rollback();
            connection.setAutoCommit(true);
            assertThat(Sql.text(connection, "SELECT count(*) FROM warehouse.few"))
                    .isEqualTo("10");

            assertThatThrownBy(() -> statement.execute(
                            "LOAD INTO few APPEND SELECT * FROM Orders WHERE Id = 10; SELECT nothing"))
                    .hasMessageContaining("nothing");
            assertThat(statement.getWarnings().getMessage()).contains("not rolled back");
            assertThat(Sql.text(connection, "SELECT count(*) FROM warehouse.few"))
                    .isEqualTo("11");

            statement.execute("SET default_transaction_read_only = on");
            assertFails(connection, "LOAD INTO few APPEND SELECT * FROM Orders", "25006", "read-only");
        }
    }

    @Test
    void aPreparedStatementOutlivesAChangeOfItsColumns() throws SQLException {
        try (Connection connection = sluice.connect("prepareThreshold=1")) {
            Sql.update(connection, "LOAD INTO shifting SELECT 1 AS n");
            for (int run = 0; run < 2; run++) {
                assertThat(Sql.text(connection, "SELECT * FROM warehouse.shifting"))
                        .isEqualTo("1");
            }
            Sql.update(connection, "LOAD INTO shifting REPLACE SELECT 2 AS n, 'b' AS s");
            assertThat(Sql.text(connection, "SELECT * FROM warehouse.shifting")).isEqualTo("2|b");
        }
    }

    @Test
    void aWarningIsANotice() throws SQLException {
        try (Connection connection = sluice.connect("");
                Statement statement = connection.createStatement()) {
            statement.execute("LOAD INTO alone OPTIONS (children = true) SELECT * FROM Customers");
            assertThat(statement.getWarnings().getMessage()).contains("no children were loaded");
        }
    }

    @Test
    void aSourceThatIsDownIsNotMistakenForALostConnection() throws Exception {
        ODataTestService gone = Office.start();
        gone.close();
        try (ServedSluice served = new ServedSluice(gone.jdbcUrl() + ";maxRetries=0", ServedSluice.READ_ONLY);
                Connection connection = served.connect("")) {
            assertFails(connection, "SELECT * FROM Orders", "HV00N", "127.0.0.1");
            assertThat(connection.isValid(60)).isTrue();
        }
    }

    @Test
    void aHundredAndFiftyClientsAtOnceAllGetTheirOwnAnswers() throws Exception {
        int clients = 150;
        CyclicBarrier together = new CyclicBarrier(clients);
        ExecutorService threads = Executors.newFixedThreadPool(clients);
        List<Future<String>> answers = new ArrayList<>();
        for (int client = 0; client < clients; client++) {
            int id = client;
            answers.add(threads.submit(() -> {
                try (Connection connection = sluice.connect("ApplicationName=client" + id)) {
                    together.await(2, TimeUnit.MINUTES);
                    return Sql.text(connection, "SELECT Total FROM Orders WHERE Id = ?", id) + " "
                            + Sql.text(connection, "SHOW application_name");
                }
            }));
        }
        threads.shutdown();
        for (int id = 0; id < clients; id++) {
            assertThat(answers.get(id).get()).isEqualTo(id + ".25 client" + id);
        }
    }
}
