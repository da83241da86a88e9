package dev.sluice.planner.exec;

import dev.sluice.planner.algebra.Expansion;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.exec.spill.HeldRows;
import dev.sluice.spi.RowStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs an {@link Expansion}: a row for each position in some arrays that are computed from each input row. */
public final class ExpandOperator extends SingleInputOperator {
    /**
     * One of the arrays.
     *
     * @param value gives an Iterable, or NULL for an empty one
     * @param width how many fields a member adds
     * @param ofRows whether a member is a list of those fields
     */
    public record ExpandedValue(Expr value, int width, boolean ofRows) {}

    private final List<ExpandedValue> arrays;
    private final int inputWidth;
    private final int width;
    private final boolean numbered;
    private final boolean outer;

    public ExpandOperator(Operator input, Expansion rel, List<ExpandedValue> arrays, String description) {
        super(input, description);
        this.arrays = arrays;
        this.inputWidth = Rels.width(rel.getInput());
        this.width = Rels.width(rel);
        this.numbered = rel.isNumbered();
        this.outer = rel.isOuter();
    }

    @Override
    public RowStream open(PlanRun run) {
        return RowStreams.flatMap(input.open(run), row -> {
            List<Iterator<?>> members = new ArrayList<>();
            List<PlanRun.Resource> used = new ArrayList<>(0);
            for (ExpandedValue array : arrays) {
                Object value = array.value().eval(row);
                members.add(value instanceof Iterable<?> all ? all.iterator() : Collections.emptyIterator());
                if (value instanceof HeldRows rows) {
                    used.add(rows.use());
                }
            }
            long[] position = {0};
            return RowStreams.of(
                    () -> {
                        run.execution().checkRunning();
                        boolean more = members.stream().anyMatch(Iterator::hasNext);
                        position[0]++;
                        return more || (outer && position[0] == 1)
                                ? next(row, members, more ? position[0] : null)
                                : null;
                    },
                    () -> used.forEach(PlanRun.Resource::close));
        });
    }

    private @Nullable Object[] next(@Nullable Object[] input, List<Iterator<?>> members, @Nullable Long position) {
        @Nullable Object[] row = new @Nullable Object[width];
        System.arraycopy(input, 0, row, 0, inputWidth);
        int field = inputWidth;
        for (int i = 0; i < arrays.size(); i++) {
            Object member = members.get(i).hasNext() ? members.get(i).next() : null;
            if (!arrays.get(i).ofRows()) {
                row[field] = member;
            } else if (member instanceof List<?> fields) {
                System.arraycopy(fields.toArray(), 0, row, field, fields.size());
            }
            field += arrays.get(i).width();
        }
        if (numbered) {
            row[field] = position;
        }
        return row;
    }

    @Override
    public List<ColumnOrigin> origins(int field) {
        return field < inputWidth ? input.origins(field) : List.of();
    }
}
