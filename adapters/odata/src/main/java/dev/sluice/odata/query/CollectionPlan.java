package dev.sluice.odata.query;

import static java.util.stream.Collectors.toSet;

import dev.sluice.odata.model.ODataResource;
import dev.sluice.odata.model.ODataVersion;
import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Verdict;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options with which to read a resource for a request, at whatever address it lies. A plan never changes: when a
 * service will not answer one, a method here gives the plan to try next. The limit is {@link TopPlan}'s.
 */
public final class CollectionPlan {
    /** Kept free for the path, and for the options that paging, limits and probes add. */
    private static final int RESERVED_LENGTH = 300;

    /** A navigation property to read along with its parents. */
    public record ExpandedNavigation(String navigation, CollectionPlan plan) {}

    /**
     * What a plan does differently because of the service's replies.
     *
     * @param keptLocal the filters that are not sent after all
     * @param narrows whether {@code $select} is still sent to save bytes
     * @param pagingsTried how many of the vendor's steady ways of paging have been refused
     */
    private record Lessons(
            Set<Filter> keptLocal, boolean narrows, SelectPlan.@Nullable Withheld withheld, int pagingsTried) {}

    private final UrlDialect dialect;
    private final ODataResource resource;
    private final ScanRequest request;
    private final @Nullable ExpandedNavigation expansion;
    private final Lessons lessons;
    private final List<Column> columns;
    private final int room;
    private final SelectPlan selection;
    private final String expand;
    private final String select;
    private final FilterPlan filters;

    public CollectionPlan(
            UrlDialect dialect, ODataResource resource, ScanRequest request, @Nullable ExpandedNavigation expansion) {
        this(dialect, resource, request, expansion, new Lessons(Set.of(), request.pushdown() != Pushdown.OFF, null, 0));
    }

    private CollectionPlan(
            UrlDialect dialect,
            ODataResource resource,
            ScanRequest request,
            @Nullable ExpandedNavigation expansion,
            Lessons lessons) {
        this.dialect = dialect;
        this.resource = resource;
        this.request = request;
        this.expansion = expansion;
        this.lessons = lessons;
        columns = Stream.concat(request.columns().stream(), resource.key().stream())
                .distinct()
                .toList();
        room = dialect.maxLength() - RESERVED_LENGTH;
        boolean narrows =
                lessons.narrows && (columns.size() < resource.shape().fields().size() || expansion != null);
        boolean mustName = dialect.vendor().needsNames(resource)
                || (lessons.withheld != null && !lessons.withheld.lacking().isEmpty());
        List<Column> byNeed = mustName
                ? Stream.concat(essentialColumns(), columns.stream()).distinct().toList()
                : columns;
        selection = new SelectPlan(dialect.vendor(), resource, byNeed, narrows, lessons.withheld, roomForNames());
        expand = expansion == null ? "" : expand(expansion);
        List<String> names = expansion == null || isV4() ? selection.names() : withExpanded(expansion);
        boolean required = !selection().lacking().isEmpty();
        select = required && SelectPlan.length(names) > roomForNames() ? "" : String.join(",", names);
        int taken = ODataAddress.encodedLength(
                expand + (required ? select : "") + dialect.vendor().filter(resource));
        filters = new FilterPlan(resource, request, dialect, lessons.keptLocal, room - taken);
    }

    public UrlDialect dialect() {
        return dialect;
    }

    public ODataResource resource() {
        return resource;
    }

    public ScanRequest request() {
        return request;
    }

    public @Nullable ExpandedNavigation expansion() {
        return expansion;
    }

    /** The columns of each row as it is read: the request's, then any of the key's that it lacks. */
    public List<Column> columns() {
        return columns;
    }

    /** With an expansion this is the expanded rows', since only keys are wanted of their parents. */
    public SelectPlan selection() {
        return expansion == null ? selection : expansion.plan.selection;
    }

    public List<FilterPart> parts() {
        return filters.parts();
    }

    public Verdict verdict(Filter filter) {
        return filters.verdict(filter);
    }

    /** Whether the filters go in one request, with room for this many more comparisons and encoded characters. */
    public boolean hasRoomFor(int terms, int length) {
        return filters.hasRoomFor(terms, length);
    }

