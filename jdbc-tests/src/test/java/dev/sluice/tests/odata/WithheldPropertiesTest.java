package dev.sluice.tests.odata;

import static dev.sluice.tests.Sql.rows;
import static dev.sluice.tests.odata.Queries.warnings;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.server.LoopbackReply;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Properties that a service sends only when {@code $select} names them. */
class WithheldPropertiesTest {
    private static final String USERS = """
            <EntityType Name="User" OpenType="%s"><Key><PropertyRef Name="id"/></Key>
              <Property Name="id" Type="Edm.Int32"/><Property Name="name" Type="Edm.String"/>
              <Property Name="photo" Type="Edm.Stream"/>%s</EntityType>%s
            <EntityContainer Name="C"><EntitySet Name="users" EntityType="t.User"/></EntityContainer>""";
    private static final String CITY = "<Property Name=\"city\" Type=\"Edm.String\"/>";
    private static final String WITHOUT_CITY = "{\"value\":[{\"id\":1,\"name\":\"Ann\"}]}";

    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void areReadWithPushdownOffInTablesAndViews(int version) throws SQLException {
        try (ODataTestService service = Shop.start(version).pageSize(30)) {
            for (String settings :
                    List.of("pushdown=off", "supportsExpand=false", "dataFormat=auto", "parallelism=1")) {
                try (Connection connection = service.connect(settings)) {
                    for (String sql : List.of(
                            "SELECT * FROM Items",
                            "SELECT * FROM Items ORDER BY Id LIMIT 3",
                            "SELECT Name FROM Items WHERE Price > 100",
                            "SELECT * FROM Shelves_Items")) {
                        service.quirks();
                        List<String> expected = rows(connection, sql);
                        service.quirks(Quirk.WITHHOLDS_PROPERTIES);
                        assertThat(rows(connection, sql)).containsExactlyInAnyOrderElementsOf(expected);
                    }
                }
            }
        }
    }

    @Test
    void costOneRequestHoweverManyPagesAndParents() throws SQLException {
        try (ODataTestService service = Shop.start(4).pageSize(7);
                Connection connection = service.connect("supportsExpand=false", "parallelism=1")) {
            rows(connection, "SELECT * FROM Shelves_Items");
            int usual = service.dataRequests().size();
            service.quirks(Quirk.WITHHOLDS_PROPERTIES).clear();
            assertThat(warnings(connection, "SELECT * FROM Shelves_Items")).isEmpty();
            assertThat(service.dataRequests()).hasSize(usual + 1);
        }
    }

    @Test
    void serviceThatOmitsNullsIsAskedOnceMore() throws SQLException {
        try (CannedService service = users(false, CITY, "")
                        .json("users", "{\"value\":[{\"id\":1}],\"@odata.nextLink\":\"users?page=2\"}")
                        .json("users?page=2", "{\"value\":[{\"id\":2}]}");
                Connection connection = service.connect()) {
            assertThat(warnings(connection, "SELECT * FROM users")).isEmpty();
            assertThat(service.takeUrls()).containsExactly("users", "users?$select=id,name,city", "users?page=2");
            assertThat(rows(connection, "SELECT * FROM users")).containsExactly("1|null|null", "2|null|null");
        }
    }

    @Test
    void nullsStreamsAndDerivedPropertiesAreNoReasonToAsk() throws SQLException {
        String guest = "<EntityType Name=\"Guest\" BaseType=\"t.User\">" + CITY + "</EntityType>";
        try (CannedService service = users(false, "", guest).json("users", "{\"value\":[{\"id\":1,\"name\":null}]}");
                Connection connection = service.connect()) {
            assertThat(rows(connection, "SELECT * FROM users")).containsExactly("1|null|null");
            assertThat(service.takeUrls()).containsExactly("users");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 403, 501})
    void refusalKeepsTheRowsAndNamesTheColumns(int status) throws SQLException {
        try (CannedService service = users(false, CITY, "")
                        .json("users", WITHOUT_CITY)
                        .on("users?$select=id,name,city", LoopbackReply.of(status, "text/plain", "not in a list"));
                Connection connection = service.connect()) {
            assertThat(warnings(connection, "SELECT * FROM users"))
                    .singleElement()
                    .asString()
                    .contains("perhaps wrongly: city.", "not in a list");
            assertThat(service.takeUrls()).containsExactly("users", "users?$select=id,name,city", "users");
            assertThat(rows(connection, "SELECT * FROM users")).containsExactly("1|Ann|null");
        }
    }

    @Test
    void undeclaredPropertiesAreNotLostByAsking() throws SQLException {
        try (CannedService service = users(true, CITY, "")
                        .json("users", "{\"value\":[{\"id\":1,\"name\":\"Ann\",\"x\":7}]}")
                        .json(
                                "users?$select=*,city",
                                "{\"value\":[{\"id\":1,\"name\":\"Ann\",\"x\":7,\"city\":\"Oslo\"}]}");
                Connection connection = service.connect()) {
            assertThat(rows(connection, "SELECT * FROM users")).containsExactly("1|Ann|Oslo|{\"x\":7}");

            service.json("users?$select=*,city", "{\"value\":[{\"id\":1,\"name\":\"Ann\",\"city\":\"Oslo\"}]}");
            assertThat(rows(connection, "SELECT * FROM users")).containsExactly("1|Ann|null|{\"x\":7}");
            assertThat(warnings(connection, "SELECT * FROM users"))
                    .singleElement()
                    .asString()
                    .contains("city", "leaves out others");
        }
    }

    @Test
    void namesThatDoNotFitAreReported() throws SQLException {
        String many = IntStream.range(0, 60)
                .mapToObj(n -> CITY.replace("city", "a_rather_long_name_" + n))
                .collect(joining());
        try (CannedService service = users(false, CITY + many, "")
                        .on(
                                "users",
                                request -> LoopbackReply.of(
                                        200,
                                        "application/json",
                                        request.parameter("$select").orElse("").startsWith("*,city,")
                                                ? WITHOUT_CITY.replace("}]", ",\"city\":\"Oslo\"}]")
                                                : WITHOUT_CITY));
                Connection connection = service.connect("maxUrlLength=1000")) {
            assertThat(rows(connection, "SELECT * FROM users"))
                    .singleElement()
                    .asString()
                    .startsWith("1|Ann|Oslo|");
            assertThat(service.takeUrls()).hasSize(2).allMatch(url -> url.length() < 1000);
            assertThat(warnings(connection, "SELECT * FROM users"))
                    .singleElement()
                    .asString()
                    .contains("a_rather_long_name_59", "maxUrlLength")
                    .doesNotContain("city");
        }
    }

    private static CannedService users(boolean open, String properties, String types) {
        return CannedService.v4(USERS.formatted(open, properties, types));
    }
}
