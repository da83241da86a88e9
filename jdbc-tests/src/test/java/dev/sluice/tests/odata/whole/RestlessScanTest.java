package dev.sluice.tests.odata.whole;

import static dev.sluice.tests.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.demo.server.LoopbackServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Scans of a {@link RestlessService} end exact, or with an error that names the cause. {@code -Dsluice.odata.scans} sets how many. */
class RestlessScanTest {
    private static final int SCANS = Integer.getInteger("sluice.odata.scans", 300);
    private static final long FIRST_SEED = Long.getLong("sluice.odata.seed", 1);
    private static final Pattern CAUSE =
            Pattern.compile("stopped at \\d+ rows|moved between pages|paging is in a loop");

    @Test
    @Timeout(3_600)
    void eachScanIsExactOrFailsAndOnlyAFaultyServiceFailsOne() throws SQLException {
        AtomicReference<RestlessService> current = new AtomicReference<>();
        List<String> requests = new CopyOnWriteArrayList<>();
        int repaired = 0;
        int failed = 0;
        try (LoopbackServer server = LoopbackServer.start(request -> {
            requests.add(LoopbackRequest.decode(request.target()));
            return request.path().endsWith("$metadata")
                    ? LoopbackReply.of(200, "application/xml", current.get().metadata())
                    : current.get().apply(request);
        })) {
            for (long seed = FIRST_SEED; seed < FIRST_SEED + SCANS; seed++) {
                RestlessService service = new RestlessService(seed);
                current.set(service);
                requests.clear();
                String url = "jdbc:sluice:odata:metadataCache=0;url=" + server.origin() + "/" + seed;
                try (Connection connection = DriverManager.getConnection(url)) {
                    List<Integer> read =
                            rows(connection, "SELECT V FROM Things" + (seed % 3 == 0 ? " WHERE V >= 0" : "")).stream()
                                    .map(Integer::valueOf)
                                    .toList();
                    Set<Integer> distinct = new HashSet<>(read);
                    assertThat(distinct.size() == read.size()
                                    && distinct.containsAll(service.lasting())
                                    && service.ever().containsAll(distinct))
                            .as("seed %s: %s gave %s rows after %s", seed, service, read.size(), requests)
                            .isTrue();
                    repaired += service.faults.isEmpty() ? 0 : 1;
                } catch (SQLException e) {
                    assertThat(!service.faults.isEmpty()
                                    && CAUSE.matcher(e.getMessage()).find())
                            .as("seed %s: %s failed with %s after %s", seed, service, e.getMessage(), requests)
                            .isTrue();
                    failed++;
                }
            }
        }
        System.out.println(SCANS + " scans: " + repaired + " were exact despite a fault, and " + failed + " failed");
        assertThat(repaired).isGreaterThan(failed);
    }
}
