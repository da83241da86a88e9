package dev.sluice.planner.parser;

import com.google.common.collect.Iterables;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ExpressionNode.FunctionCall;
import dev.sluice.planner.syntax.FromNode;
import dev.sluice.planner.syntax.FromNode.Aliased;
import dev.sluice.planner.syntax.FromNode.DerivedTable;
import dev.sluice.planner.syntax.FromNode.FunctionRows;
import dev.sluice.planner.syntax.FromNode.JoinKind;
import dev.sluice.planner.syntax.FromNode.Joined;
import dev.sluice.planner.syntax.FromNode.Pivot;
import dev.sluice.planner.syntax.FromNode.TableByName;
import dev.sluice.planner.syntax.FromNode.Unpivot;
import dev.sluice.planner.syntax.QueryNode;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.planner.syntax.TypeName;
import dev.sluice.spi.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Parses what stands after FROM: tables, functions, subqueries and their joins. */
final class FromParser {
    private static final Set<String> JOIN_STARTS = Keywords.words("JOIN INNER LEFT RIGHT FULL CROSS NATURAL OUTER");
    private static final int JOIN_DEPTH = 2;

    private FromParser() {}

    static FromNode from(TokenCursor in) {
        FromNode from = joins(in);
        while (in.accept(",")) {
            in.descend(JOIN_DEPTH);
            from = Joined.always(in.at(), JoinKind.INNER, from, joins(in));
        }
        return from;
    }

    private static FromNode joins(TokenCursor in) {
        FromNode left = table(in);
        while (in.peek().isAny(JOIN_STARTS)) {
            in.descend(JOIN_DEPTH);
            left = join(left, in);
        }
        return left;
    }

    private static FromNode join(FromNode left, TokenCursor in) {
        TextPosition at = in.at();
        if (in.accept("CROSS", "JOIN")) {
            return Joined.always(at, JoinKind.INNER, left, table(in));
        }
        if (in.sees("CROSS", "APPLY") || in.sees("OUTER", "APPLY")) {
            JoinKind kind = in.next().is("CROSS") ? JoinKind.INNER : JoinKind.LEFT;
            in.next();
            return Joined.always(at, kind, left, aliased(primary(in, true), in));
        }
        boolean natural = in.accept("NATURAL");
        JoinKind kind = in.acceptOneOf(JoinKind.class).orElse(JoinKind.INNER);
        if (kind != JoinKind.INNER) {
            in.accept("OUTER");
        }
        in.expect("JOIN");
        if (natural) {
            return new Joined(at, kind, left, table(in), Optional.empty(), List.of(), true);
        }
        // In a JOIN b JOIN c ON x ON y, the inner join is the right side of the outer.
        FromNode right = joins(in);
        if (in.accept("USING")) {
            return new Joined(at, kind, left, right, Optional.empty(), in.parenthesizedList(TokenCursor::label), false);
        }
        in.expect("ON");
        return new Joined(at, kind, left, right, Optional.of(ExpressionParser.expression(in)), List.of(), false);
    }

    private static FromNode table(TokenCursor in) {
        FromNode table = aliased(primary(in, in.accept("LATERAL")), in);
        TextPosition at = in.at();
        if (in.sees("TABLESAMPLE")) {
            throw at.error(
                    ErrorCode.NOT_SUPPORTED,
                    "TABLESAMPLE is not supported. Write WHERE RANDOM() < 0.1 for a tenth of the rows.");
        }
        if (in.accept("PIVOT")) {
            return aliased(in.parenthesized(inside -> pivot(at, table, inside)), in);
        }
        if (in.accept("UNPIVOT")) {
            boolean keepsNulls = !in.accept("EXCLUDE", "NULLS") && in.accept("INCLUDE", "NULLS");
            return aliased(in.parenthesized(inside -> unpivot(at, table, keepsNulls, inside)), in);
        }
        return table;
    }

