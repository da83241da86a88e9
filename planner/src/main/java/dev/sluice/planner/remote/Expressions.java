package dev.sluice.planner.remote;

import dev.sluice.planner.algebra.BindingFunction;
import dev.sluice.planner.algebra.MemberTest;
import dev.sluice.planner.algebra.PlannerFunction;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.SubqueryFunction;
import dev.sluice.planner.algebra.Variable;
import dev.sluice.planner.algebra.WindowedFunction;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.DataType;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Expression;
import dev.sluice.spi.engine.Expression.RemoteCall;
import dev.sluice.spi.engine.Expression.RemoteConstant;
import dev.sluice.spi.engine.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Converts Calcite's expressions, with the casts that the evaluator would apply made plain. */
record Expressions(Compiler compiler, List<Variable> outerValues) {
    static DataType type(RelDataType type) throws Declined {
        TypeKind kind = TypeKind.of(type);
        if (kind == TypeKind.INTERVAL || kind == TypeKind.JSONB || kind.isComposite()) {
            throw new Declined("it computes an interval, JSONB, an array or a row");
        }
        return kind == TypeKind.JSON ? DataType.VARCHAR : Types.of(type);
    }

    List<Expression> convert(List<RexNode> nodes) throws Declined {
        List<Expression> converted = new ArrayList<>();
        for (RexNode node : nodes) {
            converted.add(convert(node));
        }
        return converted;
    }

    Expression convert(RexNode node, RelDataType wanted) throws Declined {
        DataType type = type(wanted);
        if (isConstant(node) && compiler.compile(node, wanted) instanceof Expr.Constant constant) {
            return new RemoteConstant(constant.value(), type);
        }
        Expression converted = convertVarying(node);
        return converted.type().equals(type) ? converted : new Expression.RemoteCast(converted, type);
    }

    Expression convert(RexNode node) throws Declined {
        return convert(node, node.getType());
    }

    private boolean isConstant(RexNode node) {
        return !RexUtil.containsInputRef(node) && !RexOver.containsOver(node) && compiler.isFixed(node);
    }

    private Expression convertVarying(RexNode node) throws Declined {
        DataType type = type(node.getType());
        if (node instanceof RexInputRef ref) {
            return new Expression.Field(ref.getIndex(), type);
        }
        if (node instanceof RexOver over) {
            return over(over);
        }
        if (node instanceof Variable variable && outerValues.contains(variable)) {
            return new Expression.Outer(outerValues.indexOf(variable), type);
        }
        if (!(node instanceof RexCall call)) {
            throw new Declined("it refers to an outer query's row");
        }
        if (call.getOperator() instanceof PlannerFunction) {
            return plannerCall(call, type);
        }
        List<RexNode> operands = call.getOperands();
        String name = call.getOperator().getName();
        if (call.isA(SqlKind.CAST)) {
            if (TypeKind.of(call) == TypeKind.JSON) {
                throw new Declined("it casts to JSON");
            }
            return convert(operands.get(0), call.getType());
        }
        if (call.isA(SqlKind.BINARY_COMPARISON)) {
            RelDataType common = Types.forComparison(
                    operands.get(0).getType(), operands.get(1).getType());
            if (common == null) {
                throw new Declined("it compares values of different kinds");
            }
            return new RemoteCall(
                    name, List.of(convert(operands.get(0), common), convert(operands.get(1), common)), type);
        }
        Optional<RexNode> plain = new PlainForms(compiler).of(call);
        if (plain.isPresent()) {
            return convert(plain.get(), call.getType());
        }
        List<Expression> arguments = convert(operands);
        return call.isA(SqlKind.OR)
                ? list(arguments).orElse(new RemoteCall(name, arguments, type))
                : new RemoteCall(name, arguments, type);
    }

