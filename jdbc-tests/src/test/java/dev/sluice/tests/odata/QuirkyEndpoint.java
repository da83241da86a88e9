package dev.sluice.tests.odata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.demo.server.EntityCatalog;
import dev.sluice.demo.server.EntityEvaluator;
import dev.sluice.demo.server.EntityNavigation;
import dev.sluice.demo.server.EntityPage;
import dev.sluice.demo.server.EntityQuery;
import dev.sluice.demo.server.LoopbackReply;
import dev.sluice.demo.server.LoopbackRequest;
import dev.sluice.demo.server.ODataEndpoint;
import dev.sluice.demo.server.RefusedRequest;
import dev.sluice.demo.server.ServedProtocol;
import dev.sluice.spi.Filter.Operator;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Answers one request, with the quirks that change what is accepted and how it is paged. */
final class QuirkyEndpoint extends ODataEndpoint {
    private static final String ODD_SUFFIX = "+a%26b%2Bc";
    private static final Map<Quirk, String> IGNORED = Map.of(
            Quirk.IGNORES_FILTER, "$filter",
            Quirk.IGNORES_SELECT, "$select",
            Quirk.IGNORES_ORDER, "$orderby",
            Quirk.IGNORES_TOP, "$top",
            Quirk.IGNORES_SKIP, "$skip",
            Quirk.IGNORES_EXPAND, "$expand");

    /**
     * What stays the same from request to request.
     *
     * @param publicRoot the root that replies name
     */
    record Setup(
            String rootPath,
            String publicRoot,
            EntityCatalog catalog,
            ServedProtocol protocol,
            int pageSize,
            Set<Quirk> quirks) {}

    private final Setup setup;
    private final EntityEvaluator evaluator;
    private int rowsSent;

    private QuirkyEndpoint(Setup setup, EntityEvaluator evaluator) {
        super(setup.rootPath, setup.protocol, evaluator, setup.pageSize);
        this.setup = setup;
        this.evaluator = evaluator;
    }

    static QuirkyEndpoint of(Setup setup) {
        return new QuirkyEndpoint(setup, new QuirkyEvaluator(setup.catalog, setup.quirks, setup.publicRoot));
    }

    int rowsSent() {
        return rowsSent;
    }

    @Override
    protected LoopbackReply answer(String path, LoopbackRequest request) {
        refuse(
                Quirk.LINKS_DROP_CLIENT,
                !request.parameter("sap-client").orElse("").equals("100"),
                403);
        refuse(
                Quirk.SHORT_URLS,
                request.target().length() + request.header("Host").length() > 2048,
                414);
        refuse(Quirk.SLASH_BREAKS_PATH, path.contains("%2F"), 404);
        refuse(Quirk.REFUSES_EXPAND, has(request, "$expand"), 501);
        refuse(Quirk.REFUSES_SKIP, has(request, "$skip"), 400);
        refuse(Quirk.REFUSES_OPTIONS, has(request, "$filter", "$select", "$orderby", "$top"), 501);
        if (path.equals("$metadata")) {
            return super.answer(path, request);
        }
        if (is(Quirk.DECODES_TWICE) && has(request, "$filter") && !has(request, "$skiptoken")) {
            String once = request.parameter("$filter").orElseThrow().replaceAll("%(?!\\p{XDigit}{2})", "%25");
            request = request.with(
                    "$filter",
                    URLEncoder.encode(LoopbackRequest.decode(once), UTF_8).replace("+", "%20"));
        }
        String token = request.parameters().get("$skiptoken");
        if (token != null && is(Quirk.ODD_TOKENS)) {
            refuse(Quirk.ODD_TOKENS, !token.endsWith(ODD_SUFFIX), 400);
            request = request.with("$skiptoken", token.replace(ODD_SUFFIX, ""));
        }
        if (!setup.quirks.isEmpty()) {
            // Olingo judges the URL as it was sent, before any of it is ignored.
            checkFilter(setup.protocol.parse(path, request).options().filter());
        }
        for (Map.Entry<Quirk, String> ignored : IGNORED.entrySet()) {
            request = is(ignored.getKey()) ? request.with(ignored.getValue(), null) : request;
        }
        return super.answer(path, request);
    }

    private void checkFilter(EntityQuery.EntityFilter filter) {
        List<EntityQuery.EntityFilter> all = flatten(filter).toList();
        refuse(Quirk.FEW_TERMS, columns(filter).count() > 15, 400);
        refuse(
                Quirk.REFUSES_OR_ACROSS_FIELDS,
                all.stream()
                        .anyMatch(term -> term instanceof EntityQuery.AnyOf
                                && columns(term).distinct().count() > 1),
                400);
        refuse(
                Quirk.REFUSES_NE_NULL,
                all.stream()
                        .anyMatch(term -> term instanceof EntityQuery.Compare compare
                                && compare.operator() == Operator.NE
                                && compare.value() == null),
                400);
    }