    private static FromNode primary(TokenCursor in, boolean lateral) {
        TextPosition at = in.at();
        if (in.sees("(")) {
            if (in.seesQuery()) {
                return new DerivedTable(at, in.parenthesized(QueryParser::query), lateral);
            }
            int depth = in.descend(1);
            FromNode inside = in.parenthesized(FromParser::joins);
            in.ascendTo(depth);
            return inside;
        }
        List<FunctionCall> calls;
        if (in.accept("TABLE")) {
            calls = List.of(in.parenthesized(CallParser::ordinary));
        } else if (in.accept("ROWS", "FROM")) {
            calls = in.parenthesizedList(CallParser::ordinary);
        } else if (CallParser.seesCall(in)) {
            in.accept("PG_CATALOG", ".");
            FunctionCall call = CallParser.ordinary(in);
            calls = call.function().equals("UNNEST") && call.arguments().size() > 1
                    ? call.arguments().stream()
                            .map(array -> FunctionCall.of(at, "unnest", List.of(array)))
                            .toList()
                    : List.of(call);
        } else {
            return new TableByName(at, in.qualifiedName(), in.passedQuotes());
        }
        return new FunctionRows(at, calls, in.accept("WITH", "ORDINALITY"));
    }

    private static FromNode aliased(FromNode input, TokenCursor in) {
        TextPosition at = in.at();
        Optional<String> alias = in.alias();
        if (alias.isEmpty()) {
            return input;
        }
        if (input instanceof FunctionRows rows && rows.calls().get(0).function().matches("JSONB?_TO_RECORD(SET)?")) {
            return new Aliased(at, records(rows.calls().get(0), in), alias.get(), List.of());
        }
        return new Aliased(at, input, alias.get(), in.sees("(") ? in.parenthesizedList(TokenCursor::label) : List.of());
    }

    /** {@code JSON_TO_RECORDSET(j) AS t (name type, ...)} is a query that casts those fields of each element. */
    private static FromNode records(FunctionCall call, TokenCursor in) {
        TextPosition at = call.at();
        String function =
                call.function().replace("TO_RECORDSET", "ARRAY_ELEMENTS").replace("_TO_RECORD", "");
        boolean many = !function.matches("JSONB?");
        ExpressionNode json = many
                ? new ExpressionNode.NameNode(at, List.of("element", "value"), false)
                : FunctionCall.of(at, function, call.arguments());
        List<String> names = new ArrayList<>();
        List<ExpressionNode> values = in.parenthesizedList(column -> {
            names.add(column.label());
            TypeName type = TypeParser.type(column);
            ExpressionNode field = ExpressionNode.Operation.of(
                    at,
                    type.name().startsWith("json") ? "->" : "->>",
                    json,
                    new ExpressionNode.Literal(at, Iterables.getLast(names)));
            return new ExpressionNode.Cast(at, field, type, false);
        });
        Optional<FromNode> elements = Optional.<FromNode>of(new Aliased(
                        at,
                        new FunctionRows(at, List.of(FunctionCall.of(at, function, call.arguments())), false),
                        "element",
                        List.of()))
                .filter(unused -> many);
        return new Aliased(
                at, new DerivedTable(at, QueryNode.SelectNode.of(at, values, elements), true), "record", names);
    }

    private static FromNode pivot(TextPosition at, FromNode input, TokenCursor in) {
        List<QueryNode.SelectItem> measures = in.list(QueryParser::selectItem);
        in.expect("FOR");
        ExpressionNode axis = OperandParser.operand(in);
        in.expect("IN");
        return new Pivot(at, input, measures, axis, in.parenthesizedList(QueryParser::selectItem));
    }

    private static FromNode unpivot(TextPosition at, FromNode input, boolean keepsNulls, TokenCursor in) {
        String value = in.name();
        in.expect("FOR");
        String axis = in.name();
        in.expect("IN");
        return new Unpivot(at, input, keepsNulls, value, axis, in.parenthesizedList(FromParser::unpivoted));
    }

    /** A column, and the text that stands for it on the axis. */
    private static QueryNode.SelectItem unpivoted(TokenCursor in) {
        ExpressionNode.NameNode column = new ExpressionNode.NameNode(in.at(), in.qualifiedName(), false);
        return new QueryNode.SelectItem(
                column, in.after("AS", alias -> alias.next().name()), column.last());
    }
}
