package dev.sluice.odata.scan;

import dev.sluice.http.RefusalException;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.odata.query.SelectPlan;
import dev.sluice.odata.query.TopPlan;
import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a plan's rows at any address. It tries the plan, and after each {@link Setback} the next plan, until one is
 * answered. That plan is then the first to be tried at the next address, which is another parent's.
 */
public final class CollectionReader {
    static final int NOT_FOUND = 404;

    private static final Set<Integer> REFUSALS_OF_A_PROPERTY = Set.of(400, 403, 414, 500, 501);

    private final ScanContext scan;
    private final CollectionPlan original;
    private volatile CollectionPlan answered;

    public CollectionReader(ScanContext scan, CollectionPlan plan) {
        this.scan = scan;
        this.original = plan;
        this.answered = plan;
    }

    public void readOrFail(ODataAddress base, RowSink sink) {
        RefusalException refusal = read(base, sink);
        if (refusal != null) {
            throw refusal;
        }
    }

    /** Reads the entity at a path, if there is one, and if its key is this one exactly and not just to the service. */
    public List<@Nullable Object[]> readEntity(String path, List<Object> key) {
        List<Column> columns = original.resource().shape().keyColumns();
        Filter sameKey = new Filter.And(IntStream.range(0, key.size())
                .<Filter>mapToObj(i -> new Filter.Comparison(columns.get(i), Filter.Operator.EQ, key.get(i)))
                .toList());
        List<@Nullable Object[]> found = new ArrayList<>();
        RefusalException refusal = read(ODataAddress.of(path), found::addAll);
        if (refusal != null && refusal.status() != NOT_FOUND) {
            throw refusal;
        }
        found.removeIf(sameKey.matcher(original.columns()).negate());
        return found;
    }

    /** Returns null when the rows are read, or else the refusal that no plan got round. */
    @Nullable
    RefusalException read(ODataAddress base, RowSink sink) {
        CollectionPlan plan = answered;
        try (PlanAttempt attempt = new PlanAttempt(scan, original, base, sink)) {
            for (Setback setback; (setback = attempt.read(plan)) != null; ) {
                if (setback instanceof Setback.BeyondTop top) {
                    plan = plan.where(top.bounds());
                } else if (setback instanceof Setback.Unsliceable slices) {
                    scan.warn(
                            "slices",
                            slices.why() + " Sluice reads on without slices. Set parallelism=1 to do so at once.");
                    plan = plan.withoutSlices();
                } else if (setback instanceof Setback.Lacking lacking) {
                    plan = afterLack(plan, lacking.properties());
                } else if (setback instanceof Setback.Refused refused) {
                    CollectionPlan plainer = afterRefusal(plan, base, refused.cause());
                    if (plainer == null) {
                        return refused.cause();
                    }
                    plan = plainer;
                }
            }
        }
        // Only one parent is ever given a limit, so the bounds that came of one are never used again.
        answered = plan;
        return null;
    }

    private CollectionPlan afterLack(CollectionPlan plan, SelectPlan.Withheld withheld) {
        if (!plan.selection().lacking().isEmpty()) {
            return withoutNames(plan, "it leaves out others when asked for these by name.");
        }
        CollectionPlan named = plan.naming(withheld);
        warnOfNulls(named, named.unnamed(), "their names do not fit in maxUrlLength.");
        return named;
    }

    private @Nullable CollectionPlan afterRefusal(CollectionPlan plan, ODataAddress base, RefusalException refusal) {
        if (!plan.selection().lacking().isEmpty() && REFUSALS_OF_A_PROPERTY.contains(refusal.status())) {
            return withoutNames(plan, "it refuses to be asked for them by name: " + refusal.getMessage());
        }
        if (!Setback.objectsToOptions(refusal)) {
            return null;
        }
        if (TopPlan.of(plan).isSent()) {
            scan.warn(
                    "limit",
                    refusal.adding("Sluice asks again without the limit.").getMessage());
            return plan.withoutLimit();
        }
        CollectionPlan minimal = plan.minimal();
        if (minimal.addresses(base).equals(plan.addresses(base))) {
            return null;
        }
        scan.warn(
                "pushdown",
                refusal.adding("Sluice asks again without pushdown, which may be slow.")
                        .getMessage());
        return minimal;
    }

    private CollectionPlan withoutNames(CollectionPlan plan, String obstacle) {
        warnOfNulls(plan, plan.selection().lacking(), obstacle);
        return plan.naming(SelectPlan.Withheld.NOTHING);
    }

    private void warnOfNulls(CollectionPlan plan, List<String> properties, String obstacle) {
        String columns = String.join(", ", plan.selection().columnsOf(properties));
        if (!columns.isEmpty()) {
            scan.warn(
                    columns,
                    "These columns are NULL, perhaps wrongly: " + columns + ". The service left them out, and "
                            + obstacle + " Name only the columns that you need.");
        }
    }
}
