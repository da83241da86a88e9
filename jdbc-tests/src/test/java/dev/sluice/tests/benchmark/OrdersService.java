package dev.sluice.tests.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.demo.server.LoopbackServer;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * An OData 4 service that does next to no work, so that it is not what is measured. It renders some rows beforehand, and
 * serves any number by repeating those under new keys. It knows filters on the key alone, and refuses others.
 */
final class OrdersService implements AutoCloseable {
    private static final int DISTINCT_ROWS = 100_000;
    private static final int KEY_END = "{\"OrderID\":".length() + 8;
    private static final int CUSTOMER_START = KEY_END + ",\"CustomerID\":\"".length();
    /** Each night changes every hundredth row, starting from its own number. */
    private static final int NIGHTS = 100;

    private static final int MAX_ROW_BYTES = 450;
    private static final Map<String, String> HEADERS =
            Map.of("Content-Type", "application/json;odata.metadata=minimal", "OData-Version", "4.0");
    private static final Pattern BOUND = Pattern.compile("OrderID (ge|le|lt) ([-\\w]+)");
    private static final List<String> NAMES = List.of(
            "Vins et alcools Chevalier", "Toms Spezialitäten", "Hanari Carnes", "Suprêmes délices", "Ernst Handel");
    private static final List<String> STREETS =
            List.of("rue de l'Abbaye", "Luisenstraße", "Rua do Paço", "Boulevard Tirou", "Kirchgasse", "Milton Drive");
    private static final List<String> CITIES =
            List.of("Reims", "Münster", "Rio de Janeiro", "Charleroi", "Graz", "México D.F.", "Albuquerque");
    private static final List<String> COUNTRIES = List.of("France", "Germany", "Brazil", "Belgium", "Austria", "USA");
    private static final String METADATA = """
            <edmx:Edmx Version="4.0" xmlns:edmx="http://docs.oasis-open.org/odata/ns/edmx"><edmx:DataServices>
            <Schema Namespace="Shop" xmlns="http://docs.oasis-open.org/odata/ns/edm">
            <EntityType Name="Order"><Key><PropertyRef Name="OrderID"/></Key>%s</EntityType>
            <EntityContainer Name="Container"><EntitySet Name="Orders" EntityType="Shop.Order"/></EntityContainer>
            </Schema></edmx:DataServices></edmx:Edmx>""".formatted(
                    Orders.list("", column -> "<Property Name=\"" + column.name() + "\" " + column.kind().edm + "/>"));

    /** Dataverse counts no further. */
    private static final int MAX_GUID_COUNT = 5_000;

    /**
     * One of the services at this server.
     *
     * @param guids whether it is like Dataverse: its keys are GUIDs, it refuses {@code $skip}, and its count has a cap
     */
    record Workload(int rows, int pageSize, int delayMillis, boolean guids) {
        Workload(int rows, int pageSize, int delayMillis) {
            this(rows, pageSize, delayMillis, false);
        }
    }

    private final Object[][] values = new Object[DISTINCT_ROWS][];
    private final byte[][] rendered = new byte[DISTINCT_ROWS][];
    private final Map<Integer, OrderGuids> guidsByRows = new ConcurrentHashMap<>();
    private final ThreadLocal<ByteBuffer> buffers = ThreadLocal.withInitial(() -> ByteBuffer.allocate(0));
    private final LoopbackServer server = LoopbackServer.start(this::answer);

    OrdersService() {
        Random random = new Random(1);
        Arrays.setAll(values, index -> randomRow(random));
        Arrays.setAll(rendered, index -> json(values[index]).getBytes(UTF_8));
    }