    /** Whether one request sends all the filters. */
    boolean sendsAllAtOnce() {
        return filters.isComplete() && parts().size() == 1;
    }

    /** A part's first request. If that is too long, the columns go before the filter does. */
    public ODataAddress address(ODataAddress base, FilterPart part) {
        String always = dialect.vendor().filter(resource);
        String filter = always.isEmpty() || part.filter().isEmpty()
                ? always + part.filter()
                : always + " and (" + part.filter() + ")";
        ODataAddress address =
                base.with("$filter", filter).with("$expand", expand).with(parameters());
        ODataAddress narrow = address.with("$select", select);
        boolean fits = narrow.toString().length() + RESERVED_LENGTH / 2 <= dialect.maxLength();
        return fits || !selection().lacking().isEmpty() ? narrow : address;
    }

    public List<ODataAddress> addresses(ODataAddress base) {
        return parts().stream().map(part -> address(base, part)).toList();
    }

    /** The vendor's parameters, which every request needs, a link included. */
    public Map<String, String> parameters() {
        Map<String, String> parameters = new LinkedHashMap<>(dialect.vendor().parameters(resource));
        parameters.putAll(expansion == null ? Map.of() : expansion.plan.parameters());
        return parameters;
    }

    /** The parameters that make the service hold its pages steady, for a read that will follow the links to their end. */
    public Map<String, String> paging() {
        return lessons.pagingsTried < steadyPaging().size() ? steadyPaging().get(lessons.pagingsTried) : Map.of();
    }

    /** Whether the service's pages shift, and it has refused each way to steady them but key order. */
    public boolean startsInKeyOrder() {
        return !steadyPaging().isEmpty()
                && lessons.pagingsTried == steadyPaging().size();
    }

    private List<Map<String, String>> steadyPaging() {
        List<Map<String, String>> ways = dialect.vendor().steadyPaging(resource);
        boolean whole = request.bulk()
                && resource.many()
                && !ways.isEmpty()
                && (resource.key().isEmpty() || request.bindings(resource.key()).isEmpty());
        return whole ? ways : List.of();
    }

    /** The properties that the first rows at an address should hold, where a service might leave them out. */
    public Collection<String> expectedProperties(ODataAddress address) {
        return selection().expected(namesColumns(address.option("$select")));
    }

    /** The properties that the service withholds, and that this plan has no room to name. */
    public List<String> unnamed() {
        return namesColumns(select) ? selection().overflow() : selection().lacking();
    }

    /** The filters that are sent, and that the service does not insist on. */
    public List<Filter> optionalFilters() {
        return request.filters().stream()
                .filter(filter -> verdict(filter).kind() != Verdict.Kind.DECLINED)
                .filter(filter -> filter.columns().noneMatch(resource.filterInputs()::contains))
                .toList();
    }

    /** The same rows, with these filters applied locally. */
    public CollectionPlan without(Collection<Filter> terms) {
        Set<Filter> local =
                Stream.concat(lessons.keptLocal.stream(), terms.stream()).collect(toSet());
        return new CollectionPlan(
                dialect, resource, request, expansion, new Lessons(local, lessons.narrows, lessons.withheld, 0));
    }

    /** The same rows, with no optional {@code $select} and no options inside {@code $expand}. */
    public CollectionPlan withoutNarrowing() {
        ExpandedNavigation plain = changeExpanded(
                nested -> nested.without(nested.optionalFilters()).withoutNarrowing());
        return new CollectionPlan(
                dialect,
                resource,
                request,
                plain,
                new Lessons(lessons.keptLocal, false, lessons.withheld, lessons.pagingsTried));
    }

    /** The same rows, asked for with nothing that the service could do without. */
    public CollectionPlan minimal() {
        return withoutLimit().without(optionalFilters()).withoutNarrowing();
    }

    /** The same rows, with the withheld properties asked for by name. */
    public CollectionPlan naming(SelectPlan.Withheld withheld) {
        Lessons named = expansion == null
                ? new Lessons(lessons.keptLocal, lessons.narrows, withheld, lessons.pagingsTried)
                : lessons;
        return new CollectionPlan(dialect, resource, request, changeExpanded(nested -> nested.naming(withheld)), named);
    }

