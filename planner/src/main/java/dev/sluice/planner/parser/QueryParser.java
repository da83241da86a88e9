package dev.sluice.planner.parser;

import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ExpressionNode.Literal;
import dev.sluice.planner.syntax.ExpressionNode.NameNode;
import dev.sluice.planner.syntax.ExpressionNode.Star;
import dev.sluice.planner.syntax.FromNode;
import dev.sluice.planner.syntax.ParsedQuery;
import dev.sluice.planner.syntax.QueryNode;
import dev.sluice.planner.syntax.QueryNode.GroupBy;
import dev.sluice.planner.syntax.QueryNode.NamedQuery;
import dev.sluice.planner.syntax.QueryNode.Ordered;
import dev.sluice.planner.syntax.QueryNode.SelectItem;
import dev.sluice.planner.syntax.QueryNode.SelectNode;
import dev.sluice.planner.syntax.QueryNode.SetOperation;
import dev.sluice.planner.syntax.QueryNode.SetOperator;
import dev.sluice.planner.syntax.QueryNode.ValuesList;
import dev.sluice.planner.syntax.QueryNode.With;
import dev.sluice.planner.syntax.SortItem;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.planner.syntax.WindowNode;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Parses queries: WITH, set operations, SELECT, VALUES, and the order and limits after them. */
public final class QueryParser {
    /** A query takes more of the stack to plan than an operator does, so it counts as this many levels. */
    private static final int QUERY_DEPTH = 5;

    private static final int MAX_LABEL_LENGTH = 60;

    private QueryParser() {}

    /** The query of a statement. */
    public static ParsedQuery parse(TokenCursor in) {
        return whole(query(in), in);
    }

    /** A query that was put together from what the cursor has passed. */
    public static ParsedQuery whole(QueryNode root, TokenCursor in) {
        return new ParsedQuery(root, List.copyOf(in.statedValues()));
    }

    static QueryNode query(TokenCursor in) {
        TextPosition at = in.at();
        int depth = in.descend(QUERY_DEPTH);
        QueryNode query;
        if (in.accept("WITH")) {
            boolean recursive = in.accept("RECURSIVE");
            query = new With(at, recursive, in.list(QueryParser::namedQuery), ordered(in));
        } else {
            query = ordered(in);
        }
        in.ascendTo(depth);
        return query;
    }

    private static NamedQuery namedQuery(TokenCursor in) {
        TextPosition at = in.at();
        String name = in.name();
        List<String> columns = in.sees("(") ? in.parenthesizedList(TokenCursor::label) : List.of();
        in.expect("AS");
        // These are hints, which change no result.
        in.accept("MATERIALIZED");
        in.accept("NOT", "MATERIALIZED");
        return new NamedQuery(at, name, columns, in.parenthesized(QueryParser::query));
    }

    private static QueryNode ordered(TokenCursor in) {
        QueryNode body = setOperations(in, false);
        TextPosition at = in.at();
        List<SortItem> order = orderBy(in);
        Optional<ExpressionNode> offset = offset(in);
        Optional<ExpressionNode> limit = Optional.empty();
        boolean withTies = false;
        if (in.accept("LIMIT") && !in.accept("ALL")) {
            limit = Optional.of(ExpressionParser.expression(in));
            if (offset.isEmpty() && in.accept(",")) {
                offset = limit;
                limit = Optional.of(ExpressionParser.expression(in));
            }
        }
        offset = offset.or(() -> offset(in));
        if (limit.isEmpty() && (in.accept("FETCH", "FIRST") || in.accept("FETCH", "NEXT"))) {
            limit = Optional.of(
                    in.sees("ROW") || in.sees("ROWS") ? new Literal(at, 1) : ExpressionParser.expression(in));
            skipRows(in);
            withTies = in.accept("WITH", "TIES");
            if (!withTies) {
                in.expect("ONLY");
            }
            offset = offset.or(() -> offset(in));
        }
        return order.isEmpty() && offset.isEmpty() && limit.isEmpty()
                ? body
                : new Ordered(at, body, order, offset, limit, withTies);
    }

    private static Optional<ExpressionNode> offset(TokenCursor in) {
        Optional<ExpressionNode> offset = in.after("OFFSET", ExpressionParser::expression);
        offset.ifPresent(unused -> skipRows(in));
        return offset;
    }

    private static void skipRows(TokenCursor in) {
        if (!in.accept("ROWS")) {
            in.accept("ROW");
        }
    }

    /** The keys of the ORDER BY that comes next, or none. */
    static List<SortItem> orderBy(TokenCursor in) {
        return in.accept("ORDER", "BY") ? in.list(QueryParser::sortItem) : List.of();
    }

    private static SortItem sortItem(TokenCursor in) {
        ExpressionNode value = ExpressionParser.expression(in);
        boolean descending =
                !in.accept("ASC") && !in.accept("USING", "<") && (in.accept("DESC") || in.accept("USING", ">"));
        return new SortItem(
                value, descending, in.accept("NULLS", "FIRST") || (!in.accept("NULLS", "LAST") && descending));
    }

