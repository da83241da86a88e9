package dev.sluice.jdbc.pgdialect;

import com.google.common.collect.Iterables;
import dev.sluice.planner.bind.ColumnName;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.QueryNode;
import dev.sluice.spi.text.Names;
import java.util.Optional;
import java.util.Set;

/** The names that PostgreSQL gives to a result's columns. */
final class PgLabels {
    private static final String NAMELESS = "?column?";

    private PgLabels() {}

    static ColumnName of(ExpressionNode node) {
        String name = own(node).or(() -> ofSyntax(node)).orElse("");
        return new ColumnName(name, name.isEmpty() ? NAMELESS : name);
    }

    /** A name that a cast or a CASE around the expression keeps. */
    private static Optional<String> own(ExpressionNode node) {
        if (node instanceof ExpressionNode.NameNode name) {
            return Optional.of(name.last());
        } else if (node instanceof ExpressionNode.FieldOf field) {
            return Optional.of(field.name());
        } else if (node instanceof ExpressionNode.FunctionCall call) {
            return Optional.of(Names.fold(call.function()));
        } else if (node instanceof ExpressionNode.Cast cast) {
            return own(cast.operand());
        } else if (node instanceof ExpressionNode.SimpleCase choice) {
            return own(Iterables.getLast(choice.branches()));
        } else if (node instanceof ExpressionNode.Subquery subquery) {
            return Optional.of(
                    subquery.use() == ExpressionNode.Subquery.SubqueryUse.VALUE
                            ? firstColumn(subquery.query())
                            : Names.fold(subquery.use().name()));
        } else if (node instanceof ExpressionNode.Operation operation) {
            return switch (operation.name()) {
                case "ITEM", "SLICE" -> own(operation.operands().get(0));
                case "CASE" -> own(Iterables.getLast(operation.operands()));
                case "ARRAY", "ROW", "OVERLAPS" -> Optional.of(Names.fold(operation.name()));
                default -> Optional.empty();
            };
        }
        return Optional.empty();
    }

    private static Optional<String> ofSyntax(ExpressionNode node) {
        if (node instanceof ExpressionNode.Operation part
                && Set.of("ITEM", "SLICE").contains(part.name())) {
            return ofSyntax(part.operands().get(0));
        }
        if (node instanceof ExpressionNode.Cast cast) {
            return Optional.of(PgCasts.typeOf(cast.type())
                    .map(PgType::typeName)
                    .orElse(cast.type().name()));
        }
        boolean choice = node instanceof ExpressionNode.SimpleCase
                || (node instanceof ExpressionNode.Operation operation
                        && operation.name().equals("CASE"));
        return choice ? Optional.of("case") : Optional.empty();
    }

    private static String firstColumn(QueryNode query) {
        if (query instanceof QueryNode.SelectNode select) {
            QueryNode.SelectItem first = select.items().get(0);
            return first.alias().orElseGet(() -> of(first.value()).label());
        } else if (query instanceof QueryNode.Ordered ordered) {
            return firstColumn(ordered.body());
        } else if (query instanceof QueryNode.With with) {
            return firstColumn(with.body());
        }
        return query instanceof QueryNode.SetOperation operation
                ? firstColumn(operation.inputs().get(0))
                : "column1";
    }
}
