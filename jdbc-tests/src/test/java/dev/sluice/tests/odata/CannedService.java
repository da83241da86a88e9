package dev.sluice.tests.odata;

import static java.util.stream.Collectors.joining;

import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.demo.server.LoopbackServer;
import dev.sluice.tests.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Replays given replies, for metadata and payloads that {@link ODataTestService} cannot produce. */
public final class CannedService implements AutoCloseable {
    private final String root = "/" + UUID.randomUUID() + "/";
    private final Map<String, Function<LoopbackRequest, LoopbackReply>> replies = new ConcurrentHashMap<>();
    private final List<LoopbackRequest> requests = new CopyOnWriteArrayList<>();
    private final LoopbackServer server = LoopbackServer.start(this::answer);

    /** A service with the metadata of one in the corpus. */
    public static CannedService fromCorpus(String name) throws IOException {
        return fromCorpus(name, UnaryOperator.identity());
    }

    /** The same with an edit, for a document that is only an excerpt. */
    public static CannedService fromCorpus(String name, UnaryOperator<String> edit) throws IOException {
        return new CannedService()
                .xml("$metadata", edit.apply(Files.readString(Corpus.path("odata/" + name + "/metadata.xml"))));
    }

    /** A version 4 service with these declarations in the namespace {@code Test}, whose alias is {@code t}. */
    public static CannedService v4(String declarations) {
        return v4("Test", declarations);
    }

    public static CannedService v4(String namespace, String declarations) {
        return new CannedService().xml("$metadata", """
                <Edmx Version="4.0" xmlns="http://docs.oasis-open.org/odata/ns/edmx"><DataServices>
                <Schema Namespace="%s" Alias="t" xmlns="http://docs.oasis-open.org/odata/ns/edm">%s</Schema>
                </DataServices></Edmx>""".formatted(namespace, declarations));
    }

    /** The same for version 2 or 3. */
    public static CannedService older(int version, String declarations) {
        return new CannedService().xml("$metadata", """
                <Edmx Version="1.0" xmlns="http://schemas.microsoft.com/ado/2007/06/edmx"
                  xmlns:m="http://schemas.microsoft.com/ado/2007/08/dataservices/metadata"
                  xmlns:sap="http://www.sap.com/Protocols/SAPData">
                <DataServices m:DataServiceVersion="1.0" m:MaxDataServiceVersion="%s.0">
                <Schema Namespace="Test" Alias="t" xmlns="http://schemas.microsoft.com/ado/2008/09/edm">%s</Schema>
                </DataServices></Edmx>""".formatted(String.valueOf(version), declarations));
    }

    /** A page of version 4 with these rows, which are JSON with single quotes. */
    public static LoopbackReply rows(Stream<String> rows) {
        return reply(rows.collect(joining(",", "{'value':[", "]}")));
    }

    /** JSON that is written with single quotes. */
    public static LoopbackReply reply(String json) {
        return LoopbackReply.of(200, "application/json", json.replace('\'', '"'));
    }

    /** Answers a decoded URL below the root. One without a query stands for any query that has no reply of its own. */
    public CannedService on(String url, Function<LoopbackRequest, LoopbackReply> reply) {
        replies.put(url, reply);
        return this;
    }

    public CannedService on(String url, LoopbackReply reply) {
        return on(url, request -> reply);
    }

    public CannedService json(String url, String body) {
        return on(url, LoopbackReply.of(200, "application/json", body));
    }

    public CannedService xml(String url, String body) {
        return on(url, LoopbackReply.of(200, "application/xml", body));
    }

    public String url() {
        return server.origin() + root;
    }

    public Connection connect(String... settings) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:sluice:odata:url=" + url() + ";retryDelay=0ms;" + String.join(";", settings));
    }

    public List<LoopbackRequest> requests() {
        return requests;
    }

    /** The decoded URLs asked for since the last call, but for the metadata. */
    public List<String> takeUrls() {
        List<String> urls = requests.stream()
                .map(request -> below(request.target()))
                .filter(url -> !url.equals("$metadata"))
                .toList();
        requests.clear();
        return urls;
    }

    private LoopbackReply answer(LoopbackRequest request) {
        requests.add(request);
        Function<LoopbackRequest, LoopbackReply> reply =
                replies.getOrDefault(below(request.target()), replies.get(below(request.path())));
        return reply == null ? LoopbackReply.of(404, "text/plain", "Not found") : reply.apply(request);
    }

    private String below(String target) {
        return LoopbackRequest.decode(target.replace(root, ""));
    }

    @Override
    public void close() {
        server.close();
    }
}
