package dev.sluice.planner.plan;

import dev.sluice.planner.algebra.Variable;
import dev.sluice.planner.eval.Expr;
import dev.sluice.planner.exec.join.KeyLookup;
import dev.sluice.planner.type.Types;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Holds the present value of a {@link Variable}. Until it is first set, as for EXPLAIN, it has a made-up one. */
final class VariableCell implements Expr {
    private @Nullable Object value;

    VariableCell(Variable variable) {
        this.value = example(variable.getType());
    }

    static @Nullable Object example(RelDataType type) {
        return Types.toCalcite(Types.of(type)).equals(type) ? KeyLookup.example(Types.of(type)) : null;
    }

    void set(@Nullable Object newValue) {
        value = newValue;
    }

    @Override
    public @Nullable Object eval(@Nullable Object[] row) {
        return value;
    }
}
