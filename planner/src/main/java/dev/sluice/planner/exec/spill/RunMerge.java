package dev.sluice.planner.exec.spill;

import dev.sluice.planner.exec.RowStreams;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Merges sorted runs by a tournament, which costs one comparison for each halving. Of equal rows, the earlier run's wins. */
final class RunMerge implements RowStreams.Next {
    /** The next row of one run, or null once it has ended. */
    private static final class Head {
        final RowStreams.Next run;
        final int place;

        @Nullable
        Object @Nullable [] row;

        int rank;

        Head(RowStreams.Next run, int place) {
            this.run = run;
            this.place = place;
        }
    }

    private final @Nullable ToIntFunction<@Nullable Object[]> rank;
    private final @Nullable Comparator<@Nullable Object[]> order;

    /** A binary tree with its root at 1. The second half holds the runs, and every other node the winner of its children. */
    private final Head[] winners;

    RunMerge(
            List<RowStreams.Next> runs,
            @Nullable ToIntFunction<@Nullable Object[]> rank,
            @Nullable Comparator<@Nullable Object[]> order) {
        this.rank = rank;
        this.order = order;
        this.winners = new Head[2 * runs.size()];
        for (int i = 0; i < runs.size(); i++) {
            winners[runs.size() + i] = new Head(runs.get(i), i);
            advance(winners[runs.size() + i]);
        }
        for (int node = runs.size() - 1; node > 0; node--) {
            play(node);
        }
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        Head first = winners[1];
        @Nullable Object[] row = first.row;
        if (row != null) {
            advance(first);
            for (int node = (winners.length / 2 + first.place) / 2; node > 0; node /= 2) {
                play(node);
            }
        }
        return row;
    }

    private void advance(Head head) {
        @Nullable Object[] row = head.run.next();
        head.row = row;
        head.rank = row == null || rank == null ? 0 : rank.applyAsInt(row);
    }

    private void play(int node) {
        Head left = winners[2 * node];
        Head right = winners[2 * node + 1];
        winners[node] = comesFirst(left, right) ? left : right;
    }

    private boolean comesFirst(Head left, Head right) {
        if (left.row == null || right.row == null) {
            return right.row == null;
        }
        if (left.rank != right.rank) {
            return left.rank < right.rank;
        }
        int comparison = order == null ? 0 : order.compare(left.row, right.row);
        return comparison == 0 ? left.place < right.place : comparison < 0;
    }
}
