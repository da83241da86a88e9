package dev.sluice.planner.exec.window;

import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.SingleInputOperator;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds its input, and adds a field to each row for each window function. */
public final class WindowOperator extends SingleInputOperator {
    private static final int WORKING_SIZE = 96;

    private final List<WindowFunction> functions;

    public WindowOperator(Operator input, List<WindowFunction> functions, String description) {
        super(input, description);
        this.functions = functions;
    }

    @Override
    public RowStream open(PlanRun run) {
        MemoryReservation memory = run.reserve("window function");
        List<@Nullable Object[]> rows = new ArrayList<>();
        RowStreams.drain(input.open(run), narrow -> {
            @Nullable Object[] row = RowStreams.joined(narrow, new @Nullable Object[functions.size()]);
            memory.hold(row);
            memory.grow(WORKING_SIZE + 24L * functions.size());
            rows.add(row);
        });
        for (int i = 0; i < functions.size() && !rows.isEmpty(); i++) {
            functions.get(i).fill(rows, rows.get(0).length - functions.size() + i, run);
        }
        return RowStreams.of(rows.iterator(), memory::close);
    }
}
