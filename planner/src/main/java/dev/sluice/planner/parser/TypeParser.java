package dev.sluice.planner.parser;

import com.google.common.collect.Iterables;
import dev.sluice.planner.syntax.ExpressionNode;
import dev.sluice.planner.syntax.ExpressionNode.Cast;
import dev.sluice.planner.syntax.ExpressionNode.Literal;
import dev.sluice.planner.syntax.ExpressionNode.Operation;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.planner.syntax.TypeName;
import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Parses the names of types, and the literals that start with one. */
public final class TypeParser {
    static final Set<String> FIELDS = Keywords.words("YEAR MONTH DAY HOUR MINUTE SECOND");

    /** The units that can follow an amount, but that the interval type has no field for. */
    private static final Set<String> OTHER_UNITS =
            Keywords.words("YEARS QUARTER QUARTERS MONTHS WEEK WEEKS DAYS HOURS MINUTES SECONDS");

    private static final List<String> SECOND_WORDS =
            List.of("PRECISION", "VARYING", "WITH TIME ZONE", "WITH LOCAL TIME ZONE", "WITHOUT TIME ZONE");
    private static final Set<String> TAKING_SECOND_WORDS =
            Keywords.words("DOUBLE CHARACTER CHAR BINARY BIT TIME TIMESTAMP");

    private TypeParser() {}

    public static TypeName type(TokenCursor in) {
        if (!in.accept("PG_CATALOG", ".")) {
            in.accept("INFORMATION_SCHEMA", ".");
        }
        if (!in.peek().isName()) {
            throw in.unexpected();
        }
        boolean mayGoOn = in.peek().isAny(TAKING_SECOND_WORDS);
        // In quotes, this is the type of one letter that PostgreSQL's catalog uses.
        String name = in.peek().written().equals("\"char\"")
                ? in.next().written()
                : in.next().value();
        List<Integer> modifiers = modifiers(in);
        if (name.equals("INTERVAL") && in.peek().isAny(FIELDS)) {
            TypeName interval = intervalFields(in);
            name = interval.name();
            modifiers = interval.modifiers();
        } else if (mayGoOn) {
            name += SECOND_WORDS.stream()
                    .filter(words -> in.accept(words.split(" ")))
                    .findFirst()
                    .map(words -> " " + words)
                    .orElse("");
            modifiers = modifiers.isEmpty() ? modifiers(in) : modifiers;
        }
        int dimensions = 0;
        while (in.sees("ARRAY") || in.sees("[")) {
            in.accept("ARRAY");
            if (in.accept("[")) {
                if (in.peek().kind() == SqlToken.TokenKind.NUMBER) {
                    in.next();
                }
                in.expect("]");
            }
            dimensions++;
        }
        return new TypeName(Names.fold(name), modifiers, dimensions);
    }

    /** Only the seconds' fraction is kept, since the other precisions limit nothing here. */
    private static TypeName intervalFields(TokenCursor in) {
        String name = "INTERVAL " + in.next().value();
        List<Integer> modifiers = modifiers(in);
        if (in.peek(1).isAny(FIELDS) && in.accept("TO")) {
            name += " TO " + in.next().value();
            modifiers = modifiers(in);
        }
        boolean fraction = name.endsWith("SECOND") && !modifiers.isEmpty();
        return new TypeName(Names.fold(name), fraction ? List.of(Iterables.getLast(modifiers)) : List.of(), 0);
    }

    private static List<Integer> modifiers(TokenCursor in) {
        return in.sees("(") ? in.parenthesizedList(TypeParser::modifier) : List.of();
    }

    private static int modifier(TokenCursor in) {
        int sign = in.accept("-") ? -1 : 1;
        if (in.peek().kind() != SqlToken.TokenKind.NUMBER || !in.peek().value().matches("\\d{1,9}")) {
            throw in.unexpected();
        }
        return sign * Integer.parseInt(in.next().value());
    }

    /** A literal such as {@code DATE '2026-01-01'}, if one comes next. */
    static Optional<ExpressionNode> typedLiteral(TokenCursor in) {
        TextPosition at = in.at();
        if (seesInterval(in)) {
            return Optional.of(interval(in));
        }
        int next = in.peek(1).is("(") && in.peek(3).is(")") ? 4 : 1;
        boolean literal = in.peek(next).kind() == SqlToken.TokenKind.TEXT
                || (in.peek().isAny(TAKING_SECOND_WORDS)
                        && SECOND_WORDS.stream().anyMatch(words -> seesWordsThenText(words.split(" "), next, in)));
        if (!literal || !in.peek().isName()) {
            return Optional.empty();
        }
        TypeName type = type(in);
        if (in.peek().kind() != SqlToken.TokenKind.TEXT) {
            throw in.unexpected();
        }

        return Optional.of(new Cast(at, new Literal(at, in.next().value()), type, false));
    }

    private static boolean seesWordsThenText(String[] words, int ahead, TokenCursor in) {
        return IntStream.range(0, words.length).allMatch(i -> in.peek(ahead + i).is(words[i]))
                && in.peek(ahead + words.length).kind() == SqlToken.TokenKind.TEXT;
    }

    private static boolean seesInterval(TokenCursor in) {
        int amount = in.peek(1).is("-") || in.peek(1).is("+") ? 2 : 1;
        SqlToken token = in.peek(amount);
        return in.sees("INTERVAL")
                && (token.kind() == SqlToken.TokenKind.TEXT
                        || (token.is("(") && amount == 1 && in.peek(4).kind() != SqlToken.TokenKind.TEXT)
                        || isUnit(in.peek(amount + 1)));
    }

    private static boolean isUnit(SqlToken token) {
        return token.isAny(FIELDS) || token.isAny(OTHER_UNITS);
    }

    /** {@code INTERVAL '1 day'}, {@code INTERVAL '1:30' HOUR TO MINUTE}, or {@code INTERVAL n DAY} for any number. */
    public static ExpressionNode interval(TokenCursor in) {
        TextPosition at = in.at();
        in.expect("INTERVAL");
        boolean negative = !in.accept("+") && in.accept("-");
        ExpressionNode interval;
        if (in.peek().kind() == SqlToken.TokenKind.TEXT) {
            String text = in.next().value();
            if (in.peek().isAny(OTHER_UNITS) && text.matches("[-+\\d.\\s]+")) {
                text += " " + in.next().value();
            }
            TypeName type = in.peek().isAny(FIELDS) ? intervalFields(in) : TypeName.of("interval");
            interval = new Cast(at, new Literal(at, text), type, false);
        } else {
            ExpressionNode amount =
                    in.sees("(") ? in.parenthesized(ExpressionParser::expression) : OperandParser.operand(in);
            if (!isUnit(in.peek())) {
                throw in.unexpected();
            }
            interval = Operation.of(
                    at,
                    "*",
                    amount,
                    new Cast(at, new Literal(at, "1 " + in.next().value()), TypeName.of("interval"), false));
        }
        return negative ? Operation.of(at, "-", interval) : interval;
    }
}
