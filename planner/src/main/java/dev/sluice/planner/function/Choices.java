package dev.sluice.planner.function;

import com.google.common.collect.Iterables;
import dev.sluice.planner.eval.Args;
import dev.sluice.planner.eval.CompiledCall;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.eval.ScalarFunction;
import dev.sluice.planner.eval.ScalarFunction.Trait;
import dev.sluice.planner.function.overload.Coercions;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.Conversions;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** CASE, and the functions that choose among their arguments. Each argument is evaluated once at most. */
final class Choices {
    private static final int MANY = Integer.MAX_VALUE;

    private Choices() {}

    static void define(Library library) {
        library.form("CASE", 3, MANY, Choices::choose);
        library.form("IF", 3, 3, Choices::choose);
        library.form("NVL2", 3, 3, a -> choose(List.of(library.call("IS NOT NULL", a.get(0)), a.get(1), a.get(2))));
        library.form("COALESCE|IFNULL|NVL", 1, MANY, a -> unified("COALESCE", a, Choices::coalesce));
        library.form("GREATEST", 1, MANY, a -> unified("GREATEST", a, call -> extreme(call, 1)));
        library.form("LEAST", 1, MANY, a -> unified("LEAST", a, call -> extreme(call, -1)));
        library.form("NULLIF", 2, 2, a -> nullIf(a.get(0), a.get(1)));
        library.form("DECODE", 3, MANY, Choices::decode);
        library.define("NUM_NULLS(any...) integer", Choices::nulls, Trait.TAKES_NULL);
        library.define("NUM_NONNULLS(any...) integer", a -> a.size() - nulls(a), Trait.TAKES_NULL);
    }

    /** Conditions and results in turn, and then the result if no condition holds. */
    private static RexNode choose(List<RexNode> parts) {
        List<RexNode> operands = unifyResults("CASE", parts);
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            operands.set(i, Coercions.coerce(operands.get(i), Types.BOOLEAN));
        }
        return Literals.REX.makeCall(Iterables.getLast(operands).getType(), SqlStdOperatorTable.CASE, operands);
    }

    private static List<RexNode> unifyResults(String construct, List<RexNode> parts) {
        List<RexNode> operands = new ArrayList<>(parts);
        if (operands.size() % 2 == 0) {
            operands.add(Literals.of(null, Types.UNKNOWN));
        }
        List<Integer> places = IntStream.range(0, operands.size())
                .filter(i -> i % 2 == 1 || i == operands.size() - 1)
                .boxed()
                .toList();
        Iterator<RexNode> results = Coercions.unify(
                        construct, places.stream().map(operands::get).toList())
                .iterator();
        places.forEach(place -> operands.set(place, results.next()));
        return operands;
    }

    private static RexNode unified(String name, List<RexNode> arguments, ScalarFunction.Implementation code) {
        List<RexNode> operands = Coercions.unify(name, arguments);
        return ScalarFunction.call(name, operands.get(0).getType(), operands, code);
    }

    private static Expr coalesce(CompiledCall call) {
        List<Expr> operands = call.operands();
        return row -> {
            Object value = null;
            for (int i = 0; value == null && i < operands.size(); i++) {
                value = operands.get(i).eval(row);
            }
            return value;
        };
    }

    private static Expr extreme(CompiledCall call, int direction) {
        return row -> {
            Object best = null;
            for (Expr operand : call.operands()) {
                Object value = operand.eval(row);
                if (value != null && (best == null || Integer.signum(Ordering.compare(value, best)) == direction)) {
                    best = value;
                }
            }
            return best;
        };
    }

    /** The value keeps its own type where PostgreSQL could compare it uncast. */
    private static RexNode nullIf(RexNode value, RexNode other) {
        TypeKind own = TypeKind.of(value);
        TypeKind kind = TypeKind.of(other);
        RexNode widened = own.isExact() && kind.isFloatingPoint()
                ? Coercions.cast(value, Types.DOUBLE)
                : own.isInteger() && kind == TypeKind.DECIMAL ? Coercions.cast(value, Types.DECIMAL) : value;
        List<RexNode> compared = Coercions.compared(widened, other);
        RexNode kept = own == TypeKind.UNKNOWN ? compared.get(0) : widened;
        RelDataType common = Objects.requireNonNull(
                Types.forComparison(kept.getType(), compared.get(1).getType()));
        return ScalarFunction.call(
                "NULLIF", kept.getType(), List.of(kept, Coercions.cast(compared.get(1), common)), call -> {
                    UnaryOperator<Object> widen = Conversions.between(call.operandType(0), call.operandType(1));
                    return row -> {
                        Object found = call.operand(0).eval(row);
                        return found == null
                                        || Ordering.same(
                                                widen.apply(found),
                                                call.operand(1).eval(row))
                                ? null
                                : found;
                    };
                });
    }

    /** Oracle's: a value, then what it may be and the result in turn, then perhaps a default. NULL matches NULL. */
    private static RexNode decode(List<RexNode> arguments) {
        List<RexNode> operands = unifyResults("DECODE", arguments.subList(1, arguments.size()));
        RexNode subject = arguments.get(0);
        int last = operands.size() - 1;
        for (int i = 0; i < last; i += 2) {
            subject = Coercions.compared(subject, operands.get(i)).get(0);
        }
        for (int i = 0; i < last; i += 2) {
            operands.set(i, Coercions.cast(operands.get(i), subject.getType()));
        }
        operands.add(0, subject);
        return ScalarFunction.call("DECODE", Iterables.getLast(operands).getType(), operands, call -> row -> {
            Object value = call.operand(0).eval(row);
            int place = 1;
            while (place < last && !Ordering.same(value, call.operand(place).eval(row))) {
                place += 2;
            }
            return call.operand(Math.min(place, last) + 1).eval(row);
        });
    }

    private static long nulls(Args a) {
        return IntStream.range(0, a.size()).filter(i -> a.orNull(i) == null).count();
    }
}
