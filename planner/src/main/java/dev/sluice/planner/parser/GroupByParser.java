package dev.sluice.planner.parser;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.QueryNode;
import dev.sluice.spi.ErrorCode;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Parses GROUP BY into the grouping sets that it stands for. */
final class GroupByParser {
    private static final int MAX_SETS = 4_096;
    private static final Set<String> AFTER_CLAUSE =
            Keywords.words(") ; HAVING WINDOW QUALIFY ORDER LIMIT OFFSET FETCH UNION INTERSECT EXCEPT");

    private GroupByParser() {}

    /** What follows the word GROUP. */
    static QueryNode.GroupBy groupBy(TokenCursor in) {
        in.expect("BY");
        if (in.accept("ALL") && (in.peek().isAny(AFTER_CLAUSE) || in.peek().kind() == SqlToken.TokenKind.END)) {
            return new QueryNode.GroupBy(List.of(), true, false);
        }
        boolean distinct = in.accept("DISTINCT");
        return new QueryNode.GroupBy(product(in.list(GroupByParser::element), in), false, distinct);
    }

    private static List<List<ExpressionNode>> element(TokenCursor in) {
        if (in.accept("GROUPING", "SETS")) {
            int depth = in.descend(1);
            List<List<ExpressionNode>> sets = concat(in.parenthesizedList(GroupByParser::element));
            in.ascendTo(depth);
            return sets;
        }
        if (!in.sees("ROLLUP", "(") && !in.sees("CUBE", "(")) {
            return List.of(keys(in));
        }
        boolean cube = in.next().is("CUBE");
        List<List<ExpressionNode>> units = in.parenthesizedList(GroupByParser::keys);
        return cube
                ? product(
                        units.stream()
                                .map(unit -> List.of(unit, List.<ExpressionNode>of()))
                                .toList(),
                        in)
                : IntStream.rangeClosed(0, units.size())
                        .mapToObj(dropped -> concat(units.subList(0, units.size() - dropped)))
                        .toList();
    }

    private static List<ExpressionNode> keys(TokenCursor in) {
        return in.accept("(", ")") ? List.of() : OperandParser.fields(ExpressionParser.expression(in));
    }

    /** Every way to take one set of each element. */
    private static List<List<ExpressionNode>> product(List<List<List<ExpressionNode>>> elements, TokenCursor in) {
        if (elements.stream().mapToLong(List::size).reduce(1, LongMath::saturatedMultiply) > MAX_SETS) {
            throw in.at().error(ErrorCode.LIMIT_EXCEEDED, "GROUP BY can have at most " + MAX_SETS + " grouping sets.");
        }
        return Lists.cartesianProduct(elements).stream()
                .map(GroupByParser::concat)
                .toList();
    }

    private static <T> List<T> concat(List<List<T>> lists) {
        return lists.stream().flatMap(List::stream).toList();
    }
}
