package dev.sluice.spi.text;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/** A parsed LIKE pattern: runs of literal text, with wildcards between them. */
public final class LikePattern {
    private static final int ANY_RUN = -1;
    private static final int ANY_ONE = -2;

    /** Code points and wildcards. */
    private final int[] tokens;

    private LikePattern(int[] tokens) {
        this.tokens = tokens;
    }

    /** Reads a pattern whose only wildcard is {@code *}, for any text. */
    public static LikePattern ofStars(String pattern) {
        return parse(pattern.replaceAll("[%_!]", "!$0").replace('*', '%'), OptionalInt.of('!'));
    }

    /** Reads a pattern in which the escape, a code point, makes the next one literal. */
    public static LikePattern parse(String pattern, OptionalInt escape) {
        int[] written = pattern.codePoints().toArray();
        int[] tokens = new int[written.length];
        int count = 0;
        for (int i = 0; i < written.length; i++) {
            if (escape.isPresent() && written[i] == escape.getAsInt()) {
                if (++i == written.length) {
                    throw new SluiceException(
                            ErrorCode.INVALID_VALUE,
                            "The LIKE pattern " + Values.toSql(pattern) + " ends with its escape character.");
                }
                tokens[count++] = written[i];
            } else {
                tokens[count++] = written[i] == '%' ? ANY_RUN : written[i] == '_' ? ANY_ONE : written[i];
            }
        }
        return new LikePattern(Arrays.copyOf(tokens, count));
    }

    /**
     * The literal text around the wildcards. A match starts with the first fragment and ends with the last, either of
     * which may be empty, and contains the others. A pattern with no wildcard has one fragment.
     */
    public List<String> fragments() {
        List<String> fragments = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= tokens.length; i++) {
            if (i == tokens.length || tokens[i] < 0) {
                if (i > start || start == 0 || i == tokens.length) {
                    fragments.add(new String(tokens, start, i - start));
                }
                start = i + 1;
            }
        }
        return fragments;
    }

    /** Whether the pattern has a {@code _}, which {@link #fragments} does not tell from {@code %}. */
    public boolean countsCharacters() {
        return Arrays.stream(tokens).anyMatch(token -> token == ANY_ONE);
    }

    /** Backtracks only to the latest {@code %}, so no pattern takes exponential time. */
    public boolean matches(String text) {
        return matches(text, () -> {});
    }

    /** The same, running a checkpoint each time that it backtracks, which may throw to stop it. */
    public boolean matches(String text, Runnable checkpoint) {
        int token = 0;
        int offset = 0;
        int retryToken = -1;
        int retryOffset = 0;
        while (offset < text.length()) {
            int actual = text.codePointAt(offset);
            if (token < tokens.length && tokens[token] == ANY_RUN) {
                retryToken = ++token;
                retryOffset = offset;
            } else if (token < tokens.length && (tokens[token] == ANY_ONE || tokens[token] == actual)) {
                token++;
                offset += Character.charCount(actual);
            } else if (retryToken >= 0) {
                checkpoint.run();
                retryOffset = text.offsetByCodePoints(retryOffset, 1);
                token = retryToken;
                offset = retryOffset;
            } else {
                return false;
            }
        }
        while (token < tokens.length && tokens[token] == ANY_RUN) {
            token++;
        }
        return token == tokens.length;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof LikePattern pattern && Arrays.equals(tokens, pattern.tokens);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(tokens);
    }

    /** The pattern as SQL, with an ESCAPE clause if it needs one. */
    @Override
    public String toString() {
        boolean escapes = Arrays.stream(tokens).anyMatch(token -> token == '%' || token == '_');
        return escapes ? Values.toSql(escapedWith('!')) + " ESCAPE '!'" : Values.toSql(escapedWith(-1));
    }

    /** The pattern's text, for a LIKE that has this escape character. A negative one is none. */
    public String escapedWith(int escape) {
        StringBuilder text = new StringBuilder();
        for (int token : tokens) {
            if (escape >= 0 && (token == '%' || token == '_' || token == escape)) {
                text.appendCodePoint(escape);
            }
            text.appendCodePoint(token == ANY_RUN ? '%' : token == ANY_ONE ? '_' : token);
        }
        return text.toString();
    }
}