    public CollectionPlan withoutLimit() {
        return where(List.of());
    }

    /** The same rows, paged in the next best way. */
    public CollectionPlan withNextPaging() {
        Lessons next = new Lessons(lessons.keptLocal, lessons.narrows, lessons.withheld, lessons.pagingsTried + 1);
        return new CollectionPlan(dialect, resource, request, expansion, next);
    }

    /** The same rows with just their key and the {@link #unnamed} properties, and the columns that filters need. */
    public CollectionPlan forUnnamed() {
        List<Column> wanted = Stream.concat(essentialColumns(), selection.columnsOf(unnamed()).stream())
                .distinct()
                .toList();
        return with(new ScanRequest(wanted, request.filters(), Optional.empty(), request.pushdown()))
                .naming(new SelectPlan.Withheld(unnamed(), Set.of()));
    }

    private Stream<Column> essentialColumns() {
        return Stream.concat(resource.key().stream(), request.filters().stream().flatMap(Filter::columns));
    }

    /** The same rows, read by the service's links alone. */
    public CollectionPlan withoutSlices() {
        return with(new ScanRequest(request.columns(), request.filters(), request.limit(), request.pushdown()));
    }

    /** Only the rows that pass more filters, with no limit. */
    public CollectionPlan where(List<Filter> more) {
        List<Filter> all =
                Stream.concat(request.filters().stream(), more.stream()).toList();
        return with(new ScanRequest(
                request.columns(),
                all,
                Optional.empty(),
                request.pushdown(),
                List.of(),
                Long.MAX_VALUE,
                request.bulk()));
    }

    private CollectionPlan with(ScanRequest changed) {
        return new CollectionPlan(dialect, resource, changed, expansion, lessons);
    }

    /** The filter that goes inside {@code $expand}, or empty text. */
    public String nestedFilter() {
        if (expansion == null
                || !isV4()
                || expansion.plan.parts().size() > 1
                || expansion.plan.request.filters().stream()
                        .anyMatch(filter -> FilterKind.fragileColumn(filter).isPresent())) {
            return "";
        }
        String filter = expansion.plan.parts().get(0).filter();
        return ODataAddress.encodedLength(filter) <= room / 2 ? filter : "";
    }

    private @Nullable ExpandedNavigation changeExpanded(UnaryOperator<CollectionPlan> change) {
        return expansion == null ? null : new ExpandedNavigation(expansion.navigation, change.apply(expansion.plan));
    }

    private boolean namesColumns(String sentSelect) {
        return expansion == null
                ? !sentSelect.isEmpty()
                : expand.contains("($select=") || sentSelect.contains(expansion.navigation + "/");
    }

    private int roomForNames() {
        return request.filters().isEmpty() ? room : room * 3 / 4;
    }

    private boolean isV4() {
        return dialect.version() == ODataVersion.V4;
    }

    /** Before version 4, the parents' {@code $select} names the children's properties, and must name the children. */
    private List<String> withExpanded(ExpandedNavigation expansion) {
        List<String> own = selection().lacking().isEmpty() ? selection.names() : selection.allNames();
        Stream<String> nested = selection().names().isEmpty()
                ? Stream.of(expansion.navigation)
                : selection().names().stream().map(name -> expansion.navigation + "/" + name);
        return own.isEmpty() ? own : Stream.concat(own.stream(), nested).toList();
    }

    private String expand(ExpandedNavigation expansion) {
        StringJoiner options = new StringJoiner(";", "(", ")").setEmptyValue("");
        String names = isV4() ? String.join(",", selection().names()) : "";
        String filter = nestedFilter();
        int allowed = selection().lacking().isEmpty() ? room / 2 : roomForNames();
        if (!names.isEmpty() && ODataAddress.encodedLength(names + filter) <= allowed) {
            options.add("$select=" + names);
        }
        if (!filter.isEmpty()) {
            options.add("$filter=" + filter);
        }
        return expansion.navigation + options;
    }
}
