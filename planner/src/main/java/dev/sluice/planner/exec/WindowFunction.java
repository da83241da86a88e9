package dev.sluice.planner.exec;

import dev.sluice.planner.eval.Accumulator;
import dev.sluice.planner.eval.Aggregates;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.DataType;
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
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** One call with OVER. */
final class WindowFunction {
    /** The aggregates whose result depends on the order of their rows. */
    private static final Set<SqlKind> ORDERED =
            Set.of(SqlKind.LISTAGG, SqlKind.STRING_AGG, SqlKind.ARRAY_AGG, SqlKind.COLLECT);

    private final RexOver over;
    private final List<Expr> arguments;
    private final List<Expr> partitionKeys;
    private final List<Expr> orderKeys;
    private final Comparator<@Nullable Object[]> order;
    private final WindowBound start;
    private final WindowBound end;

    WindowFunction(RexOver over, Compiler compiler) {
        RexWindow window = over.getWindow();
        if (window.getExclude() != RexWindowExclusion.EXCLUDE_NO_OTHER) {
            throw Compiler.unsupported("EXCLUDE in a window");
        }
        List<RexNode> keys = window.orderKeys.stream().map(key -> key.left).toList();
        this.over = over;
        this.arguments = compiler.compile(over.getOperands());
        this.partitionKeys = compiler.compile(window.partitionKeys);
        this.orderKeys = compiler.compile(keys);
        this.order = Ordering.of(
                IntStream.range(0, keys.size())
                        .mapToObj(i -> collation(window.orderKeys.get(i), i))
                        .toList(),
                RexUtil.createStructType(Types.FACTORY, keys));
        this.start = WindowBound.of(window, false, compiler);
        this.end = WindowBound.of(window, true, compiler);
    }

    static RelFieldCollation collation(RexFieldCollation key, int field) {
        return new RelFieldCollation(field, key.getDirection(), key.getNullDirection());
    }

    /** Sets one field of every row to the function's value. */
    void fill(List<@Nullable Object[]> rows, int field, Run run) {
        Map<Object, List<@Nullable Object[]>> partitions = new LinkedHashMap<>();
        rows.forEach(row -> partitions
                .computeIfAbsent(Ordering.key(Expr.evalAll(partitionKeys, row)), key -> new ArrayList<>(1))
                .add(row));
        // A frame that runs to the end grows, and so need not be summed afresh, when the rows are taken backwards.
        boolean backwards =
                over.getWindow().getUpperBound().isUnboundedFollowing() && !ORDERED.contains(over.getKind());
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
            case DENSE_RANK -> index -> (long) partition.denseRank(index);
            case PERCENT_RANK -> index -> size == 1 ? 0.0 : partition.firstPeer(index) / (size - 1.0);
            case CUME_DIST -> index -> partition.afterPeers(index) / (double) size;
            case NTILE -> index -> tile(index, size, number(partition, index, 0, 1));
            case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> pick(partition);
            default -> new RunningAggregate(partition, backwards, memory);
        };
    }

    /** The first tiles take one row more, where the rows do not divide evenly. */
    private static long tile(int index, int size, int tiles) {
        if (tiles < 1) {
            throw new SluiceException(ErrorCode.INVALID_VALUE, "NTILE needs at least one tile.");
        }
        int small = size / tiles;
        int inLarge = (size % tiles) * (small + 1);
        return 1L + (index < inLarge ? index / (small + 1) : size % tiles + (index - inLarge) / small);
    }

    /** The functions that give another row's value. Places are counted among the rows that IGNORE NULLS leaves. */
    private IntFunction<@Nullable Object> pick(WindowPartition partition) {
        List<@Nullable Object> candidates = new ArrayList<>();
        int[] before = new int[partition.size() + 1];
        for (int i = 0; i < partition.size(); i++) {
            Object value = arguments.get(0).eval(partition.row(i));
            if (value != null || !over.ignoreNulls()) {
                candidates.add(value);
            }
            before[i + 1] = candidates.size();
        }
        SqlKind kind = over.getKind();
        if (kind == SqlKind.LAG || kind == SqlKind.LEAD) {
            return index -> {
                long step = (kind == SqlKind.LAG ? -1L : 1L) * number(partition, index, 1, 1);
                if (step == 0) {
                    return arguments.get(0).eval(partition.row(index));
                }
                long place = step < 0 ? before[index] + step : before[index + 1] + step - 1;
                return place >= 0 && place < candidates.size()
                        ? candidates.get((int) place)
                        : fallback(partition, index);
            };
        }
        return index -> {
            int first = before[start.at(partition, index)];
            int after = before[end.at(partition, index)];
            long place = kind == SqlKind.LAST_VALUE ? after - 1L : first + number(partition, index, 1, 1) - 1L;
            return place >= first && place < after ? candidates.get((int) place) : null;
        };
    }

    private @Nullable Object fallback(WindowPartition partition, int index) {
        Object value = arguments.size() > 2 ? arguments.get(2).eval(partition.row(index)) : null;
        return value == null ? null : Casts.cast(value, Types.of(over.getType()));
    }

    private int number(WindowPartition partition, int index, int argument, int absent) {
        Object value = argument < arguments.size() ? arguments.get(argument).eval(partition.row(index)) : null;
        return value == null ? absent : (Integer) Casts.cast(value, DataType.INTEGER);
    }

    /** An aggregate over each frame in turn. It starts afresh only when a frame drops a row of the one before. */
    private final class RunningAggregate implements IntFunction<@Nullable Object> {
        private final Accumulator.Factory factory =
                Aggregates.of(over.getAggOperator(), over.getType(), over.isDistinct());
        private final WindowPartition partition;
        private final boolean backwards;
        private final MemoryReservation memory;
        private @Nullable Accumulator accumulator;
        private @Nullable Object result;
        private int from;
        private int to;

        RunningAggregate(WindowPartition partition, boolean backwards, MemoryReservation memory) {
            this.partition = partition;
            this.backwards = backwards;
            this.memory = memory;
        }

        @Override
        public @Nullable Object apply(int index) {
            int first = start.at(partition, index);
            int after = Math.max(first, end.at(partition, index));
            if (accumulator != null && first == from && after == to) {
                return result;
            }
            if (accumulator == null || first > from || after < to || (first < from && !backwards)) {
                memory.clear();
                accumulator = factory.start(memory::hold);
                from = first;
                to = first;
            }
            while (to < after) {
                accumulator.add(Expr.evalAll(arguments, partition.row(to++)));
            }
            while (from > first) {
                accumulator.add(Expr.evalAll(arguments, partition.row(--from)));
            }
            result = accumulator.result();
            return result;
        }
    }
}
