package dev.sluice.planner.exec;

import dev.sluice.planner.exec.spill.SpillFile;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RequestRecord;
import dev.sluice.spi.RowStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** For EXPLAIN ANALYZE: counts another operator's rows, and the requests, time and spilling that it and its inputs take. */
public final class MeteredOperator extends SingleInputOperator {
    private final AtomicLong requests = new AtomicLong();
    private final AtomicLong spilled = new AtomicLong();
    private @Nullable Execution counting;
    private long runs;
    private long rows;
    private long nanos;

    public MeteredOperator(Operator input) {
        super(input, "");
    }

    @Override
    public RowStream open(PlanRun run) {
        runs++;
        long opening = System.nanoTime();
        RowStream stream = input.open(run.under(counting(run)));
        nanos += System.nanoTime() - opening;
        return RowStreams.of(
                () -> {
                    long start = System.nanoTime();
                    @Nullable Object[] row = stream.next();
                    nanos += System.nanoTime() - start;
                    rows += row == null ? 0 : 1;
                    return row;
                },
                stream::close);
    }

    private Execution counting(PlanRun run) {
        if (counting == null) {
            counting = run.execution().child(new Counter(run.execution().listener(), requests, spilled));
            run.hold(counting::close);
        }
        return counting;
    }

    private record Counter(Execution.Listener next, AtomicLong requests, AtomicLong spilled)
            implements Execution.Listener {
        @Override
        public void spilled(long bytes) {
            spilled.addAndGet(bytes);
            next.spilled(bytes);
        }

        @Override
        public void request(RequestRecord request) {
            requests.incrementAndGet();
            next.request(request);
        }

        @Override
        public void warning(String message) {
            next.warning(message);
        }

        @Override
        public void rowsRead(long rows) {
            next.rowsRead(rows);
        }

        @Override
        public void waiting(Duration duration, String reason) {
            next.waiting(duration, reason);
        }
    }

    @Override
    public Explanation explain(PlanRun run) {
        String figures = (runs == 1 ? "" : count(runs, "run") + ", ") + count(rows, "row") + ", "
                + count(requests.get(), "request") + String.format(Locale.ROOT, ", %.1f ms", nanos / 1e6)
                + (spilled.get() == 0 ? "" : ", " + SpillFile.describe(spilled.get()) + " spilled");
        return input.explain(run).measured(runs == 0 ? "never ran" : figures);
    }

    private static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    @Override
    public List<ColumnOrigin> origins(int field) {
        return input.origins(field);
    }

    @Override
    public Optional<TableRead> asTableRead() {
        return input.asTableRead();
    }
}
