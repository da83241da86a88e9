package dev.sluice.planner.parser;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import dev.sluice.planner.parser.SqlToken.TokenKind;
import dev.sluice.planner.syntax.TextPosition;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a statement into tokens, leaving out space and comments. */
final class SqlLexer {
    private static final int MAX_NAME_LENGTH = 1_024;
    private static final int MAX_PARAMETERS = 65_535;

    private static final Pattern BLANK =
            Pattern.compile("[\\s\\h\\uFEFF\\u200B]++|(?:--|//)[^\\r\\n]*+|/\\*.*?\\*/", Pattern.DOTALL);
    private static final Pattern SPACE_OR_LINE_COMMENT = Pattern.compile("[\\s\\h\\uFEFF\\u200B]++|--[^\\r\\n]*+");
    private static final Pattern COMMENT_MARK = Pattern.compile("/\\*|\\*/");
    private static final Pattern PARAMETER = Pattern.compile("\\$(\\d++)");
    private static final Pattern BITS_START = Pattern.compile("[bBxX]'");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{So}_][\\p{L}\\p{M}\\p{N}\\p{So}_$]*+");
    private static final Pattern NUMBER = Pattern.compile(
            "0[xX][\\p{XDigit}_]++|0[oO][0-7_]++|0[bB][01_]++|(?:\\d[\\d_]*+(?:\\.[\\d_]*+)?|\\.\\d[\\d_]*+)(?:[eE][-+]?\\d++)?");
    private static final Pattern TEXT_START = Pattern.compile("(?i)(?:[enx]|u&)?'");
    private static final Pattern CONTINUATION = Pattern.compile("\\h*+\\R\\s*+'");
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\p{N}_]*+)?\\$");
    private static final Pattern SYMBOL =
            Pattern.compile("\\|\\|?/(?!\\*)|!?~~?\\*?|[-#]>>?|#-|<[>=@<]|>[=>]|!=|\\|\\||::|=>|:="
                    + "|@>|&&|\\^@|[-+*/%^<>=|&#@?.,;:(){}\\[\\]]");
    private static final Pattern C_ESCAPE = Pattern.compile(
            "\\\\(?:([0-7]{1,3})|(?:x(\\p{XDigit}{1,2})|u(\\p{XDigit}{4})|U(\\p{XDigit}{8}))|(.))", Pattern.DOTALL);
    private static final Pattern UNICODE_ESCAPE = Pattern.compile("\\\\(?:(\\p{XDigit}{4}|\\+\\p{XDigit}{6})|\\\\)");

    private final String sql;
    private final Lexicon lexicon;
    private final Matcher matcher;
    private int start;
    private int end;

    private SqlLexer(String sql, Lexicon lexicon) {
        this.lexicon = lexicon;
        this.sql = sql;
        this.matcher = BLANK.matcher(sql);
    }

    /** The last token is of kind END. */
    static List<SqlToken> tokens(String sql, Lexicon lexicon) {
        SqlLexer lexer = new SqlLexer(sql, lexicon);
        List<SqlToken> tokens = new ArrayList<>();
        while (lexer.end < sql.length()) {
            lexer.start = lexer.end;
            if (!lexer.skipBlank()) {
                tokens.add(lexer.next());
            }
        }
        int last = tokens.isEmpty() ? 0 : tokens.get(tokens.size() - 1).end() - 1;
        tokens.add(new SqlToken(TokenKind.END, "", "", new TextPosition(sql, last), last));
        return tokens;
    }

    private boolean skipBlank() {
        return lexicon.has(Lexicon.Rule.NESTED_COMMENTS)
                ? take(SPACE_OR_LINE_COMMENT) || skipNestedComment()
                : take(BLANK);
    }

    private boolean skipNestedComment() {
        if (!sql.startsWith("/*", end)) {
            return false;
        }
        matcher.usePattern(COMMENT_MARK).region(end, sql.length());
        int depth = 0;
        do {
            if (!matcher.find()) {
                throw error("This comment is not closed.");
            }
            depth += matcher.group().equals("/*") ? 1 : -1;
        } while (depth > 0);
        end = matcher.end();
        return true;
    }

    private SqlToken next() {
        if (lexicon.has(Lexicon.Rule.NUMBERED_PARAMETERS) && take(PARAMETER)) {
            Integer number = Ints.tryParse(matcher.group(1));
            if (number == null || number < 1 || number > MAX_PARAMETERS) {
                throw error("A parameter is from $1 to $" + MAX_PARAMETERS + ".");
            }
            return token(TokenKind.PARAMETER, number.toString());
        }
        if (lexicon.has(Lexicon.Rule.BIT_STRINGS) && take(BITS_START)) {
            return bits(matcher.group().equalsIgnoreCase("x'") ? 4 : 1);
        }
        if (take(TEXT_START)) {
            return text(matcher.group().toUpperCase(Locale.ROOT));
        }
        if (take(WORD)) {
            return name(TokenKind.WORD, matcher.group().toUpperCase(Locale.ROOT));
        }
        if (take(NUMBER)) {
            return number(matcher.group().replace("_", ""));
        }
        if (sql.startsWith("/*", end)) {
            throw error("This comment is not closed.");
        }
        if (take(SYMBOL)) {
            return token(TokenKind.SYMBOL, matcher.group());
        }
        if (take(DOLLAR_QUOTE)) {
            return dollarQuoted(matcher.group());
        }
        if (sql.charAt(end++) == '"') {
            return name(TokenKind.QUOTED_NAME, quoted('"', false));
        }
        throw error("This character is out of place. Text goes in single quotes, and names in double quotes.");
    }

    private SqlToken number(String digits) {
        if (lexicon.has(Lexicon.Rule.EXACT_EXPONENTS) && digits.matches("[\\d.]+[eE][-+]?\\d{1,3}")) {
            String plain = new BigDecimal(digits).toPlainString();
            return token(TokenKind.NUMBER, plain.contains(".") ? plain : plain + ".");
        }
        return token(TokenKind.NUMBER, digits);
    }

    private SqlToken bits(int bitsPerDigit) {
        StringBuilder bits = new StringBuilder();
        quoted('\'', false)
                .chars()
                .map(digit -> Character.digit(digit, 1 << bitsPerDigit))
                .forEach(digit -> {
                    if (digit < 0) {
                        throw error("This string of bits has a character that is not a digit.");
                    }
                    bits.append(Strings.padStart(Integer.toBinaryString(digit), bitsPerDigit, '0'));
                });
        return token(TokenKind.BITS, bits.toString());
    }

    private SqlToken name(TokenKind kind, String value) {
        if (value.isEmpty() || value.length() > MAX_NAME_LENGTH) {
            throw error("A name has from 1 to " + MAX_NAME_LENGTH + " characters.");
        }
        return token(kind, value);
    }

    /** Pieces of text on successive lines are one text. */
    private SqlToken text(String opening) {
        StringBuilder text = new StringBuilder();
        do {
            text.append(quoted('\'', opening.equals("E'")));
        } while (take(CONTINUATION));
        return switch (opening) {
            case "X'" -> token(TokenKind.BINARY, text.toString());
            case "E'" -> token(TokenKind.TEXT, unescape(text, C_ESCAPE, this::cEscape));
            case "U&'" ->
                token(
                        TokenKind.TEXT,
                        unescape(
                                text,
                                UNICODE_ESCAPE,
                                found -> found.group(1) == null ? "\\" : character(found.group(1), 16)));
            default -> token(TokenKind.TEXT, text.toString());
        };
    }

    /** Reads to the closing quote. A doubled quote stands for one. */
    private String quoted(char quote, boolean backslashes) {
        StringBuilder text = new StringBuilder();
        while (end < sql.length()) {
            char next = sql.charAt(end++);
            boolean more = end < sql.length();
            if (next == quote && !(more && sql.charAt(end) == quote)) {
                return text.toString();
            }
            text.append(next);
            if (next == quote) {
                end++;
            } else if (backslashes && next == '\\' && more) {
                text.append(sql.charAt(end++));
            }
        }
        throw error("This quote is not closed.");
    }

    private SqlToken dollarQuoted(String quote) {
        int closing = sql.indexOf(quote, end);
        if (closing < 0) {
            throw error("This quote is not closed.");
        }
        String text = sql.substring(end, closing);
        end = closing + quote.length();
        return token(TokenKind.TEXT, text);
    }

    private static String unescape(CharSequence text, Pattern escape, Function<MatchResult, String> meaning) {
        return escape.matcher(text).replaceAll(found -> Matcher.quoteReplacement(meaning.apply(found)));
    }

    private String cEscape(MatchResult found) {
        String letter = found.group(5);
        if (letter != null) {
            int known = "bfnrt".indexOf(letter);
            return known < 0 ? letter : "\b\f\n\r\t".substring(known, known + 1);
        }
        String character = found.group(1) != null
                ? character(found.group(1), 8)
                : character(found.group().substring(2), 16);
        if (character.charAt(0) > 127 && (found.group(1) != null || found.group(2) != null)) {
            throw error("Write a character outside ASCII as itself or as \\uXXXX, and not as its bytes.");
        }
        return character;
    }

    private String character(String digits, int radix) {
        long code = Long.parseLong(digits, radix);
        if (code == 0 || code > Character.MAX_CODE_POINT) {
            throw error("This text has an escape that stands for no character.");
        }
        return Character.toString((int) code);
    }

    private boolean take(Pattern pattern) {
        boolean found = matcher.usePattern(pattern).region(end, sql.length()).lookingAt();
        end = found ? matcher.end() : end;
        return found;
    }

    private SqlToken token(TokenKind kind, String value) {
        String name = kind == TokenKind.WORD ? sql.substring(start, end) : value;
        boolean folded = kind == TokenKind.WORD && lexicon.has(Lexicon.Rule.FOLDED_NAMES);
        return new SqlToken(kind, value, folded ? Ascii.toLowerCase(name) : name, new TextPosition(sql, start), end);
    }

    private SluiceException error(String message) {
        return new TextPosition(sql, start).error(ErrorCode.SYNTAX, message);
    }
}
