package dev.sluice.planner.parser;

import com.google.common.base.Ascii;
import dev.sluice.planner.parser.SqlToken.TokenKind;
import dev.sluice.planner.syntax.ParsedQuery;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The parser's place in a statement, and what it has noted on the way there. */
public final class TokenCursor {
    /** How deep a statement's tree may be. The planner walks it by recursion. */
    static final int MAX_DEPTH = 1_000;

    private static final Set<String> BEFORE_NAMES = Keywords.words("SELECT , ( FROM JOIN INTO WHERE AND OR ON BY");
    private static final Set<String> QUERY_STARTS = Keywords.words("SELECT WITH VALUES TABLE");
    private static final Set<String> QUERY_TAILS =
            Keywords.words(") UNION INTERSECT EXCEPT MINUS ORDER LIMIT OFFSET FETCH");

    private final Lexicon lexicon;
    private final List<SqlToken> tokens;
    private final Map<Integer, Integer> closers = new HashMap<>();
    private final BitSet names = new BitSet();
    private final List<ParsedQuery.StatedValue> statedValues = new ArrayList<>();
    private int index;
    private int depth;
    private int parameters;

    public TokenCursor(String sql) {
        this(sql, Lexicon.SLUICE);
    }

    public TokenCursor(String sql, Lexicon lexicon) {
        this.lexicon = lexicon;
        this.tokens = JdbcEscapes.unwrap(SqlLexer.tokens(sql, lexicon));
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).is("(")) {
                open.push(i);
            } else if (tokens.get(i).is(")") && !open.isEmpty()) {
                closers.put(open.pop(), i);
            }
        }
    }

    public SqlToken peek() {
        return peek(0);
    }

    public SqlToken peek(int ahead) {
        return tokens.get(Math.min(index + ahead, tokens.size() - 1));
    }

    public TextPosition at() {
        return peek().at();
    }

    public SqlToken next() {
        if (peek().kind() == TokenKind.END) {
            throw unexpected();
        }
        return tokens.get(index++);
    }

    /** Whether these keywords or symbols come next. */
    public boolean sees(String... sequence) {
        for (int i = 0; i < sequence.length; i++) {
            if (!peek(i).is(sequence[i])) {
                return false;
            }
        }
        return true;
    }

    /** Whether these keywords or symbols have just been passed. */
    boolean follows(String... sequence) {
        return index >= sequence.length
                && IntStream.range(0, sequence.length)
                        .allMatch(i -> peek(i - sequence.length).is(sequence[i]));
    }

    /** Passes these keywords or symbols if they all come next. */
    public boolean accept(String... sequence) {
        boolean found = sees(sequence);
        index += found ? sequence.length : 0;
        return found;
    }

    public void expect(String... sequence) {
        for (String expected : sequence) {
            if (!accept(expected)) {
                throw unexpected();
            }
        }
    }

    /** Passes the constant of an enum that comes next, whose underscores stand for spaces. */
    <E extends Enum<E>> Optional<E> acceptOneOf(Class<E> choices) {
        return Arrays.stream(choices.getEnumConstants())
                .filter(choice -> accept(choice.name().split("_")))
                .findFirst();
    }

    /** What follows a keyword, if the keyword comes next. */
    public <T> Optional<T> after(String keyword, Function<TokenCursor, T> rule) {
        return accept(keyword) ? Optional.of(rule.apply(this)) : Optional.empty();
    }

    /** One or more, with commas between them. */
    public <T> List<T> list(Function<TokenCursor, T> rule) {
        List<T> items = new ArrayList<>();
        do {
            items.add(rule.apply(this));
        } while (accept(","));
        return items;
    }

    public <T> T parenthesized(Function<TokenCursor, T> rule) {
        expect("(");
        T inside = rule.apply(this);
        expect(")");
        return inside;
    }

    public <T> List<T> parenthesizedList(Function<TokenCursor, T> rule) {
        return parenthesized(in -> list(rule));
    }

    public String name() {
        if (!peek().isName()) {
            throw unexpected();
        }
        return label();
    }

    /** A name in a place where even a reserved word is one. */
    public String label() {
        if (!peek().isLabel()) {
            throw unexpected();
        }
        names.set(index);
        return next().name();
    }

    /** Names with dots between them. It stops before {@code .*}. */
    public List<String> qualifiedName() {
        List<String> parts = new ArrayList<>(List.of(name()));
        while (peek(1).isLabel() && accept(".")) {
            parts.add(label());
        }
        return parts;
    }

    /** Whether the name that has just been passed was in quotes. */
    boolean passedQuotes() {
        return peek(-1).kind() == TokenKind.QUOTED_NAME;
    }

    /** The alias that comes next, with or without AS. */
    Optional<String> alias() {
        return accept("AS") || (peek().isName() && !peek().isAny(Keywords.CLAUSES))
                ? Optional.of(label())
                : Optional.empty();
    }

    /** Whether a query comes next. A parenthesis starts one only if nothing but queries is inside it. */
    boolean seesQuery() {
        int first = index;
        while (tokens.get(first).is("(")) {
            Integer closer = closers.get(first);
            if (first > index && (closer == null || !tokens.get(closer + 1).isAny(QUERY_TAILS))) {
                return false;
            }
            first++;
        }
        return tokens.get(first).isAny(QUERY_STARTS)
                && !(tokens.get(first).is("TABLE") && tokens.get(first + 1).is("("));
    }

    /** Notes that the tree grows deeper, and gives the depth to {@link #ascendTo} afterwards. */
    int descend(int levels) {
        depth += levels;
        if (depth > MAX_DEPTH) {
            throw at().error(
                            ErrorCode.LIMIT_EXCEEDED,
                            "The statement is nested too deeply. Split it with LOAD INTO, or write it more simply.");
        }
        return depth - levels;
    }

    void ascendTo(int before) {
        depth = before;
    }

    /** Passes the parameter that comes next, if one does, and gives its index from 0. */
    OptionalInt acceptParameter() {
        if (peek().kind() == TokenKind.PARAMETER) {
            int number = Integer.parseInt(next().value());
            parameters = Math.max(parameters, number);
            return OptionalInt.of(number - 1);
        }
        return !lexicon.has(Lexicon.Rule.NUMBERED_PARAMETERS) && accept("?")
                ? OptionalInt.of(parameters++)
                : OptionalInt.empty();
    }

    /** How many {@code ?} have been passed, or the highest {@code $n}. */
    public int parameterCount() {
        return parameters;
    }

    List<ParsedQuery.StatedValue> statedValues() {
        return statedValues;
    }

    /** The place to give to {@link #since} later. */
    public int mark() {
        return index;
    }

    public TokenSpan since(int mark) {
        return new TokenSpan(tokens.subList(mark, index), names.get(mark, index));
    }

    /** Says what is wrong with the token that comes next. */
    public SluiceException unexpected() {
        SqlToken found = peek();
        if (found.kind() == TokenKind.END) {
            return at().error(ErrorCode.SYNTAX, "The statement ends too soon.");
        }
        String problem = "Syntax error at " + shown(found);
        return at().error(
                        ErrorCode.SYNTAX,
                        index == 0
                                ? problem + "."
                                : problem + ", after " + shown(tokens.get(index - 1)) + "."
                                        + advice(tokens.get(index - 1), found));
    }

    private static String shown(SqlToken token) {
        return Ascii.truncate(token.written(), 80, "...");
    }

    private static String advice(SqlToken last, SqlToken found) {
        if (last.is("TOP")) {
            return " Put LIMIT at the end instead.";
        }
        if (found.is("[")) {
            return " A name goes in double quotes.";
        }
        return last.isAny(BEFORE_NAMES) && found.isAny(Keywords.RESERVED)
                ? " If that is a name, put it in double quotes."
                : "";
    }
}
