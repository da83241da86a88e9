package dev.sluice.planner.exec;

import dev.sluice.spi.RowStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For EXPLAIN ANALYZE: counts another operator's rows and the time spent in it, which includes that of its inputs. */
public final class MeteredOperator extends SingleInputOperator {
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
        RowStream stream = input.open(run);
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

    @Override
    public Explanation explain(PlanRun run) {
        return input.explain(run)
                .measured(
                        runs == 0
                                ? List.of("never ran")
                                : Stream.of(
                                                Explanation.count(rows, "row"),
                                                runs == 1 ? "" : Explanation.count(runs, "run"),
                                                String.format(Locale.ROOT, "%.1f ms", nanos / 1e6))
                                        .filter(figure -> !figure.isEmpty())
                                        .toList());
    }

    @Override
    public List<Origin> origins(int field) {
        return input.origins(field);
    }

    @Override
    public Optional<TableRead> asTableRead() {
        return input.asTableRead();
    }
}
