package dev.sluice.database.sql;

import dev.sluice.spi.DataType;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Expression;

/**
 * Writes a subquery that stands in an expression. Databases differ in which correlated ones they can plan, so such a one
 * goes only into a view, whose creation shows at once whether it will do.
 */
record SubqueryWriter(ExpressionWriter terms) {
    SqlTerm write(Expression.RemoteSubquery subquery) throws Declined {
        SqlDialect dialect = terms.dialect();
        dialect.require(SqlDialect.Feature.EXPRESSIONS, "a subquery");
        SelectClauses rows = terms.select().subquery(subquery.relation(), terms.write(subquery.outerValues()));
        SqlTerm first = rows.fields().get(0);
        String select = "(" + rows.selecting(first.sql()) + ")";
        if (subquery.use() != Expression.RemoteSubquery.Use.IN) {
            return subquery.use() == Expression.RemoteSubquery.Use.VALUE
                    ? first.as(select)
                    : SqlTerm.of("(EXISTS " + select + ")", DataType.BOOLEAN);
        }
        SqlTerm subject = terms.write(subquery.subject().orElseThrow());
        return SqlTerm.of(
                "(" + dialect.equatable(subject) + " IN (" + rows.selecting(dialect.equatable(first)) + "))",
                DataType.BOOLEAN);
    }
}
