package dev.sluice.planner.exec.join;

import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.index.RowMatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One input of a join.
 *
 * @param preserved whether its rows appear even without a match, in which case it cannot be sent keys
 * @param matches how an index of its rows is searched with the other side's
 * @param constant whether one index of its rows serves every run, in a join whose other side changes from run to run
 */
record JoinSide(
        Operator input,
        int width,
        boolean isLeft,
        boolean preserved,
        List<JoinKey> keys,
        KeyLookup lookup,
        List<RowMatch> matches,
        boolean constant) {
    /** This side's half of an equality, which with {@code matchesNull} is IS NOT DISTINCT FROM. */
    record JoinKey(Expr value, boolean matchesNull) {}

    /** A row's key, or null if it can match nothing. */
    @Nullable
    Object @Nullable [] key(@Nullable Object[] row) {
        @Nullable Object[] values = new @Nullable Object[keys.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = keys.get(i).value().eval(row);
            if (values[i] == null && !keys.get(i).matchesNull()) {
                return null;
            }
        }
        return values;
    }

    /** The joined row, from one of this side's and one of the other's. */
    @Nullable
    Object[] join(@Nullable Object[] own, @Nullable Object[] other) {
        return isLeft ? RowStreams.joined(own, other) : RowStreams.joined(other, own);
    }

    /** Whether an index would leave fewer candidates than the keys alone do. */
    boolean comparesMoreThanKeys() {
        return matches.get(0).width() > keys.size();
    }

    String ordinal() {
        return isLeft ? "first" : "second";
    }
}
