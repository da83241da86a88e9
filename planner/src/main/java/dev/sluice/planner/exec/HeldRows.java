package dev.sluice.planner.exec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows that travel through a plan as one value: those of a subquery, of a group, or of a recursive query's last round.
 * Two are equal only if they are the same object, so one costs nothing to hash.
 */
public final class HeldRows implements Iterable<List<@Nullable Object>> {
    private final List<@Nullable Object[]> rows = new ArrayList<>();

    public List<@Nullable Object[]> rows() {
        return rows;
    }

    @Override
    public Iterator<List<@Nullable Object>> iterator() {
        return rows.stream().map(row -> Arrays.<@Nullable Object>asList(row)).iterator();
    }
}
