package dev.sluice.odata.scan;

import dev.sluice.odata.fetch.RowSink;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.fetch.ServiceMemory;
import dev.sluice.odata.fetch.Setback;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.ODataAddress;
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
    private final ScanContext scan;
    private final CollectionPlan original;
    private volatile CollectionPlan answered;

    public CollectionReader(ScanContext scan, CollectionPlan plan) {
        this.scan = scan;
        this.original = plan;
        ServiceMemory memory = scan.service().memory();
        this.answered = memory.withoutFailed(plan);
        plan.request()
                .filters()
                .forEach(filter -> memory.failure(plan, filter).ifPresent(why -> scan.warn("pushdown", why)));
    }

    public void readOrFail(ODataAddress base, RowSink sink) {
        readOrFail(List.of(base), sink);
    }

    /** Reads at the first of several spellings of an address that the service takes. */
    public void readOrFail(List<ODataAddress> spellings, RowSink sink) {
        Setback setback = read(spellings.get(0), sink);
        if (setback instanceof Setback.Refused refused
                && spellings.size() > 1
                && Set.of(400, Setback.NOT_FOUND).contains(refused.cause().status())) {
            readOrFail(spellings.subList(1, spellings.size()), sink);
        } else if (setback != null) {
            throw setback.asFailure();
        }
    }

    /** Reads the entity at a path, if there is one, and if its key is this one exactly and not just to the service. */
    public List<@Nullable Object[]> readEntity(String path, List<Object> key) {
        List<Column> columns = original.resource().shape().keyColumns();
        Filter sameKey = new Filter.And(IntStream.range(0, key.size())
                .<Filter>mapToObj(i -> new Filter.Comparison(columns.get(i), Filter.Operator.EQ, key.get(i)))
                .toList());
        List<@Nullable Object[]> found = new ArrayList<>();
        Setback setback = read(ODataAddress.of(path), found::addAll);
        if (setback != null && !setback.isNotFound()) {
            throw setback.asFailure();
        }
        found.removeIf(sameKey.matcher(original.columns()).negate());
        return found;
    }

    /** Returns null when the rows are read, or else the setback that no plan got round. */
    @Nullable
    Setback read(ODataAddress base, RowSink sink) {
        CollectionPlan plan = answered;
        Fallbacks fallbacks = new Fallbacks(scan, base);
        try (PlanAttempt attempt = new PlanAttempt(scan, original, base, sink)) {
            for (Setback setback; (setback = read(plan, base, attempt)) != null; ) {
                plan = fallbacks.after(plan, setback);
                if (plan == null) {
                    return setback;
                }
            }
        }
        fallbacks.confirm();
        // Only one parent is ever given a limit, so the bounds that came of one are never used again.
        answered = plan;
        return null;
    }

    /** Reads one plan, and checks that the service has understood its filters. */
    private @Nullable Setback read(CollectionPlan plan, ODataAddress base, PlanAttempt attempt) {
        FilterProbes probes = new FilterProbes(scan, plan, base);
        boolean foundEarlier = attempt.hasFound();
        List<Filter> misread = foundEarlier ? List.of() : probes.misreadInPart();
        if (misread.isEmpty()) {
            Setback setback = attempt.read(plan);
            if (setback != null || foundEarlier) {
                return setback;
            }
            if (attempt.hasFound()) {
                scan.service().memory().noteChecked(plan);
                return null;
            }
            misread = probes.misreadIntoNothing();
            attempt.startOver();
        }
        return misread.isEmpty() ? null : new Setback.Misread(misread);
    }
}
