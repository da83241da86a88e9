package dev.sluice.odata.scan;

import dev.sluice.odata.fetch.PageChain;
import dev.sluice.odata.fetch.ScanContext;
import dev.sluice.odata.fetch.ServiceMemory;
import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.payload.ExpandedRows;
import dev.sluice.odata.query.CollectionPlan;
import dev.sluice.odata.query.FilterKind;
import dev.sluice.odata.query.ODataAddress;
import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Small requests that tell which of a plan's filters the service refuses or misreads. */
record FilterProbes(ScanContext scan, CollectionPlan plan, ODataAddress base) {
    /** Few enough for any service's {@code $top}. */
    private static final int SAMPLE_ROWS = 999;

    /** The filters that the service refuses when each is sent by itself. */
    List<Filter> refused() {
        List<Filter> terms = plan.optionalFilters();
        if (terms.size() == 1 && alone(terms.get(0)).equals(plan.addresses(base).get(0))) {
            return terms;
        }
        return terms.stream()
                .filter(term -> {
                    PageChain probe = new PageChain(scan, plan, top(alone(term), 1));
                    probe.sample();
                    return probe.refusal() != null;
                })
                .toList();
    }

    /**
     * For an empty answer: the filters to blame, if a page read without them has a row that passes them. Each kind of
     * filter is checked once.
     */
    List<Filter> misreadIntoNothing() {
        if (plan.request().pushdown() != Pushdown.SAFE) {
            return List.of();
        }
        List<Filter> terms = plan.optionalFilters();
        if (memory().isChecked(plan)) {
            // That check may have been of values which no row has, so it does not clear a doubtful test.
            return terms.stream().filter(this::neverMatches).toList();
        }
        List<@Nullable Object[]> page = unfiltered();
        if (page.stream().anyMatch(plan.request().matcher())) {
            List<Filter> blamed = terms.size() == 1
                    ? terms
                    : terms.stream()
                            .filter(term -> new PageChain(scan, plan, top(alone(term), 1))
                                    .sample()
                                    .isEmpty())
                            .toList();
            return blamed.isEmpty() ? terms : blamed;
        }
        List<Filter> garbled = garbled(terms, () -> page);
        if (garbled.isEmpty() && !page.isEmpty()) {
            memory().noteChecked(plan);
        }
        return garbled;
    }

    /** Before a read: the lists, patterns and ORs that the service would answer only in part, which no empty answer shows. */
    List<Filter> misreadInPart() {
        if (plan.request().pushdown() != Pushdown.SAFE) {
            return List.of();
        }
        List<Filter> terms = plan.optionalFilters().stream()
                .filter(term -> !(term instanceof Filter.Comparison))
                .toList();
        List<Filter> garbled = garbled(terms, this::unfiltered);
        return terms.stream()
                .filter(term -> garbled.contains(term) || (FilterKind.hidesDoubt(plan, term) && neverMatches(term)))
                .toList();
    }

    /** Those of a limit's bounds by which the service finds no row. An empty answer to one is usual, so it shows nothing. */
    List<Filter> misreadBounds(List<Filter> bounds) {
        return plan.request().pushdown() != Pushdown.SAFE
                ? List.of()
                : plan.optionalFilters().stream()
                        .filter(bounds::contains)
                        .filter(this::neverMatches)
                        .toList();
    }

    private boolean neverMatches(Filter term) {
        return FilterKind.doubtfulTests(plan, term).stream()
                .anyMatch(test -> memory().neverMatches(plan, test, () -> missesKnownRow(test)));
    }

    /** Finds one row that a test of this kind should match, and asks for it again by that test. */
    private boolean missesKnownRow(Filter.Leaf leaf) {
        boolean ofNull = leaf instanceof Filter.IsNull;
        int index = plan.columns().indexOf(leaf.column());
        Predicate<@Nullable Object[]> fits = row -> (row[index] == null) == ofNull;
        CollectionPlan all = plan.without(plan.optionalFilters());
        ODataAddress first = ofNull ? nullsFirst(plain(all), leaf.column()) : plain(all);
        for (@Nullable Object[] row : new PageChain(scan, plan, top(first, 1)).sample()) {
            if (fits.test(row)) {
                Object value = row[index];
                Filter test = value == null ? leaf : new Filter.Comparison(leaf.column(), Filter.Operator.GE, value);
                PageChain probe = new PageChain(scan, plan, top(plain(all.where(List.of(test))), 1));
                return probe.sample().stream().noneMatch(fits) && probe.refusal() == null;
            }
        }
        return false;
    }

