package dev.sluice.planner.function.text;

import dev.sluice.planner.eval.Args;
import dev.sluice.planner.function.overload.Library;
import dev.sluice.planner.function.text.Regex.RegexMatch;
import dev.sluice.planner.type.Sizes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The functions of regular expressions. Each takes the text first and the pattern second. */
public final class RegexFunctions {
    private static final long ALL = Long.MAX_VALUE;

    private RegexFunctions() {}

    public static void define(Library library) {
        library.define("~(text, text) boolean", a -> isIn(a, ""));
        library.define("~*(text, text) boolean", a -> isIn(a, "i"));
        library.define("!~(text, text) boolean", a -> !isIn(a, ""));
        library.define("!~*(text, text) boolean", a -> !isIn(a, "i"));
        library.define("REGEXP_LIKE(text, text, text?) boolean", a -> isIn(a, once(a, 2)));
        library.define("SIMILAR TO(text, text, text?) boolean", a -> similar(a).isIn(a.text(0), a.execution()));
        library.define("SUBSTRING(text, text) text", a -> firstGroup(Regex.of(a.text(1), ""), a));
        library.define("SUBSTRING(text, text, text) text", a -> firstGroup(similar(a), a));
        library.define("REGEXP_EXTRACT(text, text, integer?) text", RegexFunctions::extract);
        library.define(
                "REGEXP_MATCH(text, text, text?) text[]",
                a -> find(a, once(a, 2), 1, 1).stream()
                        .map(RegexFunctions::groups)
                        .findFirst()
                        .orElse(null));
        library.define(
                "REGEXP_MATCHES(text, text, text?) setof text[]",
                a -> find(a, a.text(2, ""), 1, count(a.text(2, ""))).stream()
                        .map(RegexFunctions::groups)
                        .toList());
        library.define(
                "REGEXP_COUNT(text, text, integer?, text?) integer",
                a -> find(a, once(a, 3), a.integer(2, 1), ALL).size());
        library.define(
                "REGEXP_SUBSTR(text, text, integer?, integer?, text?, integer?) text",
                a -> nth(a, 4)
                        .map(match -> match.group(group(match, a.integer(5, 0))))
                        .orElse(null));
        library.define(
                "REGEXP_INSTR(text, text, integer?, integer?, integer?, text?, integer?) integer",
                RegexFunctions::place);
        library.define("REGEXP_SPLIT_TO_ARRAY(text, text, text?) text[]", RegexFunctions::split);
        library.define("REGEXP_SPLIT_TO_TABLE(text, text, text?) setof text", RegexFunctions::split);
        library.define(
                "REGEXP_REPLACE(text, text, text, text?) text",
                a -> replace(a, find(a, a.text(3, ""), 1, count(a.text(3, "g")))));
        library.define("REGEXP_REPLACE(text, text, text, integer, integer?, text?) text", a -> {
            int number = atLeast(0, a.integer(4, 1), "match");
            List<RegexMatch> matches = find(a, a.text(5, ""), a.integer(3), number == 0 ? ALL : number);
            return replace(a, matches.stream().skip(Math.max(0, number - 1)).toList());
        });
    }

    private static boolean isIn(Args a, String flags) {
        return Regex.of(a.text(1), flags).isIn(a.text(0), a.execution());
    }

    private static Regex similar(Args a) {
        return Regex.of(RegexSyntax.fromSimilar(a.text(1), a.text(2, "\\")), "");
    }

    /** The flags of a function that has no use for {@code g}. */
    private static String once(Args a, int index) {
        if (a.text(index, "").contains("g")) {
            throw new IllegalArgumentException("it does not take the flag 'g'");
        }
        return a.text(index, "");
    }

    private static long count(String flags) {
        return flags.contains("g") ? ALL : 1;
    }

    private static int atLeast(int lowest, int number, String what) {
        if (number < lowest) {
            throw new IllegalArgumentException("there is no " + what + " " + number);
        }
        return number;
    }

