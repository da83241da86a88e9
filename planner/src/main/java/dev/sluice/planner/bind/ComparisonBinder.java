package dev.sluice.planner.bind;

import com.google.common.collect.Iterables;
import dev.sluice.planner.algebra.BindingFunction;
import dev.sluice.planner.algebra.Expansion;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.RexTrees;
import dev.sluice.planner.algebra.SubqueryFunction;
import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.function.overload.Coercions;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ExpressionNode.Any;
import dev.sluice.planner.syntax.ExpressionNode.Between;
import dev.sluice.planner.syntax.ExpressionNode.InList;
import dev.sluice.planner.syntax.ExpressionNode.Operation;
import dev.sluice.planner.syntax.ExpressionNode.SimpleCase;
import dev.sluice.planner.syntax.ExpressionNode.Star;
import dev.sluice.planner.syntax.ExpressionNode.Subquery;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Spells out IN, BETWEEN, ANY, a CASE with a subject and the comparisons of rows, as comparisons of single values. */
record ComparisonBinder(ExpressionBinder binder, TextPosition at) {
    /** A longer array stays one value, which takes less memory than so many comparisons. */
    private static final int MAX_LISTED_MEMBERS = 100_000;

    private static final Set<String> ROW_TESTS = Set.of(
            "=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM", "IS NOT DISTINCT FROM", "IS NULL", "IS NOT NULL");

    /** Whether an operation tests a row that is written out, which it does field by field. */
    static boolean handles(Operation operation) {
        return ROW_TESTS.contains(operation.name())
                && operation.operands().stream().anyMatch(ComparisonBinder::isRow)
                && operation.operands().stream().allMatch(operand -> isRow(operand) || operand instanceof Subquery);
    }

    private static boolean isRow(ExpressionNode node) {
        return node instanceof Star
                || (node instanceof Operation row && row.name().equals("ROW"));
    }

    RexNode bind(ExpressionNode node) {
        if (node instanceof InList in) {
            return tests(
                    in.value(),
                    in.members(),
                    tester -> RexTrees.or(in.members().stream()
                            .map(member -> tester.apply("=", member))
                            .toList()));
        } else if (node instanceof Between between) {
            return tests(between.value(), List.of(between.low(), between.high()), tester -> between(between, tester));
        } else if (node instanceof SimpleCase choice) {
            return simpleCase(choice);
        } else if (node instanceof Any any) {
            return any(any);
        }
        Operation test = (Operation) node;
        List<RexNode> left = fields(test.operands().get(0));
        return test.operands().size() == 1
                ? RexTrees.and(
                        left.stream().map(field -> call(test.name(), field)).toList())
                : compare(test.name(), left, fields(test.operands().get(1)));
    }

    /** Builds an expression from tests of one subject, each an operator and what stands on its right. */
    private RexNode tests(
            ExpressionNode subject,
            List<ExpressionNode> others,
            Function<BiFunction<String, ExpressionNode, RexNode>, RexNode> body) {
        IdentityHashMap<ExpressionNode, List<RexNode>> bound = new IdentityHashMap<>();
        if (isRow(subject) && others.stream().anyMatch(ComparisonBinder::isRow)) {
            List<RexNode> fields = fields(subject);
            return body.apply(
                    (operator, other) -> compare(operator, fields, bound.computeIfAbsent(other, this::fields)));
        }
        return ExpressionBinder.using(
                binder.bind(subject),
                value -> body.apply((operator, other) -> {
                    RexNode member = bound.computeIfAbsent(other, node -> List.of(binder.bind(node)))
                            .get(0);
                    // The members of a list take a REAL's type, though in PostgreSQL's dialect one value does not.
                    boolean listed = operator.equals("=")
                            && others.size() > 1
                            && TypeKind.of(value) == TypeKind.REAL
                            && TypeKind.of(member).isExact()
                            && !RexTrees.readsRow(member);
                    return call(operator, value, listed ? Calls.coerce(member, value.getType()) : member);
                }));
    }

    private static RexNode between(Between between, BiFunction<String, ExpressionNode, RexNode> tester) {
        RexNode upwards = RexTrees.and(List.of(tester.apply(">=", between.low()), tester.apply("<=", between.high())));
        return between.symmetric()
                ? RexTrees.or(List.of(
                        upwards,
                        RexTrees.and(List.of(tester.apply(">=", between.high()), tester.apply("<=", between.low())))))
                : upwards;
    }

    private RexNode simpleCase(SimpleCase choice) {
        List<ExpressionNode> branches = choice.branches();
        return tests(choice.subject(), List.of(), tester -> {
            List<RexNode> operands = new ArrayList<>();
            for (int i = 0; i < branches.size(); i++) {
                boolean isTest = i % 2 == 0 && i < branches.size() - 1;
                operands.add(isTest ? tester.apply("=", branches.get(i)) : binder.bind(branches.get(i)));
            }
            return at.locating(() -> binder.dialect().call("CASE", operands));
        });
    }

