package dev.sluice.planner.bind;

import dev.sluice.planner.algebra.BindingFunction;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.SubqueryFunction;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ExpressionNode.Cast;
import dev.sluice.planner.syntax.ExpressionNode.FieldOf;
import dev.sluice.planner.syntax.ExpressionNode.FunctionCall;
import dev.sluice.planner.syntax.ExpressionNode.Literal;
import dev.sluice.planner.syntax.ExpressionNode.NameNode;
import dev.sluice.planner.syntax.ExpressionNode.Operation;
import dev.sluice.planner.syntax.ExpressionNode.Placeholder;
import dev.sluice.planner.syntax.ExpressionNode.Star;
import dev.sluice.planner.syntax.ExpressionNode.Subquery;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.text.Names;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Binds expressions in one scope.
 *
 * @param aliases the entry of the select list that a name means, in the clauses that can refer to them
 */
record ExpressionBinder(Scope scope, Function<NameNode, Optional<NamedValue>> aliases) {
    /** Words that stand for a fact about the connection, unless a column has their name. */
    private static final Set<String> SESSION_WORDS =
            Set.of("current_schema", "current_catalog", "current_user", "session_user", "current_role");

    private static final int MAX_REPEATED_NODES = 30;
    private static final int MAX_NODES = 5_000_000;

    ExpressionBinder(Scope scope) {
        this(scope, name -> Optional.empty());
    }

    RexNode bind(ExpressionNode node) {
        scope.analyzer().execution().checkRunning();
        RexNode bound = build(node);
        if (bound.nodeCount() > MAX_NODES) {
            throw node.at()
                    .error(ErrorCode.LIMIT_EXCEEDED, "Spelt out, this expression has over " + MAX_NODES + " parts.");
        }
        return bound;
    }

    QueryDialect dialect() {
        return scope.analyzer().dialect();
    }

    private RexNode build(ExpressionNode node) {
        if (node instanceof Literal literal) {
            return literal(literal.value());
        } else if (node instanceof Placeholder placeholder) {
            return scope.analyzer().parameters().value(placeholder.index());
        } else if (node instanceof NameNode name) {
            return column(name).value();
        } else if (node instanceof Star star) {
            return Scope.row(expand(star));
        } else if (node instanceof Operation operation) {
            return operation(operation);
        } else if (node instanceof FunctionCall call) {
            return new CallBinder(this, call).bind();
        } else if (node instanceof Cast cast) {
            RexNode operand = bind(cast.operand());
            return cast.at().locating(() -> dialect().cast(operand, cast.type(), cast.lenient()));
        } else if (node instanceof FieldOf field) {
            return fieldOf(bind(field.row()), new NameNode(field.at(), List.of(field.name()), false));
        } else if (node instanceof Subquery subquery) {
            return subquery(subquery);
        }
        return new ComparisonBinder(this, node.at()).bind(node);
    }

    List<RexNode> bind(List<ExpressionNode> nodes) {
        List<RexNode> bound = new ArrayList<>();
        for (ExpressionNode node : nodes) {
            bound.add(bind(node));
        }
        return bound;
    }

    /** Binds an expression that must have a type of its own, as a key must. */
    RexNode typed(ExpressionNode node) {
        return typed(bind(node));
    }

    static RexNode typed(RexNode node) {
        return node.getType().equals(Types.UNKNOWN) ? Calls.coerce(node, Types.TEXT) : node;
    }

    RexNode as(RelDataType type, ExpressionNode node) {
        RexNode value = bind(node);
        return node.at().locating(() -> Calls.coerce(value, type));
    }

    /** Binds a condition that looks at one row at a time. */
    RexNode condition(ExpressionNode node, String clause) {
        return PendingCall.requirePlain(as(Types.BOOLEAN, node), clause, node.at());
    }

