package dev.sluice.planner.function.text;

import dev.sluice.planner.type.Casts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes PostgreSQL's regular expressions and SIMILAR TO patterns as Java's. What only Java has passes through. */
final class RegexSyntax {
    private static final Map<String, String> CLASSES = Map.ofEntries(
            Map.entry("alpha", "\\p{L}"),
            Map.entry("alnum", "\\p{L}\\d"),
            Map.entry("upper", "\\p{Lu}"),
            Map.entry("lower", "\\p{Ll}"),
            Map.entry("word", "\\p{L}\\w"),
            Map.entry("digit", "\\d"),
            Map.entry("xdigit", "\\p{XDigit}"),
            Map.entry("space", "\\s"),
            Map.entry("blank", "\\p{Blank}"),
            Map.entry("punct", "\\p{Punct}"),
            Map.entry("cntrl", "\\p{Cntrl}"),
            Map.entry("ascii", "\\p{ASCII}"),
            Map.entry("graph", "\\p{IsGraph}"),
            Map.entry("print", "\\p{IsPrint}"));
    private static final Map<String, String> REPLACED = Map.of(
            "\\m", "\\b(?=[\\p{L}\\w])",
            "\\M", "\\b(?<=[\\p{L}\\w])",
            "[[:<:]]", "\\b(?=[\\p{L}\\w])",
            "[[:>:]]", "\\b(?<=[\\p{L}\\w])",
            "\\y", "\\b",
            "\\Y", "\\B",
            "\\Z", "\\z",
            "{", "\\{");

    /** The pieces that are not always the same in both syntaxes, and those inside which nothing may be changed. */
    private static final Pattern PIECE = Pattern.compile(
            "\\\\Q.*?(?:\\\\E|\\z)|\\\\[pPxN]\\{[^}]*+|\\((?:\\?:|(?!\\?))|\\\\.|\\[\\[:[<>]:]]|\\{(?!\\d)|\\$"
                    + "|\\[(?<not>\\^?+)(?<members>]?+(?:\\[:\\w++:]|&&\\[[^]]*+]?|\\\\.|[^]])*+)(?<close>]?)",
            Pattern.DOTALL);

    private static final Pattern MEMBER =
            Pattern.compile("\\[:(\\w+):]|&&\\[[^]]*+]|\\\\.|[\\[\\]&#\\s]", Pattern.DOTALL);
    private static final Pattern OWN_LINES = Pattern.compile("\\(\\?[a-z]*m");

    private RegexSyntax() {}

    /** Unless the text is taken line by line, {@code $} matches only at its very end. */
    static String toJava(String pattern, boolean byLines) {
        boolean lines = byLines || OWN_LINES.matcher(pattern).find();
        Matcher piece = PIECE.matcher(pattern);
        StringBuilder java = new StringBuilder();
        while (piece.find()) {
            String written = piece.group();
            piece.appendReplacement(java, "");
            if (piece.group("members") != null) {
                String not = piece.group("not");
                java.append('[').append(not).append(members(piece.group("members")));
                java.append(byLines && !not.isEmpty() ? "&&[^\\n]" : "").append(piece.group("close"));
            } else if (written.startsWith("(")) {
                // This always matches, and makes the matcher look at its text even where no character is left to read.
                java.append(written).append("(?=)");
            } else {
                java.append(written.equals("$") && !lines ? "\\z" : REPLACED.getOrDefault(written, written));
            }
        }
        return piece.appendTail(java).toString();
    }

    private static String members(String members) {
        return MEMBER.matcher(members).replaceAll(member -> {
            String written = member.group();
            String java = member.group(1) != null
                    ? CLASSES.get(member.group(1))
                    : written.length() == 1 ? "\\" + written : written;
            if (java == null) {
                throw new IllegalArgumentException(written + " is not a class of characters");
            }
            return Matcher.quoteReplacement(java);
        });
    }

    /** The regular expression for a SIMILAR TO pattern. Its one group is the part between two escaped quotes. */
    static String fromSimilar(String pattern, String escape) {
        if (Texts.length(escape) > 1) {
            throw new IllegalArgumentException("ESCAPE takes one character, not " + Casts.quote(escape));
        }
        StringBuilder regex = new StringBuilder();
        List<String> parts = new ArrayList<>();
        boolean escaped = false;
        boolean inClass = false;
        for (String next : pattern.codePoints().mapToObj(Character::toString).toList()) {
            if (escaped && next.equals("\"") && !inClass) {
                parts.add(regex.toString());
                regex.setLength(0);
            } else if (escaped) {
                regex.append('\\').append(next);
            } else if (inClass && !next.equals(escape)) {
                inClass = !next.equals("]") || regex.charAt(regex.length() - 1) == ':';
                regex.append(next.equals("\\") ? "\\\\" : next);
            } else if (!next.equals(escape)) {
                inClass = next.equals("[");
                regex.append(
                        switch (next) {
                            case "%" -> parts.isEmpty() ? ".*?" : ".*";
                            case "_" -> ".";
                            case "(" -> "(?:";
                            case "\\", ".", "^", "$" -> "\\" + next;
                            default -> next;
                        });
            }
            escaped = !escaped && next.equals(escape);
        }
        parts.add(regex.toString());
        if (parts.size() > 3) {
            throw new IllegalArgumentException("a pattern may have two escaped quotes at most");
        }
        return "^(?:" + parts.get(0) + ")" + (parts.size() > 1 ? "(" + parts.get(1) + ")" : "")
                + (parts.size() > 2 ? "(?:" + parts.get(2) + ")" : "") + "$";
    }
}
