package dev.sluice.odata;

import dev.sluice.odata.feed.DeltaFeed;
import dev.sluice.odata.fetch.ODataService;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.fetch.SizeProbes;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.odata.query.TopPlan;
import dev.sluice.odata.query.UrlLiterals;
import dev.sluice.odata.scan.CollectionReader;
import dev.sluice.spi.ChangeFeed;
import dev.sluice.spi.Column;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.ForeignKey;
import dev.sluice.spi.Inputs;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An entity set, or a singleton as a table of one row. */
record EntitySetTable(ODataService service, ODataResource resource, Supplier<List<ForeignKey>> references)
        implements Table {

    @Override
    public List<Column> columns() {
        return resource.shape().columns();
    }

    @Override
    public List<Column> key() {
        return resource.shape().keyColumns();
    }

    @Override
    public String remarks(Column column) {
        return resource.shape().field(column).annotations().remarks();
    }

    @Override
    public List<ForeignKey> foreignKeys() {
        return references.get();
    }

    @Override
    public Optional<ChangeFeed> feed() {
        return DeltaFeed.of(service, resource);
    }

    @Override
    public Inputs inputs() {
        if (readsByKey()) {
            return Inputs.required(Set.copyOf(key()));
        }
        List<Column> inputs = resource.filterInputs();
        return inputs.equals(resource.requiredInFilter())
                ? Inputs.required(Set.copyOf(inputs))
                : new Inputs(Set.copyOf(inputs), inputs.stream().map(Set::of).toList());
    }

    @Override
    public Scan plan(ScanRequest request) {
        if (readsByKey()) {
            return planByKey(request);
        }
        CollectionPlan plan =
                service.memory().withoutFailed(new CollectionPlan(service.dialect(), resource, request, null));
        checkRequiredFilters(plan);
        TopPlan top = TopPlan.of(plan);
        return new ODataScan(
                service,
                plan::verdict,
                top.verdict(),
                top.addresses(base()),
                (scan, sink) -> new CollectionReader(scan, plan).readOrFail(base(), sink),
                count(plan),
                ODataScan.remarksOn(plan));
    }

    private ODataAddress base() {
        return service.dialect().set(resource.name());
    }

    private boolean readsByKey() {
        return !resource.isListable() && !key().isEmpty();
    }

    private Scan planByKey(ScanRequest request) {
        Map<String, List<Object>> keys = new LinkedHashMap<>();
        for (List<Object> key : request.bindings(key())
                .orElseThrow(() -> Inputs.missing("The service does not list " + resource.name(), key())
                        .adding("Or read it through a view from its parent."))) {
            UrlLiterals.key(resource.shape().key(), key, service.dialect().version())
                    .ifPresent(text -> keys.put(base().path() + ODataAddress.segment(text), key));
        }
        CollectionPlan plan = new CollectionPlan(service.dialect(), resource.one(), request, null);
        return new ODataScan(
                service,
                filter -> filter.columns().anyMatch(key()::contains)
                        ? Verdict.recheck("it chooses the keys to read")
                        : Verdict.declined("rows are read by key"),
                Verdict.declined("rows are read by key"),
                keys.keySet().stream()
                        .flatMap(entity -> plan.addresses(ODataAddress.of(entity)).stream())
                        .toList(),
                (scan, sink) -> scan.sideBySide(
                        List.copyOf(keys.entrySet()),
                        entity -> sink.accept(readEntity(scan, plan, entity.getKey(), entity.getValue()))),
                Optional.empty(),
                List.of());
    }

    private List<@Nullable Object[]> readEntity(ScanContext scan, CollectionPlan plan, String path, List<Object> key) {
        List<@Nullable Object[]> found = new CollectionReader(scan, plan).readEntity(path, key);
        if (found.isEmpty()
                && !key.stream().allMatch(value -> !(value instanceof String text) || UrlLiterals.fitsPath(text))) {
            throw new SluiceException(
                    ErrorCode.BAD_REPLY,
                    "The service finds nothing at " + path + ", but services misread such a key in a path, and this set"
                            + " takes no filter. Read it through a view from its parent.");
        }
        return found;
    }

    private void checkRequiredFilters(CollectionPlan plan) {
        List<Column> sent = plan.request().filters().stream()
                .filter(filter -> plan.verdict(filter).kind() != Verdict.Kind.DECLINED)
                .flatMap(filter -> filter.columns())
                .toList();
        if (!inputs().satisfiedBy(Set.copyOf(sent))) {
            List<Column> required = resource.requiredInFilter();
            throw Inputs.missing(
                    "The service lists " + resource.name() + " only with a filter",
                    required.isEmpty() ? resource.filterInputs().subList(0, 1) : required);
        }
    }

    private Optional<Scan.Count> count(CollectionPlan plan) {
        if (plan.request().pushdown() == Pushdown.OFF
                || !resource.canCount()
                || plan.parts().size() > 1) {
            return Optional.empty();
        }
        ODataAddress rows = plan.addresses(base()).get(0);
        return Optional.of(new Scan.Count() {
            @Override
            public String request() {
                return service.show(rows.count());
            }

            @Override
            public OptionalLong fetch(Execution execution) {
                return new SizeProbes(new ScanContext(service, execution), plan, rows).believedCount();
            }
        });
    }
}
