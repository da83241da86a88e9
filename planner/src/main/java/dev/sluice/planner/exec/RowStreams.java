package dev.sluice.planner.exec;

import dev.sluice.spi.RowStream;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Small ways to make one stream of rows from others. */
public final class RowStreams {
    public static final RowStream NONE = RowStream.of(List.of());

    /** Gives the next row, or null after the last. */
    @FunctionalInterface
    public interface Next {
        @Nullable
        Object @Nullable [] next();
    }

    private RowStreams() {}

    public static RowStream of(Next next, PlanRun.Resource... held) {
        return new RowStream() {
            @Override
            public @Nullable Object @Nullable [] next() {
                return next.next();
            }

            @Override
            public void close() {
                Arrays.stream(held).forEach(PlanRun.Resource::close);
            }
        };
    }

    public static RowStream of(Iterator<@Nullable Object[]> rows, PlanRun.Resource... held) {
        return of(() -> rows.hasNext() ? rows.next() : null, held);
    }

    public static RowStream map(RowStream rows, Function<@Nullable Object[], @Nullable Object[]> function) {
        return of(
                () -> {
                    @Nullable Object[] row = rows.next();
                    return row == null ? null : function.apply(row);
                },
                rows::close);
    }

    public static RowStream filter(RowStream rows, Predicate<@Nullable Object[]> test) {
        return of(
                () -> {
                    @Nullable Object[] row = rows.next();
                    while (row != null && !test.test(row)) {
                        row = rows.next();
                    }
                    return row;
                },
                rows::close);
    }

    /** The rows of each part in turn. A part is opened only when the one before it has ended and been closed. */
    public static RowStream concat(Supplier<@Nullable RowStream> parts, PlanRun.Resource... held) {
        return new RowStream() {
            private @Nullable RowStream current = NONE;

            @Override
            public @Nullable Object @Nullable [] next() {
                while (current != null) {
                    @Nullable Object[] row = current.next();
                    if (row != null) {
                        return row;
                    }
                    current.close();
                    current = parts.get();
                }
                return null;
            }

            @Override
            public void close() {
                if (current != null) {
                    current.close();
                }
                Arrays.stream(held).forEach(PlanRun.Resource::close);
            }
        };
    }

    public static <T> RowStream concat(List<T> parts, Function<T, RowStream> opener) {
        Iterator<T> remaining = parts.iterator();
        return concat(() -> remaining.hasNext() ? opener.apply(remaining.next()) : null);
    }

    /** Some rows, and then those of a stream that is opened only once they have ended. */
    public static RowStream andThen(RowStream first, Supplier<RowStream> second, PlanRun.Resource... held) {
        RowStream both = concat(List.<Supplier<RowStream>>of(() -> first, second), Supplier::get);
        return of(
                both::next, first::close, both::close, () -> Arrays.stream(held).forEach(PlanRun.Resource::close));
    }

    /** For each row, the rows that a function makes of it. */
    public static RowStream flatMap(RowStream rows, Function<@Nullable Object[], RowStream> function) {
        return concat(
                () -> {
                    @Nullable Object[] row = rows.next();
                    return row == null ? null : function.apply(row);
                },
                rows::close);
    }

    /** Reads every row, then closes the stream. */
    public static void drain(RowStream rows, Consumer<@Nullable Object[]> consumer) {
        try (rows) {
            for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
                consumer.accept(row);
            }
        }
    }

    /** A number that an operator has put in a row of its own making. */
    public static int intAt(@Nullable Object[] row, int field) {
        return (Integer) Objects.requireNonNull(row[field]);
    }

    /** A row that an operator has put in a row of its own making. */
    public static @Nullable Object[] rowAt(@Nullable Object[] row, int field) {
        return (@Nullable Object[]) Objects.requireNonNull(row[field]);
    }

    public static @Nullable Object[] joined(@Nullable Object[] left, @Nullable Object[] right) {
        @Nullable Object[] row = new @Nullable Object[left.length + right.length];
        System.arraycopy(left, 0, row, 0, left.length);
        System.arraycopy(right, 0, row, left.length, right.length);
        return row;
    }
}
