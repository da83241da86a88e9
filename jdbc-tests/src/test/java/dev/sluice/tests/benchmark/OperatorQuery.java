package dev.sluice.tests.benchmark;

/** The queries of the races {@code spill} and {@code between}, in SQL that DuckDB runs too. */
enum OperatorQuery {
    SORT("SELECT id, name, amount FROM @ a ORDER BY name, id"),
    GROUP("SELECT name, COUNT(*), SUM(amount), MAX(id) FROM @ a GROUP BY name"),
    JOIN("SELECT a.id, a.name, b.id, b.amount FROM @ a JOIN @ b ON a.other = b.id"),
    WINDOW(
            "SELECT id, name, RANK() OVER w, SUM(amount) OVER w FROM @ a WINDOW w AS (PARTITION BY amount ORDER BY name)"),
    EQUAL("SELECT a.id, a.name, b.id, b.name FROM @ a JOIN @ b ON a.other * 10 = b.id * 10"),
    BETWEEN("SELECT a.id, a.name, b.id, b.name FROM @ a JOIN @ b ON a.other * 10 BETWEEN b.id * 10 AND b.id * 10 + 9");

    /** The column {@code other} has the same numbers as {@code id}, shuffled, and half as many names come twice each. */
    private static final String ROWS = "(SELECT CAST(g AS INTEGER) AS id, CAST(g * 1000003 % # AS INTEGER) AS other,"
            + " 'customer ' || (g * 1000003 % # * 2 % #) AS name, g % 1000 AS amount"
            + " FROM generate_series(CAST(0 AS BIGINT), # - 1) AS series (g))";

    private final String template;

    OperatorQuery(String template) {
        this.template = template;
    }

    String sql(int rows) {
        return template.replace("@", ROWS).replace("#", String.valueOf(rows));
    }
}
