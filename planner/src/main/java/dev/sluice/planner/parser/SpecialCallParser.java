package dev.sluice.planner.parser;

import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ExpressionNode.Cast;
import dev.sluice.planner.syntax.ExpressionNode.FunctionCall;
import dev.sluice.planner.syntax.ExpressionNode.Literal;
import dev.sluice.planner.syntax.ExpressionNode.Operation;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.planner.syntax.TypeName;
import dev.sluice.spi.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Parses the calls that have keywords among their arguments, and gives them as plain calls. */
final class SpecialCallParser {
    private static final Set<String> UNITS = Keywords.words(
            "MILLENNIUM CENTURY DECADE YEAR ISOYEAR QUARTER MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND MICROSECOND");

    private SpecialCallParser() {}

    /** The call that comes next, if its function is one of these. */
    static Optional<ExpressionNode> call(TokenCursor in) {
        TextPosition at = in.at();
        String name = in.peek(1).is("(") && in.peek().kind() == SqlToken.TokenKind.WORD
                ? in.peek().value()
                : "";
        Function<TokenCursor, ExpressionNode> inside = switch (name) {
            case "CAST", "TRY_CAST", "SAFE_CAST" -> rest -> cast(at, !name.equals("CAST"), rest);
            case "ROW" ->
                rest -> new Operation(at, name, rest.sees(")") ? List.of() : rest.list(ExpressionParser::expression));
            case "EXTRACT" -> rest -> keyworded(at, name, unit(rest), rest, "FROM");
            case "TIMESTAMPADD", "TIMESTAMPDIFF", "DATEADD", "DATEDIFF" ->
                rest -> keyworded(at, name, unit(rest), rest);
            case "POSITION" -> rest -> keyworded(at, name, ExpressionParser.value(rest), rest, "IN", "FROM");
            case "OVERLAY" ->
                rest -> keyworded(at, name, ExpressionParser.expression(rest), rest, "PLACING", "FROM", "FOR");
            case "SUBSTRING" -> rest -> substring(at, rest);
            case "NORMALIZE" -> rest -> normalize(at, rest);
            case "TRIM" -> rest -> trim(at, rest);
            case "FLOOR", "DATE_TRUNC", "TIMESTAMP_TRUNC" -> rest -> truncation(at, name, rest);
            case "JSON_OBJECT" -> rest -> jsonObject(at, rest);
            case "JSON_VALUE", "JSON_QUERY", "JSON_EXISTS" -> rest -> jsonPath(at, name, rest);
            default -> null;
        };
        if (inside == null) {
            return Optional.empty();
        }
        in.next();
        return Optional.of(in.parenthesized(inside));
    }

    /** What follows {@code fn} in a JDBC escape. */
    static ExpressionNode jdbcFunction(TokenCursor in) {
        TextPosition at = in.at();
        if (in.accept("CONVERT", "(")) {
            ExpressionNode value = ExpressionParser.expression(in);
            in.expect(",");
            TypeName type = TypeParser.type(in);
            in.expect(")");
            return new Cast(at, value, type, false);
        }
        ExpressionNode call = in.peek(1).is("(")
                ? CallParser.call(in)
                : FunctionCall.of(at, in.next().value(), List.of());
        if (!(call instanceof FunctionCall plain)) {
            return call;
        }
        return switch (plain.function()) {
            case "CONCAT" -> new Operation(at, "||", plain.arguments());
            case "LOG" -> FunctionCall.of(at, "LN", plain.arguments());
            case "USER" -> throw at.error(ErrorCode.NOT_SUPPORTED, "USER is not supported.");
            default -> plain;
        };
    }

    private static ExpressionNode cast(TextPosition at, boolean lenient, TokenCursor in) {
        ExpressionNode value = ExpressionParser.expression(in);
        in.expect("AS");
        TypeName type = TypeParser.type(in);
        if (in.sees("FORMAT")) {
            throw at.error(
                    ErrorCode.NOT_SUPPORTED,
                    "CAST with FORMAT is not supported. Use TO_CHAR, TO_DATE or TO_TIMESTAMP.");
        }
        return new Cast(at, value, type, lenient);
    }

