package dev.sluice.planner.filter;

import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A condition, in the terms that a source can be offered.
 *
 * @param filter passes every row that the condition does
 * @param exact whether it passes no other
 */
public record FilterTranslation(Filter filter, boolean exact) {
    public static final FilterTranslation ALWAYS = new FilterTranslation(new Filter.And(List.of()), true);
    public static final FilterTranslation NEVER = new FilterTranslation(new Filter.Or(List.of()), true);
    public static final FilterTranslation UNKNOWN = new FilterTranslation(ALWAYS.filter, false);

    public static FilterTranslation of(Filter filter) {
        return new FilterTranslation(filter, true);
    }

    /** The filters that must all pass; none if nothing can be offered. */
    public List<Filter> conjuncts() {
        return filter instanceof Filter.And and ? and.terms() : List.of(filter);
    }

    public boolean isNever() {
        return filter.equals(NEVER.filter);
    }

    public static FilterTranslation all(List<FilterTranslation> terms) {
        if (terms.stream().anyMatch(FilterTranslation::isNever)) {
            return NEVER;
        }
        List<Filter> filters =
                terms.stream().flatMap(term -> term.conjuncts().stream()).toList();
        return new FilterTranslation(
                filters.size() == 1 ? filters.get(0) : new Filter.And(filters),
                terms.stream().allMatch(FilterTranslation::exact));
    }

    /** Equalities on one column are gathered into an IN. */
    public static FilterTranslation any(List<FilterTranslation> terms) {
        boolean exact = terms.stream().allMatch(FilterTranslation::exact);
        if (terms.stream().anyMatch(term -> term.conjuncts().isEmpty())) {
            return exact ? ALWAYS : UNKNOWN;
        }
        Map<Column, Map<Object, Object>> lists = new LinkedHashMap<>();
        List<Filter> others = new ArrayList<>();
        for (FilterTranslation term : terms) {
            for (Filter filter : term.filter instanceof Filter.Or or ? or.terms() : List.of(term.filter)) {
                if (filter instanceof Filter.Comparison equal && equal.operator() == Filter.Operator.EQ) {
                    lists.computeIfAbsent(equal.column(), column -> new LinkedHashMap<>())
                            .put(Values.key(equal.value()), equal.value());
                } else {
                    others.add(filter);
                }
            }
        }
        List<Filter> filters = new ArrayList<>();
        lists.forEach((column, values) -> filters.add(
                values.size() == 1
                        ? new Filter.Comparison(
                                column,
                                Filter.Operator.EQ,
                                values.values().iterator().next())
                        : new Filter.In(column, List.copyOf(values.values()))));
        filters.addAll(others);
        return new FilterTranslation(filters.size() == 1 ? filters.get(0) : new Filter.Or(filters), exact);
    }
}
