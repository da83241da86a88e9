package dev.sluice.planner.exec.window;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.sluice.planner.algebra.WindowedFunction;
import dev.sluice.planner.eval.Accumulator;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.PlanRun;
import dev.sluice.planner.exec.window.WindowFrame.Span;
import dev.sluice.planner.function.aggregate.Aggregates;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** One call with OVER. */
public final class WindowFunction {
    /** The aggregates whose result does not depend on the order of their rows. */
    private static final Set<String> UNORDERED = Set.of("COUNT", "SUM", "AVG", "MIN", "MAX", "BOOL_AND", "BOOL_OR");

    private final RexOver over;
    private final List<Expr> arguments;
    private final Expr filter;
    private final List<Expr> partitionKeys;
    private final List<Expr> orderKeys;
    private final Comparator<@Nullable Object[]> order;
    private final WindowFrame frame;

    public WindowFunction(RexOver over, Compiler compiler) {
        RexWindow window = over.getWindow();
        List<RexNode> keys = window.orderKeys.stream().map(key -> key.left).toList();
        List<Expr> operands = compiler.compile(over.getOperands());
        boolean filtered = WindowedFunction.of(over).isFiltered();
        this.over = over;
        this.arguments = filtered ? operands.subList(0, operands.size() - 1) : operands;
        this.filter = filtered ? Iterables.getLast(operands) : new Expr.Constant(true);
        this.partitionKeys = compiler.compile(window.partitionKeys);
        this.orderKeys = compiler.compile(keys);
        this.order = Ordering.of(
                IntStream.range(0, keys.size())
                        .mapToObj(i -> collation(window.orderKeys.get(i), i))
                        .toList(),
                RexUtil.createStructType(Types.FACTORY, keys));
        this.frame = WindowFrame.of(over, compiler);
    }

    static RelFieldCollation collation(RexFieldCollation key, int field) {
        return new RelFieldCollation(field, key.getDirection(), key.getNullDirection());
    }

    /** Sets one field of every row to the function's value. */
    void fill(List<@Nullable Object[]> rows, int field, PlanRun run) {
        Map<Object, List<@Nullable Object[]>> partitions = new LinkedHashMap<>();
        rows.forEach(row -> partitions
                .computeIfAbsent(Ordering.key(Expr.evalAll(partitionKeys, row)), key -> new ArrayList<>(1))
                .add(row));
        // A frame that runs to the end grows, and so need not be summed afresh, when the rows are taken backwards.
        boolean backwards = over.getWindow().getUpperBound().isUnboundedFollowing()
                && UNORDERED.contains(over.getOperator().getName());
        try (MemoryReservation memory = run.reserve("window function")) {
            for (List<@Nullable Object[]> members : partitions.values()) {
                WindowPartition partition = new WindowPartition(members, orderKeys, order);
                IntFunction<@Nullable Object> values = values(partition, backwards, memory);
                for (int i = 0; i < partition.size(); i++) {
                    run.execution().checkRunning();
                    int index = backwards ? partition.size() - 1 - i : i;
                    partition.row(index)[field] = values.apply(index);
                }
            }
        }
    }

    private IntFunction<@Nullable Object> values(
            WindowPartition partition, boolean backwards, MemoryReservation memory) {
        int size = partition.size();
        return switch (over.getKind()) {
            case ROW_NUMBER -> index -> index + 1L;
            case RANK -> index -> partition.firstPeer(index) + 1L;
            case DENSE_RANK -> index -> partition.group(index) + 1L;
            case PERCENT_RANK -> index -> size == 1 ? 0.0 : partition.firstPeer(index) / (size - 1.0);
            case CUME_DIST -> index -> partition.afterPeers(index) / (double) size;
            case NTILE -> index -> tile(index, size, positive(partition.row(0), 0));
            case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> new OtherRowValue(partition);
            default -> new RunningAggregate(partition, backwards, memory);
        };
    }

    /** The first tiles take one row more, where the rows do not divide evenly. */
    private static @Nullable Long tile(int index, int size, @Nullable Long tiles) {
        if (tiles == null) {
            return null;
        }
        long small = size / tiles;
        long inLarge = (size % tiles) * (small + 1);
        return 1 + (index < inLarge ? index / (small + 1) : size % tiles + (index - inLarge) / small);
    }