    private static List<RegexMatch> find(Args a, String flags, int position, long most) {
        String text = a.text(0);
        int skipped = atLeast(1, position, "position") - 1;
        int from = skipped > Texts.length(text) ? text.length() + 1 : text.offsetByCodePoints(0, skipped);
        return Regex.of(a.text(1), flags).find(text, from, most, a.execution());
    }

    /** The third argument is the position to search from, and the fourth the number of the match. A group's follows the flags. */
    private static Optional<RegexMatch> nth(Args a, int flags) {
        atLeast(0, a.integer(flags + 1, 0), "group");
        int number = atLeast(1, a.integer(3, 1), "match");
        return find(a, once(a, flags), a.integer(2, 1), number).stream()
                .skip(number - 1L)
                .findFirst();
    }

    /** In a pattern with no groups, the first is the whole match. */
    private static int group(RegexMatch match, int number) {
        return number == 1 && match.groupCount() == 0 ? 0 : number;
    }

    private static @Nullable String firstGroup(Regex regex, Args a) {
        List<RegexMatch> matches = regex.find(a.text(0), 0, 1, a.execution());
        return matches.isEmpty() ? null : matches.get(0).group(group(matches.get(0), 1));
    }

    private static @Nullable String extract(Args a) {
        Regex regex = Regex.of(a.text(1), "");
        if (!a.has(2)) {
            return firstGroup(regex, a);
        }
        if (a.integer(2) < 0 || a.integer(2) > regex.groupCount()) {
            throw new IllegalArgumentException("the pattern has no group " + a.integer(2));
        }
        return find(a, "", 1, 1).stream()
                .findFirst()
                .map(match -> match.group(a.integer(2)))
                .orElse(null);
    }

    private static List<?> groups(RegexMatch match) {
        List<@Nullable String> groups = new ArrayList<>();
        for (int group = Math.min(1, match.groupCount()); group <= match.groupCount(); group++) {
            groups.add(match.group(group));
        }
        return groups;
    }

    private static int place(Args a) {
        int end = a.integer(4, 0);
        if (end != 0 && end != 1) {
            throw new IllegalArgumentException("the fifth argument is 0 for a match's start, or 1 for its end");
        }
        int index = nth(a, 5)
                .map(match -> end == 0
                        ? match.start(group(match, a.integer(6, 0)))
                        : match.end(group(match, a.integer(6, 0))))
                .orElse(-1);
        return index < 0 ? 0 : a.text(0).codePointCount(0, index) + 1;
    }

    /** An empty match parts nothing at either end of the text, nor right after another match. */
    private static List<String> split(Args a) {
        String text = a.text(0);
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (RegexMatch match : find(a, once(a, 2), 1, ALL)) {
            if (match.start(0) < text.length() && match.end(0) > start) {
                parts.add(text.substring(start, match.start(0)));
                start = match.end(0);
            }
        }
        parts.add(text.substring(start));
        return parts;
    }

    /** In the replacement, {@code \1} is a group, {@code \&} the match, and {@code \\} a backslash. */
    private static String replace(Args a, List<RegexMatch> matches) {
        String text = a.text(0);
        String replacement = a.text(2);
        StringBuilder result = new StringBuilder();
        int start = 0;
        for (RegexMatch match : matches) {
            a.execution().checkRunning();
            result.append(text, start, match.start(0));
            int i = 0;
            while (i < replacement.length()) {
                boolean escape = replacement.charAt(i) == '\\' && i + 1 < replacement.length();
                int group = escape ? "&123456789".indexOf(replacement.charAt(i + 1)) : -1;
                if (group >= 0) {
                    result.append(Objects.toString(match.group(group), ""));
                } else {
                    result.append(replacement.charAt(i));
                }
                i += group >= 0 || (escape && replacement.charAt(i + 1) == '\\') ? 2 : 1;
                Sizes.checkText(result.length());
            }
            start = match.end(0);
        }
        return result.append(text, start, text.length()).toString();
    }
}