    private RexNode any(Any any) {
        // With <> negated as =, NOT IN and <> ALL are one and the same.
        boolean flipped = any.negated() && any.operator().equals("<>");
        String operator = flipped ? "=" : any.operator();
        UnaryOperator<RexNode> sign = test -> any.negated() && !flipped ? call("NOT", test) : test;
        if (any.members() instanceof Subquery subquery && subquery.use() == Subquery.SubqueryUse.VALUE) {
            Scope scope = binder.scope();
            RexNode rows = scope.subquery(
                    "ROWS" + subquery.text().get(),
                    () -> SubqueryFunction.call(
                            SubqueryFunction.SubqueryResult.ROWS, binder.rel(subquery), scope::valueOf));
            int width = Expansion.fieldsOf(rows).size();
            List<RexNode> left =
                    width > 1 || isRow(any.value()) ? fields(any.value()) : List.of(binder.bind(any.value()));
            UnaryOperator<RexNode> test = member -> sign.apply(compare(operator, left, fieldsOf(member)));
            return left.size() == 1 && !RexTrees.isDeterministic(left.get(0))
                    ? BindingFunction.LET.call(
                            left.get(0),
                            value -> BindingFunction.ANY.call(
                                    rows, member -> sign.apply(compare(operator, List.of(value), fieldsOf(member)))))
                    : BindingFunction.ANY.call(rows, test);
        }
        RexNode subject = binder.bind(any.value());
        RexNode array = array(binder.bind(any.members()), subject);
        return ExpressionBinder.using(subject, value -> {
            UnaryOperator<RexNode> test = member -> sign.apply(call(operator, value, member));
            return members(array)
                    .map(known -> RexTrees.or(known.stream().map(test).toList()))
                    .orElseGet(() -> anyMember(array, test));
        });
    }

    /** The members of an array that is constant or written out, so that ANY is a list which a source can be sent. */
    private static Optional<List<RexNode>> members(RexNode array) {
        if (Types.dimensions(array.getType()) != 1 || !(array instanceof RexCall call)) {
            return Optional.empty();
        }
        RelDataType type = Types.elementOf(array.getType());
        if (Literals.valueOf(array) instanceof List<?> values) {
            return Optional.of(values.stream()
                            .map(value -> Literals.of(value, type))
                            .toList())
                    .filter(listed -> listed.size() <= MAX_LISTED_MEMBERS);
        }
        if (call.isA(SqlKind.CAST)) {
            RexNode operand = call.getOperands().get(0);
            return members(
                            Literals.valueOf(operand) instanceof String
                                    ? Coercions.cast(operand, Types.arrayOf(Types.TEXT))
                                    : operand)
                    .map(members -> members.stream()
                            .map(member -> Coercions.cast(member, type))
                            .toList());
        }
        return Optional.of(call.getOperands())
                .filter(unused -> call.isA(SqlKind.ARRAY_VALUE_CONSTRUCTOR))
                .map(List::copyOf);
    }

    /** Text in quotes is an array of the subject's type. */
    private RexNode array(RexNode members, RexNode subject) {
        if (members.getType().equals(Types.UNKNOWN)) {
            return at.locating(() -> Calls.coerce(
                    members, Types.arrayOf(ExpressionBinder.typed(subject).getType())));
        }
        if (members.getType().getComponentType() == null) {
            throw at.invalid("ANY and ALL take a subquery or an array, not " + Types.name(members.getType()) + ".");
        }
        return members;
    }

    /** An array of several dimensions is searched through all of them. */
    private static RexNode anyMember(RexNode array, UnaryOperator<RexNode> test) {
        return BindingFunction.ANY.call(
                array, member -> Types.dimensions(member.getType()) > 0 ? anyMember(member, test) : test.apply(member));
    }

    /** The fields of a row that is written out, or of a subquery's only row. */
    private List<RexNode> fields(ExpressionNode row) {
        if (row instanceof Subquery subquery && subquery.use() == Subquery.SubqueryUse.VALUE) {
            RelNode rel = binder.rel(subquery);
            RexNode whole =
                    Calls.REX.makeCall(Types.elementOf(Rels.rowsType(rel)), SqlStdOperatorTable.ROW, Rels.fields(rel));
            return fieldsOf(SubqueryFunction.call(
                    SubqueryFunction.SubqueryResult.VALUE, Rels.project(rel, List.of(whole)), binder.scope()::valueOf));
        }
        if (row instanceof Star star) {
            return NamedValue.values(binder.expand(star));
        }
        if (!isRow(row)) {
            RexNode value = binder.bind(row);
            return value.getType().isStruct() ? fieldsOf(value) : List.of(value);
        }
        return ((Operation) row)
                .operands().stream()
                        .flatMap(
                                field -> field instanceof Star ? fields(field).stream() : Stream.of(binder.bind(field)))
                        .toList();
    }

    static List<RexNode> fieldsOf(RexNode row) {
        return IntStream.range(0, row.getType().getFieldCount())
                .mapToObj(i -> Calls.REX.makeFieldAccess(row, i))
                .toList();
    }

    private RexNode compare(String operator, List<RexNode> left, List<RexNode> right) {
        if (left.size() != right.size() || left.isEmpty()) {
            throw at.invalid("This compares " + left.size() + " values with " + right.size() + ".");
        }
        List<RexNode> pairs = IntStream.range(0, left.size())
                .mapToObj(i -> call(operator, left.get(i), right.get(i)))
                .toList();
        if (operator.equals("<>") || operator.equals("IS DISTINCT FROM")) {
            return RexTrees.or(pairs);
        }
        if (!operator.startsWith("<") && !operator.startsWith(">")) {
            return RexTrees.and(pairs);
        }
        // The first pair that is not equal decides.
        List<RexNode> branches = new ArrayList<>();
        for (int i = 0; i < pairs.size() - 1; i++) {
            branches.add(call("IS NOT TRUE", call("=", left.get(i), right.get(i))));
            branches.add(pairs.get(i));
        }
        branches.add(Iterables.getLast(pairs));
        return branches.size() == 1 ? branches.get(0) : Calls.call("CASE", branches);
    }

    private RexNode call(String operator, RexNode... operands) {
        return at.locating(() -> binder.dialect().call(operator, List.of(operands)));
    }
}
