package dev.sluice.demo.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An OData 4 service whose rows can be changed, and which tells of the changes through delta links. */
public final class TrackingEndpoint extends ODataEndpoint {
    private static final String DELTA_TOKEN = "$deltatoken";
    /** Carries the place in the log at which a tracked read began from each of its pages to the next. */
    private static final String BEGAN = "began";

    @SuppressWarnings("ArrayRecordComponent")
    private record LoggedChange(EntitySet set, @Nullable Object[] row, boolean deleted) {}

    private final EntityCatalog catalog;
    private final V4Protocol protocol;
    private final List<LoggedChange> log = new ArrayList<>();

    public TrackingEndpoint(String rootPath, EntityCatalog catalog, V4Protocol protocol, int pageSize) {

        super(rootPath, protocol, new EntityEvaluator(catalog), pageSize);
        this.catalog = catalog;
        this.protocol = protocol;
    }

    /** Adds a row, or replaces the one with its key. */
    public synchronized void put(String name, @Nullable Object... row) {
        EntitySet set = catalog.set(name);
        IntStream.range(0, set.rows().size())
                .filter(index -> keyOf(set, set.rows().get(index)).equals(keyOf(set, row)))
                .findFirst()
                .ifPresentOrElse(
                        index -> set.rows().set(index, row), () -> set.rows().add(row));
        log.add(new LoggedChange(set, row, false));
    }

    public synchronized void delete(String name, Predicate<@Nullable Object[]> which) {
        EntitySet set = catalog.set(name);
        set.rows().stream().filter(which).forEach(row -> log.add(new LoggedChange(set, row, true)));
        set.rows().removeIf(which);
    }

    @Override
    protected LoopbackReply answer(String path, LoopbackRequest request) {
        if (path.equals("$metadata")) {
            return LoopbackReply.of(
                    200,
                    "application/xml",
                    declareTracking(UTF_8.decode(protocol.metadata().body()).toString()));
        }
        if (request.parameter(DELTA_TOKEN).isPresent()) {
            return changes(path, request);
        }
        if (!request.header("Prefer").contains("odata.track-changes")) {
            return super.answer(path, request);
        }
        EntityQuery query = protocol.parse(path, request);
        if (query.key() != null
                || query.countOnly()
                || request.parameter("$filter").isPresent()) {
            return super.answer(path, request);
        }
        String began = request.parameter(BEGAN).orElseGet(() -> String.valueOf(logged().size()));
        EntityPage page = page(query, request.with(BEGAN, began));
        return protocol.writeTracked(page, List.of(), root(request), deltaLink(path, request, began))
                .with("Preference-Applied", "odata.track-changes");
    }

    /** The latest state of each row that has changed since the token. */
    private LoopbackReply changes(String path, LoopbackRequest request) {
        EntityQuery.Options options =
                protocol.parse(path, request.with(DELTA_TOKEN, null)).options();
        List<LoggedChange> logged = logged();
        int since = request.parameter(DELTA_TOKEN)
                .filter(token -> token.matches("\\d{1,9}"))
                .map(Integer::parseInt)
                .filter(place -> place <= logged.size())
                .orElseThrow(() -> new RefusedRequest(410, "This delta link has expired."));
        Map<List<?>, LoggedChange> latest = new LinkedHashMap<>();
        logged.stream()
                .skip(since)
                .filter(change -> change.set.name().equals(options.set().name()))
                .forEach(change -> latest.put(keyOf(change.set, change.row), change));
        List<EntityPage.Entity> changed = new ArrayList<>();
        List<@Nullable Object[]> deleted = new ArrayList<>();
        for (LoggedChange change : latest.values()) {
            if (change.deleted) {
                deleted.add(change.row);
            } else {
                changed.add(new EntityPage.Entity(change.row, Map.of()));
            }
        }
        return protocol.writeTracked(
                new EntityPage(options, changed, null),
                deleted,
                root(request),
                deltaLink(path, request, String.valueOf(logged.size())));
    }

    private synchronized List<LoggedChange> logged() {
        return List.copyOf(log);
    }

    private String deltaLink(String path, LoopbackRequest request, String token) {
        return root(request) + path + "?"
                + request.with("$skiptoken", null)
                        .with(BEGAN, null)
                        .with(DELTA_TOKEN, token)
                        .query();
    }

    private static List<?> keyOf(EntitySet set, @Nullable Object[] row) {
        return set.key().stream().map(name -> row[set.indexOf(name)]).toList();
    }

    /** Olingo writes an annotation only if it also has the vocabulary's own document. */
    private static String declareTracking(String document) {
        return document.replaceAll("(<EntitySet [^>]*)/>", "$1></EntitySet>")
                .replace(
                        "</EntitySet>",
                        "<Annotation Term=\"Org.OData.Capabilities.V1.ChangeTracking\"><Record>"
                                + "<PropertyValue Property=\"Supported\" Bool=\"true\"/></Record></Annotation></EntitySet>");
    }
}
