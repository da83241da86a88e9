package dev.sluice.planner.function.text;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.type.Casts;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression whose searches stop when the statement is stopped.
 *
 * @param probe for a pattern whose first match at a place may not be its longest, one that tries every way and fails
 */
record Regex(Pattern pattern, @Nullable Pattern probe) {
    private static final int MAX_LENGTH = 30_000;
    private static final Cache<List<String>, Regex> COMPILED =
            CacheBuilder.newBuilder().maximumSize(100).build();

    /** A lazy or possessive quantifier asks for Java's choice, and a repeated group or dot has too many ways to try. */
    private static final Pattern KEEPS_FIRST = Pattern.compile("[*+?}][?+]|\\)[*+{]|(?<!\\\\)\\.[*+]");

    /** The flags are PostgreSQL's letters. */
    static Regex of(String pattern, String flags) {
        return COMPILED.asMap().computeIfAbsent(List.of(pattern, flags), key -> compile(pattern, flags));
    }

    private static Regex compile(String written, String flags) {
        if (written.length() > MAX_LENGTH) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED, "A pattern may have " + MAX_LENGTH + " characters at most.");
        }
        int options = Pattern.DOTALL | Pattern.UNIX_LINES | Pattern.UNICODE_CASE;
        int lineOptions = Pattern.DOTALL | Pattern.MULTILINE;
        for (int i = 0; i < flags.length(); i++) {
            char flag = flags.charAt(i);
            options = switch (flag) {
                case 'g' -> options;
                case 'i' -> options | Pattern.CASE_INSENSITIVE;
                case 'c' -> options & ~Pattern.CASE_INSENSITIVE;
                case 'x' -> options | Pattern.COMMENTS;
                case 't' -> options & ~Pattern.COMMENTS;
                case 'q' -> options | Pattern.LITERAL;
                case 'n', 'm' -> (options & ~lineOptions) | Pattern.MULTILINE;
                case 's' -> (options & ~lineOptions) | Pattern.DOTALL;
                case 'p' -> options & ~lineOptions;
                case 'w' -> options | lineOptions;
                case 'b', 'e' -> throw Compiler.unsupported("The flag '" + flag + "'");
                default -> throw new IllegalArgumentException("'" + flag + "' is not a flag");
            };
        }
        try {
            if ((options & Pattern.LITERAL) != 0 || written.startsWith("***=")) {
                return new Regex(
                        Pattern.compile(written.replaceFirst("^\\*{3}=", ""), options | Pattern.LITERAL), null);
            }
            String java = RegexSyntax.toJava(written, (options & Pattern.MULTILINE) != 0);
            boolean probed = java.contains("|")
                    && !KEEPS_FIRST.matcher(java).find()
                    && !java.contains("#")
                    && !java.contains("\\Q");
            return new Regex(
                    Pattern.compile(java, options), probed ? Pattern.compile("(?:" + java + ")(?!)", options) : null);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(Casts.quote(written) + " is not a pattern: " + e.getDescription(), e);
        }
    }

    int groupCount() {
        return pattern.matcher("").groupCount();
    }

    boolean isIn(String text, Execution execution) {
        return guarded(() -> matcher(pattern, new Watched(text, execution)).find());
    }

    /** So many matches at most, from an index on. As in PostgreSQL, each is the longest that starts where it does. */
    List<RegexMatch> find(String text, int from, long most, Execution execution) {
        Watched watched = new Watched(text, execution);
        Matcher matcher = matcher(pattern, watched);
        return guarded(() -> {
            List<RegexMatch> matches = new ArrayList<>();
            int next = from;
            while (matches.size() < most
                    && next <= text.length()
                    && matcher.region(next, text.length()).find()) {
                RegexMatch match = longest(matcher, watched);
                matches.add(match);
                next = match.end(0);
                if (match.start(0) == next) {
                    next += next < text.length() ? Character.charCount(text.codePointAt(next)) : 1;
                }
            }
            return matches;
        });
    }

    private static Matcher matcher(Pattern pattern, Watched text) {
        return pattern.matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
    }

    /** Tries each later end, from the furthest that any way through the pattern reads. */
    private RegexMatch longest(Matcher matcher, Watched text) {
        RegexMatch first = RegexMatch.of(matcher, text.text);
        if (probe != null) {
            text.furthest = 0;
            matcher(probe, text).region(first.start(0), text.length()).lookingAt();
            for (int end = Math.min(text.furthest + 1, text.length()); end > first.end(0); end--) {
                if (matcher.region(first.start(0), end).matches() && matcher.end() == end) {
                    return RegexMatch.of(matcher, text.text);
                }
            }
        }
        return first;
    }

    private <T> T guarded(Supplier<T> search) {
        try {
            return search.get();
        } catch (StackOverflowError e) {
            throw new SluiceException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The pattern " + Casts.quote(pattern.pattern().replace("(?=)", ""))
                            + " repeats a group too many times for this text. Repeat a class, such as [ab]*, in its place.");
        }
    }

    /** Where each group starts and ends, with -1 for one that took no part. */
    static final class RegexMatch {
        private final String text;
        private final int[] bounds;

        private RegexMatch(String text, int[] bounds) {
            this.text = text;
            this.bounds = bounds;
        }

        static RegexMatch of(Matcher matcher, String text) {
            int[] bounds = new int[2 * matcher.groupCount() + 2];
            Arrays.setAll(bounds, i -> i % 2 == 0 ? matcher.start(i / 2) : matcher.end(i / 2));
            return new RegexMatch(text, bounds);
        }

        int groupCount() {
            return bounds.length / 2 - 1;
        }

        int start(int group) {
            return group > groupCount() ? -1 : bounds[2 * group];
        }

        int end(int group) {
            return group > groupCount() ? -1 : bounds[2 * group + 1];
        }

        @Nullable
        String group(int group) {
            return start(group) < 0 ? null : text.substring(start(group), end(group));
        }
    }

    /** Java's matcher cannot be interrupted, but it has to keep reading its text. */
    private static final class Watched implements CharSequence {
        private final String text;
        private final Execution execution;
        private int furthest;
        private int reads;

        Watched(String text, Execution execution) {
            this.text = text;
            this.execution = execution;
        }

        private void watch() {
            if ((++reads & 0xfff) == 0) {
                execution.checkRunning();
            }
        }

        @Override
        public int length() {
            watch();
            return text.length();
        }

        @Override
        public char charAt(int index) {
            watch();
            furthest = Math.max(furthest, index);
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
