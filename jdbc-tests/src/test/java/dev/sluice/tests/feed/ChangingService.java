package dev.sluice.tests.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.demo.server.LoopbackServer;
import dev.sluice.tests.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A service with one set, whose rows a test changes. Its feed has every step that a row went through, in small pages. */
public final class ChangingService implements AutoCloseable {
    /** Part of every token, and so of no text that Sluice shows. */
    static final String TOKEN = "Zq81xTokenW7";

    private static final int PAGE = 7;
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern TERM = Pattern.compile("\\G\\(?\\w+ eq (?:'((?:[^']|'')*)'|([\\w-]+))\\)?(?: or |$)");

    final FeedDialect dialect;
    /** The requests for later pages of the whole set. A first page may be only a check on a filter. */
    public final AtomicInteger wholeReads = new AtomicInteger();
    /** May replace any reply but the metadata. */
    volatile BiFunction<LoopbackRequest, LoopbackReply, LoopbackReply> fault = (request, reply) -> reply;

    volatile boolean tracks = true;

    private final TreeMap<String, Map<String, Object>> rows = new TreeMap<>();
    private final List<Map<String, Object>> log = new ArrayList<>();
    private final LoopbackServer server = LoopbackServer.start(this::answer);
    private final String root = server.origin() + "/" + UUID.randomUUID() + "/";
    private int generation;

    public ChangingService(FeedDialect dialect) {
        this.dialect = dialect;
    }

    /** Writes a sluice.yaml with this service as {@code src}, and gives the driver's URL for it. */
    public String configure(Path folder, String warehouse) throws IOException {
        return "jdbc:sluice:config=" + Files.writeString(folder.resolve("sluice.yaml"), """
                version: 1
                sources: {src: {type: odata, url: '%s', retryDelay: 1ms}}
                warehouses: {wh: {%s}}
                """.formatted(root, warehouse));
    }

    public String query() {
        return "SELECT " + dialect.key + " AS id, name, amount FROM src." + dialect.set;
    }

    public synchronized void put(int number, String name, int amount) {
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("name", name);
        row.put("amount", amount);
        String id = dialect.keyFor(number);
        log.add(dialect.change(id, rows.put(id, row), row));
    }

    public synchronized void delete(int number) {
        if (rows.remove(dialect.keyFor(number)) != null) {
            log.add(dialect.deletion(dialect.keyFor(number), root));
        }
    }

    /** Sends the latest change a second time. Graph may send any earlier one again. */
    synchronized void repeat(Random random) {
        log.add(log.get(dialect == FeedDialect.GRAPH ? random.nextInt(log.size()) : log.size() - 1));
    }

    synchronized void send(Map<String, Object> entry) {
        log.add(entry);
    }

    public synchronized void expireLinks() {
        generation++;
    }

    /** The rows with at least this amount, as {@link Sql#rows} gives them. */
    public synchronized List<String> contents(int least) {
        return rows.entrySet().stream()
                .filter(row -> (int) row.getValue().get("amount") >= least)
                .map(row -> row.getKey() + "|" + row.getValue().get("name") + "|"
                        + row.getValue().get("amount"))
                .toList();
    }

    private LoopbackReply answer(LoopbackRequest request) {
        return request.path().endsWith("/$metadata")
                ? LoopbackReply.of(200, "application/xml", dialect.metadata())
                : fault.apply(request, honest(request));
    }

    private synchronized LoopbackReply honest(LoopbackRequest request) {
        boolean graph = dialect == FeedDialect.GRAPH;
        boolean tracked = graph
                ? request.path().endsWith("/delta")
                : request.header("Prefer").contains("odata.track-changes");
        if (!request.path().endsWith("/" + dialect.set + (graph && tracked ? "/delta" : ""))) {
            return FeedDialect.error(404, "NotFound", "No such resource.");
        }
        if (tracked && !tracks && (graph || dialect == FeedDialect.DATAVERSE)) {
            return FeedDialect.error(400, "0x80048d19", "Change tracking is not enabled.");
        }
        if (tracked
                && Stream.of("$filter", "$orderby", "$expand", "$top").anyMatch(request.parameters()::containsKey)) {
            return FeedDialect.error(400, "0x80060888", "That option is not supported with change tracking.");
        }
        return request.parameter(dialect.tokenParameter())
                .map(token -> changes(request, token))
                .orElseGet(() -> list(request, tracked && tracks));
    }

    private LoopbackReply changes(LoopbackRequest request, String token) {
        String[] parts = token.replace("'", "").split("_", -1);
        if (Integer.parseInt(parts[1]) != generation) {
            return dialect.expired();
        }
        int from = Integer.parseInt(parts[2]);
        int to = Math.min(from + PAGE, log.size());
        return reply(request, log.subList(from, to), to < log.size() ? "next" : "delta", withToken(request, to));
    }

    private LoopbackReply list(LoopbackRequest request, boolean tracked) {
        Stream<String> ids = (request.parameter("$orderby").orElse("").endsWith(" desc")
                        ? rows.descendingKeySet()
                        : rows.keySet())
                .stream();
        Optional<String> filter = request.parameter("$filter");
        if (filter.isPresent()) {
            List<String> wanted = TERM.matcher(filter.get())
                    .results()
                    .map(term -> term.group(1) == null
                            ? term.group(2)
                            : term.group(1).replace("''", "'"))
                    .toList();
            if (wanted.isEmpty()) {
                return FeedDialect.error(400, "BadFilter", "Only keys can be asked for.");
            }
            ids = ids.filter(wanted::contains);
        } else if (request.parameter("$skiptoken").isPresent()) {
            wholeReads.incrementAndGet();
        }
        String after = request.parameter("$skiptoken").orElse("");
        List<String> rest = ids.skip(number(request, "$skip", 0))
                .limit(number(request, "$top", Integer.MAX_VALUE))
                .filter(id -> id.compareTo(after) > 0)
                .toList();
        List<Map<String, Object>> entries = rest.stream()
                .limit(PAGE)
                .map(id -> dialect.change(id, null, rows.get(id)))
                .toList();
        int began = number(request, "began", log.size());
        if (rest.size() <= PAGE) {
            return reply(request, entries, "delta", tracked ? withToken(request, began) : null);
        }
        LoopbackRequest next = request.with("$skiptoken", URLEncoder.encode(rest.get(PAGE - 1), UTF_8));
        return reply(request, entries, "next", next.with("began", String.valueOf(began)));
    }

    private LoopbackRequest withToken(LoopbackRequest request, int place) {
        String token = TOKEN + "_" + generation + "_" + place;
        return request.with("$skiptoken", null)
                .with("began", null)
                .with(dialect.tokenParameter(), dialect == FeedDialect.ODP ? "'" + token + "'" : token);
    }

    private static int number(LoopbackRequest request, String name, int otherwise) {
        return request.parameter(name).map(Integer::parseInt).orElse(otherwise);
    }

    private LoopbackReply reply(
            LoopbackRequest request, List<Map<String, Object>> entries, String link, LoopbackRequest target) {
        List<String> unselected = Stream.of("name", "amount", "ODQ_CHANGEMODE")
                .filter(name -> !request.parameter("$select").orElse(name).contains(name))
                .toList();
        List<Map<String, Object>> selected = new ArrayList<>();
        for (Map<String, Object> entry : entries) {
            selected.add(new LinkedHashMap<>(entry));
            unselected.forEach(selected.get(selected.size() - 1)::remove);
        }
        try {
            String url = target == null ? null : server.origin() + target.target();
            return LoopbackReply.of(200, "application/json", JSON.writeValueAsBytes(dialect.page(selected, link, url)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
