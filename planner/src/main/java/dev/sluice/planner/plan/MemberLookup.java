package dev.sluice.planner.plan;

import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.index.RowSet;
import dev.sluice.planner.exec.spill.HeldRows;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** IN over a subquery, by sets of its members that last as long as its rows do. */
final class MemberLookup implements Expr {
    private static final ImmutableBitSet NO_NULLS = ImmutableBitSet.of();

    private final Expr subquery;
    private final List<Expr> memberSides;
    private final List<Expr> outerSides;
    private @Nullable MemberSet last;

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
        if (last == null || !last.rows.equals(rows)) {
            last = rows.derive(this, MemberSet.class, space -> new MemberSet(rows, space));
        }
        return last.contain(Expr.evalAll(outerSides, row));
    }

    private final class MemberSet implements PlanRun.Resource {
        private final HeldRows rows;
        private final SpillSpace space;
        private final RowSet whole;

        /** Each pattern of NULLs that some member has. */
        private final Set<ImmutableBitSet> patterns = new LinkedHashSet<>();

        /** For a pattern and some fields to ignore, the other fields of the members that have that pattern. */
        private final Map<List<ImmutableBitSet>, RowSet> partial = new HashMap<>();

        MemberSet(HeldRows rows, SpillSpace space) {
            this.rows = rows;
            this.space = space;
            this.whole = new RowSet(space);
            whole.addAll(RowStreams.filter(members(), member -> {
                ImmutableBitSet nulls = nullsOf(member);
                patterns.add(nulls);
                return nulls.isEmpty();
            }));
        }

        private RowStream members() {
            return RowStreams.map(RowStream.of(rows.rows()), row -> Expr.evalAll(memberSides, row));
        }

        /** With a NULL on either side, the answer is unknown unless some other pair of values differs. */
        @Nullable
        Boolean contain(@Nullable Object[] wanted) {
            ImmutableBitSet nulls = nullsOf(wanted);
            if (nulls.isEmpty() && whole.contains(wanted)) {
                return true;
            }
            for (ImmutableBitSet pattern : patterns) {
                if (!(nulls.isEmpty() && pattern.isEmpty()) && mayEqual(wanted, pattern, nulls.union(pattern))) {
                    return null;
                }
            }
            return false;
        }

        private boolean mayEqual(@Nullable Object[] wanted, ImmutableBitSet pattern, ImmutableBitSet ignored) {
            return ignored.cardinality() == wanted.length
                    || partial.computeIfAbsent(List.of(pattern, ignored), unused -> {
                                RowSet set = new RowSet(space);
                                set.addAll(RowStreams.map(
                                        RowStreams.filter(
                                                members(),
                                                member -> nullsOf(member).equals(pattern)),
                                        member -> without(member, ignored)));
                                return set;
                            })
                            .contains(without(wanted, ignored));
        }

        @Override
        public void close() {
            whole.close();
            partial.values().forEach(RowSet::close);
        }
    }

    private static ImmutableBitSet nullsOf(@Nullable Object[] values) {
        ImmutableBitSet nulls = NO_NULLS;
        for (int i = 0; i < values.length; i++) {
            nulls = values[i] == null ? nulls.set(i) : nulls;
        }
        return nulls;
    }

    private static @Nullable Object[] without(@Nullable Object[] values, ImmutableBitSet ignored) {
        @Nullable Object[] rest = values.clone();
        ignored.forEachInt(field -> rest[field] = null);
        return rest;
    }
}
