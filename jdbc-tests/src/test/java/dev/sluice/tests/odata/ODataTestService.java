package dev.sluice.tests.odata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.demo.server.LoopbackServer;
import dev.sluice.demo.server.RefusedRequest;
import dev.sluice.demo.server.ServedProtocol;
import dev.sluice.demo.server.V4Protocol;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * An OData service on loopback, whose every URL is judged by Olingo's parser. Its settings may be changed at any time.
 *
 * <pre>{@code
 * try (ODataTestService service = ODataTestService.v4(Northwind.catalog()).pageSize(100).quirks(IGNORES_CASE);
 *         Connection connection = service.connect("pushdown=off")) {
 *     ...
 *     assertThat(service.dataRequests()).hasSize(9);
 * }
 * }</pre>
 *
 * <p>Version 4 serves a TIMESTAMP column as an instant. Version 2 serves a DATE as a timestamp and JSON as text, and
 * keeps time to the millisecond.
 */
public final class ODataTestService implements AutoCloseable {
    private static final AtomicInteger STARTED = new AtomicInteger();
    private static final byte[] BYTE_ORDER_MARK = "\ufeff".getBytes(UTF_8);

    /**
     * A request, and how it was answered.
     *
     * @param url below the service root, decoded
     * @param rows the entities in the reply, expanded ones included
     */
    public record Exchange(String url, LoopbackRequest request, int status, int rows) {}

    /** Each service has a root of its own, so that one which gets an earlier one's port does not get its metadata. */
    private final String rootPath = "/s" + STARTED.incrementAndGet() + "/service.svc/";

    private final Queue<Exchange> exchanges = new ConcurrentLinkedQueue<>();
    private final Queue<LoopbackRequest> strays = new ConcurrentLinkedQueue<>();
    private final Set<String> cutBefore = ConcurrentHashMap.newKeySet();
    private final LoopbackServer server = LoopbackServer.start(this::handle);
    private final LoopbackServer elsewhere = LoopbackServer.start(this::stray);
    private final boolean v4;

    private volatile EntityCatalog catalog;
    private volatile ServedProtocol protocol;
    private volatile int pageSize = 1000;
    private volatile Set<Quirk> quirks = Set.of();
    private volatile String authorization = "";
    private volatile UnaryOperator<String> metadataEdit = UnaryOperator.identity();
    private volatile BiFunction<LoopbackRequest, LoopbackReply, LoopbackReply> interceptor = (request, reply) -> reply;

    private ODataTestService(boolean v4) {
        this.v4 = v4;
    }

    public static ODataTestService v4(EntitySet... sets) {
        return v4(EntityCatalog.of(sets));
    }

    public static ODataTestService v4(EntityCatalog catalog) {
        return new ODataTestService(true).serve(catalog);
    }

    /** Olingo 2 also writes the replies, in verbose JSON or in Atom. */
    public static ODataTestService v2(EntityCatalog catalog) {
        return new ODataTestService(false).serve(catalog);
    }

    /** Replaces the tables, and so the metadata. To change only rows, change their list. */
    public ODataTestService serve(EntityCatalog catalog) {
        this.protocol = v4 ? new V4Protocol(catalog) : new V2Protocol(catalog);
        this.catalog = catalog;
        return this;
    }

    /** The most rows in a page; 1,000 at first. */
    public ODataTestService pageSize(int pageSize) {
        this.pageSize = pageSize;
        return this;
    }

    /** Replaces the quirks. */
    public ODataTestService quirks(Quirk... quirks) {
        this.quirks = Set.copyOf(List.of(quirks));
        return this;
    }

    public ODataTestService requireBasic(String user, String password) {
        authorization = "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
        return this;
    }

    public ODataTestService requireBearer(String token) {
        authorization = "Bearer " + token;
        return this;
    }

    /** Changes the text of the metadata, for instance to annotate it. */
    public ODataTestService editMetadata(UnaryOperator<String> edit) {
        metadataEdit = edit;
        return this;
    }

    /** Sees each reply before it is sent, and may delay or replace it. */
    public ODataTestService intercept(BiFunction<LoopbackRequest, LoopbackReply, LoopbackReply> interceptor) {
        this.interceptor = interceptor;
        return this;
    }

