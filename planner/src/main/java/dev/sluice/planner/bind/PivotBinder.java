package dev.sluice.planner.bind;

import dev.sluice.planner.algebra.Expansion;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ExpressionNode.Operation;
import dev.sluice.planner.syntax.FromNode;
import dev.sluice.planner.syntax.QueryNode.SelectItem;
import dev.sluice.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Binds PIVOT and UNPIVOT over the rows of a scope. The columns that they do not name stay as they are. */
record PivotBinder(Scope scope) {
    /** Groups by the other columns, with each measure filtered by each value of the axis. */
    BoundFrom pivot(FromNode.Pivot pivot) {
        ExpressionBinder binder = new ExpressionBinder(scope);
        List<NamedValue> cells = new ArrayList<>();
        for (SelectItem value : pivot.values()) {
            ExpressionNode test = Operation.of(pivot.at(), "=", pivot.axis(), value.value());
            for (SelectItem measure : pivot.measures()) {
                String name = value.alias().orElse(value.label())
                        + measure.alias().map(alias -> "_" + alias).orElse("");
                cells.add(new NamedValue(ColumnName.of(name), binder.bind(filtered(measure.value(), test))));
            }
        }
        List<NamedValue> columns = others(NamedValue.values(cells));
        List<RexNode> keys = NamedValue.values(columns);
        columns.addAll(cells);
        SelectStage stage = new SelectStage(scope.from().rel());
        List<RexNode> values = stage.carry(NamedValue.values(columns));
        new GroupBinder(scope, List.of(keys), pivot.at()).apply(stage);
        return BoundFrom.of(new BoundQuery(Rels.project(stage.rel(), values), NamedValue.names(columns)));
    }

    private static ExpressionNode filtered(ExpressionNode measure, ExpressionNode test) {
        if (!(measure instanceof ExpressionNode.FunctionCall call)
                || call.clauses().filter().isPresent()
                || call.clauses().window().isPresent()) {
            throw measure.at().invalid("PIVOT takes plain aggregates, such as SUM(x).");
        }
        ExpressionNode.CallClauses clauses = call.clauses();
        return new ExpressionNode.FunctionCall(
                call.at(),
                call.name(),
                call.arguments(),
                call.argumentNames(),
                new ExpressionNode.CallClauses(
                        clauses.distinct(),
                        clauses.order(),
                        clauses.withinGroup(),
                        Optional.of(test),
                        false,
                        Optional.empty()));
    }

    /** Expands an array of the columns' names beside one of their values. */
    BoundFrom unpivot(FromNode.Unpivot unpivot) {
        ExpressionBinder binder = new ExpressionBinder(scope);
        List<RexNode> values = unpivot.columns().stream()
                .map(column -> binder.bind(column.value()))
                .toList();
        List<RexNode> labels = unpivot.columns().stream()
                .map(column -> Calls.constant(column.alias().orElse(column.label()), Types.TEXT))
                .toList();
        List<RexNode> arrays =
                unpivot.at().locating(() -> List.of(Calls.call("ARRAY", labels), Calls.call("ARRAY", values)));
        RelNode rel = new Expansion(scope.from().rel(), arrays, false, false);
        RexNode value = Rels.field(rel, Rels.width(rel) - 1);
        List<NamedValue> columns = others(values);
        columns.add(new NamedValue(ColumnName.of(unpivot.axis()), Rels.field(rel, Rels.width(rel) - 2)));
        columns.add(new NamedValue(ColumnName.of(unpivot.value()), value));
        return new BoundFrom(
                unpivot.keepsNulls() ? rel : Rels.filter(rel, List.of(RexTrees.call("IS NOT NULL", value))),
                columns,
                List.of());
    }

    private List<NamedValue> others(List<RexNode> used) {
        return scope.from().columns().stream()
                .filter(column -> used.stream().noneMatch(value -> RexTrees.contains(value, column.value()::equals)))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
