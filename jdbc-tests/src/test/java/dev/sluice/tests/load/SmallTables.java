package dev.sluice.tests.load;

import static dev.sluice.spi.DataType.INTEGER;
import static dev.sluice.spi.DataType.VARCHAR;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntityEvaluator;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.demo.server.LoopbackServer;
import dev.sluice.demo.server.ODataEndpoint;
import dev.sluice.demo.server.V4Protocol;
import dev.sluice.spi.Column;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.IntStream;

/** An OData service whose tables each have the key {@code id}, a {@code name} and a few rows. */
public final class SmallTables implements AutoCloseable {
    public final List<String> paths = new CopyOnWriteArrayList<>();

    /** Sees each request first, and may answer it in the service's place. */
    public volatile Function<LoopbackRequest, LoopbackReply> gate = request -> null;

    private final EntityCatalog catalog;
    private final LoopbackServer server;

    public SmallTables(List<String> names, int rows) {
        List<Column> columns = List.of(new Column("id", INTEGER, false), Column.of("name", VARCHAR));
        catalog = new EntityCatalog(
                names.stream()
                        .map(name -> new EntitySet(
                                name,
                                columns,
                                List.of("id"),
                                new CopyOnWriteArrayList<>(IntStream.rangeClosed(1, rows)
                                        .mapToObj(id -> new Object[] {id, name + id})
                                        .toList())))
                        .toList(),
                List.of());
        ODataEndpoint endpoint = new ODataEndpoint("/", new V4Protocol(catalog), new EntityEvaluator(catalog), 1000);
        server = LoopbackServer.start(request -> {
            paths.add(request.path());
            LoopbackReply reply = gate.apply(request);
            return reply == null ? endpoint.apply(request) : reply;
        });
    }

    public List<Object[]> rows(String table) {
        return catalog.set(table).rows();
    }

    public String url() {
        return server.origin();
    }

    @Override
    public void close() {
        server.close();
    }
}
