package dev.sluice.planner.parser;

import com.google.common.collect.Iterables;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ExpressionNode.Any;
import dev.sluice.planner.syntax.ExpressionNode.Between;
import dev.sluice.planner.syntax.ExpressionNode.Cast;
import dev.sluice.planner.syntax.ExpressionNode.FunctionCall;
import dev.sluice.planner.syntax.ExpressionNode.InList;
import dev.sluice.planner.syntax.ExpressionNode.Literal;
import dev.sluice.planner.syntax.ExpressionNode.NameNode;
import dev.sluice.planner.syntax.ExpressionNode.Operation;
import dev.sluice.planner.syntax.ExpressionNode.Placeholder;
import dev.sluice.planner.syntax.ParsedQuery;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Parses operators by precedence climbing. {@link OperandParser} parses what stands between them. */
public final class ExpressionParser {
    /** How tightly an operator binds, loosest first. */
    private enum Precedence {
        NONE,
        OR,
        AND,
        NOT,
        IS,
        COMPARISON,
        MATCH,
        OTHER,
        SUM,
        PRODUCT,
        POWER,
        ZONE,
        SIGN
    }

    private static final Set<String> MATCHES = Keywords.words("BETWEEN IN LIKE ILIKE SIMILAR");
    private static final Set<String> QUANTIFIERS = Keywords.words("ANY SOME ALL");
    private static final Set<String> PREFIXES = Keywords.words("~ @ |/ ||/");
    private static final Set<String> JSON_KINDS = Keywords.words("OBJECT ARRAY SCALAR");
    private static final Set<String> CODE_POINT_COLLATIONS = Keywords.words("c posix ucs_basic default pg_c_utf8");
    private static final Map<String, String> SYNONYMS = Map.of(
            "!=",
            "<>",
            "~~",
            "LIKE",
            "~~*",
            "ILIKE",
            "!~~",
            "NOT LIKE",
            "!~~*",
            "NOT ILIKE",
            "||/",
            "CBRT",
            "?",
            "JSONB_EXISTS");

    private ExpressionParser() {}

    public static ExpressionNode expression(TokenCursor in) {
        return above(Precedence.NONE, in);
    }

    /** An expression with no comparison or keyword operator outside parentheses, as before the IN of POSITION. */
    static ExpressionNode value(TokenCursor in) {
        return above(Precedence.MATCH, in);
    }

    /** An expression whose operators all bind more tightly than a level. */
    private static ExpressionNode above(Precedence floor, TokenCursor in) {
        int depth = in.descend(1);
        ExpressionNode left = prefixed(in);
        for (Precedence level = level(in); level.compareTo(floor) > 0; level = level(in)) {
            in.descend(1);
            left = switch (level) {
                case OR, AND -> connective(left, level, in);
                case IS -> test(left, in);
                case MATCH -> match(left, in);
                case ZONE -> zoneOrCollation(left, in);
                default -> binary(left, level, in);
            };
        }
        in.ascendTo(depth);
        return left;
    }

    private static Precedence level(TokenCursor in) {
        SqlToken token = in.peek();
        if (token.kind() != SqlToken.TokenKind.WORD && token.kind() != SqlToken.TokenKind.SYMBOL) {
            return Precedence.NONE;
        }
        return switch (token.value()) {
            case "OR" -> Precedence.OR;
            case "AND" -> Precedence.AND;
            case "IS", "ISNULL", "NOTNULL" -> Precedence.IS;
            case "=", "<>", "!=", "<", "<=", ">", ">=" -> Precedence.COMPARISON;
            case "BETWEEN", "IN", "LIKE", "ILIKE" -> Precedence.MATCH;
            case "SIMILAR" -> in.peek(1).is("TO") ? Precedence.MATCH : Precedence.NONE;
            case "OVERLAPS" -> in.peek(1).is("(") ? Precedence.MATCH : Precedence.NONE;
            case "NOT" -> in.peek(1).isAny(MATCHES) ? Precedence.MATCH : Precedence.NONE;
            case "+", "-" -> Precedence.SUM;
            case "*", "/", "%" -> Precedence.PRODUCT;
            case "^" -> Precedence.POWER;
            case "AT" -> in.sees("AT", "TIME", "ZONE") ? Precedence.ZONE : Precedence.NONE;
            case "OPERATOR" -> in.peek(1).is("(") ? Precedence.OTHER : Precedence.NONE;
            case "COLLATE" -> Precedence.ZONE;
            case "(", ")", "[", "]", "{", "}", ",", ";", ":", ".", "=>", ":=" -> Precedence.NONE;
            default -> token.kind() == SqlToken.TokenKind.SYMBOL ? Precedence.OTHER : Precedence.NONE;
        };
    }

    private static ExpressionNode prefixed(TokenCursor in) {
        TextPosition at = in.at();
        if (in.accept("NOT")) {
            return not(above(Precedence.AND, in));
        }
        if (in.sees("-")
                && in.peek(1).kind() == SqlToken.TokenKind.NUMBER
                && !in.peek(2).is("::")) {
            in.next();
            return OperandParser.number(at, "-" + in.next().value());
        }
        if (in.sees("-") || in.sees("+")) {
            return Operation.of(at, in.next().value(), above(Precedence.ZONE, in));
        }
        if (in.peek().isAny(PREFIXES)) {
            String symbol = in.next().value();
            return Operation.of(at, SYNONYMS.getOrDefault(symbol, symbol), above(Precedence.OTHER, in));
        }
        return OperandParser.operand(in);
    }

