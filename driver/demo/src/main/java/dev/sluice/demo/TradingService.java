package dev.sluice.demo;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntityEvaluator;
import dev.sluice.demo.server.LoopbackServer;
import dev.sluice.demo.server.ODataEndpoint;
import dev.sluice.demo.server.V4Protocol;

/** An OData 4 service on loopback, with the same rows at every start. */
public final class TradingService implements AutoCloseable {
    private static final String ROOT = "/trading.svc";
    private static final int PAGE_SIZE = 500;

    private final LoopbackServer server;

    private TradingService(LoopbackServer server) {
        this.server = server;
    }

    public static TradingService start() {
        EntityCatalog catalog = TradingCompany.generate();
        return new TradingService(LoopbackServer.start(
                new ODataEndpoint(ROOT + "/", new V4Protocol(catalog), new EntityEvaluator(catalog), PAGE_SIZE)));
    }

    /** The service root. */
    public String url() {
        return server.origin() + ROOT;
    }

    @Override
    public void close() {
        server.close();
    }
}
