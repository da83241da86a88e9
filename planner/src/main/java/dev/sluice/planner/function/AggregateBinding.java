package dev.sluice.planner.function;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;

/** A call of an aggregate function, with its arguments cast to the types that it takes. */
public record AggregateBinding(SqlAggFunction function, List<RexNode> arguments, RelDataType type) {}
