package dev.sluice.twitter;

import dev.sluice.spi.Filter;
import dev.sluice.spi.ScanRequest;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a request's filters, with user names matching in any case as they do on X. */
final class RowFilter {
    private interface FilterStep extends Function<@Nullable Object[], Stream<@Nullable Object[]>> {}

    private final List<FilterStep> steps;

    RowFilter(ScanRequest request) {
        this.steps =
                request.filters().stream().map(filter -> step(filter, request)).toList();
    }

    static boolean isOnUserNames(Filter filter) {
        return filter.columns().allMatch(InputBatch::isUserName)
                && !values(filter).isEmpty();
    }

    /** The row if it passes. A join compares names with case, so it gets the row once in each spelling that it sent. */
    List<@Nullable Object[]> apply(@Nullable Object[] row) {
        Stream<@Nullable Object[]> rows = Stream.<@Nullable Object[]>of(row);
        for (FilterStep step : steps) {
            rows = rows.flatMap(step);
        }
        return rows.toList();
    }

    private static FilterStep step(Filter filter, ScanRequest request) {
        if (!isOnUserNames(filter)) {
            return keeping(filter.matcher(request.columns()));
        }
        int index = request.columns().indexOf(((Filter.Leaf) filter).column());
        Map<String, List<Object>> byName =
                values(filter).stream().collect(Collectors.groupingBy(name -> Names.fold((String) name)));
        Function<@Nullable Object[], List<Object>> spellings =
                row -> row[index] instanceof String name ? byName.getOrDefault(Names.fold(name), List.of()) : List.of();
        if (!request.joinKeys().contains(filter)) {
            return keeping(row -> !spellings.apply(row).isEmpty());
        }
        return row -> spellings.apply(row).stream().map(name -> {
            @Nullable Object[] respelt = row.clone();
            respelt[index] = name;
            return respelt;
        });
    }

    private static FilterStep keeping(Predicate<@Nullable Object[]> test) {
        return row -> Stream.<@Nullable Object[]>of(row).filter(test);
    }

    private static List<Object> values(Filter filter) {
        if (filter instanceof Filter.Comparison comparison && comparison.operator() == Filter.Operator.EQ) {
            return List.of(comparison.value());
        }
        return filter instanceof Filter.In in ? in.values() : List.of();
    }
}
