package dev.sluice.tests.stress;

import static dev.sluice.tests.stress.Trials.SECRET;
import static dev.sluice.tests.stress.Trials.drain;
import static dev.sluice.tests.stress.Trials.sample;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.tests.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever a user writes or has saved, it is read or refused clearly. Connecting contacts nothing. */
class FileMutationTest {
    private static final int COUNT = Scale.count(20, 2_000);
    private static final String YAML = "null true ~ &a *a !!binary !!set <<: | > type url version columns path";

    private final Store store = new Store(5, 10, "a");
    private final RawServer server = new RawServer(request -> Answer.whole(store.apply(request)));

    @TempDir
    Path folder;

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    private Path write(String name, String text) throws IOException {
        return Files.write(folder.resolve(name), text.getBytes(UTF_8));
    }

    /** Asks Sluice's driver alone. DriverManager would pass a refused URL on to MySQL's, which fails on a stray %. */
    private static void connect(String url) throws SQLException {
        try (Connection connection = DriverManager.getDriver("jdbc:sluice:").connect(url, new Properties())) {
            Sql.rows(connection.getMetaData().getSchemas());
            if (connection.getMetaData().getURL().contains("password=" + SECRET)) {
                throw new AssertionError("The URL shows the password");
            }
        }
    }

    @Test
    void connectionUrls() throws IOException {
        String profile = write("profile.yaml", sample("profile.yaml")).toString();
        List<String> sound = List.of(
                "odata:url=http://shop.invalid:8080/a.svc?sap-client=100;user=ann;password=" + SECRET
                        + ";timeout=30s;pageSize=500;parallelism=2;rateLimit=10/15m;warehouse=a.duckdb",
                "odata:url='https://shop.invalid/a;b';customHeaders='X-A: 1, X-B: 2';customUrlParams=a=1&b=2;"
                        + "proxy=http://proxy.invalid:3128;maxRetries=3;retryDelay=5ms;maxReplyMb=10;cookies=a=1",
                "rest:profile=PROFILE;pushdown=off;token=" + SECRET,
                "twitter:maxReads=100;bearerToken=" + SECRET);
        Trials.run(
                "url",
                COUNT,
                sound,
                "config url token apiKey timeout ms h true none",
                text -> connect("jdbc:sluice:" + text.replace("PROFILE", profile)));
    }

    @Test
    void configurationFiles() throws IOException {
        write("profile.yaml", sample("profile.yaml"));
        Trials.run(
                "config",
                COUNT,
                List.of(sample("sluice.yaml")),
                YAML,
                text -> connect("jdbc:sluice:config=" + write("sluice.yaml", text)));
    }

    @Test
    void profiles() throws IOException {
        String page = sample("rest.json");
        server.answer(request -> Answer.whole(Store.json(request.query().isEmpty() ? page : "{\"data\":[]}")));
        String words =
                YAML + " offset page cursor linkHeader fullPath map parallel headed lines object header body POST"
                        + " DATE TIME BINARY DOUBLE JSON epochMillis constant required";
        Trials.run("profile", COUNT, List.of(sample("profile.yaml")), words, text -> {
            try (Connection connection = DriverManager.getConnection(
                    "jdbc:sluice:rest:url=%1$s;proxy=%1$s;maxRetries=0;token=%2$s;tokenStore=%3$s;profile=%4$s"
                            .formatted(server.url(), SECRET, folder, write("profile.yaml", text)))) {
                drain(connection, "SELECT * FROM orders");
                drain(connection, "SELECT * FROM orders_lines");
                drain(connection, "SELECT * FROM search WHERE shop = 1 AND q = 'a' AND day >= DATE '2026-01-01'");
            }
        });
    }

    @Test
    void openApiDocuments() throws IOException {
        String words = YAML + " $ref allOf oneOf items array object integer string Order Page header cookie post";
        String profile = folder.resolve("imported.yaml").toString();
        Trials.run(
                "openapi",
                COUNT,
                List.of(sample("openapi.yaml"), sample("swagger.yaml")),
                words,
                text -> Trials.command(
                        "profile",
                        "import",
                        write("api.yaml", text).toString(),
                        "--force",
                        "--post",
                        "find",
                        "-p",
                        profile));
    }

    @Test
    void scripts() throws IOException {
        String url = Store.configure(folder, server, "token: " + SECRET, "type: duckdb, path: wh.duckdb");
        String script = """
                -- A comment; with :colons
                SELECT :"column", ':a;' AS "b;" /* ; */ FROM Items WHERE id < :n::integer LIMIT :n;
                VALUES (JSON_OBJECT('a': 1), :run_start);
                """;
        Trials.run(
                "script",
                COUNT / 2,
                List.of(script),
                ":n :\"column\" :: ? -- /* */ $$ E U& X",
                text -> Trials.command(
                        "run",
                        write("job.sql", text).toString(),
                        "-u",
                        url,
                        "--param",
                        "n=2",
                        "--param",
                        "column=name"));
    }

    @Test
    void savedTokens() throws Exception {
        server.answer(request -> Answer.whole(
                request.path().equals("/token")
                        ? Store.json("{\"access_token\":\"%1$s\",\"refresh_token\":\"%1$s\",\"expires_in\":3600}"
                                .formatted(SECRET))
                        : store.apply(request)));
        String url =
                "jdbc:sluice:odata:url=%1$s/odata;tokenUrl=%1$s/token;clientId=a;refreshToken=first;tokenStore=%2$s"
                        .formatted(server.url(), folder);
        query(url);
        Path saved;
        try (Stream<Path> files = Files.list(folder)) {
            saved = files.filter(file -> file.toString().endsWith(".json"))
                    .findFirst()
                    .orElseThrow();
        }
        Trials.run("tokens", COUNT / 2, List.of(Files.readString(saved)), "null version renewAt", text -> {
            Files.write(saved, text.getBytes(UTF_8));
            query(url);
        });
    }

    private static void query(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url)) {
            drain(connection, "SELECT * FROM Items");
        }
    }
}
