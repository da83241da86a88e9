package dev.sluice.tests.stress;

import static java.util.stream.Collectors.joining;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntityEvaluator;
import dev.sluice.demo.server.EntitySet;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.demo.server.ODataEndpoint;
import dev.sluice.demo.server.V4Protocol;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One table of items, served as OData and by REST endpoints with several kinds of paging, and one page of X's. */
final class Store implements Function<LoopbackRequest, LoopbackReply> {
    static final List<String> TABLES = List.of("od.Items", "api.by_cursor", "api.by_offset", "api.by_link");

    private static final String PROFILE = """
            version: 1
            endpoints:
              by_cursor:
                path: /items
                rows: /data
                paging: {scheme: cursor, param: from, next: /next}
                columns: {id: BIGINT, name: VARCHAR, price: 'DECIMAL(9,2)', added: TIMESTAMP WITH TIME ZONE}
              by_offset:
                path: /items
                rows: /data
                paging: {scheme: offset, param: from, total: /total}
                columns: {id: BIGINT, name: VARCHAR, price: 'DECIMAL(9,2)', added: TIMESTAMP WITH TIME ZONE}
              by_link:
                path: /items
                paging: {scheme: linkHeader}
            """;

    private final int size;
    private final int pageSize;
    private final String edition;
    private final long firstSecond;
    private final ODataEndpoint odata;

    Store(int size, int pageSize, String edition) {
        this(size, pageSize, edition, 0);
    }

    /** Each name starts with the edition, and the rows of a later shift were all added after those of an earlier. */
    Store(int size, int pageSize, String edition, int shift) {
        this.firstSecond = 1_700_000_000L + shift * 20_000L;
        this.size = size;
        this.pageSize = pageSize;
        this.edition = edition;
        List<Column> columns = List.of(
                new Column("id", DataType.BIGINT, false),
                Column.of("name", DataType.VARCHAR),
                Column.of("price", DataType.decimal(9, 2)),
                Column.of("added", DataType.INSTANT));
        EntityCatalog catalog = EntityCatalog.of(EntitySet.generated("Items", columns, List.of("id"), size, this::row));
        odata = new ODataEndpoint("/odata/", new V4Protocol(catalog), new EntityEvaluator(catalog), pageSize);
    }

    /** Writes a sluice.yaml with the sources od, api and x, and returns its URL. The settings are in flow style. */
    static String configure(Path folder, RawServer server, String settings, String warehouse) throws IOException {
        Files.writeString(folder.resolve("profile.yaml"), PROFILE);
        return "jdbc:sluice:config="
                + Files.writeString(
                        folder.resolve("sluice.yaml"), """
                        version: 1
                        sources:
                          od: {type: odata, url: '%1$s/odata', %2$s}
                          api: {type: rest, url: '%1$s', profile: profile.yaml, %2$s}
                          x: {type: twitter, url: '%1$s', bearerToken: %4$s, tokenStore: tokens}
                        warehouses:
                          wh: {%3$s}
                        """.formatted(server.url(), settings, warehouse, Trials.SECRET));
    }

    /** Each row's id and name, as {@code Sql.rows} gives them. */
    List<String> contents() {
        return IntStream.range(0, size).mapToObj(n -> n + "|" + row(n)[1]).toList();
    }

    private Object[] row(int n) {
        return new Object[] {
            (long) n, edition + " é " + n, BigDecimal.valueOf(n * 7L, 2), Instant.ofEpochSecond(firstSecond + n)
        };
    }

    @Override
    public LoopbackReply apply(LoopbackRequest request) {
        if (request.path().startsWith("/odata")) {
            return odata.apply(request);
        }
        if (request.path().startsWith("/2/")) {
            return json("{\"data\":[{\"id\":\"2\",\"text\":\"b\"},{\"id\":\"1\",\"text\":\"a\"}],"
                    + "\"meta\":{\"result_count\":2}}");
        }
        int from = request.parameter("from").map(Integer::parseInt).orElse(0);
        int to = Math.min(from + pageSize, size);
        String rows = IntStream.range(from, to)
                .mapToObj(n -> "{\"id\":%s,\"name\":\"%s\",\"price\":%s,\"added\":\"%s\",\"tags\":[\"%1$s|%2$s\"]}"
                        .formatted(row(n)))
                .collect(joining(","));
        LoopbackReply reply =
                json("{\"data\":[%s],\"total\":%s,\"next\":%s}".formatted(rows, size, to < size ? to : null));
        return to < size ? reply.with("Link", "</items?from=" + to + ">; rel=\"next\"") : reply;
    }

    static LoopbackReply json(String body) {
        return LoopbackReply.of(200, "application/json", body);
    }
}
