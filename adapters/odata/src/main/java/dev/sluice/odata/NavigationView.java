package dev.sluice.odata;

import dev.sluice.odata.fetch.ODataService;
import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.odata.query.NavigationPlan;
import dev.sluice.odata.query.TopPlan;
import dev.sluice.odata.scan.NavigationReader;
import dev.sluice.spi.Column;
import dev.sluice.spi.Inputs;
import dev.sluice.spi.Scan;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The entities that a navigation property leads to, each after the keys of its ancestors. */
final class NavigationView implements Table {
    private final ODataService service;
    private final boolean mayExpand;
    /** With their columns named as the view names them. */
    private final List<ODataResource> steps = new ArrayList<>();

    private final Map<Column, EntityField> fields = new LinkedHashMap<>();
    private final List<Column> requiredKeys = new ArrayList<>();
    private final ODataResource target;

    /** @param partitioned whether the first step only divides the table, as companies do. Its key then comes last. */
    NavigationView(ODataService service, List<ODataResource> route, boolean partitioned, boolean mayExpand) {
        this.service = service;
        this.mayExpand = mayExpand;
        List<ODataResource> named = route.subList(partitioned ? 1 : 0, route.size());
        StringBuilder table = new StringBuilder();
        for (ODataResource step : named.subList(0, named.size() - 1)) {
            table.append(step.name().substring(step.name().lastIndexOf('.') + 1))
                    .append('_');
            addParent(steps.size(), step, table.toString());
        }
        target = renamed(route.get(route.size() - 1), "");
        steps.add(target);
        target.shape().fields().forEach(field -> fields.put(field.column(), field));
        if (partitioned) {
            addParent(0, route.get(0), route.get(0).name() + "_");
        }
    }

    private void addParent(int index, ODataResource step, String prefix) {
        ODataResource parent = renamed(step, prefix);
        steps.add(index, parent);
        parent.key().forEach(column -> fields.put(column, parent.shape().field(column)));
        if (parent.needsKey()) {
            requiredKeys.addAll(parent.key());
        }
    }

    private ODataResource renamed(ODataResource step, String prefix) {
        return step.with(step.shape()
                .renamed(
                        name -> prefix + name,
                        fields.keySet().stream().map(Column::name).toList()));
    }

    @Override
    public List<Column> columns() {
        return List.copyOf(fields.keySet());
    }

    @Override
    public List<Column> key() {
        return target.many() && target.key().isEmpty()
                ? List.of()
                : steps.stream().flatMap(step -> step.key().stream()).toList();
    }

    @Override
    public String remarks(Column column) {
        EntityField field = fields.get(column);
        return field == null ? "" : field.annotations().remarks();
    }

    @Override
    public Inputs inputs() {
        Set<Column> inputs = new HashSet<>(requiredKeys);
        inputs.addAll(target.filterInputs());
        return new Inputs(inputs, List.of(Set.copyOf(requiredKeys)));
    }

    @Override
    public Scan plan(ScanRequest request) {
        if (!requiredKeys.isEmpty() && request.bindings(requiredKeys).isEmpty()) {
            throw Inputs.missing("The service does not list this view's parents", requiredKeys);
        }
        NavigationPlan plan = new NavigationPlan(service.dialect(), steps, request, mayExpand);
        return new ODataScan(
                service,
                plan::verdict,
                TopPlan.of(plan.children()).verdict(),
                plan.addresses(),
                (scan, sink) -> new NavigationReader(scan, plan, sink).read(),
                Optional.empty(),
                ODataScan.remarksOn(plan.children()));
    }
}
