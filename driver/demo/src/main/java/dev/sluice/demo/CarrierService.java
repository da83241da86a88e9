package dev.sluice.demo;

import static java.util.stream.Collectors.joining;

import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.demo.server.LoopbackServer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A made-up parcel carrier's REST API on loopback, which tracks the trading company's orders. */
public final class CarrierService implements AutoCloseable {
    private static final Pattern SCANS = Pattern.compile("/parcels/(\\d{1,9})/scans");
    private static final List<String> STEPS = List.of("collected", "sorted", "delivered");
    private static final List<String> DEPOTS = List.of("Hamburg", "Leipzig", "Liège", "Rotterdam");

    private final LoopbackServer server = LoopbackServer.start(CarrierService::answer);

    private static LoopbackReply answer(LoopbackRequest request) {
        Matcher scans = SCANS.matcher(request.path());
        if (!scans.matches()) {
            return LoopbackReply.of(404, "application/json", "{\"message\": \"There is no such parcel.\"}");
        }
        int order = Integer.parseInt(scans.group(1));
        String body = IntStream.rangeClosed(0, order % STEPS.size())
                .mapToObj(step -> "{\"status\": \"" + STEPS.get(step) + "\", \"depot\": {\"city\": \""
                        + DEPOTS.get((order + step) % DEPOTS.size()) + "\"}}")
                .collect(joining(", ", "{\"scans\": [", "]}"));
        return LoopbackReply.of(200, "application/json", body);
    }

    public String url() {
        return server.origin();
    }

    /** The text of a profile for this service. */
    public String profile() {
        return """
                version: 1
                baseUrl: %s
                endpoints:
                  scans:
                    path: /parcels/{order_id}/scans
                    params:
                      order_id: {in: path, type: INTEGER, example: 10001}
                """.formatted(url());
    }

    @Override
    public void close() {
        server.close();
    }
}
