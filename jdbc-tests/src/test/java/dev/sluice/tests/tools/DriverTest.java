package dev.sluice.tests.tools;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.jdbc.DataSource;
import dev.sluice.jdbc.Driver;
import dev.sluice.tests.Cli;
import dev.sluice.tests.Sql;
import dev.sluice.tests.odata.ODataTestService;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a tool does before and around its statements. */
class DriverTest {
    static Map<String, DriverPropertyInfo> properties(String url) throws SQLException {
        Properties given = new Properties();
        given.setProperty("clientSecret", "hush-hush");
        return Arrays.stream(new Driver().getPropertyInfo(url, given)).collect(toMap(info -> info.name, info -> info));
    }

    @Test
    void propertiesHaveChoicesAndDefaultsButNeverASecret() throws SQLException {
        Map<String, DriverPropertyInfo> infos = properties(
                "jdbc:sluice:odata:url=https://ann:hush@host/;password=hush;customHeaders=Key: hush;pushdown=OFF");
        assertThat(infos.values()).noneMatch(info -> String.valueOf(info.value).contains("hush"));
        assertThat(infos.get("url").required).isTrue();
        assertThat(infos.get("pushdown").choices).containsExactlyInAnyOrder("safe", "trust", "off");
        assertThat(infos.get("pushdown").value).isEqualTo("off");
        assertThat(infos.get("supportsExpand").choices).containsExactly("true", "false");
        assertThat(infos.get("parallelism").value).isEqualTo("4");
    }

    @Test
    void aUrlWithNoTypeYetIsOfferedEverySetting() throws SQLException {
        Map<String, DriverPropertyInfo> infos = properties("jdbc:sluice:");
        assertThat(infos).containsKeys("config", "warehouse", "url", "profile", "bearerToken");
        assertThat(infos.values()).noneMatch(info -> info.required);
        assertThat(infos.get("profile").description).startsWith("rest: ");
        assertThat(properties("jdbc:sluice:config=a.yaml"))
                .containsOnlyKeys("config", "pushdown", "queryMemory", "spillLimit", "timeout", "warehouse");
    }

    @Test
    void aDataSourceSignsInAsItIsTold() throws SQLException {
        DataSource source = new DataSource();
        assertThatThrownBy(source::getConnection).hasMessageContaining("setUrl");
        try (ODataTestService service = Office.start().requireBasic("ann", "right-one")) {
            source.setUrl(service.jdbcUrl());
            source.setUser("ann");
            source.setPassword("wrong-one");
            try (Connection right = source.getConnection("ann", "right-one");
                    Connection wrong = source.getConnection()) {
                assertThat(Sql.text(right, "SELECT COUNT(*) FROM Customers")).isEqualTo("3");
                assertThat(right.getMetaData().getURL()).doesNotContain("right-one");
                assertThatThrownBy(() -> wrong.getMetaData().getTables(null, null, null, null))
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                e -> assertThat(e.getSQLState()).isEqualTo("28000"));
            }
        }
    }

    @Test
    void aFirstPartitionsRangeIsSentAsSparkWritesIt() throws SQLException {
        try (ODataTestService service = Office.start();
                Connection connection = service.connect()) {
            assertThat(Sql.rows(connection, "SELECT \"Id\" FROM Orders WHERE \"Id\" < 3 or \"Id\" is null"))
                    .hasSize(3);
            assertThat(service.rowsSent()).isEqualTo(3);
        }
    }

    @Test
    void closingEarlyStopsTheRequestsAndFreesTheFile(@TempDir Path folder) throws Exception {
        try (ODataTestService service = Office.start().pageSize(5);
                Connection connection = service.connect("warehouse=" + folder.resolve("w.duckdb"), "parallelism=1");
                Statement statement = connection.createStatement()) {
            try (ResultSet rows = statement.executeQuery("SELECT * FROM Orders")) {
                assertThat(rows.next()).isTrue();
            }
            Thread.sleep(300);
            assertThat(service.rowsSent()).isLessThan(100);

            service.pageSize(1_000);
            statement.execute("LOAD INTO copy SELECT * FROM Orders");
            assertThat(statement.executeQuery("SELECT * FROM warehouse.copy").next())
                    .isTrue();
            statement.getResultSet().close();
            // Only another process can tell whether the file is still locked.
            assertThat(Cli.fork(
                                    "256m",
                                    "sql",
                                    "--format=csv",
                                    "-u",
                                    service.jdbcUrl("warehouse=" + folder.resolve("w.duckdb"), "timeout=10"),
                                    "LOAD INTO other SELECT 1 AS n")
                            .err())
                    .startsWith("Loaded 1 row");
        }
    }
}
