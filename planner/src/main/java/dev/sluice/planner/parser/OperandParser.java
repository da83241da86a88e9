package dev.sluice.planner.parser;

import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ExpressionNode.Cast;
import dev.sluice.planner.syntax.ExpressionNode.FieldOf;
import dev.sluice.planner.syntax.ExpressionNode.FunctionCall;
import dev.sluice.planner.syntax.ExpressionNode.Literal;
import dev.sluice.planner.syntax.ExpressionNode.NameNode;
import dev.sluice.planner.syntax.ExpressionNode.Operation;
import dev.sluice.planner.syntax.ExpressionNode.Placeholder;
import dev.sluice.planner.syntax.ExpressionNode.SimpleCase;
import dev.sluice.planner.syntax.ExpressionNode.Star;
import dev.sluice.planner.syntax.ExpressionNode.Subquery;
import dev.sluice.planner.syntax.QueryNode;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.planner.syntax.TypeName;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.text.Names;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;

/** Parses what stands between operators: values, names, calls, CASE and parentheses, with the casts and subscripts after them. */
final class OperandParser {
    private static final int MAX_DIGITS = 10_000;
    private static final Map<String, String> ESCAPED_TYPES = Map.of("D", "date", "T", "time", "TS", "timestamp");

    private OperandParser() {}

    static ExpressionNode operand(TokenCursor in) {
        ExpressionNode operand = primary(in);
        while (in.sees("::") || in.sees("[") || in.sees(".")) {
            in.descend(1);
            if (in.accept("::")) {
                operand = new Cast(operand.at(), operand, TypeParser.type(in), false);
            } else if (in.accept(".")) {
                operand = new FieldOf(operand.at(), operand, in.accept("*") ? FieldOf.ALL : in.label());
            } else {
                operand = subscript(operand, in);
            }
        }
        return operand;
    }

    private static ExpressionNode subscript(ExpressionNode array, TokenCursor in) {
        TextPosition at = in.next().at();
        ExpressionNode low = in.sees(":") ? new Literal(at, Integer.MIN_VALUE) : ExpressionParser.expression(in);
        ExpressionNode result = in.accept(":")
                ? Operation.of(
                        at,
                        "SLICE",
                        array,
                        low,
                        in.sees("]") ? new Literal(at, Integer.MAX_VALUE) : ExpressionParser.expression(in))
                : Operation.of(at, "ITEM", array, low);
        in.expect("]");
        return result;
    }

    private static ExpressionNode primary(TokenCursor in) {
        TextPosition at = in.at();
        return switch (in.peek().kind()) {
            case NUMBER -> number(at, in.next().value());
            case TEXT -> new Literal(at, in.next().value());
            case BINARY -> binary(in.next());
            case BITS -> new Cast(at, new Literal(at, in.next().value()), TypeName.of("bit varying"), false);
            case SYMBOL, PARAMETER -> symbolic(in);
            case WORD -> worded(in);
            case QUOTED_NAME, END -> named(in);
        };
    }

    private static ExpressionNode symbolic(TokenCursor in) {
        TextPosition at = in.at();
        OptionalInt parameter = in.acceptParameter();
        if (parameter.isPresent()) {
            return new Placeholder(at, parameter.getAsInt());
        }
        if (in.accept("{")) {
            ExpressionNode inside;
            if (in.accept("FN")) {
                inside = SpecialCallParser.jdbcFunction(in);
            } else if (in.peek().isAny(ESCAPED_TYPES.keySet())) {
                TypeName type = TypeName.of(
                        Objects.requireNonNull(ESCAPED_TYPES.get(in.next().value())));
                inside = new Cast(at, primary(in), type, false);
            } else {
                throw in.unexpected();
            }
            in.expect("}");
            return inside;
        }
        ExpressionNode inside = parenthesized(in);
        // The standard's (later - earlier) MONTH.
        if (inside instanceof Operation minus
                && minus.name().equals("-")
                && minus.operands().size() == 2
                && in.peek().isAny(TypeParser.FIELDS)) {
            ExpressionNode unit = new Literal(at, in.next().value());
            return FunctionCall.of(
                    at,
                    "TIMESTAMPDIFF",
                    List.of(unit, minus.operands().get(1), minus.operands().get(0)));
        }
        return inside;
    }

    private static ExpressionNode worded(TokenCursor in) {
        TextPosition at = in.at();
        if (in.accept("NULL")) {
            return new Literal(at, null);
        }
        if (in.sees("TRUE") || in.sees("FALSE")) {
            return new Literal(at, in.next().is("TRUE"));
        }
        if (in.accept("CASE")) {
            return choice(at, in);
        }
        if (in.accept("ARRAY")) {
            return in.sees("(") ? subquery(at, Subquery.SubqueryUse.ARRAY, in) : array(in);
        }
        if (in.sees("EXISTS", "(")) {
            in.next();
            return subquery(at, Subquery.SubqueryUse.EXISTS, in);
        }
        if (in.peek().isAny(Keywords.BARE_CALLS) && !in.peek(1).is("(")) {
            return FunctionCall.of(at, in.next().value(), List.of());
        }
        return TypeParser.typedLiteral(in).orElseGet(() -> named(in));
    }

