package dev.sluice.planner.filter;

import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Predicates;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.Column;
import dev.sluice.spi.Filter;
import dev.sluice.spi.Filter.Operator;
import dev.sluice.spi.Values;
import dev.sluice.spi.text.LikePattern;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlLikeOperator;

/**
 * Translates a condition on one table into the SPI's filters, as far as it goes.
 *
 * <p>Each method finds the rows for which a condition is TRUE, or with {@code truth} false those for which it is FALSE.
 * That takes NOT into the leaves and keeps SQL's third value out of both.
 *
 * @param columns the column behind each field
 */
public record FilterTranslator(List<Column> columns, Set<Column> inputs, Compiler compiler) {
    public FilterTranslation translate(RexNode condition) {
        return translate(condition, true);
    }

    private FilterTranslation translate(RexNode node, boolean truth) {
        Optional<Expr.Constant> constant = compiler.isFixed(node) ? constant(node, node.getType()) : Optional.empty();
        if (constant.isPresent()) {
            return Boolean.valueOf(truth).equals(constant.get().value())
                    ? FilterTranslation.ALWAYS
                    : FilterTranslation.NEVER;
        }
        Optional<Column> flag = column(node);
        if (flag.isPresent()) {
            return FilterTranslation.of(new Filter.Comparison(flag.get(), Operator.EQ, truth));
        }
        if (!(node instanceof RexCall call) || call.getOperands().isEmpty()) {
            return FilterTranslation.UNKNOWN;
        }
        RexNode first = call.getOperands().get(0);
        return switch (call.getKind()) {
            case AND, OR -> {
                List<FilterTranslation> terms = call.getOperands().stream()
                        .map(term -> translate(term, truth))
                        .toList();
                yield call.isA(SqlKind.AND) == truth ? FilterTranslation.all(terms) : FilterTranslation.any(terms);
            }
            case NOT -> translate(first, !truth);
            case CASE -> choice(call.getOperands(), truth);
            case IS_NULL, IS_NOT_NULL -> nullTest(first, call.isA(SqlKind.IS_NULL) == truth);
            case IS_TRUE, IS_NOT_TRUE -> truthTest(first, true, call.isA(SqlKind.IS_TRUE) == truth);
            case IS_FALSE, IS_NOT_FALSE -> truthTest(first, false, call.isA(SqlKind.IS_FALSE) == truth);
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                comparison(
                        truth ? call.getKind() : call.getKind().negateNullSafe(),
                        first,
                        call.getOperands().get(1));
            case LIKE ->
                truth && ((SqlLikeOperator) call.getOperator()).isCaseSensitive()
                        ? like(call)
                        : FilterTranslation.UNKNOWN;
            default -> FilterTranslation.UNKNOWN;
        };
    }

    /** A CASE whose conditions are the same for every row is one of its results. */
    private FilterTranslation choice(List<RexNode> parts, boolean truth) {
        for (int i = 0; i < parts.size() - 1; i += 2) {
            Optional<Expr.Constant> condition =
                    compiler.isFixed(parts.get(i)) ? constant(parts.get(i), Types.BOOLEAN) : Optional.empty();
            if (condition.isEmpty()) {
                return FilterTranslation.UNKNOWN;
            }
            if (Boolean.TRUE.equals(condition.get().value())) {
                return translate(parts.get(i + 1), truth);
            }
        }
        return translate(parts.get(parts.size() - 1), truth);
    }

    private FilterTranslation nullTest(RexNode node, boolean isNull) {
        return column(node)
                .map(column -> FilterTranslation.of(isNull ? new Filter.IsNull(column) : new Filter.IsNotNull(column)))
                .orElse(FilterTranslation.UNKNOWN);
    }

    private FilterTranslation truthTest(RexNode node, boolean value, boolean holds) {
        return holds
                ? translate(node, value)
                : FilterTranslation.any(List.of(translate(node, !value), nullTest(node, true)));
    }