    /** A chain of ANDs or of ORs is one node, however long. */
    private static ExpressionNode connective(ExpressionNode first, Precedence level, TokenCursor in) {
        List<ExpressionNode> terms = new ArrayList<>(List.of(first));
        while (in.accept(level.name())) {
            terms.add(above(level, in));
        }
        return new Operation(first.at(), level.name(), terms);
    }

    private static ExpressionNode binary(ExpressionNode left, Precedence level, TokenCursor in) {
        String symbol = in.accept("OPERATOR")
                ? in.parenthesized(ExpressionParser::qualifiedSymbol)
                : in.next().value();
        if (symbol.equals("?")) {
            // JDBC tools double this operator, to tell it from a parameter.
            in.accept("?");
            symbol += in.sees("|") || in.sees("&") ? in.next().value() : "";
        }
        String name = SYNONYMS.getOrDefault(symbol, symbol);
        return compared(left, name.replace("NOT ", ""), name.startsWith("NOT "), level, in);
    }

    private static String qualifiedSymbol(TokenCursor in) {
        in.accept("PG_CATALOG", ".");
        return in.next().value();
    }

    /** What follows a binary operator: its other operand, or ANY or ALL of several. */
    private static ExpressionNode compared(
            ExpressionNode left, String operator, boolean negated, Precedence level, TokenCursor in) {
        if (in.peek().isAny(QUANTIFIERS)) {
            boolean all = in.next().is("ALL");
            ExpressionNode members = OperandParser.parenthesized(in);
            // It holds for all exactly when it fails for none.
            return not(all, new Any(left.at(), left, operator, negated != all, members));
        }
        List<ExpressionNode> operands = new ArrayList<>(List.of(left, above(level, in)));
        if (level == Precedence.MATCH) {
            in.after("ESCAPE", ExpressionParser::value).ifPresent(operands::add);
        }
        if (operator.equals("=")) {
            noteEquality(left, operands.get(1), in);
            noteEquality(operands.get(1), left, in);
        }
        return not(negated, new Operation(left.at(), operator, operands));
    }

    private static ExpressionNode match(ExpressionNode left, TokenCursor in) {
        boolean negated = in.accept("NOT");
        if (in.accept("BETWEEN")) {
            boolean symmetric = !in.accept("ASYMMETRIC") && in.accept("SYMMETRIC");
            ExpressionNode low = above(Precedence.IS, in);
            in.expect("AND");
            return not(negated, new Between(left.at(), left, low, value(in), symmetric));
        }
        if (in.accept("IN")) {
            if (in.sees("(") && in.seesQuery()) {
                return not(negated, new Any(left.at(), left, "=", false, OperandParser.parenthesized(in)));
            }
            List<ExpressionNode> members = in.parenthesizedList(ExpressionParser::expression);
            noteEquality(left, members.get(0), in);
            return not(negated, new InList(left.at(), left, members));
        }
        if (in.accept("OVERLAPS")) {
            return new Operation(
                    left.at(),
                    "OVERLAPS",
                    Stream.of(left, value(in))
                            .flatMap(period -> OperandParser.fields(period).stream())
                            .toList());
        }
        return compared(
                left, in.accept("SIMILAR", "TO") ? "SIMILAR TO" : in.next().value(), negated, Precedence.MATCH, in);
    }

    private static ExpressionNode test(ExpressionNode left, TokenCursor in) {
        if (!in.accept("IS")) {
            return Operation.of(left.at(), in.next().is("ISNULL") ? "IS NULL" : "IS NOT NULL", left);
        }
        boolean negated = in.accept("NOT");
        String is = negated ? "IS NOT " : "IS ";
        if (in.accept("DISTINCT", "FROM")) {
            return Operation.of(left.at(), is + "DISTINCT FROM", left, above(Precedence.IS, in));
        }
        if (in.accept("JSON")) {
            String kind = !in.accept("VALUE") && in.peek().isAny(JSON_KINDS)
                    ? " " + in.next().value()
                    : "";
            return not(negated, Operation.of(left.at(), "IS JSON" + kind, left));
        }
        if (in.accept("NULL") || in.accept("UNKNOWN")) {
            return Operation.of(left.at(), is + "NULL", left);
        }
        if (in.sees("TRUE") || in.sees("FALSE")) {
            return Operation.of(left.at(), is + in.next().value(), left);
        }
        throw in.unexpected();
    }

    private static ExpressionNode zoneOrCollation(ExpressionNode left, TokenCursor in) {
        if (in.accept("AT", "TIME", "ZONE")) {
            return FunctionCall.of(left.at(), "TIMEZONE", List.of(above(Precedence.ZONE, in), left));
        }
        TextPosition at = in.next().at();
        if (!CODE_POINT_COLLATIONS.contains(Names.fold(Iterables.getLast(in.qualifiedName())))) {
            throw at.error(
                    ErrorCode.NOT_SUPPORTED, "Sluice compares text by code point, so the only collation is \"C\".");
        }
        return left;
    }

    private static void noteEquality(ExpressionNode column, ExpressionNode other, TokenCursor in) {
        ExpressionNode value = other instanceof Cast cast ? cast.operand() : other;
        if (column instanceof NameNode name && (value instanceof Literal || value instanceof Placeholder)) {
            in.statedValues().add(new ParsedQuery.StatedValue(name.last(), value));
        }
    }

    private static ExpressionNode not(boolean negated, ExpressionNode condition) {
        return negated ? not(condition) : condition;
    }

    private static ExpressionNode not(ExpressionNode condition) {
        return Operation.of(condition.at(), "NOT", condition);
    }
}
