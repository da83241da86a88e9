package dev.sluice.odata.scan;

import dev.sluice.odata.fetch.KeyLedger;
import dev.sluice.odata.fetch.RowSink;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.fetch.Setback;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.FilterPart;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.odata.query.TopPlan;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Filter;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.Verdict;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads one plan after another at one address, and keeps their rows apart. The parts of a plan are read side by side, so
 * some may be done when another meets a setback, and one may be half done. The next plan leaves out what they gave.
 */
final class PlanAttempt implements AutoCloseable {
    private final ScanContext scan;
    private final CollectionPlan original;
    private final ODataAddress base;
    private final RowSink sink;
    private final Set<String> doneFilters = ConcurrentHashMap.newKeySet();
    private final List<Predicate<@Nullable Object[]>> given = new CopyOnWriteArrayList<>();

    /** The memory of the ledgers and of any second read is reserved under this. */
    private final Execution ledgers;

    /** How many more rows will do, if any will, so that no page is fetched ahead in vain. */
    private final AtomicLong wanted;

    private volatile boolean found;

    PlanAttempt(ScanContext scan, CollectionPlan original, ODataAddress base, RowSink sink) {
        this.scan = scan;
        this.original = original;
        this.base = base;
        this.ledgers = scan.execution().child();
        int width = original.request().columns().size();
        this.sink = original.columns().size() == width ? sink : sink.mapping(row -> Arrays.copyOf(row, width));
        this.wanted = new AtomicLong(original.request()
                .limit()
                .filter(limit -> limit.order().isEmpty())
                .map(ScanRequest.Limit::rows)
                .orElse(Long.MAX_VALUE));
    }

    /** Returns null when all the wanted rows have been given out. */
    @Nullable
    Setback read(CollectionPlan plan) {
        Predicate<@Nullable Object[]> passes = localFilter(plan);
        Predicate<@Nullable Object[]> isAnswer = new Filter.And(plan.optionalFilters()).matcher(plan.columns());
        RowSink noting = rows -> {
            if (!found && rows.stream().anyMatch(isAnswer)) {
                found = true;
            }
            return sink.accept(rows);
        };
        TopPlan top = TopPlan.of(plan);
        if (top.isSent()) {
            return new TopReader(scan, top, base).read(passes, ColumnFiller.before(noting, scan, ledgers, plan, base));
        }
        RowSink counting = rows -> noting.accept(rows) && wanted.addAndGet(-rows.size()) > 0;
        RowSink checked = ColumnFiller.before(
                plan == original && original.request().limit().isEmpty() ? counting : counting.keeping(passes),
                scan,
                ledgers,
                plan,
                base);
        List<Predicate<@Nullable Object[]>> earlier = List.copyOf(given);
        RowSink unread = earlier.isEmpty()
                ? checked
                : checked.keeping(row -> earlier.stream().noneMatch(test -> test.test(row)));
        AtomicReference<@Nullable Setback> first = new AtomicReference<>();
        scan.sideBySide(plan.parts(), part -> {
            if (!doneFilters.contains(part.filter()) && first.get() == null && wanted.get() > 0) {
                first.compareAndSet(null, read(plan, part, unread));
            }
        });
        return wanted.get() > 0 ? first.get() : null;
    }

    /** Whether any row that was given out passes the filters that were sent for it. */
    boolean hasFound() {
        return found;
    }

    /** Counts no part as done. Only for a read that has {@linkplain #hasFound found} nothing. */
    void startOver() {
        doneFilters.clear();
        given.clear();
    }

    private @Nullable Setback read(CollectionPlan plan, FilterPart part, RowSink unread) {
        KeyLedger ledger = new KeyLedger(ledgers, plan);
        RowSink owned = part.ownership() == null ? unread : unread.keeping(part::owns);
        Setback setback = new PartReader(scan, plan, base, part, ledger, owned).read();
        if (setback == null) {
            ledger.close();
            doneFilters.add(part.filter());
            given.add(part::owns);
        } else if (!ledger.isEmpty()) {
            given.add(row -> part.owns(row) && ledger.holds(row));
        }
        return setback;
    }

    @Override
    public void close() {
        ledgers.close();
    }

    /** Applies every filter but those that the query left to the service and that this plan still sends. */
    private Predicate<@Nullable Object[]> localFilter(CollectionPlan plan) {
        List<Filter> own = original.request().filters();
        return new Filter.And(plan.request().filters().stream()
                        .filter(filter -> plan.verdict(filter).kind() != Verdict.Kind.EXACT || !own.contains(filter))
                        .toList())
                .matcher(plan.columns());
    }
}