    private static ExpressionNode named(TokenCursor in) {
        if (CallParser.seesCall(in)) {
            return CallParser.call(in);
        }
        SqlToken first = in.peek();
        List<String> parts = in.qualifiedName();
        return in.accept(".", "*")
                ? new Star(first.at(), parts, List.of())
                : new NameNode(first.at(), parts, in.passedQuotes());
    }

    /** A subquery, an expression, or the several expressions of a row. */
    static ExpressionNode parenthesized(TokenCursor in) {
        TextPosition at = in.at();
        if (in.seesQuery()) {
            return subquery(at, Subquery.SubqueryUse.VALUE, in);
        }
        List<ExpressionNode> fields = in.parenthesizedList(ExpressionParser::expression);
        return fields.size() == 1 ? fields.get(0) : new Operation(at, "ROW", fields);
    }

    /** The fields of a row that is written out, or else just the expression. */
    static List<ExpressionNode> fields(ExpressionNode node) {
        return node instanceof Operation row && row.name().equals("ROW") ? row.operands() : List.of(node);
    }

    static Subquery subquery(TextPosition at, Subquery.SubqueryUse use, TokenCursor in) {
        int mark = in.mark();
        int parameters = in.parameterCount();
        QueryNode query = in.sees("(") ? in.parenthesized(QueryParser::query) : QueryParser.query(in);
        TokenSpan span = in.since(mark);
        // Each ? has its own value, so a subquery with one is like no other.
        boolean unique = in.parameterCount() > parameters;
        return new Subquery(at, use, query, () -> unique ? "?" + mark : span.canonical());
    }

    private static ExpressionNode array(TokenCursor in) {
        TextPosition at = in.at();
        int depth = in.descend(1);
        in.expect("[");
        List<ExpressionNode> elements =
                in.sees("]") ? List.of() : in.list(in.sees("[") ? OperandParser::array : ExpressionParser::expression);
        in.expect("]");
        in.ascendTo(depth);
        return new Operation(at, "ARRAY", elements);
    }

    private static ExpressionNode choice(TextPosition at, TokenCursor in) {
        ExpressionNode subject = in.sees("WHEN") ? null : ExpressionParser.expression(in);
        List<ExpressionNode> branches = new ArrayList<>();
        do {
            in.expect("WHEN");
            branches.add(ExpressionParser.expression(in));
            in.expect("THEN");
            branches.add(ExpressionParser.expression(in));
        } while (in.sees("WHEN"));
        branches.add(in.after("ELSE", ExpressionParser::expression).orElse(new Literal(at, null)));
        in.expect("END");
        return subject == null ? new Operation(at, "CASE", branches) : new SimpleCase(at, subject, branches);
    }

    /** A whole number has the narrowest of INTEGER, BIGINT and DECIMAL that holds it. One with an exponent is DOUBLE. */
    static Literal number(TextPosition at, String text) {
        String lower = Names.fold(text);
        int radix = lower.contains("0x") ? 16 : lower.contains("0o") ? 8 : lower.contains("0b") ? 2 : 10;
        boolean approximate = radix == 10 && lower.contains("e");
        if (text.length() > MAX_DIGITS || (approximate && Double.isInfinite(Double.parseDouble(text)))) {
            throw at.error(
                    ErrorCode.OUT_OF_RANGE,
                    "This number is out of range for " + (approximate ? "DOUBLE." : "DECIMAL."));
        }
        if (approximate) {
            return new Literal(at, Double.valueOf(text));
        }
        if (text.contains(".")) {
            return new Literal(at, new BigDecimal(text));
        }
        BigInteger whole = new BigInteger(radix == 10 ? lower : lower.replaceFirst("0.", "0"), radix);
        if (whole.bitLength() < Integer.SIZE) {
            return new Literal(at, whole.intValue());
        }
        return new Literal(at, whole.bitLength() < Long.SIZE ? Long.valueOf(whole.longValue()) : new BigDecimal(whole));
    }

    private static Literal binary(SqlToken token) {
        try {
            return new Literal(token.at(), HexFormat.of().parseHex(token.value()));
        } catch (IllegalArgumentException e) {
            throw token.at()
                    .error(ErrorCode.SYNTAX, "This binary value is malformed. Write pairs of hexadecimal digits.");
        }
    }
}
