package dev.sluice.demo;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.demo.server.LoopbackServer;
import dev.sluice.demo.server.TrackingEndpoint;
import dev.sluice.demo.server.V4Protocol;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An OData 4 service on loopback, with the same rows at every start, and with delta links. */
public final class TradingService implements AutoCloseable {
    private static final String ROOT = "/trading.svc";
    private static final int PAGE_SIZE = 500;

    private final EntityCatalog catalog = TradingCompany.generate();
    private final TrackingEndpoint endpoint =
            new TrackingEndpoint(ROOT + "/", catalog, new V4Protocol(catalog), PAGE_SIZE);
    private final LoopbackServer server = LoopbackServer.start(endpoint);

    private TradingService() {}

    public static TradingService start() {
        return new TradingService();
    }

    /** The service root. */
    public String url() {
        return server.origin() + ROOT;
    }

    /** Does a day's business: three orders are shipped, the oldest is cancelled with its lines, and one is taken. */
    public void tradeForADay() {
        EntitySet orders = catalog.set("Orders");
        int shipped = orders.indexOf("ShippedDate");
        @Nullable Object[] latest = orders.rows().get(orders.rows().size() - 1);
        Instant today =
                ((Instant) Objects.requireNonNull(latest[orders.indexOf("OrderDate")])).plus(Duration.ofDays(1));
        List<@Nullable Object[]> waiting = orders.rows().stream()
                .filter(row -> row[shipped] == null)
                .limit(3)
                .toList();
        for (@Nullable Object[] order : waiting) {
            @Nullable Object[] changed = order.clone();
            changed[shipped] = today;
            endpoint.put("Orders", changed);
        }

        Object cancelled = Objects.requireNonNull(orders.rows().get(0)[0]);
        endpoint.delete("Order_Details", line -> cancelled.equals(line[0]));
        endpoint.delete("Orders", order -> cancelled.equals(order[0]));

        int id = (Integer) Objects.requireNonNull(latest[0]) + 1;
        endpoint.put("Orders", id, latest[1], today, null, new BigDecimal("18.40"), latest[5], latest[6]);
        endpoint.put("Order_Details", id, 1, new BigDecimal("4.50"), (short) 12, new BigDecimal("0.00"));
    }

    @Override
    public void close() {
        server.close();
    }
}
