package dev.sluice.planner.algebra;

import dev.sluice.planner.type.Types;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/**
 * The two operators whose second operand reads a variable that their first one sets. The variable is that of the nearest
 * such call around it, so two expressions that are written alike are equal.
 */
public final class BindingFunction extends PlannerFunction {
    /** Evaluates a value once, for a body that uses it many times. */
    public static final BindingFunction LET = new BindingFunction("LET", -1);

    /** Whether a test holds for any member of an array or any row of a subquery, in three-valued logic. */
    public static final BindingFunction ANY = new BindingFunction("ANY", -2);

    private final int variableId;

    private BindingFunction(String name, int variableId) {
        super(name);
        this.variableId = variableId;
    }

    public RexCall call(RexNode first, UnaryOperator<RexNode> second) {
        RexNode body = second.apply(variable(first));
        return call(body.getType(), List.of(first, body));
    }

    /** The variable of a call with this first operand. */
    public Variable variable(RexNode first) {
        return variableId == LET.variableId
                ? new Variable(variableId, first.getType(), "it")
                : new Variable(variableId, Types.elementOf(first.getType()), "member");
    }

    public boolean isCall(RexNode node) {
        return node instanceof RexCall call && call.getOperator().equals(this);
    }
}
