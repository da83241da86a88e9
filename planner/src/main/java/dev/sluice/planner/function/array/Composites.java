package dev.sluice.planner.function.array;

import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.function.overload.Coercions;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.ArrayInput;
import dev.sluice.planner.type.Sizes;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** The syntax that builds arrays and rows, and that takes parts of them. */
public final class Composites {
    private Composites() {}

    public static void define(Library library) {
        library.form("ROW", 0, Integer.MAX_VALUE, Composites::row);
        library.form("ARRAY", 0, Integer.MAX_VALUE, Composites::array);
        library.form("ITEM", 2, 2, a -> item(library, a.get(0), a.get(1)));
        library.form("SLICE", 3, 3, a -> {
            if (Types.dimensions(a.get(0).getType()) > 1 && isCall(a.get(0), "SLICE")) {
                throw Compiler.unsupported("A slice of an array's second dimension");
            }
            return null;
        });
        library.define("SLICE(array, integer, integer) $1", a -> {
            int end = Math.max(0, Math.min(a.integer(2), a.list(0).size()));
            return a.list(0).subList(Math.min(Math.max(a.integer(1), 1) - 1, end), end);
        });
    }

    private static RexNode row(List<RexNode> given) {
        List<RexNode> fields = given.stream()
                .map(field -> TypeKind.of(field) == TypeKind.UNKNOWN && Literals.valueOf(field) != null
                        ? Coercions.cast(field, Types.TEXT)
                        : field)
                .toList();
        RelDataType type = Types.rowOf(
                IntStream.rangeClosed(1, fields.size()).mapToObj(i -> "f" + i).toList(),
                fields.stream().map(RexNode::getType).toList());
        return Literals.REX.makeCall(type, SqlStdOperatorTable.ROW, fields);
    }

    private static RexNode array(List<RexNode> given) {
        List<RexNode> unified = Coercions.unify("ARRAY", given);
        // No load makes a column of the elements, so each decimal can keep its own scale.
        boolean decimals = !unified.isEmpty() && TypeKind.of(unified.get(0)) == TypeKind.DECIMAL;
        List<RexNode> elements = decimals ? Coercions.coerce(given, Types.DECIMAL) : unified;
        RelDataType type =
                Types.arrayOf(elements.isEmpty() ? Types.TEXT : elements.get(0).getType());
        int dimensions = Types.dimensions(type);
        if (dimensions > Sizes.MAX_DIMENSIONS) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED, "An array has " + Sizes.MAX_DIMENSIONS + " dimensions at most.");
        }
        return dimensions == 1
                ? Literals.REX.makeCall(type, SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR, elements)
                : ScalarFunction.call(
                        "ARRAY",
                        type,
                        elements,
                        call -> row -> ArrayInput.stack(Arrays.asList(Expr.evalAll(call.operands(), row))));
    }

    /** One call takes all of an array's subscripts, and is NULL unless there is one for each dimension. */
    private static RexNode item(Library library, RexNode subject, RexNode subscript) {
        if (isCall(subject, "ITEM") && ((RexCall) subject).operandCount() <= Types.dimensions(arrayOf(subject))) {
            return element(((RexCall) subject).getOperands(), subscript);
        }
        if (TypeKind.of(subject).isJson()) {
            return library.call("#>", subject, array(List.of(Coercions.cast(subscript, Types.TEXT))));
        }
        if (TypeKind.of(subject) != TypeKind.ARRAY) {
            throw new SluiceException(
                    ErrorCode.INVALID_QUERY,
                    "Only an array or JSON takes a subscript, not " + Types.name(subject.getType()) + ".");
        }
        return element(List.of(subject), subscript);
    }

    private static RelDataType arrayOf(RexNode item) {
        return ((RexCall) item).getOperands().get(0).getType();
    }

    private static RexNode element(List<RexNode> earlier, RexNode subscript) {
        List<RexNode> operands = new ArrayList<>(earlier);
        operands.add(Coercions.coerce(subscript, Types.INTEGER));
        RelDataType array = operands.get(0).getType();
        boolean complete = operands.size() > Types.dimensions(array);
        return ScalarFunction.call("ITEM", Types.leafOf(array), operands, ScalarFunction.running(a -> {
            Object part = a.get(0);
            for (int i = 1; i < a.size(); i++) {
                int position = a.integer(i);
                part = part instanceof List<?> list && position >= 1 && position <= list.size()
                        ? list.get(position - 1)
                        : null;
            }
            return complete ? part : null;
        }));
    }

    private static boolean isCall(RexNode node, String name) {
        return node instanceof RexCall call && call.getOperator().getName().equals(name);
    }
}
