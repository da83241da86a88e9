package dev.sluice.odata.scan;

import dev.sluice.http.RefusalException;
import dev.sluice.odata.fetch.PageChain;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.fetch.Setback;
import dev.sluice.odata.fetch.SizeProbes;
import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.odata.query.SelectPlan;
import dev.sluice.odata.query.TopPlan;
import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.ScanRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the plan to try after each {@link Setback} of one read. */
final class Fallbacks {
    private static final int MAX_SNAPSHOTS = 3;
    private static final String MISREADS = "The service misreads a filter, and loses rows that pass it.";

    private final ScanContext scan;
    private final ODataAddress base;

    /** What to remember of refusals once a plainer plan is answered, which shows that the service was not merely down. */
    private final List<Runnable> lessons = new ArrayList<>();

    private int lostSnapshots;

    Fallbacks(ScanContext scan, ODataAddress base) {
        this.scan = scan;
        this.base = base;
    }

    /** The next plan, or null if there is none. */
    @Nullable
    CollectionPlan after(CollectionPlan plan, Setback setback) {
        if (setback instanceof Setback.Refused refused) {
            return afterRefusal(plan, refused.cause());
        }
        if (setback instanceof Setback.Lacking lacking) {
            return afterLack(plan, lacking.properties());
        }
        if (setback instanceof Setback.BeyondTop top) {
            CollectionPlan bounded = plan.where(top.bounds());
            List<Filter> misread = new FilterProbes(scan, bounded, base).misreadBounds(top.bounds());
            return misread.isEmpty() ? bounded : without(bounded, misread, MISREADS);
        }
        if (setback instanceof Setback.Misread misread) {
            return without(plan, misread.filters(), MISREADS);
        }
        if (setback instanceof Setback.Unsliceable slices) {
            scan.warn("slices", slices.why() + " Sluice reads on without slices. Set parallelism=1 to do so at once.");
            return plan.withoutSlices();
        }
        if (setback instanceof Setback.SnapshotLost lost) {
            if (++lostSnapshots == MAX_SNAPSHOTS) {
                throw lost.cause();
            }
            return plan;
        }
        return plan.withNextPaging();
    }

    /** Called when a plan has been answered. */
    void confirm() {
        lessons.forEach(Runnable::run);
    }

    /** Gives up one thing at a time: the way of paging, the limit, the filters that are refused, the columns. */
    private @Nullable CollectionPlan afterRefusal(CollectionPlan plan, RefusalException refusal) {
        boolean naming = !plan.selection().lacking().isEmpty();
        if (!Setback.objectsToOptions(refusal) && !(naming && refusal.status() == 403)) {
            return null;
        }
        if (!plan.paging().isEmpty()) {
            return plan.withNextPaging();
        }
        if (TopPlan.of(plan).isSent()) {
            scan.warn(
                    "limit",
                    refusal.adding("Sluice asks again without the limit.").getMessage());
            return plan.withoutLimit();
        }
        List<Filter> refused = new FilterProbes(scan, plan, base).refused();
        if (!refused.isEmpty()) {
            return without(plan, refused, refusal.getMessage());
        }
        // The service takes each filter by itself, so it objects to something else, or to having them together.
        List<Filter> terms = plan.optionalFilters();
        CollectionPlan plainer = plan.withoutNarrowing();
        if (plainer.addresses(base).equals(plan.addresses(base))) {
            if (terms.size() < 2) {
                return naming && plan.expansion() == null ? withoutNames(plan, refusal) : null;
            }
            plainer = plan.without(terms.subList(terms.size() - 1, terms.size()));
        }
        scan.warn(
                "pushdown",
                refusal.adding("Sluice asks again without pushdown of some options, which may be slow.")
                        .getMessage());
        return plainer;
    }

    private CollectionPlan without(CollectionPlan plan, List<Filter> filters, String event) {
        List<Column> columns =
                filters.stream().flatMap(Filter::columns).distinct().toList();
        String warning = event + " Sluice goes on without pushdown of the condition on " + Setback.names(columns)
                + ", which may be slow.";
        scan.warn("pushdown", warning);
        lessons.add(() -> filters.forEach(filter -> scan.service().memory().noteFailed(plan, filter, warning)));
        return plan.without(filters);
    }

    /** A service that takes no {@code $select} at all withholds nothing. It merely leaves out nulls. */
    private CollectionPlan withoutNames(CollectionPlan plan, RefusalException refusal) {
        CollectionPlan unnamed = plan.naming(SelectPlan.Withheld.NOTHING);
        List<String> lacking = plan.selection().lacking();
        Optional<String> harmless = plan.resource().shape().fields().stream()
                .filter(field -> field.origin() == EntityField.FieldOrigin.DECLARED)
                .map(EntityField::topProperty)
                .filter(name -> !lacking.contains(name))
                .findFirst();
        if (harmless.isPresent() && !scan.service().vendor().needsNames(plan.resource())) {
            ScanRequest nothing = new ScanRequest(List.of(), List.of(), Optional.empty(), Pushdown.OFF);
            PageChain probe = new PageChain(
                    scan,
                    new CollectionPlan(plan.dialect(), plan.resource(), nothing, null),
                    unnamed.addresses(base).get(0).with("$select", harmless.get()));
            probe.sample();
            RefusalException again = probe.refusal();
            if (again != null && SizeProbes.blamesRequest(again)) {
                return unnamed;
            }
        }
        throw refusal.adding(
                "The service sends " + Setback.names(plan.selection().columnsOf(lacking))
                        + " only by name, and refuses that. Name only the columns that you need.");
    }

    private @Nullable CollectionPlan afterLack(CollectionPlan plan, SelectPlan.Withheld withheld) {
        // A second lack shows that the service does not understand $select=*.
        List<String> known = plan.selection().lacking();
        CollectionPlan named = plan.naming(known.isEmpty() ? withheld : new SelectPlan.Withheld(known, Set.of()));
        if (named.unnamed().isEmpty()) {
            return named;
        }
        if (!comeByName(plan, named.selection().lacking())) {
            return plan.naming(SelectPlan.Withheld.NOTHING);
        }
        // A second read can bring the rest for a collection, but not inside an expansion.
        return plan.expansion() == null ? named : null;
    }

    /** Whether naming these properties brings any of them. If not, the service leaves them out because they are null. */
    private boolean comeByName(CollectionPlan plan, List<String> properties) {
        for (List<String> rest = properties; !rest.isEmpty(); ) {
            CollectionPlan named = plan.naming(new SelectPlan.Withheld(rest, Set.of("*")));
            PageChain probe = new PageChain(scan, named, named.addresses(base).get(0)).expecting(rest);
            probe.readAll(rows -> probe.isExpecting());
            if (named.unnamed().size() == rest.size()
                    || !(probe.setback() instanceof Setback.Lacking lacking
                            && lacking.properties().lacking().equals(rest))) {
                return true;
            }
            rest = named.unnamed();
        }
        return false;
    }
}
