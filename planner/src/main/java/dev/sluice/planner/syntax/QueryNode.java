package dev.sluice.planner.syntax;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A query, or a part of one that could stand alone. */
public sealed interface QueryNode {
    TextPosition at();

    /** One entry of a select list. The label is what a result calls it if it has no alias and is not a column. */
    record SelectItem(ExpressionNode value, Optional<String> alias, String label) {}

    /**
     * GROUP BY, with ROLLUP and CUBE spelt out.
     *
     * @param all whether it is GROUP BY ALL, whose keys are the select list's entries without aggregates
     * @param distinct whether a set that repeats counts only once
     */
    record GroupBy(List<List<ExpressionNode>> sets, boolean all, boolean distinct) {}

    record SelectNode(
            TextPosition at,
            boolean distinct,
            List<ExpressionNode> distinctOn,
            List<SelectItem> items,
            Optional<FromNode> from,
            Optional<ExpressionNode> where,
            Optional<GroupBy> groupBy,
            Optional<ExpressionNode> having,
            Map<String, WindowNode> windows,
            Optional<ExpressionNode> qualify)
            implements QueryNode {
        /** A SELECT with no other clause than FROM. */
        public static SelectNode of(TextPosition at, List<ExpressionNode> values, Optional<FromNode> from) {
            return of(at, values, from, Optional.empty());
        }

        /** A SELECT with no other clauses than FROM and WHERE. */
        public static SelectNode of(
                TextPosition at, List<ExpressionNode> values, Optional<FromNode> from, Optional<ExpressionNode> where) {
            return new SelectNode(
                    at,
                    false,
                    List.of(),
                    values.stream()
                            .map(value -> new SelectItem(value, Optional.empty(), ""))
                            .toList(),
                    from,
                    where,
                    Optional.empty(),
                    Optional.empty(),
                    Map.of(),
                    Optional.empty());
        }
    }

    record ValuesList(TextPosition at, List<List<ExpressionNode>> rows) implements QueryNode {}

    record SetOperation(TextPosition at, SetOperator operator, boolean all, List<QueryNode> inputs)
            implements QueryNode {}

    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }

    /** A query with ORDER BY, OFFSET or LIMIT. */
    record Ordered(
            TextPosition at,
            QueryNode body,
            List<SortItem> order,
            Optional<ExpressionNode> offset,
            Optional<ExpressionNode> limit,
            boolean withTies)
            implements QueryNode {
        public static Ordered none(QueryNode body) {
            return new Ordered(body.at(), body, List.of(), Optional.empty(), Optional.empty(), false);
        }
    }

    record With(TextPosition at, boolean recursive, List<NamedQuery> queries, QueryNode body) implements QueryNode {}

    /** One entry of WITH. */
    record NamedQuery(TextPosition at, String name, List<String> columns, QueryNode query) {}
}
