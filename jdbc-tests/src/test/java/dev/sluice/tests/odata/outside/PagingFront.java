package dev.sluice.tests.odata.outside;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.function.Function;

/** Cuts the replies of a server that has no paging into linked pages. The server still filters, sorts and counts. */
final class PagingFront implements Function<LoopbackRequest, LoopbackReply> {
    private static final int PAGE = 500;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI server;

    PagingFront(URI server) {
        this.server = server;
    }

    @Override
    public LoopbackReply apply(LoopbackRequest request) {
        boolean paged =
                !request.path().contains("$") && request.parameter("$top").isEmpty();
        int skip = request.parameter("$skiptoken").map(Integer::parseInt).orElse(0);
        LoopbackRequest sent = paged
                ? request.with("$skiptoken", null)
                        .with("$skip", String.valueOf(skip))
                        .with("$top", String.valueOf(PAGE + 1))
                : request;
        try {
            HttpResponse<String> reply = client.send(
                    HttpRequest.newBuilder(server.resolve(sent.target()))
                            .header("Accept", request.header("Accept"))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            return LoopbackReply.of(
                    reply.statusCode(),
                    reply.headers().firstValue("Content-Type").orElse("text/plain"),
                    paged && reply.statusCode() == 200
                            ? linked(reply.body(), request.with("$skiptoken", String.valueOf(skip + PAGE)))
                            : reply.body());
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String linked(String body, LoopbackRequest next) throws IOException {
        JsonNode reply = JSON.readTree(body);
        boolean v2 = reply.has("d");
        ObjectNode collection = (ObjectNode) (v2 ? reply.get("d") : reply);
        if (((ArrayNode) collection.get(v2 ? "results" : "value")).remove(PAGE) != null) {
            collection.put(v2 ? "__next" : "@odata.nextLink", next.target());
        }
        return reply.toString();
    }
}
