package dev.sluice.planner.plan;

import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.HeldRows;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** IN over a subquery, by a hash table that lasts as long as the subquery's rows stay the same. */
final class MemberLookup implements Expr {
    private final Expr subquery;
    private final List<Expr> memberSides;
    private final List<Expr> outerSides;
    private final Map<Object, @Nullable Object[]> whole = new HashMap<>();
    private final Map<Object, @Nullable Object[]> withNulls = new HashMap<>();
    private @Nullable HeldRows indexed;

    MemberLookup(Expr subquery, List<Expr> memberSides, List<Expr> outerSides) {
        this.subquery = subquery;
        this.memberSides = memberSides;
        this.outerSides = outerSides;
    }

    @Override
    public @Nullable Object eval(@Nullable Object[] row) {
        if (!(subquery.eval(row) instanceof HeldRows rows)) {
            return null;
        }
        if (!rows.equals(indexed)) {
            index(rows);
        }
        @Nullable Object[] wanted = Expr.evalAll(outerSides, row);
        boolean known = !hasNull(wanted);
        if (known && whole.containsKey(Ordering.key(wanted))) {
            return true;
        }
        // With a NULL on either side, the answer is unknown unless some other pair of values differs.
        boolean unknown = withNulls.values().stream().anyMatch(member -> mayEqual(wanted, member))
                || (!known && whole.values().stream().anyMatch(member -> mayEqual(wanted, member)));
        return unknown ? null : false;
    }

    private void index(HeldRows rows) {
        whole.clear();
        withNulls.clear();
        for (@Nullable Object[] row : rows.rows()) {
            @Nullable Object[] member = Expr.evalAll(memberSides, row);
            (hasNull(member) ? withNulls : whole).put(Ordering.key(member), member);
        }
        indexed = rows;
    }

    private static boolean hasNull(@Nullable Object[] values) {
        return Arrays.asList(values).contains(null);
    }

    private static boolean mayEqual(@Nullable Object[] left, @Nullable Object[] right) {
        return IntStream.range(0, left.length)
                .allMatch(i -> left[i] == null || right[i] == null || Ordering.same(left[i], right[i]));
    }
}
