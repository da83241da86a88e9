package dev.sluice.odata.slice;

import java.util.ArrayList;
import java.util.List;

/**
 * A range of keys that is still to be read. Each row lies on one side of any bound, so slices that share their bounds
 * hold all the rows, in whatever order the service compares keys.
 *
 * @param from included
 * @param to not included
 * @param highest the highest key that the service had in it, or nothing if that is not known. It bounds nothing.
 * @param overlap the last keys of the page before, some of which come again
 * @param seeksHighest whether to ask for its highest key along with its next page
 */
record Slice(
        List<Object> from, List<Object> to, List<Object> highest, List<List<Object>> overlap, boolean seeksHighest) {
    Slice(List<Object> from, List<Object> to, List<Object> highest) {
        this(from, to, highest, List.of(), false);
    }

    Slice seekingHighest() {
        return new Slice(from, to, highest, overlap, true);
    }

    /** The same rows in one slice more than there are cuts. */
    List<Slice> cutAt(List<List<Object>> cuts) {
        List<Slice> slices = new ArrayList<>();
        for (int i = 0; i <= cuts.size(); i++) {
            slices.add(new Slice(
                    i == 0 ? from : cuts.get(i - 1),
                    i == cuts.size() ? to : cuts.get(i),
                    i == cuts.size() ? highest : SlicePlan.OPEN,
                    i == 0 ? overlap : List.of(),
                    false));
        }
        return slices;
    }
}
