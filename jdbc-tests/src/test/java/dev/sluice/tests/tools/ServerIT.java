package dev.sluice.tests.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.sluice.tests.Cli;
import dev.sluice.tests.Sql;
import dev.sluice.tests.odata.ODataTestService;
import java.math.BigDecimal;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Base64;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.apache.calcite.avatica.proto.Responses;
import org.apache.calcite.avatica.remote.MetaDataOperation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerIT {
    private static final String JSON = "serialization=json";
    private static final String PROTOBUF = "serialization=protobuf";
    private static final String PLACED = "SELECT Placed FROM Orders WHERE Id = 1";

    @TempDir
    static Path home;

    private static ODataTestService service;
    private static RunningServer server;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws Exception {
        service = Office.start();
        Office.configure(home, service, "");
        server = new RunningServer(home, "--log", "server.log");
    }

    @AfterAll
    static void stop() {
        server.close();
        service.close();
    }

    private RunningServer another(String... options) throws Exception {
        Office.configure(folder, service, "");
        return new RunningServer(folder, options);
    }

    private static void assertFails(Connection connection, String sql, String state, String words) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            assertThatThrownBy(() -> statement.execute(sql))
                    .hasMessageContaining(words)
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo(state));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {JSON, PROTOBUF})
    void theStockDriverBrowsesAndReads(String encoding) throws Exception {
        assertThat(server.address().getHost()).isEqualTo("127.0.0.1");
        try (Connection connection = server.connect(encoding)) {
            DatabaseMetaData metadata = connection.getMetaData();
            assertThat(Sql.rows(metadata.getSchemas(), "TABLE_SCHEM")).containsExactly("office", "sys", "warehouse");
            assertThat(Sql.rows(metadata.getTables(null, "office", "%", new String[] {"TABLE"}), "TABLE_NAME"))
                    .containsExactly("Customers", "Orders");
            assertThat(String.join(" ", Sql.rows(metadata.getTables(null, null, null, null), "TABLE_NAME")))
                    .isEqualTo(
                            "Customers Orders Customers_Orders Orders_Customer columns functions loads requests tables");
            assertThat(Sql.rows(metadata.getColumns(null, null, "Customers", null), "COLUMN_NAME", "COLUMN_SIZE"))
                    .containsExactly("CustomerId|10", "Name|40");
            assertThat(metadata.getStringFunctions()).contains("REPLACE");
            assertThat(Sql.rows(connection, "SELECT Id FROM Orders ORDER BY Id"))
                    .isEqualTo(IntStream.range(0, Office.ORDERS)
                            .mapToObj(String::valueOf)
                            .toList());
            assertThat(Sql.text(connection, "SELECT Name FROM Customers WHERE CustomerId = ?", 2))
                    .isEqualTo("千代");
            try (Statement statement = connection.createStatement()) {
                statement.setMaxRows(150);
                assertThat(Sql.rows(statement.executeQuery("SELECT Id FROM Orders")))
                        .hasSize(150);
            }
            connection.setSchema("sys");
            assertThat(Sql.rows(connection, "SELECT url FROM requests")).anyMatch(url -> url.contains("Customers"));
        }
        assertThat(home.resolve("server.log"))
                .content()
                .contains("statement SELECT Id FROM Orders", "request office GET");
    }

    @ParameterizedTest
    @ValueSource(strings = {JSON, PROTOBUF})
    void valuesGoThereAndBackUnchanged(String encoding) throws Exception {
        Object[] values = {
            new BigDecimal("12345678901234567890.1234567890123456789012345"),
            Long.MAX_VALUE,
            "it's \"é\" 😀",
            true,
            Date.valueOf("1969-07-20"),
            Time.valueOf("23:59:58"),
            Timestamp.valueOf("2026-07-01 12:00:00.123"),
            new byte[] {0, -1, 7}
        };
        try (Connection connection = server.connect(encoding);
                PreparedStatement statement = connection.prepareStatement("SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, ?")) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            statement.setDouble(9, 0.1);
            statement.setNull(10, Types.INTEGER);
            ResultSet row = statement.executeQuery();
            assertThat(row.next()).isTrue();
            for (int i = 0; i < values.length; i++) {
                assertThat(values[i] instanceof byte[] ? row.getBytes(i + 1) : row.getObject(i + 1))
                        .isEqualTo(values[i]);
            }
            assertThat(row.getString(7)).isEqualTo("2026-07-01 12:00:00.123");
            assertThat(row.getDouble(9)).isEqualTo(0.1);
            assertThat(row.getObject(10)).isNull();
        }
        try (Connection connection = server.connect(encoding)) {
            ResultSet row = connection.createStatement().executeQuery("SELECT 0.15::real");
            assertThat(row.next()).isTrue();
            assertThat(row.getObject(1)).isEqualTo(0.15f);
            assertThat(row.getString(1)).isEqualTo("0.15");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {JSON, PROTOBUF})
    void anErrorKeepsItsWordsAndItsState(String encoding) throws Exception {
        try (Connection connection = server.connect(encoding)) {
            assertFails(connection, "SELECT * FROM Ordrs", "42S02", "Did you mean Orders?");
            assertFails(connection, PLACED, "22003", "Placed: 2026-01-01T00:00:01.000123Z has microseconds");
            assertThatThrownBy(() -> Sql.rows(connection, "SELECT 1 / (Id - 450) FROM Orders"))
                    .hasMessageContaining("Division by zero");
        }
    }

    /** phoenixdb takes a REAL from double_value, a column's type from TYPE_ID, and keys from a listing that it "resumes". */
    @Test
    void pythonsClientFindsWhatItLooksFor() throws Exception {
        try (RunningServer loading = another("--allow-loads");
                Connection connection = loading.connect(PROTOBUF)) {
            Sql.update(connection, "LOAD INTO t SELECT 1 AS n, 0.15::real AS r");
            assertThat(Sql.rows(
                            connection.getMetaData().getColumns(null, "warehouse", "t", null), "DATA_TYPE", "TYPE_ID"))
                    .containsExactly("4|4", "7|6");
        }
        call(Requests.OpenConnectionRequest.newBuilder().setConnectionId("py").build());
        int statement = Responses.CreateStatementResponse.parseFrom(call(Requests.CreateStatementRequest.newBuilder()
                        .setConnectionId("py")
                        .build()))
                .getStatementId();
        Common.Frame real = Responses.ExecuteResponse.parseFrom(call(Requests.PrepareAndExecuteRequest.newBuilder()
                        .setConnectionId("py")
                        .setStatementId(statement)
                        .setSql("SELECT 0.15::real")
                        .build()))
                .getResults(0)
                .getFirstFrame();
        assertThat(real.getRows(0).getValue(0).getScalarValue().getDoubleValue())
                .isEqualTo(0.15);

        QueryState keys = new QueryState(MetaDataOperation.GET_PRIMARY_KEYS, null, "office", "Orders");
        call(Requests.SyncResultsRequest.newBuilder()
                .setConnectionId("py")
                .setStatementId(statement)
                .setState(keys.toProto())
                .build());
        Common.Frame key = Responses.FetchResponse.parseFrom(call(Requests.FetchRequest.newBuilder()
                        .setConnectionId("py")
                        .setStatementId(statement)
                        .build()))
                .getFrame();
        assertThat(key.getRows(0).getValue(3).getScalarValue().getStringValue()).isEqualTo("Id");
    }

    private static ByteString call(com.google.protobuf.Message request) throws Exception {
        byte[] message = Common.WireMessage.newBuilder()
                .setName(request.getClass().getName())
                .setWrappedMessage(request.toByteString())
                .build()
                .toByteArray();
        HttpResponse<byte[]> response = HttpClient.newHttpClient()
                .send(
                        signedIn(HttpRequest.newBuilder(server.address()).POST(BodyPublishers.ofByteArray(message)))
                                .build(),
                        BodyHandlers.ofByteArray());
        assertThat(response.statusCode())
                .as(new String(response.body(), StandardCharsets.UTF_8))
                .isEqualTo(200);
        return Common.WireMessage.parseFrom(response.body()).getWrappedMessage();
    }

    @Test
    void aWrongOrMissingPasswordIsRefused() throws Exception {
        assertThatThrownBy(() -> server.connect("open:sesam", JSON)).hasMessageContaining("401");
        assertThat(post("{\"request\": \"openConnection\", \"connectionId\": \"1\"}", false)
                        .statusCode())
                .isEqualTo(401);
    }

    @Test
    void aClientCannotLoadOrChangeTheConfiguration() throws Exception {
        Path other = Files.writeString(folder.resolve("other.yaml"), "warehouses: {mine: {type: duckdb}}");
        try (Connection connection = server.connect("config=" + other + ";warehouse=" + folder.resolve("w.duckdb"))) {
            connection.setReadOnly(false);
            assertFails(connection, "LOAD INTO copy SELECT 1 AS n", "25006", "read-only");
            assertFails(connection, "CREATE VIEW warehouse.v AS SELECT 1 AS n", "25006", "read-only");
            assertThat(connection.isReadOnly()).isTrue();
            assertThat(Sql.rows(connection.getMetaData().getSchemas(), "TABLE_SCHEM"))
                    .doesNotContain("mine");
            assertFails(connection, "SELECT java.lang.System.getenv('HOME')", "42000", "getenv");
        }
        assertThat(home.resolve("warehouse.duckdb")).doesNotExist();
        assertThat(folder.resolve("w.duckdb")).doesNotExist();
    }

    @Test
    void aClassNamedInARequestIsNotLoadedAndRubbishIsAnError() throws Exception {
        assertThat(post("""
                        {"request": "execute", "parameterValues": [], "statementHandle": {"connectionId": "none", "id": 1,
                         "signature": {"cursorFactory": {"style": "LIST", "clazz": "no.such.Type"}}}}""", true).body()).contains("The connection is closed").doesNotContain("no.such.Type");
        assertThat(post("rubbish", true).statusCode()).isEqualTo(400);
    }

    private static HttpResponse<String> post(String body, boolean signedIn) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(server.address()).POST(BodyPublishers.ofString(body));
        return HttpClient.newHttpClient()
                .send((signedIn ? signedIn(request) : request).build(), BodyHandlers.ofString());
    }

    private static HttpRequest.Builder signedIn(HttpRequest.Builder request) {
        byte[] pair = ("ann:" + RunningServer.PASSWORD).getBytes(StandardCharsets.UTF_8);
        return request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
    }

    @Test
    void loadsMayBeAllowedWithoutAllowingFilesOrNativeSql() throws Exception {
        Path csv = Files.writeString(folder.resolve("private.csv"), "a\n1\n");
        try (RunningServer loading = another("--allow-loads", "--microseconds", "text");
                Connection connection = loading.connect(PROTOBUF)) {
            assertThat(Sql.update(connection, "LOAD INTO copy SELECT * FROM Orders WHERE Id < ?", 10))
                    .isEqualTo(10);
            try (PreparedStatement batch =
                    connection.prepareStatement("LOAD INTO copy APPEND SELECT * FROM Orders WHERE Id = ?")) {
                batch.setInt(1, 20);
                batch.addBatch();
                batch.setInt(1, -1);
                batch.addBatch();
                assertThat(batch.executeBatch()).containsExactly(1, 0);
            }
            assertThat(Sql.text(connection, "SELECT MAX(Placed) FROM warehouse.copy"))
                    .startsWith("2026-01-01 00:00:20.000123");
            assertFails(connection, "EXECUTE ON warehouse 'drop table copy'", "42501", "not allowed");
            assertFails(
                    connection, "SELECT * FROM TABLE(native_query('warehouse', 'select 1'))", "42501", "not allowed");
            assertFails(connection, "SELECT * FROM warehouse.\"" + csv + "\"", "42S02", "no table");
            assertFails(
                    connection, "LOAD INTO t OPTIONS (path = 'x.duckdb') SELECT 1 AS n", "42000", "no setting path");
            connection.setReadOnly(true);
            assertFails(connection, "LOAD INTO copy REPLACE SELECT 1 AS n", "25006", "read-only");
        }
    }

    @Test
    void postgresIsServedBesideAvatica() throws Exception {
        try (RunningServer both = another("--pg-port", "0")) {
            String url = both.postgresUrl();
            assertThat(url).matches("postgresql://sluice@127.0.0.1:\\d+/sluice");
            try (Connection connection =
                    DriverManager.getConnection("jdbc:" + url.replace("sluice@", ""), "ann", RunningServer.PASSWORD)) {
                assertThat(Sql.text(connection, "select count(*) from orders")).isEqualTo("1000");
                assertThat(Sql.rows(connection.getMetaData().getSchemas(), "TABLE_SCHEM"))
                        .contains("office");
            }
        }
    }

    @Test
    void nativeSqlMayBeAllowed() throws Exception {
        try (RunningServer trusting = another("--allow-native", "--allow-loads");
                Connection connection = trusting.connect(PROTOBUF)) {
            Sql.update(connection, "EXECUTE ON warehouse 'create table t as select 6 as n'");
            assertThat(Sql.text(connection, "SELECT * FROM TABLE(native_query('warehouse', 'select n * 7 from t'))"))
                    .isEqualTo("42");
        }
    }

    @Test
    void tlsServesThoseWhoTrustItAndAnIdleResultIsNotResumed() throws Exception {
        Path keys = folder.resolve("keys.p12");
        Processes.succeed(
                folder,
                new ProcessBuilder(
                        Jar.THIS_JDK.resolve("bin/keytool").toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=sluice",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        keys.toString(),
                        "-storepass",
                        RunningServer.PASSWORD));
        Path password = Files.writeString(folder.resolve("password.txt"), "\ufefffrom a file\r\n");
        try (RunningServer secure = another(
                "--keystore=" + keys, "--password-file=" + password, "--microseconds=cut", "--idle-timeout=1")) {
            assertThatThrownBy(() -> secure.connect("from a file", JSON)).hasMessageContaining("SSLHandshakeException");
            try (Connection connection = secure.connect(
                    "from a file",
                    "transparent_reconnection=true;truststore=" + keys + ";truststore_password="
                            + RunningServer.PASSWORD)) {
                assertThat(Sql.text(connection, PLACED)).isEqualTo("2026-01-01 00:00:01.000");
                ResultSet rows = connection.createStatement().executeQuery("SELECT Id FROM Orders");
                Thread.sleep(2_500);
                assertThatThrownBy(() -> Sql.rows(rows)).hasMessageContaining("Run it again");
                assertThat(Sql.text(connection, "SELECT COUNT(*) FROM Customers"))
                        .isEqualTo("3");
            }
        }
    }

    @Test
    void theServerDoesNotStartUnprotected() throws Exception {
        Path empty = Files.writeString(folder.resolve("empty.txt"), "\n");
        String url = service.jdbcUrl();
        Cli open = Cli.run("serve", "-u", url, "--password-file", empty.toString());
        assertThat(open.status()).isEqualTo(2);
        assertThat(open.err()).contains("needs a password");
        Cli plain = Cli.run("serve", "-u", url, "--password-file", empty.toString(), "--host", "0.0.0.0");
        assertThat(plain.status()).isEqualTo(2);
        assertThat(plain.err()).contains("needs TLS");
    }
}
