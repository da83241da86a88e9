package dev.sluice.planner.bind;

import dev.sluice.planner.catalog.SourceTable;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.QueryNode;
import dev.sluice.planner.syntax.TypeName;
import dev.sluice.planner.type.Types;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/**
 * What a query's words mean, wherever Sluice's own SQL and PostgreSQL's differ. The defaults are Sluice's own. A dialect
 * only chooses which typed calls the binder builds, so rewrites, pushdown and operators know nothing of it.
 */
public interface QueryDialect {
    QueryDialect SLUICE = new QueryDialect() {};

    /** Whether there is a function of this name that is not an aggregate. A schema's name and a dot may come first. */
    default boolean isFunction(String name) {
        return Calls.isFunction(name);
    }

    default boolean isSetReturning(String name) {
        return Calls.isSetReturning(name);
    }

    /** A call of a function or an operator, named as for {@link Calls}. */
    default RexNode call(String name, List<RexNode> arguments) {
        return Calls.call(name, arguments);
    }

    /**
     * A call of an aggregate or of a window function.
     *
     * @param binder binds this call, or another in its place, with Sluice's own meaning
     */
    default RexNode aggregate(ExpressionNode.FunctionCall call, Function<ExpressionNode.FunctionCall, RexNode> binder) {
        return binder.apply(call);
    }

    default RexNode cast(RexNode value, TypeName type, boolean lenient) {
        return Calls.cast(value, type.name(), type.modifiers(), type.dimensions(), lenient);
    }

    /** The one type of a column of VALUES or of a set operation. */
    default RelDataType commonType(String construct, List<RelDataType> types) {
        return Types.common(construct, types);
    }

    /** Whether the name of a column or of a table, when it is in quotes, means only one in the same letter case. */
    default boolean quotedNamesHaveCase() {
        return false;
    }

    /** What an entry of a select list is called, if it has no alias and is not a column. */
    default ColumnName nameOf(QueryNode.SelectItem item) {
        return new ColumnName(SelectBinder.impliedName(item.value()), item.label());
    }

    /** The values of a table's columns, from the fields of its scan. */
    default List<RexNode> columnsOf(SourceTable table, List<RexNode> fields) {
        return fields;
    }

    /** A bound query, with the session's settings put into the calls that depend on them. */
    default RelNode inSession(RelNode query) {
        return query;
    }
}
