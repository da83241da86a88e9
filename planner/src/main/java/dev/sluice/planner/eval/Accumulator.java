package dev.sluice.planner.eval;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The state of one aggregate function over one group or frame. */
public interface Accumulator {
    void add(@Nullable Object[] arguments);

    /** The value so far. More rows may follow. */
    @Nullable
    Object result();

    /** Whether rows can be totalled in parts, by {@link #merge}. */
    default boolean merges() {
        return false;
    }

    /** Takes in the rows of another accumulator of the same function, as if they came now. That one is not changed. */
    default void merge(Accumulator later) {
        throw new UnsupportedOperationException();
    }

    /** One that merges. */
    interface Mergeable extends Accumulator {
        @Override
        default boolean merges() {
            return true;
        }

        @Override
        void merge(Accumulator later);
    }

    /** An aggregate function, ready to run. */
    @FunctionalInterface
    interface Factory {
        /** Starts a group. */
        Accumulator start(Storage storage);

        /** Whether the function keeps all of its values, and so is best given one group at a time. */
        default boolean gathers() {
            return false;
        }
    }

    /** Where a function keeps its values. The lists and sets spill to disk. */
    interface Storage {
        /** For a function that neither gathers nor is DISTINCT. */
        Storage NONE = new Storage() {
            @Override
            public void hold(@Nullable Object value) {
                throw new UnsupportedOperationException();
            }

            @Override
            public List<@Nullable Object[]> newList() {
                throw new UnsupportedOperationException();
            }

            @Override
            public List<@Nullable Object[]> sorted(List<@Nullable Object[]> rows) {
                throw new UnsupportedOperationException();
            }

            @Override
            public Predicate<@Nullable Object[]> newSet() {
                throw new UnsupportedOperationException();
            }
        };

        /** Counts a value that will be part of the result, and so must fit in the heap. */
        void hold(@Nullable Object value);

        /** An empty list, which can only be added to. */
        List<@Nullable Object[]> newList();

        /** A copy of some rows in the order of their first fields. It lasts until the next call. */
        List<@Nullable Object[]> sorted(List<@Nullable Object[]> rows);

        /** Adds a row to a set that is empty at first, and says whether it was new. */
        Predicate<@Nullable Object[]> newSet();
    }
}
