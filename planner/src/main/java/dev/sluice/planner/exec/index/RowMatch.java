package dev.sluice.planner.exec.index;

import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Filter;
import dev.sluice.spi.SluiceException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some comparisons that a held row must pass to match a sought one. Each side's values go in an array: first those of the keys,
 * and then those of the bounds.
 */
public record RowMatch(List<EqualKey> keys, List<RangeBound> bounds) {
    /** An equality, which with {@code matchesNull} is IS NOT DISTINCT FROM. */
    public record EqualKey(Expr held, Expr sought, boolean matchesNull) {}

    /**
     * An inequality, with the held value on its left.
     *
     * @param leads whether the held value is the first bound's, by which an index is sorted
     */
    public record RangeBound(Expr held, Filter.Operator operator, Expr sought, boolean leads) {
        /** Whether it is the lower held values that pass. */
        boolean isUpper() {
            return operator == Filter.Operator.LT || operator == Filter.Operator.LE;
        }

        boolean holds(@Nullable Object heldValue, @Nullable Object soughtValue) {
            return operator.holds(Ordering.compare(heldValue, soughtValue));
        }
    }

    public int width() {
        return keys.size() + bounds.size();
    }

    /** A held row's values, with some spare fields after them; or null if it can match nothing. */
    public @Nullable Object @Nullable [] heldValues(@Nullable Object[] row, int spare) {
        return values(row, true, spare);
    }

    /** Null if the row can match nothing. */
    public @Nullable Object @Nullable [] soughtValues(@Nullable Object[] row) {
        return values(row, false, 0);
    }

    private @Nullable Object @Nullable [] values(@Nullable Object[] row, boolean held, int spare) {
        @Nullable Object[] values = new @Nullable Object[width() + spare];
        for (int i = 0; i < keys.size(); i++) {
            EqualKey key = keys.get(i);
            values[i] = (held ? key.held : key.sought).eval(row);
            if (values[i] == null && !key.matchesNull) {
                return null;
            }
        }
        for (int i = 0; i < bounds.size(); i++) {
            Object value = (held ? bounds.get(i).held : bounds.get(i).sought).eval(row);
            if (value == null) {
                return null;
            }
            values[keys.size() + i] = value;
        }
        return values;
    }

    /** Whether a failure is that of one row's value, which another condition might have kept from being computed. */
    public static boolean isOfOneValue(SluiceException failure) {
        return failure.code().sqlState().startsWith("22") || failure.code() == ErrorCode.TOO_MANY_ROWS;
    }

    int hash(@Nullable Object[] values) {
        return Ordering.hash(values, 0, keys.size());
    }

    public boolean holds(@Nullable Object[] held, @Nullable Object[] sought) {
        for (int i = 0; i < bounds.size(); i++) {
            if (!bounds.get(i).holds(held[keys.size() + i], sought[keys.size() + i])) {
                return false;
            }
        }
        return Ordering.compareFields(held, sought, 0, keys.size()) == 0;
    }

    /** Whether, in the order of the values, a held row comes before all that match. Every bound must lead. */
    public boolean isBefore(@Nullable Object[] held, @Nullable Object[] sought) {
        int order = Ordering.compareFields(held, sought, 0, keys.size());
        for (int i = 0; order == 0 && i < bounds.size(); i++) {
            RangeBound bound = bounds.get(i);
            order = bound.isUpper() || bound.holds(held[keys.size() + i], sought[keys.size() + i]) ? 0 : -1;
        }
        return order < 0;
    }
}
