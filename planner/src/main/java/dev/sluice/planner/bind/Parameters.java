package dev.sluice.planner.bind;

import dev.sluice.planner.eval.Literals;
import dev.sluice.planner.function.Calls;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of each {@code ?}. A value enters the query as a constant, never as SQL text, so a prepared statement is
 * coerced and pushed down just as one with literals is.
 */
public sealed interface Parameters {
    static Parameters of(List<@Nullable Object> values) {
        return new Given(values);
    }

    RexNode value(int index);

    /** The value itself, if it is known and is not NULL. */
    default Optional<Object> known(int index) {
        return Optional.empty();
    }

    /** For a statement that is only being described. */
    enum Unbound implements Parameters {
        /** Each {@code ?} stays, and takes the type that its place implies. */
        KEPT,
        /** Each is NULL, for when some place implies no type. */
        NULL;

        @Override
        public RexNode value(int index) {
            return this == NULL ? Calls.untyped(null) : new RexDynamicParam(Types.UNKNOWN, index);
        }
    }

    /** For a statement that is only being described, whose parameters have these types. Some may be UNKNOWN. */
    record Declared(List<RelDataType> types) implements Parameters {
        @Override
        public RexNode value(int index) {
            return new RexDynamicParam(types.get(index), index);
        }
    }

    /** A value has the type of its class, unless it is an expression already. */
    record Given(List<@Nullable Object> values) implements Parameters {
        @Override
        public RexNode value(int index) {
            if (index >= values.size()) {
                throw new SluiceException(ErrorCode.MISSING_PARAMETER, "Parameter " + (index + 1) + " has no value.");
            }
            return values.get(index) instanceof RexNode typed ? typed : ExpressionBinder.literal(values.get(index));
        }

        @Override
        public Optional<Object> known(int index) {
            return index < values.size()
                    ? Optional.ofNullable(values.get(index))
                            .map(value -> value instanceof RexNode typed
                                    ? Literals.valueOf(RexUtil.removeCast(typed))
                                    : value)
                    : Optional.empty();
        }
    }
}
