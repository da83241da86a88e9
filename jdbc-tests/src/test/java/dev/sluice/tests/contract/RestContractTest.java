package dev.sluice.tests.contract;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.demo.server.LoopbackServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

class RestContractTest extends HttpSourceContract {
    private static final int PAGE = 100;
    private static final String PROFILE = """
            endpoints:
              items:
                path: /items
                params:
                  since: {column: ts, op: ">="}
                  tag: {column: s}
                rows: /data
                paging: {scheme: cursor, param: cursor, next: /next}
                columns: {id: BIGINT, s: VARCHAR, n: INTEGER, ts: TIMESTAMP WITH TIME ZONE}
            """;

    @Override
    protected Map<String, String> serve(Path folder) throws Exception {
        String url = closing(LoopbackServer.start(RestContractTest::answer)).origin();
        Files.writeString(folder.resolve("api.yaml"), PROFILE);
        return Map.of("type", "rest", "profile", "api.yaml", "url", url, "proxy", tap(url));
    }

    /** Like many APIs, it matches text in any letter case. */
    private static LoopbackReply answer(LoopbackRequest request) {
        Instant since = request.parameter("since").map(Instant::parse).orElse(Instant.MIN);
        List<Item> found = Item.ALL.stream()
                .filter(item -> !item.ts().isBefore(since))
                .filter(item -> request.parameter("tag").orElse(item.s()).equalsIgnoreCase(item.s()))
                .toList();
        int start = request.parameter("cursor").map(Integer::parseInt).orElse(0);
        ObjectNode reply = JsonNodeFactory.instance.objectNode();
        ArrayNode data = reply.putArray("data");
        found.stream()
                .skip(start)
                .limit(PAGE)
                .forEach(item -> data.addObject()
                        .put("id", item.id())
                        .put("s", item.s())
                        .put("n", item.n())
                        .put("ts", item.ts().toString()));
        reply.put("next", start + PAGE < found.size() ? String.valueOf(start + PAGE) : null);
        return LoopbackReply.of(200, "application/json", reply.toString());
    }

    @Override
    protected Set<Ability> abilities() {
        return Set.of(Ability.LIMIT, Ability.TIME_RANGE, Ability.TEXT_FILTER);
    }
}