    /** INTERSECT binds more tightly than the others. A chain of one operator is one node, however long. */
    private static QueryNode setOperations(TokenCursor in, boolean intersecting) {
        Supplier<QueryNode> operand = () -> intersecting ? primary(in) : setOperations(in, true);
        QueryNode left = operand.get();
        SetOperation chain = null;
        while (intersecting ? in.sees("INTERSECT") : in.sees("UNION") || in.sees("EXCEPT") || in.sees("MINUS")) {
            SqlToken word = in.next();
            SetOperator operator = word.is("MINUS") ? SetOperator.EXCEPT : SetOperator.valueOf(word.value());
            boolean all = !in.accept("DISTINCT") && in.accept("ALL");
            if (chain == null || chain.operator() != operator || chain.all() != all) {
                in.descend(1);
                chain = new SetOperation(word.at(), operator, all, new ArrayList<>(List.of(left)));
                left = chain;
            }
            chain.inputs().add(operand.get());
        }
        return left;
    }

    private static QueryNode primary(TokenCursor in) {
        TextPosition at = in.at();
        if (in.sees("(")) {
            return in.parenthesized(QueryParser::query);
        }
        if (in.accept("VALUES")) {
            return new ValuesList(at, in.list(row -> OperandParser.fields(ExpressionParser.expression(row))));
        }
        if (in.accept("TABLE")) {
            return SelectNode.of(
                    at,
                    List.of(new Star(at, List.of(), List.of())),
                    Optional.of(new FromNode.TableByName(in.at(), in.qualifiedName(), in.passedQuotes())));
        }
        in.expect("SELECT");
        return select(at, in);
    }

    private static SelectNode select(TextPosition at, TokenCursor in) {
        boolean distinct = !in.accept("ALL") && in.accept("DISTINCT");
        List<ExpressionNode> distinctOn =
                distinct && in.accept("ON") ? in.parenthesizedList(ExpressionParser::expression) : List.of();
        List<SelectItem> items = in.sees("FROM") && in.follows("EXISTS", "(", "SELECT")
                ? List.of(new SelectItem(new Literal(at, 1), Optional.empty(), ""))
                : in.list(QueryParser::selectItem);
        Optional<FromNode> from = in.after("FROM", FromParser::from);
        Optional<ExpressionNode> where = in.after("WHERE", ExpressionParser::expression);
        Optional<GroupBy> groupBy = in.after("GROUP", GroupByParser::groupBy);
        Optional<ExpressionNode> having = in.after("HAVING", ExpressionParser::expression);
        Map<String, WindowNode> windows = new HashMap<>();
        if (in.accept("WINDOW")) {
            do {
                String name = in.name();
                in.expect("AS");
                WindowNode window = WindowParser.over(in);
                if (window.base()
                                .filter(base -> !windows.containsKey(Names.fold(base)))
                                .isPresent()
                        || windows.put(Names.fold(name), window) != null) {
                    throw window.at()
                            .invalid("A window is defined once, and can extend only one that comes before it.");
                }
            } while (in.accept(","));
        }
        Optional<ExpressionNode> qualify = in.after("QUALIFY", ExpressionParser::expression);
        return new SelectNode(
                at,
                distinct && distinctOn.isEmpty(),
                distinctOn,
                items,
                from,
                where,
                groupBy,
                having,
                windows,
                qualify);
    }

    /** The label is empty if the expression's text would be a poor one. */
    static SelectItem selectItem(TokenCursor in) {
        int mark = in.mark();
        ExpressionNode value =
                in.sees("*") ? new Star(in.next().at(), List.of(), List.of()) : ExpressionParser.expression(in);
        if (value instanceof Star star) {
            return new SelectItem(new Star(star.at(), star.table(), excepted(in)), Optional.empty(), "");
        }
        TokenSpan span = in.since(mark);
        if (value instanceof NameNode name
                && name.last().equalsIgnoreCase("top")
                && in.peek().kind() == SqlToken.TokenKind.NUMBER) {
            throw in.unexpected();
        }
        String text = span.tokens().size() > MAX_LABEL_LENGTH ? "" : span.readable();
        // Even a reserved word is an alias where nothing else could stand.
        boolean last = in.peek().isLabel() && (in.peek(1).is(",") || in.peek(1).is("FROM"));
        return new SelectItem(
                value,
                last && !in.sees("AS") ? Optional.of(in.label()) : in.alias(),
                text.length() > MAX_LABEL_LENGTH || text.equals("?") ? "" : text);
    }

    private static List<NameNode> excepted(TokenCursor in) {
        if (!(in.sees("EXCEPT", "(") || in.sees("EXCLUDE", "(")) || !in.peek(2).isName()) {
            return List.of();
        }
        in.next();
        return in.parenthesizedList(name -> new NameNode(name.at(), name.qualifiedName(), false));
    }
}
