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
    public enum FrameSide {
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

    public record FrameBound(FrameSide side, Optional<ExpressionNode> offset) {
        public static FrameBound of(FrameSide side) {
            return new FrameBound(side, Optional.empty());
        }
    }

    public record Frame(Unit unit, FrameBound start, FrameBound end, Exclusion exclusion) {
        public static final Frame DEFAULT = new Frame(
                Unit.RANGE,
                FrameBound.of(FrameSide.UNBOUNDED_PRECEDING),
                FrameBound.of(FrameSide.CURRENT_ROW),
                Exclusion.NO_OTHERS);
    }
}