    private static Stream<Integer> columns(EntityQuery.EntityFilter condition) {
        return flatten(condition)
                .flatMap(term -> term instanceof EntityQuery.Compare compare
                        ? Stream.of(compare.column())
                        : term instanceof EntityQuery.TextMatch match ? Stream.of(match.column()) : Stream.empty());
    }

    private static Stream<EntityQuery.EntityFilter> flatten(EntityQuery.EntityFilter condition) {
        List<EntityQuery.EntityFilter> terms = condition instanceof EntityQuery.AllOf and
                ? and.terms()
                : condition instanceof EntityQuery.AnyOf or
                        ? or.terms()
                        : condition instanceof EntityQuery.Not not ? List.of(not.term()) : List.of();
        return Stream.concat(Stream.of(condition), terms.stream().flatMap(QuirkyEndpoint::flatten));
    }

    @Override
    protected int count(EntityQuery query) {
        return Math.min(super.count(query), is(Quirk.COUNT_CAPPED) ? setup.pageSize : Integer.MAX_VALUE);
    }

    @Override
    protected EntityPage page(EntityQuery query, LoopbackRequest request) {
        if (has(request, "blank")) {
            boolean last = request.parameters().get("blank").equals("last");
            return new EntityPage(query.options(), List.of(), link(last ? request : request.with("blank", null)));
        }
        String preferred = request.header("Prefer").replaceAll(".*odata\\.maxpagesize=(\\d+).*|.*", "$1");
        int size = preferred.isEmpty() ? setup.pageSize : Math.min(setup.pageSize, Integer.parseInt(preferred));
        if (is(Quirk.WITHHOLDS_PROPERTIES)) {
            EntityQuery.Options options = withhold(query.options(), request, "");
            query = new EntityQuery(query.start(), query.key(), query.navigation(), false, options);
        }
        EntityPage page = evaluator.page(query, request, size, next -> nextLink(request, next));
        rowsSent = page.size();
        if (page.nextLink() != null || query.single()) {
            return page;
        }
        String lastLink = is(Quirk.LAST_LINK_REPEATS)
                ? link(request.with("blank", "last"))
                : is(Quirk.EMPTY_LAST_LINK) ? "" : null;
        return new EntityPage(page.options(), page.entities(), lastLink);
    }

    /** @param navigation that leads to these options, or empty text */
    private static EntityQuery.Options withhold(
            EntityQuery.Options options, LoopbackRequest request, String navigation) {
        String select = request.parameter("$select").orElse("");
        String nested = request.parameter("$expand").orElse("").replaceAll(".*\\$select=([^;)]*).*|.*", "$1");
        List<String> named = List.of((navigation.isEmpty() ? select : nested + "," + select).split(","));
        List<Integer> sent = options.select().stream()
                .filter(index -> {
                    String name = options.set().columns().get(index).name();
                    return index % 2 == 0
                            || options.set().key().contains(name)
                            || named.contains(name)
                            || named.contains(navigation + "/" + name);
                })
                .toList();
        Map<EntityNavigation, EntityQuery.Options> expand = new LinkedHashMap<>(options.expand());
        expand.replaceAll((property, inner) -> withhold(inner, request, property.name()));
        return new EntityQuery.Options(
                options.set(), sent, options.filter(), options.order(), options.skip(), options.top(), expand);
    }

    private String nextLink(LoopbackRequest request, LoopbackRequest next) {
        if (is(Quirk.SILENT_CAP) || (is(Quirk.TOP_SUPPRESSES_LINKS) && has(request, "$top"))) {
            return null;
        }
        if (is(Quirk.LINK_LOOP) && has(request, "$skiptoken")) {
            return link(request);
        }
        return link(is(Quirk.EMPTY_PAGES) ? next.with("blank", "between") : next);
    }

    private String link(LoopbackRequest next) {
        if (is(Quirk.ODD_TOKENS) && has(next, "$skiptoken")) {
            next = next.with("$skiptoken", next.parameters().get("$skiptoken") + ODD_SUFFIX);
        }
        String below = next.with("sap-client", null).target().substring(setup.rootPath.length());
        return is(Quirk.RELATIVE_LINKS) ? below : setup.publicRoot + below;
    }

    @Override
    protected String root(LoopbackRequest request) {
        return setup.publicRoot;
    }

    private boolean is(Quirk quirk) {
        return setup.quirks.contains(quirk);
    }

    private static boolean has(LoopbackRequest request, String... anyOf) {
        return Stream.of(anyOf).anyMatch(request.parameters()::containsKey);
    }

    private void refuse(Quirk quirk, boolean applies, int status) {
        if (applies && is(quirk)) {
            throw new RefusedRequest(status, "Refused: " + quirk);
        }
    }
}
