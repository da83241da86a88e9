package dev.sluice.planner.algebra;

import dev.sluice.planner.function.Calls;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;

/** An operator that only Sluice's planner knows. Calcite moves its calls about like those of any function. */
public abstract class PlannerFunction extends SqlFunction {
    protected PlannerFunction(String name) {
        super(name, SqlKind.OTHER_FUNCTION, null, null, null, SqlFunctionCategory.SYSTEM);
    }

    protected RexCall call(RelDataType type, List<? extends RexNode> operands) {
        return (RexCall) Calls.REX.makeCall(type, this, List.copyOf(operands));
    }
}
