package dev.sluice.planner.function.aggregate;

import dev.sluice.planner.eval.Accumulator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An aggregate that keeps the arguments of all its rows, and makes its result from them. With no rows it is NULL. */
final class Gathered implements Accumulator {
    @FunctionalInterface
    interface Finisher {
        @Nullable
        Object finish(List<@Nullable Object[]> rows);
    }

    private final boolean keepsNull;
    private final Finisher finisher;
    private final Consumer<Object> holding;
    private final List<@Nullable Object[]> rows = new ArrayList<>();

    private Gathered(boolean keepsNull, Finisher finisher, Consumer<Object> holding) {
        this.keepsNull = keepsNull;
        this.finisher = finisher;
        this.holding = holding;
    }

    static Accumulator.Factory all(Finisher finisher) {
        return holding -> new Gathered(true, finisher, holding);
    }

    /** Passes over the rows whose first argument is NULL. */
    static Accumulator.Factory present(Finisher finisher) {
        return holding -> new Gathered(false, finisher, holding);
    }

    /** The first argument of each row, in a list of its own. */
    static List<@Nullable Object> values(List<@Nullable Object[]> rows) {
        List<@Nullable Object> values = new ArrayList<>(rows.size());
        rows.forEach(row -> values.add(row[0]));
        return values;
    }

    @Override
    public void add(@Nullable Object[] arguments) {
        if (keepsNull || arguments[0] != null) {
            holding.accept(arguments);
            rows.add(arguments);
        }
    }

    @Override
    public @Nullable Object result() {
        return rows.isEmpty() ? null : finisher.finish(rows);
    }
}
