package dev.sluice.planner.function.format;

import dev.sluice.spi.text.Names;
import java.util.List;
import java.util.Locale;

/** Ordinals and Roman numerals. */
final class Numerals {
    private static final List<String> ROMAN =
            List.of("M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I");
    private static final List<Integer> WORTH = List.of(1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1);

    private Numerals() {}

    /** What follows these digits in an ordinal, in the case of the template's {@code TH} or {@code th}. */
    static String ordinal(String digits, String written) {
        int last = digits.matches(".*1\\d") ? -1 : "123".indexOf(digits.charAt(digits.length() - 1));
        return inCaseOf(written, List.of("TH", "ST", "ND", "RD").get(last + 1));
    }

    static String roman(int number) {
        StringBuilder numeral = new StringBuilder();
        int rest = number;
        for (int i = 0; i < ROMAN.size(); i++) {
            numeral.append(ROMAN.get(i).repeat(rest / WORTH.get(i)));
            rest %= WORTH.get(i);
        }
        return numeral.toString();
    }

    /** A word in upper case, as {@code MONTH}, {@code Month} or {@code month} would have it. */
    static String inCaseOf(String written, String word) {
        if (word.isEmpty() || written.equals(written.toUpperCase(Locale.ROOT))) {
            return word;
        }
        return Character.isUpperCase(written.charAt(0))
                ? word.charAt(0) + Names.fold(word.substring(1))
                : Names.fold(word);
    }
}
