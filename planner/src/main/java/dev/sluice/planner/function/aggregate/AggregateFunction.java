package dev.sluice.planner.function.aggregate;

import dev.sluice.planner.eval.Accumulator;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** One overload of an aggregate function, for arguments of certain types. */
final class AggregateFunction extends SqlAggFunction {
    private static final Map<String, SqlKind> KINDS =
            Map.of("COUNT", SqlKind.COUNT, "SUM", SqlKind.SUM, "MIN", SqlKind.MIN, "MAX", SqlKind.MAX);

    /** Makes the accumulators for a call with these types of argument and of result. */
    @FunctionalInterface
    interface Definition {
        Accumulator.Factory factory(List<RelDataType> arguments, RelDataType result);
    }

    private final List<RelDataType> arguments;
    private final Accumulator.Factory factory;

    AggregateFunction(String name, List<RelDataType> arguments, RelDataType result, Definition definition) {
        super(
                name,
                null,
                KINDS.getOrDefault(name, SqlKind.OTHER_FUNCTION),
                ReturnTypes.explicit(result),
                null,
                null,
                SqlFunctionCategory.SYSTEM,
                false,
                false,
                Optionality.OPTIONAL);
        this.arguments = arguments;
        this.factory = definition.factory(arguments, result);
    }

    Accumulator.Factory factory() {
        return factory;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AggregateFunction function
                && getName().equals(function.getName())
                && arguments.equals(function.arguments);
    }

    @Override
    public int hashCode() {
        return 31 * getName().hashCode() + arguments.hashCode();
    }
}