    private FilterTranslation like(RexCall call) {
        Optional<Column> column = column(call.getOperands().get(0))
                .filter(found -> found.type().kind().isText());
        List<String> texts = call.getOperands().stream()
                .skip(1)
                .flatMap(operand -> constant(operand, operand.getType()).map(Expr.Constant::value).stream())
                .map(String::valueOf)
                .toList();
        if (column.isEmpty() || texts.size() < call.getOperands().size() - 1) {
            return FilterTranslation.UNKNOWN;
        }
        LikePattern pattern = Predicates.likePattern(texts.get(0), texts.size() > 1 ? texts.get(1) : null);
        List<String> fragments = pattern.fragments();
        return FilterTranslation.of(
                fragments.size() == 1
                        ? new Filter.Comparison(column.get(), Operator.EQ, fragments.get(0))
                        : new Filter.Like(column.get(), pattern));
    }

    private FilterTranslation comparison(SqlKind kind, RexNode left, RexNode right) {
        RelDataType common = Types.forComparison(left.getType(), right.getType());
        if (common == null) {
            return FilterTranslation.UNKNOWN;
        }
        boolean reversed = isConstant(left);
        RexNode subject = reversed ? right : left;
        Optional<Expr.Constant> constant = constant(reversed ? left : right, common);
        if (constant.isEmpty()) {
            return FilterTranslation.UNKNOWN;
        }
        Object value = constant.get().value();
        if (value == null) {
            return FilterTranslation.NEVER;
        }
        Operator operator = Predicates.operator(reversed ? kind.reverse() : kind);
        if (!Types.isWidening(subject.getType(), common)) {
            return input(subject, operator, value);
        }
        return column(subject)
                .map(column -> compare(column, operator, value))
                .or(() -> new TimeRanges(columns, compiler).translate(subject, operator, value))
                .orElseGet(() -> input(subject, operator, value));
    }

    /** Compares a column with a value of a wider type, by way of the column's nearest value. */
    private static FilterTranslation compare(Column column, Operator operator, Object value) {
        Optional<Object> nearest = Casts.tryCast(value, column.type());
        Optional<Object> widened = nearest.flatMap(near -> Casts.tryCast(near, Types.ofValue(value)));
        if (nearest.isEmpty() || widened.isEmpty()) {
            return FilterTranslation.UNKNOWN;
        }
        int side = Values.compare(widened.get(), value);
        if (side == 0) {
            return FilterTranslation.of(new Filter.Comparison(column, operator, nearest.get()));
        }
        return switch (operator) {
            case EQ -> FilterTranslation.NEVER;
            case NE -> FilterTranslation.of(new Filter.IsNotNull(column));
            case LT, LE ->
                FilterTranslation.of(
                        new Filter.Comparison(column, side < 0 ? Operator.LE : Operator.LT, nearest.get()));
            case GT, GE ->
                FilterTranslation.of(
                        new Filter.Comparison(column, side < 0 ? Operator.GT : Operator.GE, nearest.get()));
        };
    }

    /** An input shows the value that it is given, so any value that casts to the wanted one will do. */
    private FilterTranslation input(RexNode subject, Operator operator, Object value) {
        if (operator == Operator.EQ
                && RexUtil.removeCast(subject) instanceof RexInputRef ref
                && inputs.contains(columns.get(ref.getIndex()))) {
            Column column = columns.get(ref.getIndex());
            return Casts.exactly(value, column.type())
                    .map(given -> new FilterTranslation(new Filter.Comparison(column, operator, given), false))
                    .orElse(FilterTranslation.NEVER);
        }
        return FilterTranslation.UNKNOWN;
    }

    /** The column that an expression is, apart from casts that lose nothing. */
    private Optional<Column> column(RexNode node) {
        if (node instanceof RexCall cast && cast.isA(SqlKind.CAST)) {
            RexNode operand = cast.getOperands().get(0);
            return Types.isWidening(operand.getType(), cast.getType()) ? column(operand) : Optional.empty();
        }
        return node instanceof RexInputRef ref ? Optional.of(columns.get(ref.getIndex())) : Optional.empty();
    }

    /** The value, if it is the same for every row. So are the outer row's values, and a subquery's that reads no field. */
    private Optional<Expr.Constant> constant(RexNode node, RelDataType type) {
        return isConstant(node) && compiler.compile(node, type).folded() instanceof Expr.Constant constant
                ? Optional.of(constant)
                : Optional.empty();
    }

    private static boolean isConstant(RexNode node) {
        return !RexTrees.readsRow(node) && RexTrees.isDeterministic(node);
    }
}
