package dev.sluice.planner.bind;

import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.ValueRows;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.FromNode;
import dev.sluice.planner.syntax.QueryNode;
import dev.sluice.planner.syntax.QueryNode.Ordered;
import dev.sluice.planner.syntax.QueryNode.SelectNode;
import dev.sluice.planner.syntax.QueryNode.SetOperation;
import dev.sluice.planner.syntax.QueryNode.ValuesList;
import dev.sluice.planner.syntax.QueryNode.With;
import dev.sluice.planner.syntax.TextPosition;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Binds queries: WITH, set operations and VALUES here, and each SELECT through a {@link SelectBinder}. */
record QueryBinder(Environment environment) {
    BoundQuery bind(QueryNode query) {
        if (query instanceof With with) {
            return new QueryBinder(CommonTable.declare(with, environment)).bind(with.body());
        } else if (query instanceof SelectNode select) {
            return new SelectBinder(environment, select, Ordered.none(select)).bind();
        } else if (query instanceof Ordered ordered) {
            return ordered(ordered);
        } else if (query instanceof SetOperation operation) {
            return combine(
                    operation, operation.inputs().stream().map(this::bind).toList());
        }
        return values((ValuesList) query);
    }

    /** The order of a SELECT can read its FROM. That of any other query reads only its result. */
    private BoundQuery ordered(Ordered ordered) {
        SelectNode select = ordered.body() instanceof SelectNode own
                ? own
                : SelectNode.of(
                        ordered.at(),
                        List.of(new ExpressionNode.Star(ordered.at(), List.of(), List.of())),
                        Optional.of(new FromNode.DerivedTable(ordered.at(), ordered.body(), false)));
        return new SelectBinder(environment, select, ordered).bind();
    }

    BoundQuery combine(SetOperation operation, List<BoundQuery> inputs) {
        if (inputs.size() == 1) {
            return inputs.get(0);
        }
        List<RelDataType> types = commonTypes(
                operation.operator().name(),
                inputs.stream().map(input -> Rels.types(input.rel())).toList(),
                operation.at());
        List<RelNode> rels = operation
                .at()
                .locating(() ->
                        inputs.stream().map(input -> input.as(types).rel()).toList());
        RelNode rel = switch (operation.operator()) {
            case UNION -> LogicalUnion.create(rels, operation.all());
            case INTERSECT -> LogicalIntersect.create(rels, operation.all());
            case EXCEPT -> LogicalMinus.create(rels, operation.all());
        };
        return new BoundQuery(rel, inputs.get(0).names());
    }

    /** For each column, the type in which the rows of a construct meet. */
    List<RelDataType> commonTypes(String construct, List<List<RelDataType>> rows, TextPosition at) {
        int width = rows.get(0).size();
        if (rows.stream().anyMatch(row -> row.size() != width)) {
            throw at.invalid("Each part of " + construct + " must have the same number of columns.");
        }
        return at.locating(() -> IntStream.range(0, width)
                .mapToObj(i -> environment
                        .analyzer()
                        .dialect()
                        .commonType(
                                construct, rows.stream().map(row -> row.get(i)).toList()))
                .toList());
    }

    private BoundQuery values(ValuesList values) {
        ExpressionBinder binder = new ExpressionBinder(Scope.empty(environment));
        List<List<RexNode>> rows = values.rows().stream().map(binder::bind).toList();
        List<RelDataType> types =
                commonTypes("VALUES", rows.stream().map(RexUtil::types).toList(), values.at());
        rows.forEach(row -> row.forEach(value -> PendingCall.requirePlain(value, "VALUES", values.at())));
        List<List<RexNode>> cast = values.at()
                .locating(() -> rows.stream()
                        .map(row -> IntStream.range(0, row.size())
                                .mapToObj(i -> Calls.coerce(row.get(i), types.get(i)))
                                .toList())
                        .toList());
        RelNode rel = new ValueRows(environment.analyzer().cluster(), cast);
        return new BoundQuery(
                rel,
                rel.getRowType().getFieldNames().stream().map(ColumnName::of).toList());
    }
}
