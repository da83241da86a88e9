package dev.sluice.planner.exec.index;

import static dev.sluice.planner.exec.RowStreams.intAt;
import static dev.sluice.planner.exec.RowStreams.rowAt;

import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.spill.RowBuffer;
import dev.sluice.planner.exec.spill.RowSorter;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Any number of held rows, among which a search finds the candidates for a sought one: those that pass one of some matches.
 * The caller still tests its whole condition on them. So where a match's value cannot be computed, as when another condition
 * guards a division, every pair is a candidate, and the error is raised only if the condition itself comes to it.
 *
 * <p>A candidate is an array whose last two fields are its row's {@link #number} and its {@link #row}.
 */
public final class RowIndex implements PlanRun.Resource {
    private final List<RowMatch> matches;
    private final List<MatchTree> trees = new ArrayList<>();

    /** The rows whose values could not be computed. They are in no tree. */
    private final RowBuffer irregular;

    /** The other rows that the first tree lacks. */
    private final RowBuffer outside;

    private int size;

    /**
     * Reads the rows, and closes them.
     *
     * @param onDisk whether they are known not to fit in memory
     */
    public RowIndex(SpillSpace space, List<RowMatch> matches, RowStream rows, boolean onDisk) {
        this.matches = matches;
        this.irregular = new RowBuffer(space);
        this.outside = new RowBuffer(space);
        matches.forEach(match -> trees.add(new MatchTree(space, match)));
        RowStreams.drain(rows, this::add);
        trees.forEach(tree -> tree.build(onDisk));
        irregular.flush();
        outside.flush();
    }

    private void add(@Nullable Object[] row) {
        int number = size;
        size = Math.incrementExact(size);
        @Nullable Object[] entries = valuesOf(match -> match.heldValues(row, MatchTree.SPARE_FIELDS));
        if (entries == null || entries[0] == null) {
            (entries == null ? irregular : outside).add(new Object[] {number, row});
        }
        for (int i = 0; entries != null && i < entries.length; i++) {
            if (entries[i] != null) {
                trees.get(i).add(rowAt(entries, i), number, row);
            }
        }
    }

    /** One side's values for each match, or null if any of them cannot be computed. */
    private @Nullable Object @Nullable [] valuesOf(Function<RowMatch, @Nullable Object> side) {
        @Nullable Object[] values = new @Nullable Object[matches.size()];
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = side.apply(matches.get(i));
            }
            return values;
        } catch (SluiceException e) {
            if (!RowMatch.isOfOneValue(e)) {
                throw e;
            }
            return null;
        }
    }

    /** The row's place among those that were read, from 0. */
    public static int number(@Nullable Object[] candidate) {
        return intAt(candidate, candidate.length - 2);
    }

    public static @Nullable Object[] row(@Nullable Object[] candidate) {
        return rowAt(candidate, candidate.length - 1);
    }

    public int size() {
        return size;
    }

    /** Every row, as a candidate. */
    public RowStream all() {
        return RowStreams.concat(List.of(trees.get(0).entries(), outside, irregular), RowStream::of);
    }

    /** The candidates for a sought row, each once. */
    public RowStreams.Next search(@Nullable Object[] row) {
        @Nullable Object[] sought = valuesOf(match -> match.soughtValues(row));
        if (sought == null) {
            return all()::next;
        }
        if (trees.size() == 1 && irregular.isEmpty()) {
            return search(0, sought);
        }
        List<RowStream> parts = new ArrayList<>(List.of(RowStream.of(irregular)));
        for (int i = 0; i < trees.size(); i++) {
            int tree = i;
            parts.add(RowStreams.filter(
                    RowStreams.of(search(tree, sought)), found -> !passesAny(tree, row(found), sought)));
        }
        return RowStreams.concat(parts, part -> part)::next;
    }

    private RowStreams.Next search(int tree, @Nullable Object[] sought) {
        return sought[tree] == null ? () -> null : trees.get(tree).search(rowAt(sought, tree));
    }

    /** Whether one of the first few trees has given this row already. */
    private boolean passesAny(int count, @Nullable Object[] row, @Nullable Object[] sought) {
        for (int i = 0; i < count; i++) {
            @Nullable Object[] held = sought[i] == null ? null : matches.get(i).heldValues(row, 0);
            if (held != null && matches.get(i).holds(held, rowAt(sought, i))) {
                return true;
            }
        }
        return false;
    }

    /** Rows that are about to be sought. If the index is on disk, they are put in its order, so that it is read just once. */
    public RowStream inSearchOrder(RowStream rows) {
        RowMatch match = matches.get(0);
        if (!trees.get(0).entries().isSpilled() || match.width() == 0) {
            return rows;
        }
        RowSorter sorter = trees.get(0).newSorter();
        RowStreams.drain(rows, row -> {
            @Nullable Object[] entry = new @Nullable Object[match.width() + 2];
            @Nullable Object[] sought = valuesOf(each -> each.soughtValues(row));
            if (sought != null && sought[0] != null) {
                System.arraycopy(rowAt(sought, 0), 0, entry, 0, match.width());
            }
            entry[match.width()] = match.hash(entry);
            entry[match.width() + 1] = row;
            sorter.add(entry);
        });
        return RowStreams.map(sorter.sorted(), RowIndex::row);
    }

    @Override
    public void close() {
        trees.forEach(MatchTree::close);
        irregular.close();
        outside.close();
    }
}