    /** The rows with any nulls first, by the standard's order. A null integer may not sort at all, but it fails every bound. */
    private ODataAddress nullsFirst(ODataAddress all, Column column) {
        EntityField field = plan.resource().shape().field(column);
        if (column.type().kind().isInteger() && all.option("$filter").isEmpty()) {
            return all.with("$filter", "not (" + field.property() + " lt 0 or " + field.property() + " ge 0)");
        }
        return all.with("$orderby", plan.resource().canSort(field) ? field.property() : "");
    }

    /** For an expansion that brought no children: whether a page read without its filter has one that passes. */
    boolean misreadsNestedFilter() {
        CollectionPlan children = Objects.requireNonNull(plan.expansion()).plan();
        if (plan.request().pushdown() != Pushdown.SAFE
                || plan.nestedFilter().isEmpty()
                || memory().isChecked(children)) {
            return false;
        }
        Predicate<@Nullable Object[]> passes = new Filter.And(children.optionalFilters()).matcher(children.columns());
        boolean misread = new PageChain(
                        scan, plan, top(plan.withoutNarrowing().addresses(base).get(0), SAMPLE_ROWS))
                .sample().stream()
                        .anyMatch(row -> row[row.length - 1] instanceof ExpandedRows nested
                                && nested.stream().anyMatch(passes));
        if (!misread) {
            memory().noteChecked(children);
        }
        return misread;
    }

    /** Those of the terms whose text is changed on its way, because the service decodes the URL twice. */
    private List<Filter> garbled(List<Filter> terms, Supplier<List<@Nullable Object[]>> page) {
        List<Filter> fragile = terms.stream()
                .filter(term -> FilterKind.fragileColumn(term).isPresent())
                .toList();
        boolean twice = !fragile.isEmpty()
                && memory().decodesTwice()
                        .orElseGet(() -> decodesTwice(
                                FilterKind.fragileColumn(fragile.get(0)).orElseThrow(), page.get()));
        return twice ? fragile : List.of();
    }

    /** Asks for a value that is known to be there, in a spelling that only a second decoding makes right. */
    private boolean decodesTwice(Column column, List<@Nullable Object[]> page) {
        int index = plan.columns().indexOf(column);
        Optional<String> known = page.stream()
                .map(row -> row[index] instanceof String text ? text : "")
                .filter(text -> !text.isEmpty()
                        && text.charAt(0) < 128
                        && text.length() < 100
                        && !text.matches("(?s)'.*|.*[+%].*"))
                .min(Comparator.comparing(text -> !text.contains(" ")));
        if (known.isEmpty()) {
            // With nothing to try, the filter is not risked.
            return !page.isEmpty();
        }
        String text = known.get();
        String encoded = text.contains(" ")
                ? text.replace(' ', '+')
                : "%" + HexFormat.of().toHexDigits((byte) text.charAt(0)) + text.substring(1);
        CollectionPlan asking = plan.without(plan.optionalFilters())
                .where(List.of(new Filter.Comparison(column, Filter.Operator.EQ, encoded)));
        PageChain probe = new PageChain(scan, plan, top(plain(asking), SAMPLE_ROWS));
        boolean twice = probe.sample().stream().anyMatch(row -> text.equals(row[index]));
        if (probe.refusal() == null) {
            memory().noteDecodesTwice(twice);
        }
        return twice;
    }

    private List<@Nullable Object[]> unfiltered() {
        ODataAddress address = plain(plan.without(plan.optionalFilters()));
        PageChain page = new PageChain(scan, plan, top(address, SAMPLE_ROWS));
        List<@Nullable Object[]> rows = page.sample();
        return page.refusal() == null ? rows : new PageChain(scan, plan, address).sample();
    }

    private ODataAddress alone(Filter term) {
        return plain(plan.without(plan.optionalFilters().stream()
                        .filter(other -> !other.equals(term))
                        .toList()))
                .with("$select", "");
    }

    private ODataAddress plain(CollectionPlan changed) {
        ODataAddress address = changed.addresses(base).get(0);
        return plan.expansion() == null ? address : address.with("$expand", "").with("$select", "");
    }

    private ODataAddress top(ODataAddress address, int rows) {
        return address.with("$top", plan.resource().canTop() ? String.valueOf(rows) : "");
    }

    private ServiceMemory memory() {
        return scan.service().memory();
    }
}
