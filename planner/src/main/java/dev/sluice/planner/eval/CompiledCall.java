package dev.sluice.planner.eval;

import dev.sluice.spi.Execution;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;

/**
 * A call whose operands are compiled.
 *
 * @param zone whose clocks and calendar it reads: UTC, unless the function is {@link ScalarFunction#inZone}
 */
public record CompiledCall(
        RexCall node, List<Expr> operands, Optional<Instant> clock, ZoneId zone, Execution execution) {
    public String name() {
        return node.getOperator().getName();
    }

    public RelDataType type() {
        return node.getType();
    }

    public RelDataType operandType(int index) {
        return node.getOperands().get(index).getType();
    }

    public Expr operand(int index) {
        return operands.get(index);
    }

    /** The statement's start. */
    public Instant now() {
        return clock.orElseThrow(() -> Compiler.unsupported(name() + " here"));
    }
}
