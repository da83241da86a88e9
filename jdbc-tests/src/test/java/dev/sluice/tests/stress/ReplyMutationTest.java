package dev.sluice.tests.stress;

import static dev.sluice.tests.stress.Trials.SECRET;
import static dev.sluice.tests.stress.Trials.drain;
import static dev.sluice.tests.stress.Trials.sample;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.tests.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever a service sends, the user gets rows or a clear error. */
class ReplyMutationTest {
    private static final int COUNT = Scale.count(16, 1_000);
    private static final String EDM =
            "Collection String Int32 Int64 Byte Decimal Double Single Boolean Guid Binary Date"
                    + " DateTime DateTimeOffset Time TimeOfDay Duration Stream Untyped GeographyPoint variable floating max"
                    + " false null Person Address Employee EntityType ComplexType error results value INF";

    private final RawServer server = new RawServer(request -> Answer.whole(LoopbackReply.of(404, "text/plain", "")));

    @TempDir
    Path folder;

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    private Connection connect(String type, String settings) throws SQLException {
        return DriverManager.getConnection("jdbc:sluice:%s:url=%s;proxy=%2$s;maxRetries=0;tokenStore=%s;warehouse=%s;%s"
                .formatted(type, server.url(), folder, folder.resolve("wh.duckdb"), settings));
    }

    /** The second page of anything is the given last one. */
    private void serve(String metadata, String type, String first, String last) {
        server.answer(request -> Answer.whole(
                request.path().endsWith("metadata")
                        ? LoopbackReply.of(200, "application/xml", metadata)
                        : LoopbackReply.of(200, type, request.query().contains("second") ? last : first)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v4.xml | v4.json | {"value":[]}
            v2.xml | v2.json | {"d":{"results":[]}}
            """)
    void odataMetadata(String metadata, String payload, String last) throws IOException {
        String page = sample(payload);
        Trials.run(metadata, COUNT, List.of(sample(metadata)), EDM, text -> {
            serve(text, "application/json", page, last);
            try (Connection connection = connect("odata", "metadataCache=0s;token=" + SECRET)) {
                Sql.rows(connection.getMetaData().getColumns(null, "odata", null, null));
                Sql.rows(connection.getMetaData().getImportedKeys(null, "odata", "People"));
                drain(connection, "SELECT * FROM People");
                drain(connection, "EXPLAIN SELECT * FROM People_Friends WHERE People_Id = 1 AND Pay > 1 ORDER BY Born");
            }
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            v4.xml | v4.json | application/json     | {"value":[]}
            v2.xml | v2.json | application/json     | {"d":{"results":[]}}
            v2.xml | v2.atom | application/atom+xml | <feed xmlns="http://www.w3.org/2005/Atom"/>
            """)
    void odataPayloads(String metadata, String payload, String type, String last) throws Exception {
        String model = sample(metadata);
        try (Connection connection = connect("odata", "metadataCache=0s;token=" + SECRET)) {
            Trials.run(payload, COUNT, List.of(sample(payload)), EDM, text -> {
                serve(model, type, text, last);
                drain(connection, "SELECT * FROM People");
                drain(connection, "SELECT * FROM People_Friends");
            });
        }
    }

    @ParameterizedTest
    @CsvSource({"orders, orders_lines", "guessed, guessed_lines"})
    void restReplies(String table, String view) throws Exception {
        Path profile = Files.writeString(folder.resolve("profile.yaml"), sample("profile.yaml"));
        Trials.run(table, COUNT, List.of(sample("rest.json")), "null true data next error", text -> {
            serve("", "application/json", text, "{\"data\":[],\"next\":null}");
            try (Connection connection = connect("rest", "profile=" + profile + ";token=" + SECRET)) {
                drain(connection, "SELECT * FROM " + table);
                drain(connection, "SELECT * FROM " + view);
            }
        });
    }

    @Test
    void refusesAPropertyWithNoName() throws Exception {
        serve(sample("v4.xml").replace("Name=\"Pay\"", ""), "", "", "");
        try (Connection connection = connect("odata", "metadataCache=0s")) {
            assertThatExceptionOfType(SQLException.class)
                    .isThrownBy(() -> drain(connection, "SELECT * FROM People"))
                    .withMessageContaining("Property with no Name");
        }
    }

    @Test
    void refusesAnExponentThatNoNumberHolds() throws Exception {
        serve("", "application/json", "{\"data\":[{\"id\":1e9999999999}]}", "");
        try (Connection connection = connect("twitter", "bearerToken=" + SECRET)) {
            assertThatExceptionOfType(SQLException.class)
                    .isThrownBy(() -> drain(connection, "SELECT id FROM Tweets WHERE query = 'a'"))
                    .withMessageContaining("exponent is out of range");
        }
    }

    @Test
    void xReplies() throws Exception {
        try (Connection connection = connect("twitter", "bearerToken=" + SECRET)) {
            Trials.run("x", COUNT, List.of(sample("x.json")), "null true data errors meta includes", text -> {
                serve("", "application/json", text, "{\"meta\":{\"result_count\":0}}");
                drain(connection, "SELECT * FROM Tweets WHERE query = 'a'");
            });
        }
    }

    @Test
    void tokenReplies() {
        String sound = "{\"access_token\":\"" + SECRET + "\",\"token_type\":\"Bearer\",\"expires_in\":3600}";
        Store store = new Store(1, 1, "a");
        Trials.run("token", COUNT / 2, List.of(sound), "null error refresh_token", text -> {
            server.answer(
                    request -> Answer.whole(request.path().equals("/token") ? Store.json(text) : store.apply(request)));
            try (Connection connection = DriverManager.getConnection(
                    "jdbc:sluice:odata:url=%1$s/odata;tokenUrl=%1$s/token;retryDelay=1ms;clientId=a;clientSecret=%2$s;tokenStore=%3$s"
                            .formatted(server.url(), SECRET, Files.createTempDirectory(folder, "tokens")))) {
                drain(connection, "SELECT * FROM Items");
            }
        });
    }
}
