package dev.sluice.planner.plan;

import com.google.common.math.LongMath;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelFieldCollation;

/**
 * How many of a step's rows will be read, as a LIMIT above it implies.
 *
 * @param order of which only the first rows matter; with none, any will do
 * @param binding whether the step may leave out the other rows. If not, the number is only a guess.
 */
record RowDemand(long rows, List<RelFieldCollation> order, boolean binding) {
    static final RowDemand ALL = new RowDemand(Long.MAX_VALUE, List.of(), false);

    static RowDemand first(long offset, long fetch, List<RelFieldCollation> order) {
        long rows = LongMath.saturatedAdd(offset, fetch);
        return rows == Long.MAX_VALUE || rows == 0 ? ALL : new RowDemand(rows, order, true);
    }

    /** The demand on the input of a step that may drop rows. */
    RowDemand loosened() {
        return order.isEmpty() ? new RowDemand(rows, order, false) : ALL;
    }

    /** The demand on an input whose fields lie elsewhere. The mapping gives -1 for a field that the input lacks. */
    RowDemand mapped(IntUnaryOperator mapping) {
        List<RelFieldCollation> moved = new ArrayList<>();
        for (RelFieldCollation key : order) {
            int field = mapping.applyAsInt(key.getFieldIndex());
            if (field < 0) {
                return ALL;
            }
            moved.add(key.withFieldIndex(field));
        }
        return new RowDemand(rows, moved, binding);
    }
}
