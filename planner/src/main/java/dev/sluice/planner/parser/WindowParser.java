package dev.sluice.planner.parser;

import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.SortItem;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.planner.syntax.WindowNode;
import dev.sluice.planner.syntax.WindowNode.Exclusion;
import dev.sluice.planner.syntax.WindowNode.Frame;
import dev.sluice.planner.syntax.WindowNode.FrameBound;
import dev.sluice.planner.syntax.WindowNode.FrameSide;
import dev.sluice.planner.syntax.WindowNode.Unit;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Parses a window: its partitions, its order and its frame. */
final class WindowParser {
    private static final Set<String> CLAUSES = Keywords.words("PARTITION ROWS RANGE GROUPS");

    private WindowParser() {}

    static WindowNode over(TokenCursor in) {
        return in.sees("(")
                ? in.parenthesized(WindowParser::definition)
                : new WindowNode(in.at(), Optional.of(in.name()), List.of(), List.of(), Optional.empty());
    }

    private static WindowNode definition(TokenCursor in) {
        TextPosition at = in.at();
        Optional<String> base =
                in.peek().isName() && !in.peek().isAny(CLAUSES) ? Optional.of(in.name()) : Optional.empty();
        List<ExpressionNode> partition =
                in.accept("PARTITION", "BY") ? in.list(ExpressionParser::expression) : List.of();
        List<SortItem> order = QueryParser.orderBy(in);
        return new WindowNode(
                at, base, partition, order, in.acceptOneOf(Unit.class).map(unit -> frame(unit, in)));
    }

    private static Frame frame(Unit unit, TokenCursor in) {
        TextPosition at = in.at();
        boolean between = in.accept("BETWEEN");
        FrameBound start = bound(in);
        FrameBound end = FrameBound.of(FrameSide.CURRENT_ROW);
        if (between) {
            in.expect("AND");
            end = bound(in);
        }
        if (start.side().compareTo(end.side()) > 0
                || start.side() == FrameSide.UNBOUNDED_FOLLOWING
                || end.side() == FrameSide.UNBOUNDED_PRECEDING) {
            throw at.invalid("This frame ends before it starts.");
        }
        Exclusion exclusion = in.accept("EXCLUDE")
                ? in.acceptOneOf(Exclusion.class).orElseThrow(in::unexpected)
                : Exclusion.NO_OTHERS;
        return new Frame(unit, start, end, exclusion);
    }

    private static FrameBound bound(TokenCursor in) {
        Optional<ExpressionNode> offset = in.sees("UNBOUNDED") || in.sees("CURRENT", "ROW")
                ? Optional.empty()
                : Optional.of(ExpressionParser.value(in));
        if (offset.isPresent() && !in.sees("PRECEDING") && !in.sees("FOLLOWING")) {
            throw in.unexpected();
        }
        return new FrameBound(in.acceptOneOf(FrameSide.class).orElseThrow(in::unexpected), offset);
    }
}
