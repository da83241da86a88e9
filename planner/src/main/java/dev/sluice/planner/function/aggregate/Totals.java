package dev.sluice.planner.function.aggregate;

import dev.sluice.planner.eval.Accumulator;
import dev.sluice.planner.eval.Ordering;
import dev.sluice.planner.function.number.NumberOperators;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Interval;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.DataType;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** The aggregates that keep one running value. They pass over NULL. */
final class Totals {
    private Totals() {}

    static void define(AggregateLibrary library) {
        library.define("COUNT(any?...) bigint", (arguments, result) -> count());
        library.define("REGR_COUNT(double, double) bigint", (arguments, result) -> count());
        library.define(
                "COUNTIF|COUNT_IF(boolean) bigint",
                (arguments, result) -> storage -> new CountTotal(values -> Boolean.TRUE.equals(values[0])));
        library.define("SUM(integer|smallint) bigint", (arguments, result) -> sum(result));
        library.define(
                "SUM(decimal|bigint) decimal", a -> sumType(a.get(0).getType()), (arguments, result) -> sum(result));
        library.define("SUM(double|real) double", (arguments, result) -> sum(result));
        library.define("SUM(interval) interval", (arguments, result) -> sum(result));
        library.define("AVG(decimal|integer|bigint|smallint) decimal", (arguments, result) -> mean(result));
        library.define("AVG(double|real) double", (arguments, result) -> mean(result));
        library.define("AVG(interval) interval", (arguments, result) -> mean(result));
        library.define("MIN(any) $1", (arguments, result) -> extreme(-1));
        library.define("MAX(any) $1", (arguments, result) -> extreme(1));
        library.define("ANY_VALUE(any) $1", (arguments, result) -> fold((kept, next) -> kept));
        library.define("BOOL_AND|EVERY(boolean) boolean", (arguments, result) -> extreme(-1));
        library.define("BOOL_OR|SOME(boolean) boolean", (arguments, result) -> extreme(1));
        library.define("MIN_BY|ARG_MIN(any, any) $1", (arguments, result) -> storage -> new Best(-1));
        library.define("MAX_BY|ARG_MAX(any, any) $1", (arguments, result) -> storage -> new Best(1));
        String integers = "(integer|bigint|smallint) $1";
        library.define("BIT_AND" + integers, (arguments, result) -> bits(result, (left, right) -> left & right));
        library.define("BIT_OR" + integers, (arguments, result) -> bits(result, (left, right) -> left | right));
        library.define("BIT_XOR" + integers, (arguments, result) -> bits(result, (left, right) -> left ^ right));
    }

    private static RelDataType sumType(RelDataType exact) {
        return exact.getPrecision() < Types.WAREHOUSE_PRECISION
                ? Types.decimal(Types.WAREHOUSE_PRECISION - exact.getScale(), exact.getScale())
                : Types.DECIMAL;
    }

    static Accumulator.Factory count() {
        return storage -> new CountTotal(values -> !Arrays.asList(values).contains(null));
    }

    static Accumulator.Factory fold(BinaryOperator<Object> step) {
        return storage -> new Fold(value -> value, step);
    }

    /** Of two equal values, such as 1.0 and 1.00, PostgreSQL keeps the later. */
    static Accumulator.Factory extreme(int direction) {
        return fold((kept, next) -> Integer.signum(Ordering.compare(kept, next)) == direction ? kept : next);
    }

    private static Accumulator.Factory bits(RelDataType type, LongBinaryOperator operator) {
        DataType integer = Types.of(type);
        return fold((kept, next) ->
                Casts.cast(operator.applyAsLong(((Number) kept).longValue(), ((Number) next).longValue()), integer));
    }

    private static Accumulator.Factory sum(RelDataType type) {
        if (type.equals(Types.INTERVAL)) {
            return fold((kept, next) ->
                    Casts.checked(next, "a sum of intervals", more -> ((Interval) kept).plus((Interval) more)));
        }
        DataType number = Types.of(type);
        BinaryOperator<Object> plus = NumberOperators.operator('+', type);
        return storage -> new Fold(value -> Casts.cast(value, number), plus);
    }

    private static Accumulator.Factory mean(RelDataType type) {
        Accumulator.Factory sum = sum(type);
        BinaryOperator<Object> divide = type.equals(Types.INTERVAL)
                ? (total, count) -> ((Interval) total).dividedBy((double) (Long) count)
                : NumberOperators.operator('/', type);
        return storage -> new Mean(sum.start(storage), count().start(storage), divide);
    }

    private record Mean(Accumulator sum, Accumulator count, BinaryOperator<Object> divide)
            implements Accumulator.Mergeable {
        @Override
        public void merge(Accumulator later) {
            sum.merge(((Mean) later).sum);
            count.merge(((Mean) later).count);
        }

        @Override
        public void add(@Nullable Object[] arguments) {
            sum.add(arguments);
            count.add(arguments);
        }

        @Override
        public @Nullable Object result() {
            Object total = sum.result();
            return total == null ? null : divide.apply(total, Objects.requireNonNull(count.result()));
        }
    }

    private static final class CountTotal implements Accumulator.Mergeable {
        private final Predicate<@Nullable Object[]> counted;
        private long count;

        CountTotal(Predicate<@Nullable Object[]> counted) {
            this.counted = counted;
        }

        @Override
        public void add(@Nullable Object[] arguments) {
            if (counted.test(arguments)) {
                count++;
            }
        }

        @Override
        public void merge(Accumulator later) {
            count += ((CountTotal) later).count;
        }

        @Override
        public Object result() {
            return count;
        }
    }

    private static final class Fold implements Accumulator.Mergeable {
        private final UnaryOperator<Object> first;
        private final BinaryOperator<Object> step;
        private @Nullable Object value;

        Fold(UnaryOperator<Object> first, BinaryOperator<Object> step) {
            this.first = first;
            this.step = step;
        }

        @Override
        public void add(@Nullable Object[] arguments) {
            Object next = arguments[0];
            if (next != null) {
                value = value == null ? first.apply(next) : step.apply(value, next);
            }
        }

        @Override
        public void merge(Accumulator later) {
            add(new @Nullable Object[] {later.result()});
        }

        @Override
        public @Nullable Object result() {
            return value;
        }
    }

    /** The first argument of the row whose second is lowest or highest. */
    private static final class Best implements Accumulator.Mergeable {
        private final int direction;
        private @Nullable Object best;
        private @Nullable Object value;

        Best(int direction) {
            this.direction = direction;
        }

        @Override
        public void add(@Nullable Object[] arguments) {
            Object rank = arguments[1];
            if (rank != null && (best == null || Integer.signum(Ordering.compare(rank, best)) == direction)) {
                best = rank;
                value = arguments[0];
            }
        }

        @Override
        public void merge(Accumulator later) {
            add(new @Nullable Object[] {((Best) later).value, ((Best) later).best});
        }

        @Override
        public @Nullable Object result() {
            return value;
        }
    }
}
