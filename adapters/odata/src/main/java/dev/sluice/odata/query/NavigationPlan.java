package dev.sluice.odata.query;

import dev.sluice.odata.model.EntityShape;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How to read a navigation view: a plan for each step to the parents, and one for the children of any parent. */
public final class NavigationPlan {
    private final ScanRequest request;
    private final List<ParentPlan> parents = new ArrayList<>();
    private final ODataResource target;
    private final CollectionPlan children;

    public NavigationPlan(UrlDialect dialect, List<ODataResource> steps, ScanRequest request, boolean mayExpand) {
        this.request = request;
        target = steps.get(steps.size() - 1);
        EntityShape shape = target.shape();
        ScanRequest unlimited = new ScanRequest(
                request.columns().stream().filter(shape::has).toList(),
                request.filters().stream()
                        .filter(filter -> filter.columns().allMatch(shape::has))
                        .toList(),
                Optional.empty(),
                request.pushdown());
        CollectionPlan all = withoutDoubtful(new CollectionPlan(dialect, target, unlimited, null));
        for (ODataResource step : steps.subList(0, steps.size() - 1)) {
            boolean expands = mayExpand
                    && parents.size() == steps.size() - 2
                    && step.canExpand(target.name())
                    && dialect.vendor().canExpand(step, target);
            parents.add(ParentPlan.of(
                    dialect,
                    step,
                    request,
                    expands ? new CollectionPlan.ExpandedNavigation(target.name(), all) : null));
        }
        boolean oneParent = parents.stream()
                .allMatch(parent -> parent.keys() != null && parent.keys().size() == 1);
        boolean allPlaced = request.filters().stream()
                .allMatch(filter -> unlimited.filters().contains(filter) || choosesParents(filter));
        Optional<ScanRequest.Limit> limit = request.limit()
                .filter(wanted ->
                        oneParent && allPlaced && wanted.order().stream().allMatch(key -> shape.has(key.column())));
        children = withoutDoubtful(new CollectionPlan(
                dialect,
                target,
                new ScanRequest(unlimited.columns(), unlimited.filters(), limit, request.pushdown()),
                null));
    }

    /** One parent's children are too few to test a doubtful filter on, so it stays local. */
    private static CollectionPlan withoutDoubtful(CollectionPlan plan) {
        return plan.without(plan.optionalFilters().stream()
                .filter(filter -> FilterKind.hidesDoubt(plan, filter))
                .toList());
    }

    public ScanRequest request() {
        return request;
    }

    public List<ParentPlan> parents() {
        return parents;
    }

    public CollectionPlan children() {
        return children;
    }

    /** The path of a step, below the path of one entity of the step before. */
    public String path(String parent, int step) {
        ODataResource named =
                step == parents.size() ? target : parents.get(step).step();
        return step == 0
                ? children.dialect().set(named.name()).path()
                : parent + "/" + ODataAddress.segment(named.name());
    }

    /** Never exact, since which requests carry a filter depends on how the service answers. */
    public Verdict verdict(Filter filter) {
        if (choosesParents(filter)) {
            return request.pushdown() == Pushdown.OFF
                            && parents.stream()
                                    .noneMatch(parent -> parent.step().needsKey())
                    ? Verdict.declined("pushdown is off")
                    : Verdict.recheck("it chooses the parents");
        }
        if (!children.request().filters().contains(filter)) {
            return Verdict.declined("it spans a parent and its children");
        }
        ParentPlan last = parents.get(parents.size() - 1);
        Verdict verdict = children.verdict(filter);
        if (verdict.kind() == Verdict.Kind.DECLINED) {
            return verdict;
        }
        return last.keys() == null
                        && last.expanding() != null
                        && last.expanding().nestedFilter().isEmpty()
                ? Verdict.declined("it cannot go inside $expand")
                : Verdict.recheck("a service may ignore or misread it");
    }

    private boolean choosesParents(Filter filter) {
        return parents.stream()
                .anyMatch(parent -> parent.listing().request().filters().contains(filter));
    }

    /** The first requests, with {@code (...)} for a key that an earlier one will bring. */
    public List<ODataAddress> addresses() {
        List<ODataAddress> addresses = new ArrayList<>();
        collect(0, path("", 0), addresses);
        return addresses;
    }

    private void collect(int step, String path, List<ODataAddress> addresses) {
        if (step == parents.size()) {
            addresses.addAll(TopPlan.of(children).addresses(ODataAddress.of(path)));
            return;
        }
        ParentPlan parent = parents.get(step);
        if (parent.keys() != null) {
            for (List<Object> key : parent.keys()) {
                parent.path(path, key).ifPresent(entity -> {
                    if (parent.confirmsKeys()) {
                        addresses.addAll(parent.lookup().addresses(ODataAddress.of(entity)));
                    }
                    collect(step + 1, path(entity, step + 1), addresses);
                });
            }
        } else if (parent.expanding() != null) {
            addresses.addAll(parent.expanding().addresses(ODataAddress.of(path)));
        } else {
            addresses.addAll(parent.listing().addresses(ODataAddress.of(path)));
            collect(step + 1, path(path + "(...)", step + 1), addresses);
        }
    }
}
