package dev.sluice.planner.exec.window;

import dev.sluice.planner.eval.Expr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one partition in the window's order. Peers are rows that the order does not tell apart, and make a group. */
final class WindowPartition {
    private final List<@Nullable Object[]> rows = new ArrayList<>();
    private final int[] groups;
    private final int[] groupStarts;

    WindowPartition(List<@Nullable Object[]> unsorted, List<Expr> keys, Comparator<@Nullable Object[]> order) {
        int size = unsorted.size();
        List<@Nullable Object[]> values = new ArrayList<>();
        unsorted.forEach(row -> values.add(Expr.evalAll(keys, row)));
        Integer[] places = new Integer[size];
        Arrays.setAll(places, i -> i);
        Arrays.sort(places, (left, right) -> order.compare(values.get(left), values.get(right)));
        groups = new int[size];
        groupStarts = new int[size + 1];
        Arrays.fill(groupStarts, 1, size + 1, size);
        for (int i = 1; i < size; i++) {
            groups[i] = groups[i - 1];
            if (order.compare(values.get(places[i - 1]), values.get(places[i])) != 0) {
                groupStarts[++groups[i]] = i;
            }
        }
        Arrays.stream(places).forEach(place -> rows.add(unsorted.get(place)));
    }

    int size() {
        return rows.size();
    }

    @Nullable
    Object[] row(int index) {
        return rows.get(index);
    }

    /** The number of a row's group, from 0. */
    int group(int index) {
        return groups[index];
    }

    /** A group past the last starts at the partition's end. */
    int startOfGroup(int group) {
        return groupStarts[group];
    }

    int firstPeer(int index) {
        return groupStarts[groups[index]];
    }

    int afterPeers(int index) {
        return groupStarts[groups[index] + 1];
    }
}
