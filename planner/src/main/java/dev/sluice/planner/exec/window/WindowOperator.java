package dev.sluice.planner.exec.window;

import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.SingleInputOperator;
import dev.sluice.planner.exec.spill.DepartingRows;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Adds a field to each row for each window function. Rows that fit in memory stay in their order. Others are sorted once for
 * each window, and pass through it a partition at a time.
 */
public final class WindowOperator extends SingleInputOperator {
    private static final int WORKING_SIZE = 96;

    private final int added;
    private final List<WindowPass> passes;

    public WindowOperator(Operator input, List<WindowFunction> functions, String description) {
        super(input, description);
        this.added = functions.size();
        Map<Object, Map<Integer, WindowFunction>> byWindow = new LinkedHashMap<>();
        for (int i = 0; i < added; i++) {
            byWindow.computeIfAbsent(functions.get(i).sorting(), unused -> new LinkedHashMap<>())
                    .put(added - i, functions.get(i));
        }
        this.passes = byWindow.values().stream().map(WindowPass::new).toList();
    }

    @Override
    public RowStream open(PlanRun run) {
        SpillSpace space = run.space("window function");
        RowStream wide = RowStreams.map(input.open(run), row -> RowStreams.joined(row, new @Nullable Object[added]));
        List<@Nullable Object[]> held = new ArrayList<>();
        boolean fits = true;
        for (@Nullable Object[] row = wide.next(); row != null; row = fits ? wide.next() : null) {
            held.add(row);
            fits = space.memory().tryShare(MemoryReservation.costOf(row) + WORKING_SIZE + 24L * added);
        }
        RowStream rest = fits ? RowStreams.NONE : wide;
        if (fits) {
            wide.close();
        }
        for (int i = 0; fits && i < passes.size(); i++) {
            fits = passes.get(i).fill(held, space);
        }
        RowStream rows = RowStreams.of(new DepartingRows(held, space));
        if (!fits) {
            rows = RowStreams.andThen(rows, () -> rest, rest::close);
            for (WindowPass pass : passes) {
                rows = pass.stream(rows, space.child());
            }
        }
        return RowStreams.of(rows::next, rows::close, space);
    }
}
