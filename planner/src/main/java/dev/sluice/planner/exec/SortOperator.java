package dev.sluice.planner.exec;

import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts rows, keeping equal ones in the order that they came. When only the first are wanted, it holds few more than those. */
public final class SortOperator extends SingleInputOperator {
    private static final int SPARE_ROWS = 1_000;

    private final Comparator<@Nullable Object[]> order;
    private final long wanted;

    public SortOperator(Operator input, Comparator<@Nullable Object[]> order, long wanted, String keys) {
        super(input, "Sort locally by " + keys + (wanted == Long.MAX_VALUE ? "" : ", holding only the top " + wanted));
        this.order = order;
        this.wanted = wanted;
    }

    @Override
    public RowStream open(PlanRun run) {
        MemoryReservation memory = run.reserve("sort");
        List<@Nullable Object[]> rows = new ArrayList<>();
        RowStreams.drain(input.open(run), row -> {
            memory.hold(row);
            rows.add(row);
            if ((rows.size() - SPARE_ROWS) / 2 > wanted) {
                rows.sort(order);
                rows.subList((int) wanted, rows.size()).clear();
                memory.clear();
                rows.forEach(memory::hold);
            }
        });
        rows.sort(order);
        return RowStreams.of(rows.iterator(), memory::close);
    }

    @Override
    public List<Origin> origins(int field) {
        return wanted == Long.MAX_VALUE ? input.origins(field) : List.of();
    }
}
