package dev.sluice.demo.server;

import java.util.function.Function;

/** Answers the requests under one service root. */
public class ODataEndpoint implements Function<LoopbackRequest, LoopbackReply> {
    private final String rootPath;
    private final ServedProtocol protocol;
    private final EntityEvaluator evaluator;
    private final int pageSize;

    /** The root path starts and ends with a slash. */
    public ODataEndpoint(String rootPath, ServedProtocol protocol, EntityEvaluator evaluator, int pageSize) {
        this.rootPath = rootPath;
        this.protocol = protocol;
        this.evaluator = evaluator;
        this.pageSize = pageSize;
    }

    @Override
    public LoopbackReply apply(LoopbackRequest request) {
        try {
            if (!request.path().startsWith(rootPath)) {
                throw new RefusedRequest(404, "There is no service here.");
            }
            return answer(request.path().substring(rootPath.length()), request);
        } catch (RefusedRequest refusal) {
            return protocol.error(refusal);
        }
    }

    /** Answers for a path below the service root. */
    protected LoopbackReply answer(String path, LoopbackRequest request) {
        if (path.equals("$metadata")) {
            return protocol.metadata();
        }
        EntityQuery query = protocol.parse(path, request);
        if (query.countOnly()) {
            return LoopbackReply.of(200, "text/plain", String.valueOf(count(query)));
        }
        EntityPage page = page(query, request);
        if (query.single() && page.entities().isEmpty()) {
            return LoopbackReply.of(204, "text/plain", "");
        }
        return protocol.write(query, page, request, root(request));
    }

    protected int count(EntityQuery query) {
        return evaluator.count(query);
    }

    protected EntityPage page(EntityQuery query, LoopbackRequest request) {
        return evaluator.page(
                query, request, pageSize, next -> root(request) + next.target().substring(rootPath.length()));
    }

    /** The service root that replies name. */
    protected String root(LoopbackRequest request) {
        return "http://" + request.header("Host") + rootPath;
    }
}
