package dev.sluice.planner.bind;

import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ExpressionNode.Cast;
import dev.sluice.planner.syntax.ExpressionNode.FieldOf;
import dev.sluice.planner.syntax.ExpressionNode.FunctionCall;
import dev.sluice.planner.syntax.ExpressionNode.Literal;
import dev.sluice.planner.syntax.ExpressionNode.NameNode;
import dev.sluice.planner.syntax.ExpressionNode.Star;
import dev.sluice.planner.syntax.ExpressionNode.Subquery;
import dev.sluice.planner.syntax.QueryNode.GroupBy;
import dev.sluice.planner.syntax.QueryNode.Ordered;
import dev.sluice.planner.syntax.QueryNode.SelectItem;
import dev.sluice.planner.syntax.QueryNode.SelectNode;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;

/**
 * Binds one SELECT with its order and limits. Every clause is first bound over the fields of FROM, and then the steps are
 * stacked in SQL's order: WHERE, groups, HAVING, windows, QUALIFY, functions that give rows, DISTINCT, order and limits.
 */
final class SelectBinder {
    private final Environment environment;
    private final SelectNode select;
    private final Ordered ordered;
    private final Scope scope;
    private final ExpressionBinder columns;
    private final List<NamedValue> outputs = new ArrayList<>();

    SelectBinder(Environment environment, SelectNode select, Ordered ordered) {
        this.environment = environment;
        this.select = select;
        this.ordered = ordered;
        BoundFrom from = select.from()
                .map(node -> new FromBinder(environment, environment).bind(node))
                .orElseGet(() -> BoundFrom.nothing(environment.analyzer().cluster()));
        this.scope = new Scope(environment, from, select.windows());
        this.columns = new ExpressionBinder(scope);
    }

    BoundQuery bind() {
        RelNode rel = Rels.filter(
                scope.from().rel(),
                select.where().map(where -> columns.condition(where, "WHERE")).stream()
                        .toList());
        select.items().forEach(item -> outputs.addAll(outputs(item)));
        Optional<List<List<RexNode>>> sets = select.groupBy().map(this::groupingSets);
        ExpressionBinder later = new ExpressionBinder(scope, name -> alias(name, sets));
        SelectStage stage = new SelectStage(rel);
        List<RexNode> having = stage.carry(select.having().map(condition -> having(condition, later)).stream()
                .toList());
        List<RexNode> qualify =
                stage.carry(select.qualify().map(condition -> later.as(Types.BOOLEAN, condition)).stream()
                        .toList());
        List<RexNode> values = stage.carry(NamedValue.values(outputs));
        List<RexNode> sortKeys = stage.carry(ordered.order().stream()
                .map(key -> key(key.value(), later, "ORDER BY"))
                .toList());
        List<RexNode> distinctOn = stage.carry(select.distinctOn().stream()
                .map(key -> key(key, later, "DISTINCT ON"))
                .toList());

        if (sets.isPresent() || !having.isEmpty() || PendingCall.needsGroups(stage.carried())) {
            new GroupBinder(scope, sets.orElse(List.of(List.of())), select.at()).apply(stage);
        }
        stage.filter(having);
        stage.computeWindows();
        qualify.forEach(condition -> PendingCall.requirePlain(condition, "QUALIFY", select.at()));
        stage.filter(qualify);
        stage.expandRows();
        if (select.distinct() && !values.containsAll(sortKeys)) {
            throw ordered.at().invalid("With SELECT DISTINCT, each key of ORDER BY must be in the select list.");
        }
        stage.project();
        if (select.distinct()) {
            stage.replace(Rels.distinct(stage.rel()));
        }
        RelNode sorted = new OrderBinder(environment, ordered, sortKeys).apply(stage.rel(), distinctOn);
        return new BoundQuery(Rels.project(sorted, values), NamedValue.names(outputs));
    }

    private List<NamedValue> outputs(SelectItem item) {
        if (item.value() instanceof Star star) {
            return columns.expand(star);
        }
        if (item.value() instanceof FieldOf all && all.name().equals(FieldOf.ALL)) {
            RexNode row = columns.bind(all.row());
            if (row.getType().isStruct()) {
                return NamedValue.zip(
                        row.getType().getFieldNames().stream()
                                .map(ColumnName::of)
                                .toList(),
                        ComparisonBinder.fieldsOf(row));
            }
        }
        NamedValue bound = item.value() instanceof NameNode name
                ? columns.column(name)
                : new NamedValue(scope.analyzer().dialect().nameOf(item), columns.bind(item.value()));
        return List.of(item.alias()
                .map(alias -> new NamedValue(ColumnName.of(alias), bound.value()))
                .orElse(bound));
    }

