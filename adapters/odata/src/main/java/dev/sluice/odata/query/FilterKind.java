package dev.sluice.odata.query;

import static java.util.stream.Collectors.joining;

import dev.sluice.odata.model.EdmType;
import dev.sluice.odata.model.ODataResource;
import dev.sluice.odata.model.ODataVersion;
import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Pushdown;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What filters on one resource have in common when only their values differ. A service that refuses or misreads one is
 * taken to do so with all of its kind.
 *
 * @param form the properties and the operators
 * @param fragile whether it has text that would change if the URL were decoded twice
 */
public record FilterKind(String resource, String form, boolean fragile) {
    private static final Pattern FRAGILE = Pattern.compile("\\+|%\\p{XDigit}{2}");

    public static FilterKind of(ODataResource resource, Filter filter) {
        String form = leaves(filter)
                .map(leaf -> resource.shape().field(leaf.column()).property() + " "
                        + (leaf instanceof Filter.Comparison comparison
                                ? comparison.operator()
                                : leaf.getClass().getSimpleName()))
                .distinct()
                .sorted()
                .collect(joining(","));
        return new FilterKind(resource.name(), form, fragileColumn(filter).isPresent());
    }

    /** Whether text would change if the URL were decoded twice. */
    public static boolean isFragile(String text) {
        return FRAGILE.matcher(text).find();
    }

    /** A column that the filter compares with text that would change if the URL were decoded twice. */
    public static Optional<Column> fragileColumn(Filter filter) {
        return leaves(filter)
                .filter(leaf ->
                        values(leaf).stream().anyMatch(value -> value instanceof String text && isFragile(text)))
                .map(Filter.Leaf::column)
                .findFirst();
    }

    /** The filter's tests that some services never match: IS NULL, and a zoned time before version 4. */
    public static List<Filter.Leaf> doubtfulTests(CollectionPlan plan, Filter filter) {
        return leaves(filter)
                .filter(leaf -> leaf instanceof Filter.IsNull
                        ? leaf.column().nullable()
                        : plan.dialect().version() != ODataVersion.V4
                                && plan.resource().shape().field(leaf.column()).type() == EdmType.DATE_TIME_OFFSET)
                .toList();
    }

    /** Whether it is an OR whose other alternatives would hide, by finding rows, that a doubtful test finds none. */
    public static boolean hidesDoubt(CollectionPlan plan, Filter filter) {
        if (!(filter instanceof Filter.Or) || plan.request().pushdown() != Pushdown.SAFE) {
            return false;
        }
        boolean mixed = filter.columns().distinct().count() > 1;
        return doubtfulTests(plan, filter).stream().anyMatch(test -> mixed || test instanceof Filter.IsNull);
    }

    private static List<?> values(Filter.Leaf leaf) {
        if (leaf instanceof Filter.Comparison comparison) {
            return List.of(comparison.value());
        }
        if (leaf instanceof Filter.Like like) {
            return like.pattern().fragments();
        }
        return leaf instanceof Filter.In in ? in.values() : List.of();
    }

    private static Stream<Filter.Leaf> leaves(Filter filter) {
        if (filter instanceof Filter.Leaf leaf) {
            return Stream.of(leaf);
        }
        List<Filter> terms = filter instanceof Filter.And and ? and.terms() : ((Filter.Or) filter).terms();
        return terms.stream().flatMap(FilterKind::leaves);
    }
}
