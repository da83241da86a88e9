package dev.sluice.planner.rewrite;

import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Tells what a condition does with the NULLs that an outer join fills in. */
final class Nulls {
    private Nulls() {}

    /** Whether a condition cannot be true of a row in which all of these fields are NULL. */
    static boolean reject(RexNode condition, ImmutableBitSet fields) {
        return switch (condition.getKind()) {
            case AND -> operands(condition).anyMatch(term -> reject(term, fields));
            case OR -> operands(condition).allMatch(term -> reject(term, fields));
            case IS_NOT_NULL, IS_TRUE, IS_FALSE -> operands(condition).allMatch(value -> isNull(value, fields));
            default -> isNull(condition, fields);
        };
    }

    private static boolean isNull(RexNode value, ImmutableBitSet fields) {
        return switch (value.getKind()) {
            case INPUT_REF -> fields.get(((RexInputRef) value).getIndex());
            case EQUALS,
                    NOT_EQUALS,
                    LESS_THAN,
                    LESS_THAN_OR_EQUAL,
                    GREATER_THAN,
                    GREATER_THAN_OR_EQUAL,
                    LIKE,
                    NOT,
                    CAST -> operands(value).anyMatch(operand -> isNull(operand, fields));
            default -> false;
        };
    }

    private static Stream<RexNode> operands(RexNode call) {
        return ((RexCall) call).getOperands().stream();
    }
}
