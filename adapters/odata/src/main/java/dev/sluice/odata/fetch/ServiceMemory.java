package dev.sluice.odata.fetch;

import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.FilterKind;
import dev.sluice.spi.Filter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** What a service's replies have shown of it, kept until its metadata is read again. Safe for many threads. */
public final class ServiceMemory {
    /** Nobody sets a cap below this. */
    public static final int LEAST_CAP = 10;

    private final AtomicLong longestPage = new AtomicLong();
    private final Set<String> refusedChecks = ConcurrentHashMap.newKeySet();
    private final Map<FilterKind, String> failedFilters = new ConcurrentHashMap<>();
    private final Set<FilterKind> checkedFilters = ConcurrentHashMap.newKeySet();
    private final Map<FilterKind, Boolean> neverMatched = new ConcurrentHashMap<>();
    private volatile Optional<Boolean> decodesTwice = Optional.empty();

    /** Whether someone might have chosen this number as a limit. */
    public static boolean isRound(long rows) {
        return rows >= 20
                && (rows % 50 == 0 || Long.bitCount(rows) == 1 || (rows < 100 && (rows % 10 == 0 || rows % 25 == 0)));
    }

    void notePage(long rows) {
        longestPage.accumulateAndGet(rows, Math::max);
    }

    long longestPage() {
        return longestPage.get();
    }

    /** Whether pages that ended with no link may have met a cap. */
    public boolean mayBeCut(PageChain pages) {
        return isRound(pages.rows()) || pages.lastPageRows() >= Math.max(LEAST_CAP, longestPage());
    }

    /** @param check an option and the resource that it was refused for */
    void noteRefused(String check) {
        refusedChecks.add(check);
    }

    boolean refuses(String check) {
        return refusedChecks.contains(check);
    }

    /** Notes a filter that the service has failed on, and what a query is told when its kind is kept from the service. */
    public void noteFailed(CollectionPlan plan, Filter filter, String warning) {
        failedFilters.put(FilterKind.of(plan.resource(), filter), warning);
    }

    /** The warning for a filter of a kind that the service has refused or misread. */
    public Optional<String> failure(CollectionPlan plan, Filter filter) {
        return failedFilters.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(failedFilters.get(FilterKind.of(plan.resource(), filter)));
    }

    /** The plan without the filters that the service is known to refuse or misread. */
    public CollectionPlan withoutFailed(CollectionPlan plan) {
        List<Filter> failed = plan.optionalFilters().stream()
                .filter(filter -> failure(plan, filter).isPresent())
                .toList();
        return failed.isEmpty() ? plan : withoutFailed(plan.without(failed));
    }

    /** Notes that the service has found rows by such filters, or that an empty answer to them has been checked. */
    public void noteChecked(CollectionPlan plan) {
        kinds(plan).forEach(checkedFilters::add);
    }

    public boolean isChecked(CollectionPlan plan) {
        return kinds(plan).allMatch(checkedFilters::contains);
    }

    /** Whether the service finds no row by this kind of test. The probe is run if that is not known yet. */
    public boolean neverMatches(CollectionPlan plan, Filter.Leaf test, BooleanSupplier probe) {
        FilterKind kind = FilterKind.of(plan.resource(), test);
        Boolean known = neverMatched.get(kind);
        if (known == null) {
            known = probe.getAsBoolean();
            neverMatched.put(kind, known);
        }
        return known;
    }

    public Optional<Boolean> decodesTwice() {
        return decodesTwice;
    }

    public void noteDecodesTwice(boolean twice) {
        decodesTwice = Optional.of(twice);
    }

    private static Stream<FilterKind> kinds(CollectionPlan plan) {
        return plan.optionalFilters().stream().map(filter -> FilterKind.of(plan.resource(), filter));
    }
}
