package dev.sluice.planner.eval;

import dev.sluice.spi.SluiceException;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A compiled expression. NULL, and the truth value UNKNOWN, are Java's null. */
@FunctionalInterface
public interface Expr {
    @Nullable
    Object[] NO_ROW = {};

    @Nullable
    Object eval(@Nullable Object[] row);

    /** An expression whose value is known while planning. */
    record Constant(@Nullable Object value) implements Expr {
        @Override
        public @Nullable Object eval(@Nullable Object[] row) {
            return value;
        }
    }

    default boolean isTrue(@Nullable Object[] row) {
        return eval(row) instanceof Boolean truth && truth;
    }

    /** Applies a function to the value, unless it is NULL. */
    default Expr map(Function<Object, ? extends @Nullable Object> function) {
        Expr mapped = row -> {
            Object value = eval(row);
            return value == null ? null : function.apply(value);
        };
        return this instanceof Constant ? mapped.folded() : mapped;
    }

    /** Applies a function to this value and another, unless either is NULL. */
    default Expr combine(Expr other, BinaryOperator<Object> function) {
        return row -> {
            Object left = eval(row);
            Object right = left == null ? null : other.eval(row);
            return left == null || right == null ? null : function.apply(left, right);
        };
    }

    /** Evaluates an expression that reads no row. One that fails is left to fail later, as CASE may never reach it. */
    default Expr folded() {
        try {
            return new Constant(eval(NO_ROW));
        } catch (SluiceException e) {
            return this;
        }
    }

    static @Nullable Object[] evalAll(List<Expr> expressions, @Nullable Object[] row) {
        @Nullable Object[] values = new @Nullable Object[expressions.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = expressions.get(i).eval(row);
        }
        return values;
    }
}
