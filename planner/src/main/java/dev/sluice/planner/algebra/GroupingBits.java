package dev.sluice.planner.algebra;

import dev.sluice.planner.type.Types;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Optionality;

/** GROUPING: a bit for each argument, which is 1 where the row's grouping set lacks that key. */
public final class GroupingBits extends SqlAggFunction {
    public static final GroupingBits FUNCTION = new GroupingBits();

    private GroupingBits() {
        super(
                "GROUPING",
                null,
                SqlKind.OTHER_FUNCTION,
                call -> Types.BIGINT,
                null,
                null,
                SqlFunctionCategory.SYSTEM,
                false,
                false,
                Optionality.FORBIDDEN);
    }
}
