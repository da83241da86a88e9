package dev.sluice.tests.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.http.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Goes from a pasted URL of json-server to an incrementally loaded table, with no edit of the profile. */
@Tag("outside")
@Timeout(120)
@EnabledIf(value = "isInstalled", disabledReason = "needs npm install in src/test/projects/json-server")
class JsonServerIT extends CommandFixture {
    private static final Path PROJECT = Path.of("src/test/projects/json-server").toAbsolutePath();
    private static final Instant START = Instant.parse("2024-01-01T09:30:00.250Z");
    private static final String LOAD = "LOAD INTO copy MERGE INCREMENTAL BY updatedAt SELECT * FROM posts";

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private Process server;
    private String url;

    static boolean isInstalled() {
        return Files.isDirectory(PROJECT.resolve("node_modules/json-server"));
    }

    private static String post(int id, String title, int madeOnDay, int changedOnDay) {
        return "{\"id\": %s, \"title\": \"%s\", \"score\": %s, \"createdAt\": \"%s\", \"updatedAt\": \"%s\"}"
                .formatted(
                        id,
                        title,
                        id > 40 ? id + ".5" : id,
                        START.plus(Duration.ofDays(madeOnDay)),
                        START.plus(Duration.ofDays(changedOnDay)));
    }

    @BeforeEach
    void start() throws IOException {
        Path data = Files.writeString(
                folder.resolve("db.json"),
                IntStream.rangeClosed(1, 57)
                        .mapToObj(id -> post(id, "Post é " + id, id, id % 7 == 0 ? id + 20 : id))
                        .collect(joining(",", "{\"posts\": [", "]}")));
        server = new ProcessBuilder("node", "serve.js", data.toString())
                .directory(PROJECT.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String port = server.inputReader(UTF_8).readLine();
        assertThat(port).as("the port of json-server").matches("\\d+");
        url = "http://127.0.0.1:" + port + "/posts";
    }

    @AfterEach
    void stopServer() throws InterruptedException {
        server.destroyForcibly().waitFor();
    }

    private JsonNode send(String method, String path, String json) throws Exception {
        HttpResponse<String> reply = client.send(
                HttpRequest.newBuilder(URI.create(url + path))
                        .header("Content-Type", "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(json))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(reply.statusCode()).isBetween(200, 201);
        return Json.tree(reply.body());
    }

    private void assertTheCopyIsTheServers() throws Exception {
        assertThat(rows("SELECT id, title, score FROM warehouse.copy ORDER BY id"))
                .isEqualTo(send("GET", "", "")
                        .valueStream()
                        .map(post -> post.get("id") + "|" + post.get("title").asText() + "|"
                                + post.get("score").asDouble())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "?_page=1, linkHeader",
        "?_page=1&_limit=7, linkHeader",
        "?_page=3&_limit=20, page",
        "?_limit=10, offset",
        "?_start=0&_limit=19, offset"
    })
    void aPastedUrlLoadsWholeAndThenOnlyItsChanges(String query, String scheme) throws Exception {
        assertThat(sluiceProfile("add", "posts", url + query, "-p", profile(), "--yes")
                        .text())
                .contains("Paging: {scheme: " + scheme, "Key: id", "name: updatedAt_gte");
        connect(profile());
        assertThat(update(LOAD)).isEqualTo(57);
        assertTheCopyIsTheServers();

        send("PUT", "/2", post(2, "Edited", 2, 80));
        send("POST", "", post(58, "New", 81, 81));
        long before = requests();
        update(LOAD);
        assertThat(requests() - before).as("requests of the second load").isBetween(1L, 2L);
        assertTheCopyIsTheServers();

        send("DELETE", "/30", "");
        update(LOAD.replace("SELECT", "OPTIONS (delete_missing = true) SELECT"));
        assertTheCopyIsTheServers();
    }

    private long requests() throws SQLException {
        return Long.parseLong(rows("SELECT count(*) FROM sys.requests").get(0));
    }
}
