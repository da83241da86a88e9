package dev.sluice.planner.exec.index;

import static dev.sluice.planner.exec.RowStreams.intAt;

import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.spill.RowBuffer;
import dev.sluice.planner.exec.spill.RowSorter;
import dev.sluice.planner.exec.spill.SpillSpace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries of an index for one {@link RowMatch}, sorted by the hash of their keys and then by their bounds' values. Above
 * them stand levels of summaries. Each has, for a few nodes below it, the range of their hashes and the value that would best
 * pass each bound. A search skips every node whose summary fails, so it takes logarithmic time for each row that it finds,
 * for points in a range and for ranges around a point alike. Every level is a {@link RowBuffer}, and so may be on disk.
 *
 * <p>An entry holds the match's values, and then its hash, its row's number and its row. A summary has its values in the same
 * places, and then its lowest and highest hash.
 */
final class MatchTree implements PlanRun.Resource {
    static final int SPARE_FIELDS = 3;

    private final SpillSpace space;
    private final RowMatch match;
    private final RowMatch.RangeBound[] bounds;
    private final int keys;
    private final int width;

    /** The logarithm of a node's number of children. Hashes are quick to test, so without bounds there are more. */
    private final int shift;

    private final RowSorter sorter;
    private final List<RowBuffer> levels = new ArrayList<>();

    /** No entry before this position has a hash as high as this. Searches that come in order start from here. */
    private int passedPosition;

    private int passedHash = Integer.MIN_VALUE;

    MatchTree(SpillSpace space, RowMatch match) {
        this.space = space;
        this.match = match;
        this.bounds = match.bounds().toArray(RowMatch.RangeBound[]::new);
        this.keys = match.keys().size();
        this.width = match.width();
        this.shift = bounds.length == 0 ? 4 : 2;
        this.sorter = newSorter();
    }

    /** Sorts arrays that start with the match's values and their hash. */
    RowSorter newSorter() {
        int hash = width;
        int first = keys;
        return RowSorter.byRank(
                space,
                entry -> intAt(entry, hash),
                first == hash ? null : (left, right) -> Ordering.compareFields(left, right, first, hash));
    }

    void add(@Nullable Object[] entry, int number, @Nullable Object[] row) {
        entry[width] = match.hash(entry);
        entry[width + 1] = number;
        entry[width + 2] = row;
        sorter.add(entry);
    }

    /** Ends the adding. */
    void build(boolean onDisk) {
        RowBuffer level = new RowBuffer(space);
        if (onDisk || sorter.isSpilled()) {
            level.spill();
        }
        levels.add(level);
        RowStreams.drain(sorter.sorted(), level::add);
        level.flush();
        while (level.size() > 1 << shift) {
            RowBuffer above = new RowBuffer(space);
            for (int first = 0; first < level.size(); first += 1 << shift) {
                above.add(summarize(level, first, Math.min(level.size(), first + (1 << shift)), levels.size() == 1));
            }
            above.flush();
            levels.add(above);
            level = above;
        }
    }

    private @Nullable Object[] summarize(RowBuffer nodes, int from, int to, boolean areEntries) {
        @Nullable Object[] summary = new @Nullable Object[width + 2];
        System.arraycopy(nodes.get(from), keys, summary, keys, bounds.length + 1);
        for (int node = from + 1; node < to && bounds.length > 0; node++) {
            @Nullable Object[] values = nodes.get(node);
            for (int i = keys; i < width; i++) {
                if ((Ordering.compare(values[i], summary[i]) < 0) == bounds[i - keys].isUpper()) {
                    summary[i] = values[i];
                }
            }
        }
        summary[width + 1] = nodes.get(to - 1)[areEntries ? width : width + 1];
        return summary;
    }

    RowBuffer entries() {
        return levels.get(0);
    }

    /** The entries that pass the match, in the tree's order. */
    RowStreams.Next search(@Nullable Object[] sought) {
        return new TreeSearch(sought);
    }

    private final class TreeSearch implements RowStreams.Next {
        private final @Nullable Object[] sought;
        private final int hash;
        private long position;

        TreeSearch(@Nullable Object[] sought) {
            this.sought = sought;
            this.hash = match.hash(sought);
            this.position = hash >= passedHash ? passedPosition : 0;
        }

        /** From each position, goes down from the largest node that starts there until one fails, and skips that one. */
        @Override
        public @Nullable Object @Nullable [] next() {
            while (position < entries().size()) {
                int level = Math.min(levels.size() - 1, Long.numberOfTrailingZeros(position) / shift);
                @Nullable Object[] node = node(level);
                boolean passes = passes(node, level);
                while (passes && level > 0) {
                    node = node(--level);
                    passes = passes(node, level);
                }
                position += 1L << (level * shift);
                if (passes && Ordering.compareFields(node, sought, 0, keys) == 0) {
                    return node;
                }
            }
            return null;
        }

        private @Nullable Object[] node(int level) {
            return levels.get(level).get((int) (position >> (level * shift)));
        }

        /** A failure that every later node would share also ends the search. */
        private boolean passes(@Nullable Object[] node, int level) {
            int lowest = intAt(node, width);
            if (lowest > hash) {
                return end();
            }
            if (lowest < hash && (level == 0 || intAt(node, width + 1) < hash)) {
                passedHash = hash;
                passedPosition = (int) Math.min(entries().size(), position + (1L << (level * shift)));
                return false;
            }
            for (int i = keys; i < width; i++) {
                RowMatch.RangeBound bound = bounds[i - keys];
                if (!bound.holds(node[i], sought[i])) {
                    return lowest == hash && bound.leads() && bound.isUpper() && end();
                }
            }
            return true;
        }

        private boolean end() {
            position = entries().size();
            return false;
        }
    }

    @Override
    public void close() {
        sorter.close();
        levels.forEach(RowBuffer::close);
    }
}
