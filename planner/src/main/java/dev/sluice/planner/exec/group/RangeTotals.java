package dev.sluice.planner.exec.group;

import com.google.common.math.IntMath;
import dev.sluice.planner.eval.Accumulator;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.spill.SpillSpace;
import java.math.RoundingMode;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Totals any range of a list of rows in logarithmic time. It keeps an accumulator for each leaf of a few rows, for each pair of
 * leaves, and so on up. Each is made when a range first covers it, so no row outside the ranges is ever looked at.
 */
public final class RangeTotals implements PlanRun.Resource {
    private static final int MIN_LEAF_ROWS = 8;
    private static final int ASSURED_LEAVES = 64;
    private static final int BYTES_PER_LEAF = 256;

    private final Supplier<Accumulator> starter;
    private final ObjIntConsumer<Accumulator> adder;
    private final SpillSpace space;
    private final int leafRows;
    private final int leaves;
    private final long bytes;

    /** A binary tree with its root at 1, and the leaves in its second half. */
    private final @Nullable Accumulator[] nodes;

    /** The last range from its first whole leaf on, which the next one mostly shares. */
    private @Nullable Accumulator middle;

    private int middleLeaf;
    private int middleTo;

    /**
     * Makes one. Its leaves are as small as memory allows.
     *
     * @param starter starts an accumulator that is {@link Accumulator.Mergeable}
     * @param adder gives an accumulator the row at an index
     */
    public RangeTotals(int size, Supplier<Accumulator> starter, ObjIntConsumer<Accumulator> adder, SpillSpace space) {
        this.starter = starter;
        this.adder = adder;
        this.space = space;
        int rows = MIN_LEAF_ROWS;
        while (size / rows > ASSURED_LEAVES && !space.memory().tryShare((long) (size / rows) * BYTES_PER_LEAF)) {
            rows *= 2;
        }
        this.leafRows = rows;
        this.leaves = size / rows;
        this.bytes = leaves > ASSURED_LEAVES ? (long) leaves * BYTES_PER_LEAF : 0;
        this.nodes = new @Nullable Accumulator[2 * leaves];
    }

    /** Gives an accumulator the rows from one index up to another, in their order. */
    public void addTo(Accumulator total, int from, int to) {
        int firstLeaf = IntMath.divide(from, leafRows, RoundingMode.CEILING);
        int afterLeaves = to / leafRows;
        if (firstLeaf >= afterLeaves) {
            addRows(total, from, to);
            return;
        }
        if (middle == null || firstLeaf != middleLeaf || to < middleTo || to - middleTo > leafRows) {
            Accumulator merged = starter.get();
            mergeNodes(merged, leaves + firstLeaf, leaves + afterLeaves);
            middle = merged;
            middleLeaf = firstLeaf;
            middleTo = afterLeaves * leafRows;
        }
        addRows(middle, middleTo, to);
        middleTo = to;
        addRows(total, from, firstLeaf * leafRows);
        total.merge(middle);
    }

    /** Merges the nodes of one level: the odd ones at the ends by themselves, and those between by their parents. */
    private void mergeNodes(Accumulator total, int from, int to) {
        if (from < to) {
            if (from % 2 == 1) {
                total.merge(node(from));
            }
            mergeNodes(total, (from + 1) / 2, to / 2);
            if (to % 2 == 1) {
                total.merge(node(to - 1));
            }
        }
    }

    private Accumulator node(int index) {
        Accumulator node = nodes[index];
        if (node == null) {
            node = starter.get();
            if (index >= leaves) {
                addRows(node, (index - leaves) * leafRows, (index - leaves + 1) * leafRows);
            } else {
                node.merge(node(2 * index));
                node.merge(node(2 * index + 1));
            }
            nodes[index] = node;
        }
        return node;
    }

    private void addRows(Accumulator total, int from, int to) {
        for (int i = from; i < to; i++) {
            adder.accept(total, i);
        }
    }

    @Override
    public void close() {
        space.memory().shrink(bytes);
    }
}
