package dev.sluice.planner.exec;

import dev.sluice.planner.type.Types;
import dev.sluice.spi.Column;
import dev.sluice.spi.RowStream;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** One step of a plan. It can be opened more than once. */
public interface Operator {
    /** Why a step might be worth reading first, best reason first. */
    enum Extent {
        FEW_ROWS,
        CHEAP,
        FILTERED,
        WHOLE;

        public Extent orSmaller(Extent other) {
            return compareTo(other) <= 0 ? this : other;
        }
    }

    /**
     * A table's column, to which a join can send its keys.
     *
     * @param supplied whether a join further down already sends it some
     */
    record ColumnOrigin(TableRead read, Column column, boolean supplied) {
        public boolean isInput() {
            return read.table().inputs().columns().contains(column);
        }
    }

    RowStream open(PlanRun run);

    Explanation explain(PlanRun run);

    Extent extent(PlanRun run);

    /**
     * The columns that a field is copied from, such that leaving out a table's rows with other values in the column can
     * only remove, or set to NULL, rows with other values in the field.
     */
    default List<ColumnOrigin> origins(int field) {
        return List.of();
    }

    /** Whether it reads all of its input before it gives a row. */
    default boolean startsSlowly() {
        return false;
    }

    /** The table that it reads, if it gives just that table's rows. */
    default Optional<TableRead> asTableRead() {
        return Optional.empty();
    }

    /** The origins of a field, or of a cast of one. An input shows the value that it is sent, so it can follow any cast. */
    default List<ColumnOrigin> origins(RexNode node) {
        if (node instanceof RexCall cast && cast.isA(SqlKind.CAST)) {
            RexNode operand = cast.getOperands().get(0);
            boolean widening = Types.isWidening(operand.getType(), cast.getType());
            return origins(operand).stream()
                    .filter(origin -> widening || origin.isInput())
                    .toList();
        }
        return node instanceof RexInputRef ref ? origins(ref.getIndex()) : List.of();
    }
}
