package dev.sluice.planner.function.array;

import com.google.common.collect.AbstractSequentialIterator;
import dev.sluice.planner.eval.Args;
import dev.sluice.planner.function.number.Decimals;
import dev.sluice.planner.function.number.NumberOperators;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.DataType;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** GENERATE_SERIES, whose rows are made as they are read. */
public final class Series {
    private Series() {}

    public static void define(Library library) {
        for (String type : List.of("integer", "bigint", "decimal")) {
            library.define("GENERATE_SERIES(" + type + ", " + type + ", " + type + "?) setof " + type, Series::numbers);
        }
        library.define(
                "GENERATE_SERIES(timestamp, timestamp, interval) setof timestamp",
                a -> of(
                        a,
                        a.interval(2).span().signum(),
                        time -> Casts.cast(a.interval(2).addTo((LocalDateTime) time), DataType.TIMESTAMP)));
    }

    private static Iterable<Object> numbers(Args a) {
        Object step = a.has(2) ? a.get(2) : 1;
        BinaryOperator<Object> plus =
                NumberOperators.operator('+', a.get(0) instanceof BigDecimal ? Types.DECIMAL : a.type(0));
        return of(a, Decimals.of(step).signum(), number -> plus.apply(number, step));
    }

    /** From the first argument as far as the second. */
    public static Iterable<Object> of(Args a, int direction, UnaryOperator<Object> step) {
        if (direction == 0) {
            throw new IllegalArgumentException("the step is zero");
        }
        return () -> new AbstractSequentialIterator<Object>(within(a.get(0), a.get(1), direction)) {
            @Override
            protected @Nullable Object computeNext(Object previous) {
                a.execution().checkRunning();
                try {
                    return within(step.apply(previous), a.get(1), direction);
                } catch (SluiceException e) {
                    // A value that is too large for its type is past the end.
                    return null;
                }
            }
        };
    }

    private static @Nullable Object within(Object value, Object end, int direction) {
        return Integer.signum(Values.compare(value, end)) == direction ? null : value;
    }
}
