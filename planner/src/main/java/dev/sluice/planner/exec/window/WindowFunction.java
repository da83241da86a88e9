package dev.sluice.planner.exec.window;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.sluice.planner.algebra.WindowedFunction;
import dev.sluice.planner.eval.Accumulator;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.group.AggregateStorage;
import dev.sluice.planner.exec.group.RangeTotals;
import dev.sluice.planner.exec.spill.IntColumn;
import dev.sluice.planner.exec.spill.RowBuffer;
import dev.sluice.planner.exec.window.WindowFrame.Span;
import dev.sluice.planner.function.aggregate.Aggregates;
import dev.sluice.planner.type.TypeKind;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** One call with OVER. */
public final class WindowFunction {
    /** Up to this many rows, a frame that has dropped some is summed afresh. */
    private static final int NARROW_FRAME = 24;

    private final RexOver over;
    private final List<Expr> arguments;
    private final Expr filter;
    private final List<Expr> partitionKeys;
    private final List<Expr> orderKeys;
    private final Comparator<@Nullable Object[]> order;
    private final WindowFrame frame;
    private final Supplier<Accumulator.Factory> aggregate;
    private final Supplier<Boolean> merges;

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
        SqlAggFunction function = WindowedFunction.of(over).function();
        this.aggregate = Suppliers.memoize(() -> Aggregates.of(function, over.getType(), over.isDistinct()));
        this.merges = Suppliers.memoize(() -> Aggregates.merges(function, over.getType(), over.isDistinct()));
    }

    static RelFieldCollation collation(RexFieldCollation key, int field) {
        return new RelFieldCollation(field, key.getDirection(), key.getNullDirection());
    }

    /** Equal for the functions that need their rows in the same partitions and order. */
    Object sorting() {
        return List.of(over.getWindow().partitionKeys, over.getWindow().orderKeys);
    }

    List<Expr> partitionKeys() {
        return partitionKeys;
    }

    List<Expr> orderKeys() {
        return orderKeys;
    }

    /** Compares arrays that start with the values of the {@link #orderKeys}. */
    Comparator<@Nullable Object[]> order() {
        return order;
    }

    /** Whether a value may be as large as its whole frame. */
    boolean gathers() {
        TypeKind result = TypeKind.of(over);
        return result.isString() || result.isJson() || result.isComposite() || result == TypeKind.BINARY;
    }

    /** The function's value for each row of a partition, to be asked for in their order. */
    IntFunction<@Nullable Object> values(WindowPartition partition) {
        int size = partition.size();
        return switch (over.getKind()) {
            case ROW_NUMBER -> index -> index + 1L;
            case RANK -> index -> partition.firstPeer(index) + 1L;
            case DENSE_RANK -> index -> partition.group(index) + 1L;
            case PERCENT_RANK -> index -> size == 1 ? 0.0 : partition.firstPeer(index) / (size - 1.0);
            case CUME_DIST -> index -> partition.afterPeers(index) / (double) size;
            case NTILE -> index -> tile(index, size, positive(partition.row(0), 0));
            case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> new OtherRowValue(partition);
            default -> new RunningAggregate(partition);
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
        private final RowBuffer candidates;

        /** For each index, how many candidates come before it. */
        private final IntColumn before;

        OtherRowValue(WindowPartition partition) {
            this.partition = partition;
            this.candidates = partition.own(new RowBuffer(partition.space()));
            this.before = partition.own(new IntColumn(partition.space()));
            before.add(0);
            for (int i = 0; i < partition.size(); i++) {
                Object value = arguments.get(0).eval(partition.row(i));
                if (value != null || !over.ignoreNulls()) {
                    candidates.add(new @Nullable Object[] {value});
                }
                before.add(candidates.size());
            }
            candidates.flush();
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
            long place = step < 0 ? before.get(index) + step : before.get(index + 1) + step - 1;
            if (place >= 0 && place < candidates.size()) {
                return candidates.get((int) place)[0];
            }
            return arguments.size() > 2 ? arguments.get(2).eval(partition.row(index)) : null;
        }

        private @Nullable Object inFrame(int index, long skipped) {
            boolean last = over.isA(SqlKind.LAST_VALUE);
            List<Span> spans = frame.spans(partition, index);
            long left = skipped;
            for (Span span : last ? Lists.reverse(spans) : spans) {
                int count = before.get(span.to()) - before.get(span.from());
                if (left < count) {
                    return candidates.get(last ? before.get(span.to()) - 1 : before.get(span.from()) + (int) left)[0];
                }
                left -= count;
            }
            return null;
        }
    }

    /**
     * An aggregate over each frame in turn. A frame that only grows adds its new rows. A wide one that drops rows, or has a gap,
     * is put together from the totals of its parts, if the function allows.
     */
    private final class RunningAggregate implements IntFunction<@Nullable Object> {
        private final WindowPartition partition;
        private final AggregateStorage storage;
        private @Nullable RangeTotals totals;
        private @Nullable Accumulator accumulator;
        private List<Span> covered = List.of();
        private @Nullable Object result;

        RunningAggregate(WindowPartition partition) {
            this.partition = partition;
            this.storage = new AggregateStorage(partition.space());
            partition.own(storage::clear);
        }

        @Override
        public @Nullable Object apply(int index) {
            List<Span> spans = frame.spans(partition, index);
            if (spans.equals(covered)) {
                return result;
            }
            Span now = spans.get(0);
            Span old = covered.size() == 1 ? covered.get(0) : null;
            if (accumulator != null && old != null && now.to() >= old.to() && now.from() == old.from()) {
                addRows(accumulator, old.to(), now.to());
            } else {
                storage.clear();
                accumulator = start();
                for (Span span : spans) {
                    if (span.to() - span.from() > NARROW_FRAME && !covered.isEmpty() && merges.get()) {
                        totals().addTo(accumulator, span.from(), span.to());
                    } else {
                        addRows(accumulator, span.from(), span.to());
                    }
                }
            }
            covered = spans;
            result = accumulator.result();
            return result;
        }

        private Accumulator start() {
            return aggregate.get().start(storage);
        }

        private RangeTotals totals() {
            if (totals == null) {
                totals = partition.own(new RangeTotals(partition.size(), this::start, this::add, partition.space()));
            }
            return totals;
        }

        private void addRows(Accumulator total, int from, int to) {
            for (int i = from; i < to; i++) {
                add(total, i);
            }
        }

        private void add(Accumulator total, int index) {
            @Nullable Object[] row = partition.row(index);
            if (filter.isTrue(row)) {
                total.add(Expr.evalAll(arguments, row));
            }
        }
    }
}
