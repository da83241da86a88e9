package dev.sluice.planner.syntax;

import java.util.List;
import java.util.Optional;

/**
 * What follows OVER.
 *
 * @param base the name of a window from the WINDOW clause that this one extends
 */
public record WindowNode(
        TextPosition at,
        Optional<String> base,
        List<ExpressionNode> partition,
        List<SortItem> order,
        Optional<Frame> frame) {
    public enum Unit {
        ROWS,
        RANGE,
        GROUPS
    }

    /** In the order in which they lie in a partition. */
    public enum Side {
        UNBOUNDED_PRECEDING,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING,
        UNBOUNDED_FOLLOWING
    }

    public enum Exclusion {
        NO_OTHERS,
        CURRENT_ROW,
        GROUP,
        TIES
    }

    public record Bound(Side side, Optional<ExpressionNode> offset) {
        public static Bound of(Side side) {
            return new Bound(side, Optional.empty());
        }
    }

    public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
        public static final Frame DEFAULT = new Frame(
                Unit.RANGE, Bound.of(Side.UNBOUNDED_PRECEDING), Bound.of(Side.CURRENT_ROW), Exclusion.NO_OTHERS);
    }
}