    private static Object[] randomRow(Random random) {
        Instant ordered = Instant.ofEpochSecond(1_500_000_000L + random.nextInt(200_000_000));
        return new Object[] {
            Orders.FIRST_KEY,
            "C" + (1000 + random.nextInt(9000)),
            1 + random.nextInt(9),
            ordered,
            ordered.plusSeconds(28 * 86_400),
            random.nextInt(40) == 0 ? null : ordered.plusSeconds(random.nextInt(900_000)),
            1 + random.nextInt(3),
            BigDecimal.valueOf(random.nextInt(100_000) * 100L, 4),
            pick(NAMES, random),
            pick(STREETS, random) + " " + (1 + random.nextInt(999)),
            pick(CITIES, random),
            random.nextInt(5) < 3 ? null : "R" + random.nextInt(50),
            random.nextInt(40) == 0 ? null : String.valueOf(10_000 + random.nextInt(90_000)),
            pick(COUNTRIES, random)
        };
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String json(Object[] row) {
        StringJoiner json = new StringJoiner(",", "{", "}");
        for (int i = 0; i < row.length; i++) {
            String quote = row[i] instanceof String || row[i] instanceof Instant ? "\"" : "";
            json.add("\"" + Orders.COLUMNS.get(i).name() + "\":" + quote + row[i] + quote);
        }
        return json.toString();
    }

    /** The service root. */
    String url(Workload workload) {
        return server.origin() + "/" + workload.rows + "/" + workload.pageSize + "/" + workload.delayMillis + "/"
                + workload.guids + "/";
    }

    private OrderGuids guids(Workload workload) {
        return guidsByRows.computeIfAbsent(workload.rows, OrderGuids::new);
    }

    private Object[] row(int index) {
        Object[] row = values[index % DISTINCT_ROWS].clone();
        row[0] = Orders.FIRST_KEY + index;
        return row;
    }

    long checksum(Workload workload) {
        return checksumAfter(0, workload);
    }

    long checksumAfter(int nights, Workload workload) {
        Orders.Checksum checksum = new Orders.Checksum();
        for (int index = 0; index < workload.rows; index++) {
            Object[] row = row(index);
            row[0] = workload.guids ? guids(workload).get(index) : row[0];
            if (index % NIGHTS < nights) {
                if (isDeleted(index)) {
                    continue;
                }
                row[1] = "D" + ((String) row[1]).substring(1);
            }
            checksum.accept(row);
        }
        return checksum.value();
    }

    /** Writes the rows as {@code orders.csv}, and a page at a time as {@code N.json}. */
    void writeFiles(Workload workload, Path folder) throws IOException {
        Files.createDirectories(folder);
        try (Writer csv = Files.newBufferedWriter(folder.resolve("orders.csv"))) {
            for (int index = 0; index < workload.rows; index++) {
                csv.write(Arrays.stream(row(index))
                        .map(value -> Objects.toString(value, ""))
                        .collect(Collectors.joining(",", "", "\n")));
            }
        }
        for (int first = 0; first < workload.rows; first += workload.pageSize) {
            ByteBuffer page =
                    page(workload, "{\"value\":[", first, Math.min(workload.pageSize, workload.rows - first), 1, "]}");
            byte[] bytes = new byte[page.remaining()];
            page.get(bytes);
            Files.write(folder.resolve(first + ".json"), bytes);
        }
    }

    private LoopbackReply answer(LoopbackRequest request) {
        String[] path = request.path().split("/", 6);
        Workload workload = new Workload(
                Integer.parseInt(path[1]),
                Integer.parseInt(path[2]),
                Integer.parseInt(path[3]),
                Boolean.parseBoolean(path[4]));
        if (path[5].equals("$metadata")) {
            return LoopbackReply.of(
                    200, "application/xml", workload.guids ? METADATA.replaceFirst("Edm.Int32", "Edm.Guid") : METADATA);
        }
        // The first reading of a feed is never timed.
        boolean startsFeed = request.header("Prefer").contains("odata.track-changes")
                && request.parameter("$deltatoken").isEmpty();
        long due = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(startsFeed ? 0 : workload.delayMillis);
        LoopbackReply reply;
        if (path[5].equals("Orders/$count")
                && workload.guids
                && request.parameters().isEmpty()) {
            reply = LoopbackReply.of(200, "text/plain", String.valueOf(Math.min(workload.rows, MAX_GUID_COUNT)));
        } else {
            reply = path[5].equals("Orders") ? orders(workload, request) : LoopbackReply.of(404, "text/plain", "");
        }
        while (System.nanoTime() < due) {
            LockSupport.parkNanos(due - System.nanoTime());
        }
        return reply;
    }

    private LoopbackReply orders(Workload workload, LoopbackRequest request) {
        if (request.parameter("$deltatoken").isPresent()) {
            return changes(workload, request);
        }
        boolean tracked = request.header("Prefer").contains("odata.track-changes");
        long first = 0;
        long last = workload.rows - 1L;
        for (String term : request.parameter("$filter")
                .map(filter -> List.of(filter.split(" and ", -1)))
                .orElse(List.of())) {
            Matcher bound = BOUND.matcher(term);
            if (!bound.matches()) {
                return LoopbackReply.of(501, "text/plain", "Unknown filter");
            }
            boolean orEqual = bound.group(1).equals("le");
            long below = workload.guids
                    ? guids(workload).countBelow(bound.group(2), orEqual)
                    : Long.parseLong(bound.group(2)) - Orders.FIRST_KEY + (orEqual ? 1 : 0);
            if (bound.group(1).equals("ge")) {
                first = Math.max(first, below);
            } else {
                last = Math.min(last, below - 1);
            }
        }
        if (workload.guids && request.parameter("$skip").isPresent()) {
            return LoopbackReply.of(400, "text/plain", "Skip Clause is not supported");
        }
        long skip = number(request, "$skip", 0);
        long done = number(request, "$skiptoken", 0);
        long left = Math.min(last - first + 1 - skip, number(request, "$top", Long.MAX_VALUE)) - done;
        int rows = (int) Math.max(0, Math.min(left, workload.pageSize));
        boolean descending = request.parameter("$orderby").orElse("").endsWith(" desc");
        String next = request.with("$skiptoken", String.valueOf(done + rows)).target();
        ByteBuffer body = page(
                workload,
                "{\"@odata.context\":\"" + url(workload) + "$metadata#Orders\",\"value\":[",
                (int) (descending ? last - skip - done : first + skip + done),
                rows,
                descending ? -1 : 1,
                left > rows
                        ? ending("next", next)
                        : tracked ? ending("delta", request.path() + "?$deltatoken=0") : "]}");
        LoopbackReply reply = new LoopbackReply(200, HEADERS, body);
        return tracked ? reply.with("Preference-Applied", "odata.track-changes") : reply;
    }

    /** A page of one night's changes. A tenth of them are deletions, and the rest give the order another customer. */
    private LoopbackReply changes(Workload workload, LoopbackRequest request) {
        int night = (int) number(request, "$deltatoken", 0);
        int index = (int) number(request, "$skiptoken", night < NIGHTS ? night : workload.rows);
        ByteBuffer page = buffer(workload.pageSize).put("{\"value\":[".getBytes(UTF_8));
        for (int i = 0; i < workload.pageSize && index < workload.rows; i++, index += NIGHTS) {
            int start = (i == 0 ? page : page.put((byte) ',')).position();
            if (isDeleted(index)) {
                page.put(("{\"@odata.context\":\"#Orders/$deletedEntity\",\"id\":\"Orders(" + (Orders.FIRST_KEY + index)
                                + ")\"}")
                        .getBytes(UTF_8));
            } else {
                putRow(page, index).put(start + CUSTOMER_START, (byte) 'D');
            }
        }
        String end = index < workload.rows
                ? ending(
                        "next",
                        request.with("$skiptoken", String.valueOf(index)).target())
                : ending("delta", request.path() + "?$deltatoken=" + (night + 1));
        return new LoopbackReply(200, HEADERS, page.put(end.getBytes(UTF_8)).flip());
    }

    private static boolean isDeleted(int index) {
        return index / NIGHTS % 10 == 0;
    }

    private String ending(String link, String target) {
        return "],\"@odata." + link + "Link\":\"" + server.origin() + target + "\"}";
    }

    private static long number(LoopbackRequest request, String name, long otherwise) {
        return request.parameter(name).map(Long::parseLong).orElse(otherwise);
    }

    /** Valid until this thread makes the next page. */
    private ByteBuffer page(Workload workload, String start, int first, int rows, int step, String end) {
        ByteBuffer page = buffer(rows).put(start.getBytes(UTF_8));
        OrderGuids guids = workload.guids ? guids(workload) : null;
        for (int i = 0; i < rows; i++) {
            int index = first + i * step;
            if (i > 0) {
                page.put((byte) ',');
            }
            if (guids == null) {
                putRow(page, index);
            } else {
                byte[] row = rendered[index % DISTINCT_ROWS];
                page.put(("{\"OrderID\":\"" + guids.get(index) + '"').getBytes(UTF_8))
                        .put(row, KEY_END, row.length - KEY_END);
            }
        }
        return page.put(end.getBytes(UTF_8)).flip();
    }

    private ByteBuffer buffer(int rows) {
        int room = 4096 + rows * MAX_ROW_BYTES;
        if (buffers.get().capacity() < room) {
            buffers.set(ByteBuffer.allocate(room));
        }
        return buffers.get().clear();
    }

    private ByteBuffer putRow(ByteBuffer page, int index) {
        int at = page.position() + KEY_END;
        page.put(rendered[index % DISTINCT_ROWS]);
        for (int key = Orders.FIRST_KEY + index; key > 0; key /= 10) {
            page.put(--at, (byte) ('0' + key % 10));
        }
        return page;
    }

    @Override
    public void close() {
        server.close();
    }
}
