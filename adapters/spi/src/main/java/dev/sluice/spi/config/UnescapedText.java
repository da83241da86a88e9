package dev.sluice.spi.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/**
 * A text with some of its escapes undone, which knows where each character stood in the original. The escapes are those
 * of URLs, of JSON and other languages' strings, of XML and HTML, and of SQL and CSV, up to three layers deep.
 */
final class UnescapedText {
    private static final int MAX_LAYERS = 3;

    private record Escape(Pattern pattern, UnaryOperator<String> meaning) {
        Escape(String pattern, UnaryOperator<String> meaning) {
            this(Pattern.compile(pattern), meaning);
        }
    }

    private static final List<Escape> ESCAPES = List.of(
            // One character of UTF-8, in percent signs.
            new Escape(
                    "(?i)%[c-f]\\p{XDigit}(%[89ab]\\p{XDigit}){1,3}|%[0-7]\\p{XDigit}",
                    run -> URLDecoder.decode(run, UTF_8)),
            new Escape("\\\\(u\\p{XDigit}{4}|x\\p{XDigit}{2}|[\\p{Punct}nrt])", UnescapedText::backslashed),
            new Escape("&(#\\d{1,6}|#[xX]\\p{XDigit}{1,5}|amp|lt|gt|quot|apos);", StringEscapeUtils::unescapeXml),
            new Escape("''", pair -> "'"),
            new Escape("\"\"", pair -> "\""));

    private final String text;
    private final String folded;

    /** Turns a position in this text, its end included, into one in the original. */
    private final IntUnaryOperator origin;

    private UnescapedText(String text, IntUnaryOperator origin) {
        this.text = text;
        this.folded = fold(text);
        this.origin = origin;
    }

    /** The text as it is, and each different text that undoing escapes makes of it. */
    static List<UnescapedText> readings(String original) {
        Map<String, UnescapedText> readings = new LinkedHashMap<>();
        List<UnescapedText> layer = List.of(new UnescapedText(original, position -> position));
        readings.put(original, layer.get(0));
        for (int depth = 0; depth < MAX_LAYERS; depth++) {
            List<UnescapedText> deeper = new ArrayList<>();
            for (UnescapedText reading : layer) {
                for (Escape escape : ESCAPES) {
                    UnescapedText undone = reading.undo(escape);
                    if (readings.putIfAbsent(undone.text, undone) == null) {
                        deeper.add(undone);
                    }
                }
            }
            layer = deeper;
        }
        return List.copyOf(readings.values());
    }

    private UnescapedText undo(Escape escape) {
        Matcher found = escape.pattern().matcher(text);
        if (!found.find()) {
            return this;
        }
        StringBuilder undone = new StringBuilder();
        int[] places = new int[text.length() + 1];
        for (int at = 0, next = found.start(); at < text.length(); ) {
            int length = undone.length();
            boolean escaped = at == next;
            undone.append(escaped ? escape.meaning().apply(found.group()) : text.charAt(at));
            Arrays.fill(places, length, undone.length(), at);
            at = escaped ? found.end() : at + 1;
            next = escaped && found.find() ? found.start() : next;
        }
        places[undone.length()] = text.length();
        return new UnescapedText(undone.toString(), position -> origin.applyAsInt(places[position]));
    }

    private static String backslashed(String escape) {
        return escape.length() > 2
                ? Character.toString(Integer.parseInt(escape.substring(2), 16))
                : escape.substring(1).replace('n', '\n').replace('r', '\r').replace('t', '\t');
    }

    /** Lower case, one character for each, so that positions hold. */
    static String fold(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            characters[i] = Character.toLowerCase(Character.toUpperCase(characters[i]));
        }
        return new String(characters);
    }

    String text() {
        return text;
    }

    String folded() {
        return folded;
    }

    /** Sets the bits of the original's characters that a stretch of this text came from. */
    void mark(int from, int to, BitSet original) {
        original.set(origin.applyAsInt(from), origin.applyAsInt(to));
    }
}
