package dev.sluice.planner.function.aggregate;

import com.google.common.collect.Sets;
import dev.sluice.planner.eval.Accumulator;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.function.overload.Overloads;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.jspecify.annotations.Nullable;

/** Finds aggregate functions by name, and starts them. */
public final class Aggregates {
    private static final AggregateLibrary PLAIN = new AggregateLibrary();
    private static final AggregateLibrary ORDERED = new AggregateLibrary();

    static {
        Totals.define(PLAIN);
        Statistics.define(PLAIN);
        Gatherings.define(PLAIN);
        Quantiles.define(PLAIN, ORDERED);
    }

    private Aggregates() {}

    public static Set<String> names() {
        return Sets.union(PLAIN.names(), ORDERED.names());
    }

    public static Overloads.Resolved<SqlAggFunction> resolve(String name, List<RexNode> arguments) {
        if (!PLAIN.names().contains(name)) {
            throw new SluiceException(ErrorCode.INVALID_QUERY, name + " needs WITHIN GROUP (ORDER BY ...).");
        }
        return PLAIN.resolve(name, arguments);
    }

    public static Overloads.Resolved<SqlAggFunction> resolveOrdered(
            String name, List<RexNode> direct, List<RexNode> ordered) {
        if (!ORDERED.names().contains(name)) {
            throw Compiler.unsupported(name + " with WITHIN GROUP");
        }
        if (ordered.size() != 1) {
            throw new SluiceException(ErrorCode.INVALID_QUERY, name + " takes one value in its WITHIN GROUP.");
        }
        return ORDERED.resolve(
                name, Stream.concat(ordered.stream(), direct.stream()).toList());
    }

    /** The function is one of Sluice's, or one of the few that Calcite's rules add to a plan. */
    public static Accumulator.Factory of(SqlAggFunction function, RelDataType type, boolean distinct) {
        Accumulator.Factory factory = function instanceof AggregateFunction own ? own.factory() : standard(function);
        return distinct ? storage -> new Unrepeated(factory.start(storage), storage.newSet()) : factory;
    }

    /** A function's value over no rows. */
    public static @Nullable Object ofNoRows(SqlAggFunction function, RelDataType type) {
        Accumulator.Factory factory = of(function, type, false);
        return factory.gathers()
                ? null
                : factory.start(Accumulator.Storage.NONE).result();
    }

    /** Whether a function's accumulators are {@link Accumulator.Mergeable}. */
    public static boolean merges(SqlAggFunction function, RelDataType type, boolean distinct) {
        Accumulator.Factory factory = of(function, type, false);
        return !distinct
                && !factory.gathers()
                && factory.start(Accumulator.Storage.NONE).merges();
    }

    private static Accumulator.Factory standard(SqlAggFunction function) {
        return switch (function.getKind()) {
            case COUNT -> Totals.count();
            case MIN -> Totals.extreme(-1);
            case MAX -> Totals.extreme(1);
            case ANY_VALUE -> Totals.fold((kept, next) -> kept);
            case SINGLE_VALUE -> storage -> new Single();
            default -> throw Compiler.unsupported(function.getName());
        };
    }

    /** The value of a scalar subquery. */
    private static final class Single implements Accumulator {
        private boolean seen;
        private @Nullable Object value;

        @Override
        public void add(@Nullable Object[] arguments) {
            if (seen) {
                throw new SluiceException(
                        ErrorCode.TOO_MANY_ROWS, "A subquery that stands for one value gave more than one row.");
            }
            seen = true;
            value = arguments[0];
        }

        @Override
        public @Nullable Object result() {
            return value;
        }
    }

    private record Unrepeated(Accumulator inner, Predicate<@Nullable Object[]> isNew) implements Accumulator {
        @Override
        public void add(@Nullable Object[] arguments) {
            if (isNew.test(arguments)) {
                inner.add(arguments);
            }
        }

        @Override
        public @Nullable Object result() {
            return inner.result();
        }
    }
}
