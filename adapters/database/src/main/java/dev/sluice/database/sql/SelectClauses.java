package dev.sluice.database.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A SELECT in the making.
 *
 * @param from the first table, if there is one, then a clause for each that is joined to it
 * @param tail what follows WHERE: GROUP BY, or ORDER BY and LIMIT
 * @param plain whether each field is a column and the rows are those of FROM and WHERE, so that a next step can join in
 */
record SelectClauses(List<SqlTerm> fields, List<String> from, List<String> conditions, String tail, boolean plain) {
    static SelectClauses of(List<SqlTerm> columns, String from) {
        return new SelectClauses(columns, List.of(from), List.of(), "", true);
    }

    /** Takes each field's quoted name. */
    String sql(List<String> names) {
        String items = IntStream.range(0, fields.size())
                .mapToObj(i -> fields.get(i) + " AS " + names.get(i))
                .collect(joining(", "));
        return "SELECT " + (fields.isEmpty() ? "1 AS c0" : items)
                + (from.isEmpty() ? "" : " FROM " + String.join(" ", from))
                + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions))
                + tail;
    }

    /** The same rows, with one expression in place of the fields. */
    String selecting(String expression) {
        return new SelectClauses(List.of(fields.get(0).as(expression)), from, conditions, tail, plain)
                .sql(List.of("c1"));
    }
}
