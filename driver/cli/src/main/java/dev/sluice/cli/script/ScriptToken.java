package dev.sluice.cli.script;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A piece of SQL text. Quotes and comments must end here just where they end for the driver's parser. */
public record ScriptToken(ScriptTokenKind kind, String text, int start) {
    private static final List<ScriptTokenKind> KINDS = List.of(ScriptTokenKind.values());
    private static final Pattern ANY = Pattern.compile(
            Arrays.stream(ScriptTokenKind.values())
                    .map(kind -> "(?<k" + KINDS.indexOf(kind) + ">" + kind.pattern + ")")
                    .collect(joining("|")),
            Pattern.DOTALL);

    /** In the order that they are tried. A quote or a comment that is never closed runs to the end. */
    public enum ScriptTokenKind {
        SPACE("[\\s\\h\\uFEFF\\u200B]++"),
        COMMENT("(?:--|//)[^\\r\\n]*+|/\\*.*?\\*/"),
        TEXT("[eE]'(?:[^'\\\\]++|\\\\.|'')*+'?|'[^']*+'?"),
        DOLLAR_QUOTED("(?<tag>\\$(?:[\\p{L}_][\\p{L}\\p{N}_]*+)?\\$).*?(?:\\k<tag>|\\z)"),
        QUOTED_NAME("\"(?:[^\"]++|\"\")*+\"?"),
        WORD("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_$]*+"),
        SYMBOL("::|/\\*.*+|.");

        private final String pattern;

        ScriptTokenKind(String pattern) {
            this.pattern = pattern;
        }
    }

    /** Every character of the text is in one of the tokens. */
    public static List<ScriptToken> scan(String sql) {
        List<ScriptToken> tokens = new ArrayList<>();
        for (Matcher found = ANY.matcher(sql); found.find(); ) {
            int kind = 0;
            while (found.start("k" + kind) < 0) {
                kind++;
            }
            tokens.add(new ScriptToken(KINDS.get(kind), found.group(), found.start()));
        }
        return tokens;
    }

    /** The tokens that are neither space nor comments. */
    public static List<ScriptToken> significant(String sql) {
        return scan(sql).stream().filter(token -> !token.isBlank()).toList();
    }

    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public int end() {
        return start + text.length();
    }

    public boolean is(String wordOrSymbol) {
        return text.equalsIgnoreCase(wordOrSymbol);
    }

    public boolean isBlank() {
        return kind == ScriptTokenKind.SPACE || kind == ScriptTokenKind.COMMENT;
    }

    public boolean isName() {
        return kind == ScriptTokenKind.QUOTED_NAME
                || (kind == ScriptTokenKind.WORD && !Character.isDigit(text.charAt(0)));
    }

    /** The text without its double quotes. */
    public String name() {
        return kind == ScriptTokenKind.QUOTED_NAME
                ? text.replaceAll("^\"|\"\\z", "").replace("\"\"", "\"")
                : text;
    }
}