    /** From this page of any read on, counting from 1, every reply stops halfway through its body. */
    public ODataTestService dieOnPage(int page) {
        return intercept((request, reply) ->
                request.parameter("$skiptoken").map(Integer::parseInt).orElse(0) >= (page - 1L) * pageSize
                                && isData(request)
                        ? cut(reply)
                        : reply);
    }

    /** The reply with only the first half of the body that it announces. */
    public static LoopbackReply cut(LoopbackReply reply) {
        int length = reply.body().remaining();
        return new LoopbackReply(reply.status(), reply.headers(), reply.body().slice(0, length / 2))
                .with("Content-Length", String.valueOf(length));
    }

    /** The service root, with no slash at its end. */
    public String url() {
        return server.origin() + rootPath.substring(0, rootPath.length() - 1);
    }

    /** The driver's URL, with settings such as {@code pushdown=off}. */
    public String jdbcUrl(String... settings) {
        return "jdbc:sluice:odata:url=" + url() + (settings.length == 0 ? "" : ";" + String.join(";", settings));
    }

    public Connection connect(String... settings) throws SQLException {
        return DriverManager.getConnection(jdbcUrl(settings));
    }

    /** Every request since the last {@link #clear}. */
    public List<Exchange> exchanges() {
        return List.copyOf(exchanges);
    }

    /** The decoded URLs, such as {@code Orders?$top=10}, of the requests for anything but metadata. */
    public List<String> dataRequests() {
        return exchanges.stream()
                .filter(exchange -> isData(exchange.request))
                .map(Exchange::url)
                .toList();
    }

    public long rowsSent() {
        return exchanges.stream().mapToLong(Exchange::rows).sum();
    }

    /** Forgets the requests so far. A long run should call it, since they are all kept. */
    public void clear() {
        exchanges.clear();
        cutBefore.clear();
    }

    /** A second origin on loopback, which answers 404. */
    public String otherOrigin() {
        return elsewhere.origin();
    }

    /** The requests that reached {@link #otherOrigin}. */
    public List<LoopbackRequest> strayRequests() {
        return List.copyOf(strays);
    }

    private LoopbackReply stray(LoopbackRequest request) {
        strays.add(request);
        return LoopbackReply.of(404, "text/plain", "");
    }

    private LoopbackReply handle(LoopbackRequest request) {
        Set<Quirk> current = quirks;
        String publicRoot =
                current.contains(Quirk.FOREIGN_LINKS) ? otherOrigin() + "/backend/" : server.origin() + rootPath;
        QuirkyEndpoint endpoint =
                QuirkyEndpoint.of(new QuirkyEndpoint.Setup(rootPath, publicRoot, catalog, protocol, pageSize, current));
        LoopbackReply reply = authorization.isEmpty() || authorization.equals(request.header("Authorization"))
                ? endpoint.apply(request)
                : protocol.error(new RefusedRequest(401, "Wrong credentials."))
                        .with("WWW-Authenticate", authorization.replaceAll(" .*", " realm=\"test\""));
        if (!isData(request) && reply.status() == 200) {
            reply = LoopbackReply.of(
                    200,
                    "application/xml",
                    metadataEdit.apply(UTF_8.decode(reply.body()).toString()));
        }
        if (current.contains(Quirk.BYTE_ORDER_MARKS) && reply.body().hasRemaining()) {
            ByteBuffer marked =
                    ByteBuffer.allocate(BYTE_ORDER_MARK.length + reply.body().remaining());
            reply = new LoopbackReply(
                    reply.status(),
                    reply.headers(),
                    marked.put(BYTE_ORDER_MARK).put(reply.body()).flip());
        }
        if (current.contains(Quirk.CUTS_BODIES) && endpoint.rowsSent() > 0 && !cutBefore.remove(request.target())) {
            cutBefore.add(request.target());
            reply = cut(reply);
        }
        reply = interceptor.apply(request, reply);
        String url = LoopbackRequest.decode(request.target().replace(rootPath, ""));
        exchanges.add(new Exchange(url, request, reply.status(), endpoint.rowsSent()));
        return reply;
    }

    private static boolean isData(LoopbackRequest request) {
        return !request.path().endsWith("$metadata");
    }

    @Override
    public void close() {
        server.close();
        elsewhere.close();
    }
}