    /** An argument that is a number, which is 1 if it is left out. */
    private @Nullable Long number(@Nullable Object[] row, int argument) {
        Object value = argument < arguments.size() ? arguments.get(argument).eval(row) : Long.valueOf(1);
        return value instanceof Number number ? number.longValue() : null;
    }

    private @Nullable Long positive(@Nullable Object[] row, int argument) {
        Long number = number(row, argument);
        if (number != null && number < 1) {
            throw new SluiceException(
                    ErrorCode.INVALID_VALUE,
                    over.getOperator().getName() + " needs a number from 1 up, not " + number + ".");
        }
        return number;
    }

    /** The functions that give another row's value. Places are counted among the rows that IGNORE NULLS leaves. */
    private final class OtherRowValue implements IntFunction<@Nullable Object> {
        private final WindowPartition partition;
        private final List<@Nullable Object> candidates = new ArrayList<>();

        /** For each index, how many candidates come before it. */
        private final int[] before;

        OtherRowValue(WindowPartition partition) {
            this.partition = partition;
            this.before = new int[partition.size() + 1];
            for (int i = 0; i < partition.size(); i++) {
                Object value = arguments.get(0).eval(partition.row(i));
                if (value != null || !over.ignoreNulls()) {
                    candidates.add(value);
                }
                before[i + 1] = candidates.size();
            }
        }

        @Override
        public @Nullable Object apply(int index) {
            boolean shifts = over.isA(SqlKind.LAG) || over.isA(SqlKind.LEAD);
            Long number = shifts ? number(partition.row(index), 1) : positive(partition.row(index), 1);
            if (number == null) {
                return null;
            }
            return shifts ? shifted(index, over.isA(SqlKind.LAG) ? -number : number) : inFrame(index, number - 1);
        }

        private @Nullable Object shifted(int index, long step) {
            if (step == 0) {
                return arguments.get(0).eval(partition.row(index));
            }
            long place = step < 0 ? before[index] + step : before[index + 1] + step - 1;
            if (place >= 0 && place < candidates.size()) {
                return candidates.get((int) place);
            }
            return arguments.size() > 2 ? arguments.get(2).eval(partition.row(index)) : null;
        }

        private @Nullable Object inFrame(int index, long skipped) {
            boolean last = over.isA(SqlKind.LAST_VALUE);
            List<Span> spans = frame.spans(partition, index);
            long left = skipped;
            for (Span span : last ? Lists.reverse(spans) : spans) {
                int count = before[span.to()] - before[span.from()];
                if (left < count) {
                    return candidates.get(last ? before[span.to()] - 1 : before[span.from()] + (int) left);
                }
                left -= count;
            }
            return null;
        }
    }

    /** An aggregate over each frame in turn. It starts afresh only when a frame drops a row of the one before, or has a gap. */
    private final class RunningAggregate implements IntFunction<@Nullable Object> {
        private final Accumulator.Factory factory =
                Aggregates.of(WindowedFunction.of(over).function(), over.getType(), over.isDistinct());
        private final WindowPartition partition;
        private final boolean backwards;
        private final MemoryReservation memory;
        private Accumulator accumulator;
        private List<Span> covered = List.of();
        private @Nullable Object result;

        RunningAggregate(WindowPartition partition, boolean backwards, MemoryReservation memory) {
            this.partition = partition;
            this.backwards = backwards;
            this.memory = memory;
            this.accumulator = factory.start(memory::hold);
        }

        @Override
        public @Nullable Object apply(int index) {
            List<Span> spans = frame.spans(partition, index);
            if (spans.equals(covered)) {
                return result;
            }
            Span now = spans.get(0);
            Span old = covered.size() == 1 ? covered.get(0) : null;
            if (old != null
                    && now.to() >= old.to()
                    && (backwards ? now.from() <= old.from() : now.from() == old.from())) {
                add(new Span(now.from(), old.from()));
                add(new Span(old.to(), now.to()));
            } else {
                memory.clear();
                accumulator = factory.start(memory::hold);
                spans.forEach(this::add);
            }
            covered = spans;
            result = accumulator.result();
            return result;
        }

        private void add(Span span) {
            for (int i = span.from(); i < span.to(); i++) {
                if (filter.isTrue(partition.row(i))) {
                    accumulator.add(Expr.evalAll(arguments, partition.row(i)));
                }
            }
        }
    }
}
