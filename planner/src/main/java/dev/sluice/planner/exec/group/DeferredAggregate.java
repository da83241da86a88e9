package dev.sluice.planner.exec.group;

import static dev.sluice.planner.exec.RowStreams.intAt;

import com.google.common.primitives.Ints;
import dev.sluice.planner.eval.Accumulator;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.exec.RowStreams;
import dev.sluice.planner.exec.spill.RowSorter;
import dev.sluice.planner.exec.spill.SpillSpace;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.run.MemoryReservation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate whose state would grow with its groups: one with DISTINCT or an order, or one that gathers its values. The
 * arguments of all groups wait in one sorter, and each group's function is run only when its result is asked for. A function
 * that is merely DISTINCT is given its arguments at once, for as long as there is memory to remember them.
 */
final class DeferredAggregate implements IntFunction<Accumulator> {
    private static final int SET_SIZE = 160;

    private final AggregateCall call;
    private final Accumulator.Factory function;
    private final boolean waits;
    private final SpillSpace space;
    private final AggregateStorage storage;
    private final int arguments;

    /** An entry of the sorter has the arguments, the other fields of the order, and then the group's number. */
    private final int[] fields;

    private final @Nullable Comparator<@Nullable Object[]> order;

    /** Whether the order puts repeated arguments side by side, so that no set is needed to drop them. */
    private final boolean repeatsMeet;

    private @Nullable RowSorter sorter;
    private @Nullable RowStream sorted;
    private @Nullable Object @Nullable [] next;

    /** @param waits whether the function may be given nothing until all of the rows have come */
    DeferredAggregate(
            AggregateCall call, RelDataType inputType, Accumulator.Factory function, boolean waits, SpillSpace space) {
        this.call = call;
        this.function = function;
        this.waits = waits;
        this.space = space;
        this.storage = new AggregateStorage(space.child());
        this.arguments = call.getArgList().size();
        List<Integer> all = new ArrayList<>(call.getArgList());
        List<RelFieldCollation> keys = new ArrayList<>();
        for (RelFieldCollation key : call.getCollation().getFieldCollations()) {
            if (!all.contains(key.getFieldIndex())) {
                all.add(key.getFieldIndex());
            }
            keys.add(key.withFieldIndex(all.indexOf(key.getFieldIndex())));
        }
        this.fields = Ints.toArray(all);
        this.repeatsMeet = call.isDistinct() && fields.length == arguments;
        for (int i = 0; repeatsMeet && i < arguments; i++) {
            keys.add(new RelFieldCollation(i));
        }
        this.order = keys.isEmpty() ? null : Ordering.of(keys, inputType);
    }

    @Override
    public Accumulator apply(int group) {
        return new OneGroup(group);
    }

    private final class OneGroup implements Accumulator {
        private final int number;
        private final @Nullable Accumulator eager = waits ? null : function.start(storage);
        private Set<Object> seen = Set.of();

        OneGroup(int number) {
            this.number = number;
        }

        @Override
        public void add(@Nullable Object[] row) {
            if (call.hasFilter() && !Boolean.TRUE.equals(row[call.filterArg])) {
                return;
            }
            if (eager == null || !takeAtOnce(select(row, arguments), eager)) {
                @Nullable Object[] entry = select(row, fields.length + 1);
                entry[fields.length] = number;
                sorter = sorter == null ? RowSorter.byRank(space, any -> intAt(any, fields.length), order) : sorter;
                sorter.add(entry);
            }
        }

        /** Once any value has gone to the sorter, no set may grow, or it might take a value that is there too. */
        private boolean takeAtOnce(@Nullable Object[] values, Accumulator accumulator) {
            Object key = Ordering.key(values);
            if (seen.contains(key)) {
                return true;
            }
            long cost = MemoryReservation.costOf(values) + (seen.isEmpty() ? SET_SIZE : 0);
            if (sorter != null || !space.memory().tryShare(cost)) {
                return false;
            }
            seen = seen.isEmpty() ? new HashSet<>() : seen;
            seen.add(key);
            accumulator.add(values);
            return true;
        }

        @Override
        public @Nullable Object result() {
            Accumulator accumulator = eager == null ? function.start(storage) : eager;
            Predicate<@Nullable Object[]> isNew = call.isDistinct() && !repeatsMeet ? storage.newSet() : any -> true;
            @Nullable Object[] last = null;
            for (@Nullable Object[] values = nextOf(number); values != null; values = nextOf(number)) {
                boolean repeated =
                        repeatsMeet && last != null && Ordering.compareFields(last, values, 0, arguments) == 0;
                if (!repeated && isNew.test(values)) {
                    accumulator.add(values);
                }
                last = values;
            }
            Object result = accumulator.result();
            storage.clear();
            return result;
        }
    }

    private @Nullable Object[] select(@Nullable Object[] row, int width) {
        @Nullable Object[] values = new @Nullable Object[width];
        for (int i = 0; i < width && i < fields.length; i++) {
            values[i] = row[fields[i]];
        }
        return values;
    }

    /** The next arguments that wait for a group, if it has more. */
    private @Nullable Object @Nullable [] nextOf(int group) {
        if (sorted == null) {
            sorted = sorter == null ? RowStreams.NONE : sorter.sorted();
            next = sorted.next();
        }
        @Nullable Object[] entry = next;
        if (entry == null || intAt(entry, fields.length) != group) {
            return null;
        }
        next = sorted.next();
        return Arrays.copyOf(entry, arguments);
    }
}
