package dev.sluice.planner.function.aggregate;

import com.google.common.collect.Lists;
import dev.sluice.planner.eval.Accumulator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate that keeps the arguments of all its rows, and makes its result from them. With no rows it is NULL. */
final class Gathered implements Accumulator {
    @FunctionalInterface
    interface Finisher {
        @Nullable
        Object finish(List<@Nullable Object[]> rows);
    }

    /**
     * One such function.
     *
     * @param joins whether the result holds every value, or only picks among them
     * @param sorts whether the finisher needs the rows in the order of their first arguments
     */
    private record Gathering(boolean keepsNull, boolean joins, boolean sorts, Finisher finisher) implements Factory {
        @Override
        public Accumulator start(Storage storage) {
            return new Gathered(this, storage);
        }

        @Override
        public boolean gathers() {
            return true;
        }
    }

    private final Gathering function;
    private final Storage storage;
    private final List<@Nullable Object[]> rows;

    private Gathered(Gathering function, Storage storage) {
        this.function = function;
        this.storage = storage;
        this.rows = storage.newList();
    }

    static Accumulator.Factory all(Finisher finisher) {
        return new Gathering(true, true, false, finisher);
    }

    /** Passes over the rows whose first argument is NULL. */
    static Accumulator.Factory present(Finisher finisher) {
        return new Gathering(false, true, false, finisher);
    }

    /** As {@link #present}, for a function that picks among ordered values, which therefore need not fit in memory. */
    static Accumulator.Factory ranked(boolean sorts, Finisher finisher) {
        return new Gathering(false, false, sorts, finisher);
    }

    /** The first argument of each row, in a list of its own. */
    static List<@Nullable Object> values(List<@Nullable Object[]> rows) {
        return new ArrayList<>(firstArguments(rows));
    }

    /** The first argument of each row, as a view. */
    static List<@Nullable Object> firstArguments(List<@Nullable Object[]> rows) {
        return Lists.<@Nullable Object[], @Nullable Object>transform(rows, row -> row[0]);
    }

    @Override
    public void add(@Nullable Object[] arguments) {
        if (function.keepsNull || arguments[0] != null) {
            for (int i = 0; function.joins && i < arguments.length; i++) {
                storage.hold(arguments[i]);
            }
            rows.add(arguments);
        }
    }

    @Override
    public @Nullable Object result() {
        return rows.isEmpty() ? null : function.finisher.finish(function.sorts ? storage.sorted(rows) : rows);
    }
}
