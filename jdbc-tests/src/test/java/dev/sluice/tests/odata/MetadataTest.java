package dev.sluice.tests.odata;

import static dev.sluice.tests.Sql.rows;
import static dev.sluice.tests.odata.Queries.columnNames;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.demo.TradingService;
import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Finding, reading and keeping a service's metadata. */
class MetadataTest {
    private static final String SHELVES = "SELECT * FROM Shelves";

    @AutoClose
    private final ODataTestService service = Shop.start(4);

    private List<Integer> metadataStatuses() {
        return service.exchanges().stream()
                .filter(exchange -> exchange.url().endsWith("$metadata"))
                .map(ODataTestService.Exchange::status)
                .toList();
    }

    private List<String> shelves(String... settings) throws SQLException {
        try (Connection connection = service.connect(settings)) {
            return rows(connection, SHELVES);
        }
    }

    private void addColumn() {
        List<Column> columns =
                List.of(new Column("Code", DataType.VARCHAR, false), Column.of("Aisle", DataType.INTEGER));
        service.serve(EntityCatalog.of(EntitySet.generated(
                "Shelves", columns, List.of("Code"), 4, n -> new Object[] {Shop.SHELVES.get(n), n})));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/$metadata", "/%24metadata/", "/Items", "/Items?$top=1", "?%24top=1", "/Items(3)"})
    void findsTheRootFromAPastedUrl(String suffix) throws SQLException {
        try (Connection connection = DriverManager.getConnection(service.jdbcUrl() + suffix)) {
            assertThat(rows(connection, SHELVES)).isEqualTo(Shop.SHELVES);
        }
    }

    @Test
    void wrongUrlIsNotTakenForItsParent() throws SQLException {
        try (Connection connection = DriverManager.getConnection(service.jdbcUrl() + "/Nothing")) {
            assertThatThrownBy(() -> rows(connection, SHELVES))
                    .hasMessageContainingAll("Nothing/$metadata", "must be an OData service's root");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            text/html        # <html><title>Logon</title><input type="password"></html> # HTML sign-in page
            application/json # {"hello": "world"}                      # is not XML
            text/plain       # pong                                    # is not XML
            application/xml  # <rss/>                                  # its root is <rss>
            application/xml  # <!DOCTYPE a SYSTEM "%s/dtd" [<!ENTITY e SYSTEM "%s/e">]><Edmx>&e;</Edmx> # DOCTYPE
            """)
    void refusesAtOnceWhatIsNotMetadata(String type, String body, String cause) {
        service.intercept((request, reply) -> LoopbackReply.of(200, type, body.replace("%s", service.otherOrigin())));
        assertThatThrownBy(this::shelves).isInstanceOf(SQLException.class).hasMessageContainingAll("$metadata", cause);
        assertThat(service.exchanges()).hasSize(1);
        assertThat(service.strayRequests()).isEmpty();
    }

    @Test
    void refusesADocumentPastTheSizeLimit() {
        service.editMetadata(metadata -> metadata.replace("</Schema>", "<Filler/>".repeat(200_000) + "</Schema>"));
        assertThatThrownBy(() -> shelves("maxReplyMb=1")).hasMessageContaining("limit of 1 MB");
        assertThat(service.exchanges()).hasSize(1);
    }

    @Test
    void brokenSetsDoNotSinkTheRestAndReferencesAreNotFetched() throws SQLException {
        service.editMetadata(metadata -> metadata.replace(
                        "<edmx:DataServices>",
                        "<edmx:Reference Uri=\"" + service.otherOrigin() + "/more.xml\"/><edmx:DataServices>")
                .replace("<EntityContainer Name=\"Container\">", """
                        <EntityType Name="Loop" BaseType="Sample.Pool"/><EntityType Name="Pool" BaseType="Sample.Loop"/>
                        <EntityContainer Name="Container">
                        <EntitySet Name="Loops" EntityType="Sample.Loop"/><EntitySet Name="Far" EntityType="More.Far"/>"""));
        try (Connection connection = service.connect()) {
            assertThat(rows(connection, SHELVES)).isEqualTo(Shop.SHELVES);
            assertThatThrownBy(() -> rows(connection, "SELECT * FROM Far")).hasMessageContaining("'More.Far'");
            assertThatThrownBy(() -> rows(connection, "SELECT * FROM Loops")).hasMessageContaining("never end");
        }
        assertThat(service.strayRequests()).isEmpty();
    }

    @Test
    void isSharedOnlyByConnectionsWithTheSameCredentials() throws SQLException {
        service.requireBasic("ann", "right-password");
        shelves("user=ann", "password=right-password");
        shelves("user=ann", "password=right-password");
        assertThat(metadataStatuses()).containsExactly(200);
        assertThatThrownBy(() -> shelves("user=ann", "password=wrong-password"))
                .hasMessageContaining("401")
                .hasMessageNotContaining("wrong-password");
        shelves("user=ann", "password=right-password", "metadataCache=0");
        assertThat(metadataStatuses()).containsExactly(200, 401, 200);
    }

    @Test
    void isRefreshedOnRequest() throws SQLException {
        try (Connection connection = service.connect();
                Statement statement = connection.createStatement()) {
            rows(connection, SHELVES);
            addColumn();
            assertThat(columnNames(connection, SHELVES)).containsExactly("Code");
            statement.execute("REFRESH METADATA");
            assertThat(columnNames(connection, SHELVES)).containsExactly("Code", "Aisle");
        }
    }

    @Test
    void isCheckedBeforeALoad(@TempDir Path folder) throws SQLException {
        try (Connection connection = service.connect("warehouse=" + folder.resolve("w.duckdb"));
                Statement statement = connection.createStatement()) {
            rows(connection, SHELVES);
            addColumn();
            statement.executeUpdate("LOAD INTO copied " + SHELVES);
            assertThat(columnNames(connection, "SELECT * FROM warehouse.copied"))
                    .containsExactly("Code", "Aisle");
        }
    }

    @Test
    void isNotDownloadedAgainWhileItsTagStands() throws SQLException {
        service.intercept((request, reply) -> request.header("If-None-Match").equals("\"1\"")
                ? LoopbackReply.of(304, "application/xml", "")
                : reply.with("ETag", "\"1\""));
        shelves("metadataCache=0");
        assertThat(shelves("metadataCache=0")).isEqualTo(Shop.SHELVES);
        assertThat(metadataStatuses()).containsExactly(200, 304);
    }

    @Test
    void mayComeFromAFile(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("saved.xml");
        assertThatThrownBy(() -> shelves("metadataFile=" + file)).hasMessageContainingAll("saved.xml", "no such file");
        Files.writeString(file, """
                \ufeff<Edmx Version="4.0">\r
                <DataServices><Schema Namespace="N">\r
                <EntityType Name="S"><Property Name="Code" Type="Edm.String"/></EntityType>
                <EntityContainer Name="C"><EntitySet Name="Shelves" EntityType="N.S"/></EntityContainer>
                </Schema></DataServices></Edmx>""");
        assertThat(shelves("metadataFile=" + file)).isEqualTo(Shop.SHELVES);
        assertThat(metadataStatuses()).isEmpty();
    }

    @Test
    void versionCanBeOverridden() throws SQLException {
        try (Connection connection = service.connect("odataVersion=2.0")) {
            assertThat(rows(connection, "EXPLAIN SELECT Id FROM Items WHERE Serial = 5")
                            .toString())
                    .contains("5L");
        }
    }

    @Test
    void demoServesTheSameCompanyEachTime() throws SQLException {
        String sql = "SELECT COUNT(*), SUM(Freight) FROM Customers_Orders WHERE ShipCountry = 'Germany'";
        try (TradingService first = TradingService.start();
                TradingService second = TradingService.start();
                Connection one = DriverManager.getConnection("jdbc:sluice:odata:url=" + first.url());
                Connection other = DriverManager.getConnection("jdbc:sluice:odata:url=" + second.url())) {
            assertThat(rows(one, sql))
                    .isEqualTo(rows(other, sql.replace("Customers_Orders", "Orders")))
                    .noneMatch(row -> row.startsWith("0|"));
        }
    }
}
