package dev.sluice.planner.function;

import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.function.overload.Coercions;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Comparisons, connectives and tests. These are Calcite's own operators, since its rules look for them. */
final class Logic {
    /** The names in the library that are syntax, and not functions. */
    static final Set<String> KEYWORDS =
            Set.of("AND", "OR", "NOT", "LIKE", "ILIKE", "CASE", "ROW", "ARRAY", "ITEM", "SLICE", "OVERLAPS");

    private Logic() {}

    static void define(Library library) {
        for (SqlOperator comparison : List.of(
                SqlStdOperatorTable.EQUALS,
                SqlStdOperatorTable.NOT_EQUALS,
                SqlStdOperatorTable.LESS_THAN,
                SqlStdOperatorTable.LESS_THAN_OR_EQUAL,
                SqlStdOperatorTable.GREATER_THAN,
                SqlStdOperatorTable.GREATER_THAN_OR_EQUAL,
                SqlStdOperatorTable.IS_DISTINCT_FROM,
                SqlStdOperatorTable.IS_NOT_DISTINCT_FROM)) {
            library.form(comparison.getName(), 2, 2, a -> test(comparison, Coercions.compared(a.get(0), a.get(1))));
        }
        for (SqlOperator connective : List.of(SqlStdOperatorTable.AND, SqlStdOperatorTable.OR)) {
            library.form(connective.getName(), 0, Integer.MAX_VALUE, terms -> connect(connective, terms));
        }
        for (SqlOperator test : List.of(
                SqlStdOperatorTable.NOT,
                SqlStdOperatorTable.IS_TRUE,
                SqlStdOperatorTable.IS_NOT_TRUE,
                SqlStdOperatorTable.IS_FALSE,
                SqlStdOperatorTable.IS_NOT_FALSE)) {
            library.form(test.getName(), 1, 1, a -> test(test, Coercions.coerce(a, Types.BOOLEAN)));
        }
        for (SqlOperator test : List.of(SqlStdOperatorTable.IS_NULL, SqlStdOperatorTable.IS_NOT_NULL)) {
            library.form(test.getName(), 1, 1, a -> a.get(0).getType().isStruct() ? rowTest(test, a) : test(test, a));
        }
        library.form("LIKE", 2, 3, a -> like(library, SqlStdOperatorTable.LIKE, a));
        library.form("ILIKE", 2, 3, a -> like(library, SqlLibraryOperators.ILIKE, a));
    }

    private static RexNode test(SqlOperator operator, List<RexNode> operands) {
        return Literals.REX.makeCall(Types.BOOLEAN, operator, operands);
    }

    /** Calcite's filters and joins want no AND directly inside an AND, nor an OR inside an OR. */
    private static RexNode connect(SqlOperator connective, List<RexNode> given) {
        List<RexNode> terms = new ArrayList<>();
        for (RexNode term : Coercions.coerce(given, Types.BOOLEAN)) {
            terms.addAll(term.isA(connective.getKind()) ? ((RexCall) term).getOperands() : List.of(term));
        }
        if (terms.isEmpty()) {
            return Literals.of(connective.getKind() == SqlKind.AND, Types.BOOLEAN);
        }
        return terms.size() == 1 ? terms.get(0) : test(connective, terms);
    }

    /** A row IS NULL if all of its fields are, and IS NOT NULL if none is. */
    private static RexNode rowTest(SqlOperator test, List<RexNode> row) {
        boolean wantsNull = test.getKind() == SqlKind.IS_NULL;
        return ScalarFunction.call(
                wantsNull ? "ALL_NULL" : "NONE_NULL",
                Types.BOOLEAN,
                row,
                call -> input -> call.operand(0).eval(input) instanceof List<?> fields
                        ? fields.stream().allMatch(field -> (field == null) == wantsNull)
                        : wantsNull);
    }

    /** Binary is matched as text with a character for each byte. */
    private static RexNode like(Library library, SqlOperator operator, List<RexNode> operands) {
        if (operands.stream().anyMatch(operand -> TypeKind.of(operand) == TypeKind.BINARY)) {
            RexNode octets = Literals.of("latin1", Types.TEXT);
            return test(
                    operator,
                    operands.stream()
                            .map(bytes -> library.call("CONVERT_FROM", bytes, octets))
                            .toList());
        }
        return test(operator, Coercions.coerce(operands, Types.TEXT));
    }
}
