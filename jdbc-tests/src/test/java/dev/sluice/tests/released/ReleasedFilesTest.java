package dev.sluice.tests.released;

import static dev.sluice.tests.http.Site.json;
import static dev.sluice.tests.http.Site.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.tests.Cli;
import dev.sluice.tests.http.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A project that release 0.1.0 wrote carries on unchanged. The README beside its files says how they were made. */
@Timeout(120)
class ReleasedFilesTest {
    private static final Path RELEASED = Path.of("src/test/resources/dev/sluice/tests/released/0.1.0");

    /** The configured dummy-nightly-0 is spent, so only the saved files can lead to these. */
    private final Set<String> refreshTokens = ConcurrentHashMap.newKeySet();

    private final List<String> grants = new CopyOnWriteArrayList<>();
    private final List<String> accepted = new CopyOnWriteArrayList<>();

    @TempDir
    Path project;

    @Test
    void aConfigurationAProfileAndSavedTokensCarryOn() throws Exception {
        copyReleasedFiles();
        refreshTokens.addAll(List.of("dummy-shop-1", "dummy-nightly-1"));
        Files.writeString(project.resolve("job.sql"), """
                SELECT id, placed_at, customer_name, total FROM orders WHERE id >= :least;
                LOAD INTO wh.order_lines SELECT * FROM nightly.orders_lines;
                SELECT orders_id, sku, quantity FROM wh.order_lines ORDER BY 1;
                SELECT username FROM x.Account;
                """);
        try (Site proxy = new Site(this::answer)) {
            ProcessBuilder command = Cli.process("256m", "run", "--format=csv", "job.sql")
                    .directory(project.toFile())
                    .redirectError(project.resolve("errors").toFile());
            command.environment().put("PROXY", proxy.url());
            command.environment().remove("CLIENT_SECRET");
            Process run = command.start();
            String out = new String(run.getInputStream().readAllBytes(), UTF_8);

            assertThat(run.waitFor())
                    .as(Files.readString(project.resolve("errors")))
                    .isZero();
            assertThat(out).isEqualTo("""
                    id,placed_at,customer_name,total
                    2,2026-01-02 10:00:00,Name 2,2.5
                    3,2026-01-03 10:00:00,Name 3,3.5
                    orders_id,sku,quantity
                    1,s1,1
                    2,s2,2
                    3,s3,3
                    username
                    User1
                    """);
        }
        assertThat(accepted).first().isEqualTo("Bearer dummy-access-shop");
        assertThat(grants).containsExactly("dummy-shop-1", "dummy-nightly-1");
        for (String file : List.of("sluice.yaml", "shop.yaml")) {
            assertThat(project.resolve(file)).hasSameBinaryContentAs(RELEASED.resolve(file));
        }
        assertThat(project.resolve("tokens/c22b1e237d150de05799ecc9653ff6f5.json"))
                .content(UTF_8)
                .contains("dummy-shop-2");
    }

    private void copyReleasedFiles() throws IOException {
        try (Stream<Path> files = Files.walk(RELEASED)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, project.resolve(RELEASED.relativize(file)));
            }
        }
    }

    private MockResponse.Builder answer(RecordedRequest request) {
        HttpUrl url = HttpUrl.get(request.getTarget());
        String authorization = String.valueOf(request.getHeaders().get("Authorization"));
        return switch (url.host()) {
            case "login.test" ->
                renew(url.newBuilder()
                        .encodedQuery(request.getBody().utf8())
                        .build()
                        .queryParameter("refresh_token"));
            case "x.test" ->
                authorization.contains("oauth_token=\"1-dummy-token\"")
                        ? json(200, "{\"data\": {\"id\": \"1\", \"name\": \"One\", \"username\": \"User1\"}}")
                        : status(401);
            default -> orders(url.queryParameter("cursor") != null, authorization);
        };
    }

    private MockResponse.Builder renew(String refreshToken) {
        if (!refreshTokens.remove(refreshToken)) {
            return json(400, "{\"error\": \"invalid_grant\"}");
        }
        grants.add(refreshToken);
        return json(
                200,
                "{\"access_token\": \"dummy-renewed\", \"refresh_token\": \"" + refreshToken.replace('1', '2') + "\"}");
    }

    /** The saved access token of {@code shop} expires between the pages. */
    private MockResponse.Builder orders(boolean secondPage, String authorization) {
        if (!authorization.equals("Bearer dummy-renewed")
                && (secondPage || !authorization.equals("Bearer dummy-access-shop"))) {
            return status(401);
        }
        accepted.add(authorization);
        return json(
                200,
                secondPage
                        ? "{\"data\": [" + order(3) + "], \"next_cursor\": null}"
                        : "{\"data\": [" + order(1) + ", " + order(2) + "], \"next_cursor\": \"p2\"}");
    }

    private static String order(int id) {
        return """
                {"id": #, "placed_at": "2026-01-0#T10:00:00Z", "customer": {"name": "Name #"}, "total": #.5,
                 "lines": [{"sku": "s#", "quantity": #}]}""".replace("#", String.valueOf(id));
    }
}
