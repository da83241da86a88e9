package dev.sluice.tests.odata;

import static dev.sluice.tests.Sql.rows;
import static dev.sluice.tests.odata.Queries.warnings;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.demo.server.LoopbackReply;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
    void refusalIsAnErrorThatNamesTheColumns(int status) throws SQLException {
        try (CannedService service = users(false, CITY, "")
                        .json("users", WITHOUT_CITY)
                        .on("users?$select=id,name,city", LoopbackReply.of(status, "text/plain", "not in a list"));
                Connection connection = service.connect()) {
            assertThatThrownBy(() -> rows(connection, "SELECT * FROM users"))
                    .hasMessageContainingAll("sends city only by name", "not in a list");
            assertThat(rows(connection, "SELECT name FROM users")).containsExactly("Ann");
        }
    }

    @Test
    void serviceThatTakesNoSelectWithholdsNothing() throws SQLException {
        try (CannedService service = users(false, CITY, "")
                        .on(
                                "users",
                                request -> request.parameter("$select").isPresent()
                                        ? LoopbackReply.of(501, "text/plain", "no $select")
                                        : LoopbackReply.of(200, "application/json", WITHOUT_CITY));
                Connection connection = service.connect()) {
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
            service.json("users?$select=id,city", "{\"value\":[{\"id\":1,\"city\":\"Oslo\"}]}");
            assertThat(rows(connection, "SELECT * FROM users")).containsExactly("1|Ann|Oslo|{\"x\":7}");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void namesThatDoNotFitAreReadInFurtherRequestsUnlessTheyAreMerelyNull(boolean withholds) throws SQLException {
        List<String> names =
                IntStream.range(0, 90).mapToObj(n -> "a_rather_long_name_" + n).toList();
        String many = names.stream().map(name -> CITY.replace("city", name)).collect(joining());
        try (CannedService service = users(false, many, "").on("users", request -> {
                    String named = Stream.of(
                                    request.parameter("$select").orElse("").split(","))
                            .filter(name -> withholds && names.contains(name))
                            .map(name -> ",'" + name + "':'#" + names.indexOf(name) + "'")
                            .collect(joining());
                    return CannedService.rows(Stream.of("1", "2")
                            .map(id -> "{'id':#,'name':'n#'%s}".formatted(named).replace("#", id)));
                });
                Connection connection = service.connect("maxUrlLength=1000")) {
            assertThat(rows(connection, "SELECT * FROM users"))
                    .containsExactlyElementsOf(Stream.of("1", "2")
                            .map(id -> id + "|n" + id
                                    + IntStream.range(0, 90)
                                            .mapToObj(n -> withholds ? "|" + id + n : "|null")
                                            .collect(joining()))
                            .toList());
            assertThat(service.takeUrls()).hasSizeLessThan(8).allMatch(url -> url.length() < 1000);
        }
    }

    private static CannedService users(boolean open, String properties, String types) {
        return CannedService.v4(USERS.formatted(open, properties, types));
    }
}
