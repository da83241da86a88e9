package dev.sluice.tests.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.demo.server.EntitySet;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.tests.Sql;
import dev.sluice.tests.odata.ODataTestService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** URLs, properties and sluice.yaml. */
class ConfigurationTest {
    private static final String PASSWORD = "s3cr;et'é";

    private final ODataTestService service = ODataTestService.v4(EntitySet.generated(
                    "items", List.of(new Column("id", DataType.INTEGER, false)), List.of("id"), 3, i ->
                            new Object[] {i}))
            .requireBasic("ann", PASSWORD);

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        service.close();
    }

    private String file(String text) throws IOException {
        return "jdbc:sluice:config=" + Files.writeString(folder.resolve("sluice.yaml"), text);
    }

    @Test
    void aSettingMayBeQuotedAndInAnyCase() throws SQLException {
        try (Connection connection = service.connect("USER = ann", "Password='s3cr;et''é'", "")) {
            assertThat(Sql.rows(connection, "SELECT id FROM odata.items")).hasSize(3);
            assertThat(connection.getMetaData().getURL()).doesNotContain("s3cr");
        }
    }

    @Test
    void propertiesGiveSettingsAndToolsOwnAreIgnored() throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of("user", "ann", "PASSWORD", PASSWORD, "token", "", "ApplicationName", "DBeaver"));
        try (Connection connection = DriverManager.getConnection(service.jdbcUrl(), properties)) {
            assertThat(Sql.rows(connection, "SELECT id FROM items")).hasSize(3);
        }
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            odata:url=http://host;pasword=hunter2 => There is no setting pasword. Did you mean password?
            odata:url=http://host;password=ab;hunter2 => Put quotes around a value that holds a semicolon
            odata:url=http://host;password=ab;hunter2=x => Put quotes around a value that holds a semicolon
            odata:url=http://host;password='hunter2 => The quotes around password
            odata:url=http://host;timeout=hunter2;pushdown=maybe => pushdown must be one of safe, trust, off. timeout must be
            odata:url=http://a;URL=http://b => URL is given twice
            odata: => url is missing
            odatta:url=http://host => There is no source type odatta
            config=missing.yaml => There is no file
            config=x.yaml;password=hunter2 => a URL takes only pushdown, timeout, warehouse, queryMemory, spillLimit
            """)
    void aBadUrlIsRefusedWithoutRepeatingIt(String url, String message) {
        assertThatThrownBy(() -> DriverManager.getConnection("jdbc:sluice:" + url))
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2")
                .isInstanceOfSatisfying(
                        SQLException.class,
                        error -> assertThat(error.getSQLState()).isEqualTo("08001"));
    }

    @Test
    void aFileAsWindowsSavesItNamesSchemasAndPlacesTheWarehouse() throws Exception {
        String text = """
                \uFEFF# Café
                version: 1
                sources:
                  down: {type: odata, url: "http://127.0.0.1:1/"}
                  shop:
                    type: odata
                    url: %s
                    user: ${SLUICE_UNSET_VARIABLE:-ann}
                    password: "%s"
                """.formatted(service.url(), PASSWORD);
        try (Connection connection = DriverManager.getConnection(file(text.replace("\n", "\r\n")) + ";pushdown=off")) {
            assertThat(Sql.update(connection, "LOAD INTO copy SELECT * FROM Shop.items WHERE id > 0"))
                    .isEqualTo(2);
            assertThat(folder.resolve("warehouse.duckdb")).exists();
            assertThat(service.dataRequests()).containsExactly("items");
            connection.setSchema("WAREHOUSE");
            assertThat(Sql.rows(connection, "SELECT id FROM copy")).hasSize(2);
        }
    }

    @Test
    void everyMistakeInAFileIsReportedAtOnce() throws IOException {
        String url = file("""
                version: 1
                sources:
                  shop:
                    type: odata
                    uri: http://host
                    timeout: hunter2
                    password: ${SLUICE_UNSET_VARIABLE}
                  sys: {type: odatta}
                warehouse: {}
                """);
        assertThatThrownBy(() -> DriverManager.getConnection(url))
                .hasMessageContainingAll(
                        "sluice.yaml:3: sources.shop.url: url is missing",
                        "sluice.yaml:5: sources.shop.uri: There is no setting uri. Did you mean url?",
                        "sluice.yaml:6: sources.shop.timeout:",
                        "sluice.yaml:7: sources.shop.password: The environment variable SLUICE_UNSET_VARIABLE is not set.",
                        "sluice.yaml:8: sources.sys: Another schema has this name.",
                        "Did you mean odata?",
                        "sluice.yaml:9: warehouse: There is no such field. Did you mean warehouses?")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aFileFromALaterReleaseIsRefused() throws IOException {
        String url = file("version: 2\n");
        assertThatThrownBy(() -> DriverManager.getConnection(url)).hasMessageContaining("Upgrade Sluice");
    }
}