    static RexNode literal(@Nullable Object value) {
        if (value == null || value instanceof String) {
            return Calls.untyped((String) value);
        }
        if (value instanceof BigDecimal given) {
            BigDecimal decimal = given.setScale(Math.max(0, given.scale()), RoundingMode.UNNECESSARY);
            return Calls.constant(
                    decimal,
                    Types.toCalcite(DataType.decimal(Math.max(decimal.precision(), decimal.scale()), decimal.scale())));
        }
        return Calls.constant(value, Types.toCalcite(Types.ofValue(value)));
    }

    NamedValue column(NameNode name) {
        return aliases.apply(name)
                .or(() -> scope.find(name))
                .or(() -> Optional.of(name)
                        .filter(word -> word.parts().size() == 1 && isSessionWord(Names.fold(word.last())))
                        .map(word -> new NamedValue(
                                ColumnName.of(word.last()), bind(FunctionCall.of(word.at(), word.last(), List.of())))))
                .orElseThrow(() -> scope.notFound(name));
    }

    private boolean isSessionWord(String word) {
        return SESSION_WORDS.contains(word) || (word.equals("user") && dialect().isFunction("USER"));
    }

    List<NamedValue> expand(Star star) {
        List<NamedValue> columns = new ArrayList<>(
                star.table().isEmpty()
                        ? scope.from().columns()
                        : scope.table(star.table(), star.at())
                                .orElseThrow(() -> scope.unknownTable(star.table(), star.at())));
        for (NameNode name : star.except()) {
            List<NamedValue> named =
                    name.parts().size() > 1 ? List.of(column(name)) : NamedValue.matching(columns, name.last());
            if (!columns.removeAll(named)) {
                throw Scope.unknownColumn(name, columns);
            }
        }
        if (columns.isEmpty()) {
            throw star.at().invalid("Here * stands for no column.");
        }
        return columns;
    }

    private RexNode operation(Operation operation) {
        if (ComparisonBinder.handles(operation)) {
            return new ComparisonBinder(this, operation.at()).bind(operation);
        }
        List<RexNode> operands = new ArrayList<>();
        for (ExpressionNode operand : operation.operands()) {
            operands.addAll(
                    operand instanceof Star star && operation.name().equals("ROW")
                            ? NamedValue.values(expand(star))
                            : List.of(bind(operand)));
        }
        if (operation.name().equals("CASE")) {
            operands.forEach(operand -> PendingCall.refuse(operand, PendingCall.ROWS::isCall, "CASE", operation.at()));
        }
        return operation.at().locating(() -> dialect().call(operation.name(), operands));
    }

    private static RexNode fieldOf(RexNode row, NameNode name) {
        if (!row.getType().isStruct()) {
            throw name.at()
                    .invalid(Types.name(row.getType()) + " is not a row, so it has no field " + name.last() + ".");
        }
        List<String> names = row.getType().getFieldNames();
        String exact = Names.match(name.last(), names).orElseThrow(() -> Scope.unknownColumn(name, List.of()));
        return Calls.REX.makeFieldAccess(row, names.indexOf(exact));
    }

    private RexNode subquery(Subquery subquery) {
        return scope.subquery(subquery.use() + subquery.text().get(), () -> {
            RelNode rel = subquery.use() == Subquery.SubqueryUse.EXISTS
                    ? Rels.project(rel(subquery), List.of(literal(1)))
                    : rel(subquery);
            if (Rels.width(rel) != 1) {
                throw subquery.at().invalid("A subquery that stands for a value must have one column.");
            }
            return SubqueryFunction.call(
                    SubqueryFunction.SubqueryResult.valueOf(subquery.use().name()), rel, scope::valueOf);
        });
    }

    RelNode rel(Subquery subquery) {
        return new QueryBinder(scope.inside()).bind(subquery.query()).typed().rel();
    }

    /** Builds an expression that uses a value several times. Only a small value is repeated, so nesting costs little. */
    static RexNode using(RexNode value, UnaryOperator<RexNode> body) {
        boolean repeatable = value.nodeCount() <= MAX_REPEATED_NODES && RexTrees.isDeterministic(value);
        return repeatable ? body.apply(value) : BindingFunction.LET.call(value, body);
    }
}
