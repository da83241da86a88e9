package dev.sluice.planner.syntax;

import java.util.List;
import java.util.Optional;

/** What stands after FROM. */
public sealed interface FromNode {
    TextPosition at();

    /** It is quoted if its last part is. */
    record TableByName(TextPosition at, List<String> parts, boolean quoted) implements FromNode {}

    record DerivedTable(TextPosition at, QueryNode query, boolean lateral) implements FromNode {}

    /** Functions whose rows are put side by side: one call, the arguments of UNNEST, or those of ROWS FROM. */
    record FunctionRows(TextPosition at, List<ExpressionNode.FunctionCall> calls, boolean numbered)
            implements FromNode {}

    record Aliased(TextPosition at, FromNode input, String name, List<String> columns) implements FromNode {}

    enum JoinKind {
        INNER,
        LEFT,
        RIGHT,
        FULL
    }

    /** A comma and CROSS JOIN are inner joins with no condition. */
    record Joined(
            TextPosition at,
            JoinKind kind,
            FromNode left,
            FromNode right,
            Optional<ExpressionNode> on,
            List<String> using,
            boolean natural)
            implements FromNode {
        public static Joined always(TextPosition at, JoinKind kind, FromNode left, FromNode right) {
            return new Joined(at, kind, left, right, Optional.empty(), List.of(), false);
        }
    }

    /** {@code input PIVOT (measures FOR axis IN (values))}. */
    record Pivot(
            TextPosition at,
            FromNode input,
            List<QueryNode.SelectItem> measures,
            ExpressionNode axis,
            List<QueryNode.SelectItem> values)
            implements FromNode {}

    /** {@code input UNPIVOT (value FOR axis IN (columns))}. */
    record Unpivot(
            TextPosition at,
            FromNode input,
            boolean keepsNulls,
            String value,
            String axis,
            List<QueryNode.SelectItem> columns)
            implements FromNode {}
}