    private Expression plannerCall(RexCall call, DataType type) throws Declined {
        List<RexNode> operands = call.getOperands();
        if (call.getOperator() instanceof SubqueryFunction subquery) {
            if (subquery.result() == SubqueryFunction.SubqueryResult.VALUE && !Rels.hasAtMostOneRow(subquery.rel())) {
                throw new Declined("a subquery that stands for one value might give more");
            }
            Expression.RemoteSubquery.Use use =
                    Expression.RemoteSubquery.Use.valueOf(subquery.result().name());
            return new Expression.RemoteSubquery(
                    use, relation(subquery, subquery.rel()), convert(operands), Optional.empty(), type);
        }
        if (BindingFunction.LET.isCall(call)
                && RexTrees.isDeterministic(call)
                && !RexTrees.contains(operands.get(0), BindingFunction.LET::isCall)) {
            Variable variable = BindingFunction.LET.variable(operands.get(0));
            // An inner LET has a variable of its own.
            return convert(RexTrees.replace(
                    operands.get(1),
                    part -> part.equals(variable) ? operands.get(0) : BindingFunction.LET.isCall(part) ? part : null));
        }
        MemberTest test = Optional.of(call)
                .filter(BindingFunction.ANY::isCall)
                .flatMap(MemberTest::of)
                .filter(equalities -> equalities.memberSides().size() == 1)
                .orElseThrow(() -> new Declined("it has ANY, ALL, or an IN of several columns"));
        RexCall rows = (RexCall) operands.get(0);
        SubqueryFunction subquery = (SubqueryFunction) rows.getOperator();
        return new Expression.RemoteSubquery(
                Expression.RemoteSubquery.Use.IN,
                relation(subquery, Rels.project(subquery.rel(), test.memberSides())),
                convert(rows.getOperands()),
                Optional.of(convert(test.outerSides().get(0))),
                type);
    }

    private Relation relation(SubqueryFunction subquery, RelNode rel) throws Declined {
        return new Relations(new Expressions(compiler, subquery.parameters())).convert(rel);
    }

    /** An OR of equalities between one value and constants, as IN. */
    private static Optional<Expression> list(List<Expression> terms) {
        List<Expression> arguments = new ArrayList<>();
        for (Expression term : terms) {
            if (!(term instanceof RemoteCall test
                            && test.name().equals("=")
                            && test.arguments().get(1) instanceof RemoteConstant member)
                    || member.value() == null
                    || (!arguments.isEmpty()
                            && !arguments.get(0).equals(test.arguments().get(0)))) {
                return Optional.empty();
            }
            arguments.addAll(arguments.isEmpty() ? test.arguments() : List.of(member));
        }
        return Optional.of(new RemoteCall("IN", arguments, DataType.BOOLEAN));
    }

    private @Nullable Object valueOf(@Nullable RexNode node) {
        return node != null && isConstant(node) && compiler.compile(node) instanceof Expr.Constant constant
                ? constant.value()
                : null;
    }

    private Expression over(RexOver over) throws Declined {
        RexWindow window = over.getWindow();
        boolean whole =
                window.getLowerBound().isUnbounded() && window.getUpperBound().isUnbounded();
        boolean usual = !over.getAggOperator().allowsFraming()
                || (whole && window.orderKeys.isEmpty())
                || (!window.isRows()
                        && window.getLowerBound().isUnbounded()
                        && window.getUpperBound().isCurrentRow());
        if (over.ignoreNulls()
                || WindowedFunction.of(over).isFiltered()
                || window.getExclude() != RexWindowExclusion.EXCLUDE_NO_OTHER
                || !(usual || whole || window.isRows())) {
            throw new Declined("it has a window with IGNORE NULLS, FILTER, EXCLUDE, RANGE or GROUPS");
        }
        List<Expression.RemoteSortKey> order = new ArrayList<>();
        for (RexFieldCollation key : window.orderKeys) {
            RelFieldCollation direction = new RelFieldCollation(0, key.getDirection(), key.getNullDirection());
            order.add(new Expression.RemoteSortKey(
                    convert(key.left), direction.direction.isDescending(), Ordering.nullsFirst(direction)));
        }
        return new Expression.Over(
                new Expression.Aggregate(
                        over.getAggOperator().getName(),
                        convert(over.getOperands()),
                        over.isDistinct(),
                        Optional.empty(),
                        type(over.getType())),
                convert(window.partitionKeys),
                order,
                usual
                        ? Optional.empty()
                        : Optional.of(new Expression.RowsFrame(
                                distance(window.getLowerBound()), distance(window.getUpperBound()))));
    }

    private OptionalLong distance(RexWindowBound bound) throws Declined {
        Object offset = bound.getOffset() == null ? Integer.valueOf(0) : valueOf(bound.getOffset());
        if (!(offset instanceof Integer rows) || rows < 0) {
            throw new Declined("a frame's offset is not a plain number");
        }
        return bound.isUnbounded() ? OptionalLong.empty() : OptionalLong.of(bound.isPreceding() ? -rows : rows);
    }
}