    /** The arguments after the first, each after its own keyword or after a comma. */
    private static ExpressionNode keyworded(
            TextPosition at, String name, ExpressionNode first, TokenCursor in, String... keywords) {
        List<ExpressionNode> arguments = new ArrayList<>(List.of(first));
        for (String keyword : keywords) {
            in.after(keyword, ExpressionParser::expression).ifPresent(arguments::add);
        }
        while (in.accept(",")) {
            arguments.add(ExpressionParser.expression(in));
        }
        return FunctionCall.of(at, name, arguments);
    }

    /** A unit of time, which may be a bare word. */
    private static ExpressionNode unit(TokenCursor in) {
        return in.peek().isLabel() && (in.peek(1).is(",") || in.peek(1).is("FROM"))
                ? new Literal(in.at(), in.next().value().replaceFirst("^SQL_TSI_", ""))
                : ExpressionParser.value(in);
    }

    private static ExpressionNode substring(TextPosition at, TokenCursor in) {
        ExpressionNode text = ExpressionParser.expression(in);
        if (in.accept("FOR")) {
            ExpressionNode length = ExpressionParser.expression(in);
            ExpressionNode from = in.after("FROM", ExpressionParser::expression).orElse(new Literal(at, 1));
            return FunctionCall.of(at, "SUBSTRING", List.of(text, from, length));
        }
        return keyworded(at, "SUBSTRING", text, in, "FROM", "FOR", "SIMILAR", "ESCAPE");
    }

    /** The form is a bare word, such as NFC. */
    private static ExpressionNode normalize(TextPosition at, TokenCursor in) {
        ExpressionNode text = ExpressionParser.expression(in);
        return FunctionCall.of(
                at,
                "NORMALIZE",
                List.of(text, new Literal(at, in.accept(",") ? in.next().value() : "NFC")));
    }

    private static ExpressionNode trim(TextPosition at, TokenCursor in) {
        String name = in.accept("LEADING") ? "LTRIM" : in.accept("TRAILING") ? "RTRIM" : "BTRIM";
        in.accept("BOTH");
        in.accept("FROM");
        ExpressionNode first = ExpressionParser.expression(in);
        return in.accept("FROM")
                ? FunctionCall.of(at, name, List.of(ExpressionParser.expression(in), first))
                : keyworded(at, name, first, in);
    }

    /** {@code FLOOR(t TO WEEK)} and {@code DATE_TRUNC(t, WEEK)} are {@code DATE_TRUNC('week', t)}. */
    private static ExpressionNode truncation(TextPosition at, String name, TokenCursor in) {
        ExpressionNode first = ExpressionParser.expression(in);
        boolean unitLast = in.peek(1).isAny(UNITS)
                && in.peek(2).is(")")
                && (name.equals("FLOOR") ? in.accept("TO") : !(first instanceof Literal) && in.accept(","));
        return unitLast
                ? FunctionCall.of(
                        at, "DATE_TRUNC", List.of(new Literal(at, in.next().value()), first))
                : keyworded(at, name, first, in);
    }

    private static ExpressionNode jsonObject(TextPosition at, TokenCursor in) {
        List<ExpressionNode> arguments = new ArrayList<>();
        while (!in.sees(")")) {
            if (!in.peek(1).is(":")
                    && !in.peek(1).is(",")
                    && !in.peek(1).is(")")
                    && !in.peek(1).is("VALUE")) {
                in.accept("KEY");
            }
            arguments.add(ExpressionParser.expression(in));
            in.accept("NULL", "ON", "NULL");
            if (!in.sees(")") && !in.accept(":") && !in.accept("VALUE")) {
                in.expect(",");
            }
        }
        return FunctionCall.of(at, "JSON_OBJECT", arguments);
    }

    /** Of the standard's clauses, RETURNING is a cast, and the rest may say only what is done anyway. */
    private static ExpressionNode jsonPath(TextPosition at, String name, TokenCursor in) {
        ExpressionNode call = FunctionCall.of(at, name, in.list(ExpressionParser::expression));
        Optional<TypeName> type = in.after("RETURNING", TypeParser::type);
        in.accept("WITHOUT", "ARRAY", "WRAPPER");
        in.accept("WITHOUT", "WRAPPER");
        in.accept("NULL", "ON", "EMPTY");
        if (in.peek().kind() == SqlToken.TokenKind.WORD) {
            throw at.error(
                    ErrorCode.NOT_SUPPORTED,
                    name + " takes no clause but RETURNING and NULL ON EMPTY. COALESCE gives a default.");
        }
        return type.isPresent() ? new Cast(at, call, type.get(), false) : call;
    }
}
