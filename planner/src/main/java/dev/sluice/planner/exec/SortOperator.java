package dev.sluice.planner.exec;

import dev.sluice.planner.exec.spill.RowSorter;
import dev.sluice.spi.RowStream;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts rows, keeping equal ones in the order that they came. When only the first are wanted, it holds few more than those. */
public final class SortOperator extends SingleInputOperator {
    private final Comparator<@Nullable Object[]> order;
    private final long wanted;

    public SortOperator(Operator input, Comparator<@Nullable Object[]> order, long wanted, String keys) {
        super(input, "Sort locally by " + keys + (wanted == Long.MAX_VALUE ? "" : ", holding only the top " + wanted));
        this.order = order;
        this.wanted = wanted;
    }

    @Override
    public RowStream open(PlanRun run) {
        RowSorter sorter = RowSorter.byOrder(run.space("sort"), order, wanted);
        RowStreams.drain(input.open(run), sorter::add);
        return sorter.sorted();
    }

    @Override
    public List<ColumnOrigin> origins(int field) {
        return wanted == Long.MAX_VALUE ? input.origins(field) : List.of();
    }
}
