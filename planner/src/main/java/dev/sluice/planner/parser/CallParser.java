package dev.sluice.planner.parser;

import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ExpressionNode.CallClauses;
import dev.sluice.planner.syntax.ExpressionNode.FunctionCall;
import dev.sluice.planner.syntax.ExpressionNode.Subquery;
import dev.sluice.planner.syntax.SortItem;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.planner.syntax.WindowNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Parses an ordinary call of a function, with the clauses of aggregates and window functions. */
final class CallParser {
    private static final Set<String> RESERVED_FUNCTIONS = Set.of("CAST", "LEFT", "RIGHT");

    private CallParser() {}

    static boolean seesCall(TokenCursor in) {
        int last = 0;
        while (in.peek(last + 1).is(".") && in.peek(last + 2).isLabel()) {
            last += 2;
        }
        return in.peek(last + 1).is("(")
                && (in.peek().isName()
                        || in.peek().isAny(RESERVED_FUNCTIONS)
                        || in.peek().isAny(Keywords.BARE_CALLS));
    }

    static ExpressionNode call(TokenCursor in) {
        in.accept("PG_CATALOG", ".");
        return SpecialCallParser.call(in).orElseGet(() -> ordinary(in));
    }

    static FunctionCall ordinary(TokenCursor in) {
        TextPosition at = in.at();
        List<String> name = new ArrayList<>();
        do {
            name.add(in.next().name());
        } while (in.accept("."));
        in.expect("(");
        boolean distinct = !in.accept("ALL") && in.accept("DISTINCT");
        List<ExpressionNode> arguments = new ArrayList<>();
        List<String> argumentNames = new ArrayList<>();
        if (!in.sees(")") && !in.accept("*")) {
            do {
                argumentNames.add(argumentName(in));
                arguments.add(
                        in.seesQuery() && !in.sees("(")
                                ? OperandParser.subquery(in.at(), Subquery.SubqueryUse.VALUE, in)
                                : ExpressionParser.expression(in));
            } while (in.accept(","));
        }
        boolean ignoreNulls = ignoresNulls(in);
        List<SortItem> order = QueryParser.orderBy(in);
        in.after("SEPARATOR", ExpressionParser::expression).ifPresent(separator -> {
            arguments.add(separator);
            argumentNames.add("");
        });
        in.expect(")");
        boolean withinGroup = order.isEmpty() && in.accept("WITHIN", "GROUP");
        order = withinGroup ? in.parenthesized(QueryParser::orderBy) : order;
        Optional<ExpressionNode> filter = Optional.empty();
        if (in.accept("FILTER", "(", "WHERE")) {
            filter = Optional.of(ExpressionParser.expression(in));
            in.expect(")");
        }
        ignoreNulls |= ignoresNulls(in);
        Optional<WindowNode> window = in.after("OVER", WindowParser::over);
        return new FunctionCall(
                at,
                name,
                arguments,
                argumentNames,
                new CallClauses(distinct, order, withinGroup, filter, ignoreNulls, window));
    }

    private static String argumentName(TokenCursor in) {
        if (!in.peek(1).is("=>") && !in.peek(1).is(":=")) {
            return "";
        }
        String name = in.label();
        in.next();
        return name;
    }

    private static boolean ignoresNulls(TokenCursor in) {
        return !in.accept("RESPECT", "NULLS") && in.accept("IGNORE", "NULLS");
    }
}
