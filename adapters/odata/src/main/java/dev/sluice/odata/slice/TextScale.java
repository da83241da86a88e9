package dev.sluice.odata.slice;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/**
 * Text as a number with an alphabet for each place, taken from a sample. A place has the one character that the whole
 * sample has there, or else only digits and plain letters, which collations mostly agree on.
 */
final class TextScale implements KeyScale {
    private static final int MAX_PLACES = 40;
    private static final List<String> KINDS =
            List.of("0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz");
    private static final List<String> HEXADECIMAL_KINDS = List.of("0123456789", "ABCDEF", "abcdef");

    private final boolean ignoresCase;
    private final List<int[]> alphabets = new ArrayList<>();

    TextScale(List<Object> sample, boolean ignoresCase) {
        this.ignoresCase = ignoresCase;
        List<int[]> texts = sample.stream().map(this::characters).toList();
        boolean hexadecimal = texts.stream()
                .flatMapToInt(Arrays::stream)
                .allMatch(c -> !Character.isLetter(c) || HexFormat.isHexDigit(c));
        int places = texts.stream().mapToInt(text -> text.length).max().orElse(0);
        for (int i = 0; i < places; i++) {
            int place = i;
            int[] seen = texts.stream()
                    .filter(text -> place < text.length)
                    .mapToInt(text -> text[place])
                    .distinct()
                    .toArray();
            int[] plain = (hexadecimal ? HEXADECIMAL_KINDS : KINDS)
                    .stream()
                            .filter(kind -> Arrays.stream(seen).anyMatch(c -> kind.indexOf(c) >= 0))
                            .flatMapToInt(String::chars)
                            .toArray();
            // A digit that the sample shares is still a digit of a number, which other keys may not share.
            boolean fixed = plain.length == 0 || (seen.length == 1 && Character.isLetter(seen[0]) && !hexadecimal);
            alphabets.add(fixed ? new int[] {seen[0]} : plain);
        }
    }

    private int[] characters(Object value) {
        return ((String) value)
                .codePoints()
                .limit(MAX_PLACES)
                .map(c -> ignoresCase ? Character.toLowerCase(c) : c)
                .toArray();
    }

    /** Text that leaves the alphabets has the position of the nearest text that keeps to them. */
    @Override
    public BigInteger position(Object value) {
        int[] text = characters(value);
        BigInteger position = BigInteger.ZERO;
        int strayed = 0;
        for (int place = 0; place < alphabets.size(); place++) {
            int[] alphabet = alphabets.get(place);
            int digit = strayed > 0 ? alphabet.length - 1 : 0;
            if (strayed == 0) {
                int found = place < text.length ? Arrays.binarySearch(alphabet, text[place]) : -1;
                digit = found >= 0 ? found : Math.max(0, -found - 2);
                strayed = found >= 0 ? 0 : found == -1 ? -1 : 1;
            }
            position = position.multiply(BigInteger.valueOf(alphabet.length)).add(BigInteger.valueOf(digit));
        }
        return position;
    }

    @Override
    public Object valueAt(BigInteger position) {
        int[] text = new int[alphabets.size()];
        BigInteger rest = position;
        for (int place = text.length - 1; place >= 0; place--) {
            int[] alphabet = alphabets.get(place);
            BigInteger[] split = rest.divideAndRemainder(BigInteger.valueOf(alphabet.length));
            text[place] = alphabet[split[1].intValue()];
            rest = split[0];
        }
        return new String(text, 0, text.length);
    }
}
