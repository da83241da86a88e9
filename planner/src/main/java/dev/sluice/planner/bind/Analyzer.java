package dev.sluice.planner.bind;

import dev.sluice.planner.algebra.Lineage;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.ValueRows;
import dev.sluice.planner.algebra.Variable;
import dev.sluice.planner.catalog.StatementCatalog;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.rewrite.Optimizer;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ParsedQuery;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.Execution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Binds one query, and holds what all of its parts share. */
public final class Analyzer {
    private final StatementCatalog catalog;
    private final QueryDialect dialect;
    private final Parameters parameters;
    private final Execution execution;
    private final Function<RelNode, List<@Nullable Object>> evaluator;
    private final RelOptCluster cluster = Optimizer.newCluster();
    private final Map<Integer, RelDataType> parameterTypes = new HashMap<>();
    private boolean limited;

    /** The evaluator runs a rel that has one row, and gives that row. */
    public Analyzer(
            StatementCatalog catalog,
            QueryDialect dialect,
            Parameters parameters,
            Execution execution,
            Function<RelNode, List<@Nullable Object>> evaluator) {
        this.catalog = catalog;
        this.dialect = dialect;
        this.parameters = parameters;
        this.execution = execution;
        this.evaluator = evaluator;
    }

    /** Binds a query, and converts each of its columns to the form in which its reader wants it. */
    public Analysis analyze(ParsedQuery parsed, UnaryOperator<RexNode> shown) {
        parsed.statedValues().forEach(this::state);
        BoundQuery query =
                new QueryBinder(Environment.top(this)).bind(parsed.root()).typed();
        noteParameters(query.rel());
        RelNode rel = dialect.inSession(Rels.project(
                query.rel(), Rels.fields(query.rel()).stream().map(shown).toList()));
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < query.names().size(); i++) {
            DataType computed = Types.of(Rels.types(rel).get(i));
            // A source's column also knows what the algebra's type does not, such as how long its text is.
            DataType type = Lineage.of(rel, i).map(Column::type).orElse(computed);
            String label = query.names().get(i).label();
            columns.add(Column.of(label.isEmpty() ? "column" + (i + 1) : label, type));
        }
        return new Analysis(rel, columns, parameterTypes, limited);
    }

    /** Passes on a constant that a column is compared with, for a source that needs its inputs to learn its columns. */
    private void state(ParsedQuery.StatedValue stated) {
        Optional<Object> value = stated.value() instanceof ExpressionNode.Placeholder placeholder
                ? parameters.known(placeholder.index())
                : Optional.ofNullable(((ExpressionNode.Literal) stated.value()).value());
        value.ifPresent(known -> execution.stateValue(stated.column(), dev.sluice.spi.Values.toText(known)));
    }

    /** A parameter with no value has the type that it is cast to. */
    private void noteParameters(RelNode rel) {
        if (parameters instanceof Parameters.Given) {
            return;
        }
        for (RelNode part : Rels.treeWithSubqueries(rel)) {
            Rels.expressions(part)
                    .forEach(expression -> RexTrees.walk(expression, node -> {
                        if (node.isA(SqlKind.CAST)
                                && ((RexCall) node).getOperands().get(0) instanceof RexDynamicParam parameter
                                && isUnbound(parameter)) {
                            parameterTypes.put(parameter.getIndex(), node.getType());
                        }
                        return true;
                    }));
        }
    }

    private static boolean isUnbound(RexNode node) {
        return node instanceof RexDynamicParam && !(node instanceof Variable);
    }

    /** Binds a condition on the rows of a rel, whose fields have these names. */
    public RexNode condition(ExpressionNode condition, RelNode rel, List<String> names, String clause) {
        BoundFrom from = BoundFrom.of(
                new BoundQuery(rel, names.stream().map(ColumnName::of).toList()));
        RexNode bound = new ExpressionBinder(new Scope(Environment.top(this), from)).condition(condition, clause);
        return Rels.expressions(dialect.inSession(oneRow(List.of(bound)))).get(0);
    }

    /** The values of expressions that name no column. */
    public List<@Nullable Object> evaluateWritten(List<ExpressionNode> expressions) {
        ExpressionBinder binder = new ExpressionBinder(Scope.empty(Environment.top(this)));
        return evaluate(expressions.stream()
                .map(node -> PendingCall.requirePlain(binder.typed(node), "this place", node.at()))
                .toList());
    }

    /** The values of expressions that read no row. A {@code ?} with no value is NULL. */
    List<@Nullable Object> evaluate(List<RexNode> expressions) {
        if (expressions.isEmpty()) {
            return List.of();
        }
        noteParameters(oneRow(expressions));
        List<RexNode> known = expressions.stream()
                .map(expression -> RexTrees.replace(
                        expression, node -> isUnbound(node) ? Calls.constant(null, node.getType()) : null))
                .map(Calls::shown)
                .toList();
        return evaluator.apply(dialect.inSession(oneRow(known)));
    }

    private RelNode oneRow(List<RexNode> values) {
        return new ValueRows(cluster, List.of(values));
    }

    QueryDialect dialect() {
        return dialect;
    }

    Variable newVariable(RelDataType type, String label) {
        return new Variable(cluster.createCorrel().getId(), type, label);
    }

    void noteLimit() {
        limited = true;
    }

    StatementCatalog catalog() {
        return catalog;
    }

    Parameters parameters() {
        return parameters;
    }

    Execution execution() {
        return execution;
    }

    RelOptCluster cluster() {
        return cluster;
    }
}
