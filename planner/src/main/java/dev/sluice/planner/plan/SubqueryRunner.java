package dev.sluice.planner.plan;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.sluice.planner.algebra.Rels;
import dev.sluice.planner.algebra.SubqueryFunction;
import dev.sluice.planner.algebra.Variable;
import dev.sluice.planner.exec.Explanation;
import dev.sluice.planner.exec.HeldRows;
import dev.sluice.planner.exec.Operator;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.run.MemoryReservation;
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
    private final SubqueryFunction subquery;
    private final String name;
    private final PlanContext context;
    private final Map<Variable, VariableCell> cells = new LinkedHashMap<>();
    private final Map<List<@Nullable Object>, Optional<Object>> results = new HashMap<>();
    private @Nullable Operator plan;
    private @Nullable MemoryReservation memory;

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
            return subquery.result() == SubqueryFunction.Result.VALUE
                    ? VariableCell.example(Rels.types(subquery.rel()).get(0))
                    : null;
        }
        // Values that merely compare as equal, such as 1.0 and 1.00, can give different results.
        List<@Nullable Object> key = Arrays.<@Nullable Object>asList(arguments);
        Optional<Object> result = results.get(key);
        if (result == null) {
            run.execution().checkRunning();
            Iterator<@Nullable Object> values = key.iterator();
            cells.values().forEach(cell -> cell.set(values.next()));
            result = run(run);
            remember(key, result, run);
        }
        return result.orElse(null);
    }

    private Optional<Object> run(PlanRun run) {
        try (RowStream rows = Objects.requireNonNull(plan).open(run)) {
            return switch (subquery.result()) {
                case EXISTS -> Optional.of(rows.next() != null);
                case VALUE -> only(rows);
                case ARRAY -> Optional.of(Lists.newArrayList(Iterables.transform(all(rows, run), row -> row.get(0))));
                case ROWS -> Optional.of(all(rows, run));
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

    private static HeldRows all(RowStream rows, PlanRun run) {
        HeldRows held = new HeldRows();
        try (MemoryReservation reading = run.reserve("subquery")) {
            RowStreams.drain(rows, row -> {
                reading.hold(row);
                held.rows().add(row);
            });
        }
        return held;
    }

    /** The results may take a tenth of the pool between them. Past that, the earlier ones are forgotten. */
    private void remember(List<@Nullable Object> key, Optional<Object> result, PlanRun run) {
        memory = memory == null ? run.reserve("subquery") : memory;
        Object value = result.orElse(false);
        long cost = MemoryReservation.costOf(key)
                + MemoryReservation.costOf(value instanceof HeldRows held ? held.rows() : value);
        if (memory.used() + cost > run.execution().memory().limit() / 10 || !subquery.isDeterministic()) {
            results.clear();
            memory.clear();
        }
        memory.grow(cost);
        if (subquery.isDeterministic()) {
            results.put(key, result);
        }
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
