package dev.sluice.planner.eval;

import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.TextForms;
import dev.sluice.planner.type.Types;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Values in a plan. Calcite's own literals stop at milliseconds, pad decimals and are slow when long, so they are used
 * only for NULL, TRUE and FALSE, which its rules look for.
 */
public final class Literals {
    public static final RexBuilder REX = new LiteralRexBuilder();

    /** An operator with no operands. Its name tells it from every other value, as Calcite compares operators by name. */
    private static final class LiteralOperator extends SqlOperator {
        private final Object value;

        LiteralOperator(Object value, RelDataType type) {
            super(
                    "'" + TextForms.write(value, type).replace("'", "''") + "':" + Types.name(type),
                    SqlKind.OTHER,
                    0,
                    0,
                    ReturnTypes.explicit(type),
                    null,
                    null);
            this.value = value;
        }

        @Override
        public SqlSyntax getSyntax() {
            return SqlSyntax.FUNCTION_ID;
        }
    }

    private Literals() {}

    /** The value must be of the type's class. */
    public static RexNode of(@Nullable Object value, RelDataType type) {
        if (value == null) {
            return REX.makeNullLiteral(type);
        }
        RelDataType nullable = Types.nullable(type);
        return value instanceof Boolean truth
                ? REX.makeCast(nullable, REX.makeLiteral(truth))
                : REX.makeCall(nullable, new LiteralOperator(value, nullable), List.of());
    }

    public static boolean isLiteral(RexNode node) {
        return node instanceof RexLiteral
                || (node instanceof RexCall call && (call.getOperator() instanceof LiteralOperator || isTruth(call)));
    }

    private static boolean isTruth(RexCall call) {
        return call.isA(SqlKind.CAST)
                && call.getOperands().get(0) instanceof RexLiteral literal
                && literal.getTypeName() == SqlTypeName.BOOLEAN
                && call.getType().equals(Types.BOOLEAN);
    }

    /** A literal's value, and null for any other node. */
    public static @Nullable Object valueOf(RexNode node) {
        if (node instanceof RexCall call) {
            if (call.getOperator() instanceof LiteralOperator constant) {
                return constant.value;
            }
            return isTruth(call) ? valueOf(call.getOperands().get(0)) : null;
        }
        if (!(node instanceof RexLiteral literal) || literal.isNull()) {
            return null;
        }
        return switch (literal.getTypeName()) {
            case CHAR -> literal.getValueAs(String.class);
            case BOOLEAN, SYMBOL -> literal.getValue();
            case DECIMAL, DOUBLE -> Casts.cast(Objects.requireNonNull(literal.getValue()), Types.of(literal.getType()));
            default -> throw Compiler.unsupported("A " + literal.getTypeName() + " literal");
        };
    }
}
