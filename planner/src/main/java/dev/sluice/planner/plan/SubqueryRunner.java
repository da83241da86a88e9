package dev.sluice.planner.plan;

import static java.util.stream.Collectors.joining;

import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.SubqueryFunction;
import dev.sluice.planner.algebra.Variable;
import dev.sluice.planner.exec.Explanation;
import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.spill.HeldRows;
import dev.sluice.planner.exec.spill.RowStore;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.run.MemoryReservation;
import dev.sluice.spi.run.RowSize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a subquery once for each distinct list of outer values, as far as memory lets it remember the results. */
final class SubqueryRunner {
    /** What the buffer and the indexes of a result with rows take, beside the rows. */
    private static final int STORE_SIZE = 1_024;

    private final SubqueryFunction subquery;
    private final String name;
    private final PlanContext context;
    private final Map<Variable, VariableCell> cells = new LinkedHashMap<>();
    private Map<List<@Nullable Object>, Optional<Object>> results = new HashMap<>();
    private @Nullable Operator plan;
    private @Nullable SpillSpace space;
    private long counted;
    private boolean full;

    SubqueryRunner(SubqueryFunction subquery, String name, PlanContext context) {
        this.subquery = subquery;
        this.name = name;
        this.context = context;
        subquery.parameters().forEach(parameter -> cells.put(parameter, new VariableCell(parameter)));
    }

    void build() {
        long needed = switch (subquery.result()) {
            case EXISTS -> 1;
            case VALUE -> 2;
            case ARRAY, ROWS -> Long.MAX_VALUE;
        };
        plan = new PlanBuilder(context, cells)
                .build(subquery.rel(), new RowDemand(needed, List.of(), false))
                .operator();
    }

    String name() {
        return name;
    }

    /** Before the plan runs, the result is a made-up one, so that EXPLAIN can show where it would be sent. */
    @Nullable
    Object call(@Nullable Object[] arguments) {
        PlanRun run = context.running().orElse(null);
        if (run == null) {
            return subquery.result() == SubqueryFunction.SubqueryResult.VALUE
                    ? VariableCell.example(Rels.types(subquery.rel()).get(0))
                    : null;
        }
        // Values that merely compare as equal, such as 1.0 and 1.00, can give different results.
        List<@Nullable Object> key = Arrays.<@Nullable Object>asList(arguments);
        Optional<Object> result = results.get(key);
        if (result == null || !subquery.isDeterministic()) {
            run.execution().checkRunning();
            space = space == null ? run.space("subquery") : space;
            if (full || space.memory().used() > run.execution().memory().limit() / 10) {
                forget(space);
            }
            Iterator<@Nullable Object> values = key.iterator();
            cells.values().forEach(cell -> cell.set(values.next()));
            result = run(run, space);
            remember(key, result, space);
        }
        return result.orElse(null);
    }

    private Optional<Object> run(PlanRun run, SpillSpace kept) {
        try (SpillSpace scope = run.space("subquery");
                RowStream rows = Objects.requireNonNull(plan).open(run.within(scope))) {
            return switch (subquery.result()) {
                case EXISTS -> Optional.of(rows.next() != null);
                case VALUE -> only(rows);
                case ARRAY -> Optional.of(array(rows, scope.memory()));
                case ROWS -> Optional.of(all(rows, kept));
            };
        }
    }

    private static Optional<Object> only(RowStream rows) {
        @Nullable Object[] row = rows.next();
        if (row != null && rows.next() != null) {
            throw new SluiceException(
                    ErrorCode.TOO_MANY_ROWS, "A subquery that stands for one value gave more than one row.");
        }
        return Optional.ofNullable(row == null ? null : row[0]);
    }

    /** An array is one value, and so must fit in the heap. */
    private static List<@Nullable Object> array(RowStream rows, MemoryReservation memory) {
        List<@Nullable Object> array = new ArrayList<>();
        RowStreams.drain(rows, row -> {
            memory.grow(8 + RowSize.ofValue(row[0]));
            array.add(row[0]);
        });
        return array;
    }

    private static HeldRows all(RowStream rows, SpillSpace space) {
        RowStore store = new RowStore(space);
        RowStreams.drain(rows, store.rows()::add);
        store.rows().flush();
        return store.since(0);
    }

    /** The results may take a tenth of the pool between them. The latest is always kept, even if it is on disk. */
    private void remember(List<@Nullable Object> key, Optional<Object> result, SpillSpace kept) {
        Object value = result.orElse(false);
        long cost = MemoryReservation.costOf(key) + (value instanceof HeldRows ? STORE_SIZE : RowSize.ofValue(value));
        boolean fits = kept.memory().tryShare(cost);
        counted += fits ? cost : 0;
        full = !fits
                || !subquery.isDeterministic()
                || (value instanceof HeldRows rows && rows.store().rows().isSpilled());
        results.put(key, result);
    }

    private void forget(SpillSpace kept) {
        for (Optional<Object> result : results.values()) {
            if (result.orElse(false) instanceof HeldRows rows) {
                rows.store().close();
            }
        }
        results = new HashMap<>();
        kept.memory().shrink(counted);
        counted = 0;
    }

    Explanation explain(PlanRun run) {
        String how = cells.isEmpty()
                ? "once"
                : subquery.parameters().stream()
                        .map(Variable::label)
                        .collect(joining(", ", "once for each distinct value of: ", ""));
        return new Explanation(
                "Run " + name + " " + how,
                List.of(),
                List.of(Objects.requireNonNull(plan).explain(run)));
    }
}
