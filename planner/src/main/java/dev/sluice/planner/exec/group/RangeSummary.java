package dev.sluice.planner.exec.group;

import static dev.sluice.planner.exec.RowStreams.rowAt;

import dev.sluice.planner.eval.Accumulator;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.ReuseOperator;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.index.Bisection;
import dev.sluice.planner.exec.index.RowMatch;
import dev.sluice.planner.exec.spill.RowBuffer;
import dev.sluice.planner.exec.spill.RowSorter;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.calcite.rel.core.AggregateCall;
import org.jspecify.annotations.Nullable;

/**
 * Answers a subquery that totals, or takes the top few of, the rows on one side of an outer value or between two: a running
 * total, a rank, or the latest row as of a time. Sorted once, the rows of each run lie together, and {@link RangeTotals} sums them up.
 */
public final class RangeSummary implements ReuseOperator.ReusedRows {
    /** What is made of a range. The accumulators take whole rows, and their results are lists of rows. */
    @FunctionalInterface
    public interface Summary extends Supplier<Accumulator> {
        static Summary totals(List<AggregateCall> calls) {
            List<Supplier<Accumulator>> starters =
                    calls.stream().map(CompiledAggregate::plain).toList();
            return () -> new AllTotals(starters.stream().map(Supplier::get).toList());
        }

        static Summary top(Comparator<@Nullable Object[]> order, int skipped, int kept) {
            return () -> new TopRows(order, skipped, skipped + kept, new ArrayList<>(1));
        }
    }

    private final RowMatch match;
    private final Summary summary;
    private final RowBuffer entries;
    private final RangeTotals totals;
    private boolean incomputable;

    /**
     * Reads and sorts the rows.
     *
     * @param match the whole of the condition. Its bounds are all on one value.
     * @param projection what the summary sees of a row
     */
    public RangeSummary(SpillSpace space, RowStream rows, RowMatch match, List<Expr> projection, Summary summary) {
        this.match = match;
        this.summary = summary;
        int width = match.width();
        RowSorter sorter = RowSorter.byOrder(
                space, (left, right) -> Ordering.compareFields(left, right, 0, width), Long.MAX_VALUE);
        RowStreams.drain(rows, row -> {
            @Nullable Object[] entry = orNull(() -> match.heldValues(row, 1));
            if (entry != null) {
                entry[width] = row;
                sorter.add(entry);
            }
        });
        RowBuffer sorted = new RowBuffer(space);
        RowStreams.drain(sorter.sorted(), sorted::add);
        sorted.flush();
        this.entries = sorted;
        this.totals = new RangeTotals(
                sorted.size(),
                summary,
                (total, index) -> total.add(Expr.evalAll(projection, rowAt(sorted.get(index), width))),
                space);
    }

    /** A value that cannot be computed is left to the subquery as it was written, which may never come to it. */
    private @Nullable Object @Nullable [] orNull(RowStreams.Next values) {
        try {
            return incomputable ? null : values.next();
        } catch (SluiceException e) {
            if (!RowMatch.isOfOneValue(e)) {
                throw e;
            }
            incomputable = true;
            return null;
        }
    }

    @Override
    public @Nullable RowStream open() {
        @Nullable Object[] sought = orNull(() -> match.soughtValues(Expr.NO_ROW));
        if (incomputable) {
            return null;
        }
        Accumulator total = summary.get();
        if (sought != null) {
            int from = Bisection.first(0, entries.size(), index -> !match.isBefore(entries.get(index), sought));
            int to = Bisection.first(from, entries.size(), index -> !match.holds(entries.get(index), sought));
            totals.addTo(total, from, to);
        }
        return RowStreams.of(((List<?>) Objects.requireNonNull(total.result()))
                .stream().<@Nullable Object[]>map(row -> (Object[]) row).iterator());
    }

    @Override
    public void close() {
        totals.close();
        entries.close();
    }

    private record AllTotals(List<Accumulator> totals) implements Accumulator.Mergeable {
        @Override
        public void add(@Nullable Object[] row) {
            totals.forEach(total -> total.add(row));
        }

        @Override
        public void merge(Accumulator later) {
            for (int i = 0; i < totals.size(); i++) {
                totals.get(i).merge(((AllTotals) later).totals.get(i));
            }
        }

        @Override
        public Object result() {
            return List.<Object>of(
                    (Object) totals.stream().map(Accumulator::result).toArray());
        }
    }

    private record TopRows(Comparator<@Nullable Object[]> order, int skipped, int most, List<@Nullable Object[]> rows)
            implements Accumulator.Mergeable {
        @Override
        public void add(@Nullable Object[] row) {
            rows.add(Bisection.first(0, rows.size(), index -> order.compare(rows.get(index), row) > 0), row);
            if (rows.size() > most) {
                rows.remove(most);
            }
        }

        @Override
        public void merge(Accumulator later) {
            ((TopRows) later).rows.forEach(this::add);
        }

        @Override
        public Object result() {
            return rows.subList(Math.min(skipped, rows.size()), rows.size());
        }
    }
}
