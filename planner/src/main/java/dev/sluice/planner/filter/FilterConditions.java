package dev.sluice.planner.filter;

import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * Writes a filter as a condition on a rel's fields.
 *
 * @param layout the rel's fields, as the filter names them
 */
public record FilterConditions(RelNode rel, List<Column> layout) {
    public RexNode toRex(Filter filter) {

        if (filter instanceof Filter.And and) {
            return RexTrees.and(and.terms().stream().map(this::toRex).toList());
        }
        if (filter instanceof Filter.Or or) {
            return RexTrees.or(or.terms().stream().map(this::toRex).toList());
        }
        if (filter instanceof Filter.In in) {
            return toRex(new Filter.Or(in.values().stream()
                    .<Filter>map(value -> new Filter.Comparison(in.column(), Filter.Operator.EQ, value))
                    .toList()));
        }
        RexNode field = Rels.field(rel, layout.indexOf(((Filter.Leaf) filter).column()));
        if (filter instanceof Filter.Comparison comparison) {
            Object value = comparison.value();
            return RexTrees.call(
                    symbol(comparison.operator()), field, Calls.constant(value, Types.toCalcite(Types.ofValue(value))));
        }
        if (filter instanceof Filter.Like) {
            throw new IllegalArgumentException("A query's result cannot be narrowed by " + filter);
        }
        return RexTrees.call(filter instanceof Filter.IsNull ? "IS NULL" : "IS NOT NULL", field);
    }

    private static String symbol(Filter.Operator operator) {
        return switch (operator) {
            case EQ -> "=";
            case NE -> "<>";
            case LT -> "<";
            case LE -> "<=";
            case GT -> ">";
            case GE -> ">=";
        };
    }
}