    /** The name that PostgreSQL gives an expression without an alias, by which queries written for it refer to one. */
    static String impliedName(ExpressionNode node) {
        if (node instanceof NameNode name) {
            return name.last();
        } else if (node instanceof FunctionCall call) {
            return Names.fold(call.function());
        } else if (node instanceof Cast cast) {
            return impliedName(cast.operand());
        } else if (node instanceof Subquery subquery
                && subquery.use() == Subquery.SubqueryUse.VALUE
                && subquery.query() instanceof SelectNode inner) {
            return inner.items()
                    .get(0)
                    .alias()
                    .orElseGet(() -> impliedName(inner.items().get(0).value()));
        }
        return node instanceof FieldOf field ? field.name() : "";
    }

    private List<List<RexNode>> groupingSets(GroupBy groupBy) {
        if (groupBy.all()) {
            return List.of(NamedValue.values(outputs).stream()
                    .filter(value -> RexTrees.readsRow(value)
                            && !RexTrees.contains(
                                    value, part -> PendingCall.needsGroups(part) || part instanceof RexOver))
                    .toList());
        }
        IdentityHashMap<ExpressionNode, RexNode> keys = new IdentityHashMap<>();
        List<List<RexNode>> sets = groupBy.sets().stream()
                .map(set -> set.stream()
                        .map(key -> keys.computeIfAbsent(key, this::groupKey))
                        .toList())
                .toList();
        return groupBy.distinct()
                ? sets.stream()
                        .map(LinkedHashSet::new)
                        .distinct()
                        .map(List::copyOf)
                        .toList()
                : sets;
    }

    /** Here a column of FROM comes before an entry of the select list with the same name. */
    private RexNode groupKey(ExpressionNode key) {
        boolean isColumn = key instanceof NameNode name && scope.ownColumn(name).isPresent();
        RexNode value = isColumn
                ? columns.bind(key)
                : key(key, new ExpressionBinder(scope, name -> alias(name, Optional.empty())), "GROUP BY");
        return PendingCall.refuse(
                value, part -> PendingCall.needsGroups(part) || part instanceof RexOver, "GROUP BY", key.at());
    }

    /** A key that is a number or a bare name means an entry of the select list. */
    private RexNode key(ExpressionNode key, ExpressionBinder binder, String clause) {
        if (key instanceof Literal literal && literal.value() instanceof Integer position) {
            if (position < 1 || position > outputs.size()) {
                throw key.at().invalid(clause + " " + position + " is not a position in the select list.");
            }
            return outputs.get(position - 1).value();
        }
        return (key instanceof NameNode name ? output(name) : Optional.<NamedValue>empty())
                .map(NamedValue::value)
                .orElseGet(() -> binder.bind(key));
    }

    private Optional<NamedValue> output(NameNode name) {
        List<NamedValue> matches = name.parts().size() == 1 ? scope.matching(outputs, name) : List.of();
        if (NamedValue.values(matches).stream().distinct().count() > 1) {
            throw name.at()
                    .error(
                            ErrorCode.AMBIGUOUS_COLUMN,
                            "Column '" + name.last() + "' is ambiguous. Give each its own alias.");
        }
        return matches.stream().findFirst();
    }

    /** Inside an expression, a name means an entry of the select list only where it cannot mean a column. */
    private Optional<NamedValue> alias(NameNode name, Optional<List<List<RexNode>>> sets) {
        if (name.parts().size() > 1 || scope.matching(outputs, name).isEmpty()) {
            return Optional.empty();
        }
        if (NamedValue.matching(scope.from().columns(), name.last()).size() > 1) {
            return output(name);
        }
        Optional<RexNode> column = scope.find(name).map(NamedValue::value);
        boolean ungrouped = column.filter(RexTrees::readsRow).isPresent()
                && sets.stream().flatMap(List::stream).flatMap(List::stream).noneMatch(column.get()::equals)
                && PendingCall.needsGroups(NamedValue.values(scope.matching(outputs, name)));
        return column.isEmpty() || ungrouped ? output(name) : Optional.empty();
    }

    private static RexNode having(ExpressionNode condition, ExpressionBinder binder) {
        return PendingCall.refuse(
                binder.as(Types.BOOLEAN, condition),
                part -> part instanceof RexOver || PendingCall.ROWS.isCall(part),
                "HAVING",
                condition.at());
    }
}
