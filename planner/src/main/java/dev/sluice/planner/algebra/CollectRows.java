package dev.sluice.planner.algebra;

import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Optionality;

/** The aggregate that keeps a group's rows whole, so that a subquery can be run over them later. */
public final class CollectRows extends SqlAggFunction {
    public static final CollectRows FUNCTION = new CollectRows();

    private CollectRows() {
        super(
                "ROWS",
                null,
                SqlKind.OTHER_FUNCTION,
                call -> Rels.rowsType(call.collectOperandTypes()),
                null,
                null,
                SqlFunctionCategory.SYSTEM,
                false,
                false,
                Optionality.FORBIDDEN);
    }
}
