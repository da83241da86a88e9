package dev.sluice.planner.function.number;

import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BinaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** {@code + - * / %} and the operators on bits. An overflow is an error; only a quotient is ever rounded. */
public final class NumberOperators {
    private static final List<String> INTEGERS = List.of("integer", "bigint", "smallint");

    private NumberOperators() {}

    public static void define(Library library) {
        for (char symbol : "+-*/%".toCharArray()) {
            String names = String.valueOf(symbol);
            ScalarFunction.Implementation code =
                    call -> call.operand(0).combine(call.operand(1), operator(symbol, call.type()));
            for (String type : List.of("integer", "bigint", "decimal", "double", "smallint", "real")) {
                library.implement(
                        names + "(" + type + ", " + type + ") " + type,
                        type.equals("decimal") ? a -> decimalType(symbol, a) : null,
                        code);
            }
        }
        library.form("MOD", 2, 2, a -> library.call("%", a));
        String number = "(double|integer|bigint|decimal|smallint|real) $1";
        library.implement("+" + number, null, call -> call.operand(0));
        library.define("-" + number, a -> negate(a.get(0)));
        for (String type : INTEGERS) {
            String both = "(" + type + ", " + type + ") " + type;
            library.define("&" + both, a -> a.bigint(0) & a.bigint(1));
            library.define("|" + both, a -> a.bigint(0) | a.bigint(1));
            library.define("#" + both, a -> a.bigint(0) ^ a.bigint(1));
            library.define("~(" + type + ") " + type, a -> ~a.bigint(0));
        }
        library.define("<<(integer, integer) integer", a -> a.integer(0) << a.integer(1));
        library.define("<<(bigint, integer) bigint", a -> a.bigint(0) << a.integer(1));
        library.define("<<(smallint, integer) smallint", a -> (short) (a.integer(0) << a.integer(1)));
        library.define(">>(integer|smallint, integer) $1", a -> a.integer(0) >> a.integer(1));
        library.define(">>(bigint, integer) bigint", a -> a.bigint(0) >> a.integer(1));
    }

    private static RelDataType decimalType(char symbol, List<RexNode> operands) {
        RelDataType left = operands.get(0).getType();
        RelDataType right = operands.get(1).getType();
        return switch (symbol) {
            case '/' -> Types.DECIMAL;
            case '*' ->
                Types.decimal(Types.wholeDigits(left) + Types.wholeDigits(right), left.getScale() + right.getScale());
            default ->
                Types.decimal(
                        Math.max(Types.wholeDigits(left), Types.wholeDigits(right)) + 1,
                        Math.max(left.getScale(), right.getScale()));
        };
    }

    private static Object negate(Object number) {
        if (number instanceof BigDecimal decimal) {
            return decimal.negate();
        }
        if (number instanceof Double || number instanceof Float) {
            return -((Number) number).doubleValue();
        }
        return Math.negateExact(((Number) number).longValue());
    }

    /** The operation on two numbers of a type, or of narrower ones. */
    public static BinaryOperator<Object> operator(char symbol, RelDataType type) {
        BinaryOperator<Object> operator = unchecked(symbol, Types.of(type));
        return (left, right) -> {
            try {
                return operator.apply(left, right);
            } catch (ArithmeticException e) {
                String sum = Casts.quote(left) + " " + symbol + " " + Casts.quote(right);
                throw (symbol == '/' || symbol == '%') && ((Number) right).doubleValue() == 0
                        ? divisionByZero(sum)
                        : new SluiceException(
                                ErrorCode.OUT_OF_RANGE, sum + " does not fit in " + Types.name(type) + ".", e);
            }
        };
    }

    public static SluiceException divisionByZero(String sum) {
        return new SluiceException(
                ErrorCode.DIVISION_BY_ZERO, "Division by zero: " + sum + ". NULLIF(x, 0) avoids it.");
    }

    private static BinaryOperator<Object> unchecked(char symbol, DataType type) {
        if (type.kind().isInteger()) {
            return (left, right) ->
                    Casts.cast(integer(symbol, ((Number) left).longValue(), ((Number) right).longValue()), type);
        }
        if (type.kind().isFloatingPoint()) {
            return (left, right) ->
                    Casts.cast(floating(symbol, ((Number) left).doubleValue(), ((Number) right).doubleValue()), type);
        }
        return (left, right) -> Casts.cast(exact(symbol, Decimals.of(left), Decimals.of(right)), type);
    }

    private static long integer(char symbol, long left, long right) {
        return switch (symbol) {
            case '+' -> Math.addExact(left, right);
            case '-' -> Math.subtractExact(left, right);
            case '*' -> Math.multiplyExact(left, right);
            case '/' -> right == -1 ? Math.negateExact(left) : left / right;
            default -> left % right;
        };
    }

    private static double floating(char symbol, double left, double right) {
        double result = switch (symbol) {
            case '+' -> left + right;
            case '-' -> left - right;
            case '*' -> left * right;
            case '/' -> left / right;
            default -> left % right;
        };
        boolean byZero = right == 0 && (symbol == '/' || symbol == '%') && !Double.isNaN(left);
        boolean underflow = result == 0 && (symbol == '*' || symbol == '/') && left != 0 && right != 0;
        if (byZero || ((underflow || !Double.isFinite(result)) && Double.isFinite(left) && Double.isFinite(right))) {
            throw new ArithmeticException();
        }
        return result;
    }

    private static BigDecimal exact(char symbol, BigDecimal left, BigDecimal right) {
        return switch (symbol) {
            case '+' -> left.add(right);
            case '-' -> left.subtract(right);
            case '*' -> Decimals.bounded(left.multiply(right));
            case '/' -> Decimals.bounded(Decimals.divide(left, right));
            default -> left.remainder(right).setScale(Math.max(left.scale(), right.scale()), RoundingMode.UNNECESSARY);
        };
    }
}
