package dev.sluice.planner.eval;

import dev.sluice.planner.eval.Expr.Constant;
import dev.sluice.planner.type.Conversions;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** Compiles the expressions of one run of one query, folding those that are constant. */
public final class Compiler {
    /** Compiles the nodes that only a plan can, such as subqueries. It is asked first about every node. */
    @FunctionalInterface
    public interface Extension {
        Extension NONE = (node, compiler) -> null;

        @Nullable
        Expr compile(RexNode node, Compiler compiler);
    }

    private final Optional<Instant> now;
    private final Execution execution;
    private final Extension extension;

    /** With no present time, as for a view, whatever reads the clock is left as it is and cannot be evaluated. */
    public Compiler(Optional<Instant> now, Execution execution, Extension extension) {
        this.now = now.map(time -> time.truncatedTo(ChronoUnit.MICROS));
        this.execution = execution;
        this.extension = extension;
    }

    /** Whether an expression depends on nothing but its input row. */
    public boolean isFixed(RexNode node) {
        if (node instanceof RexInputRef || Literals.isLiteral(node)) {
            return true;
        }
        if (node instanceof RexFieldAccess access) {
            return isFixed(access.getReferenceExpr());
        }
        return node instanceof RexCall call
                && implementation(call.getOperator()) != null
                && call.getOperator().isDeterministic()
                && (now.isPresent() || !call.getOperator().isDynamicFunction())
                && call.getOperands().stream().allMatch(this::isFixed);
    }

    public List<Expr> compile(List<? extends RexNode> nodes) {
        List<Expr> compiled = new ArrayList<>(nodes.size());
        for (RexNode node : nodes) {
            compiled.add(compile(node));
        }
        return compiled;
    }

    public Expr compile(RexNode node, RelDataType type) {
        return cast(compile(node), node.getType(), type);
    }

    public Expr compile(RexNode node) {
        execution.checkRunning();
        Expr extended = extension.compile(node, this);
        if (extended != null) {
            return extended;
        }
        if (node instanceof RexInputRef ref) {
            int index = ref.getIndex();
            return row -> row[index];
        }
        if (Literals.isLiteral(node)) {
            return new Constant(Literals.valueOf(node));
        }
        if (node instanceof RexFieldAccess access) {
            int index = access.getField().getIndex();
            return compile(access.getReferenceExpr()).map(fields -> ((List<?>) fields).get(index));
        }
        ScalarFunction.Implementation implementation =
                node instanceof RexCall call ? implementation(call.getOperator()) : null;
        if (implementation == null) {
            throw unsupported(
                    node instanceof RexCall call
                            ? call.getOperator().getName()
                            : node.getKind().name());
        }
        RexCall call = (RexCall) node;
        List<Expr> operands = call.isA(SqlKind.OR) ? Predicates.alternatives(call, this) : compile(call.getOperands());
        Expr compiled = implementation.compile(new CompiledCall(call, operands, now, ZoneOffset.UTC, execution));
        boolean constant =
                call.getOperator().isDeterministic() && operands.stream().allMatch(Constant.class::isInstance);
        return constant ? compiled.folded() : compiled;
    }

    /** Calcite's own operators are used only where its rules look for them. */
    private static ScalarFunction.@Nullable Implementation implementation(SqlOperator operator) {
        if (operator instanceof ScalarFunction function) {
            return function::compile;
        }
        return switch (operator.getKind()) {
            case AND, OR -> Predicates::connective;
            case NOT -> call -> call.operand(0).map(truth -> !(Boolean) truth);
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                Predicates::comparison;
            case IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM -> Predicates::distinctness;
            case IS_NULL, IS_NOT_NULL, IS_TRUE, IS_NOT_TRUE, IS_FALSE, IS_NOT_FALSE -> Predicates::truthTest;
            case LIKE -> Predicates::like;
            case CAST -> call -> cast(call.operand(0), call.operandType(0), call.type());
            case CASE -> Compiler::choice;
            case ROW, ARRAY_VALUE_CONSTRUCTOR -> call -> row -> Arrays.asList(Expr.evalAll(call.operands(), row));
            default -> null;
        };
    }

    private static Expr choice(CompiledCall call) {
        List<Expr> parts = call.operands();
        int last = parts.size() - 1;
        return row -> {
            for (int i = 0; i < last; i += 2) {
                if (parts.get(i).isTrue(row)) {
                    return parts.get(i + 1).eval(row);
                }
            }
            return parts.get(last).eval(row);
        };
    }

    public static Expr cast(Expr value, RelDataType from, RelDataType to) {
        return Types.nullable(from).equals(Types.nullable(to)) ? value : value.map(Conversions.between(from, to));
    }

    public static SluiceException unsupported(String what) {
        return new SluiceException(ErrorCode.NOT_SUPPORTED, what + " is not supported.");
    }
}
