package dev.sluice.planner.function.format;

import dev.sluice.planner.eval.Compiler;
import dev.sluice.planner.function.format.NumberTemplate.NumberSymbol;
import dev.sluice.planner.type.Casts;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Reads a number by a template. As in PostgreSQL, each of its digits takes one character, whatever that is. */
final class NumberReader {
    private static final String NUMERIC = "0123456789.,+-";

    private final String text;
    private final NumberTemplate template;
    private final StringBuilder digits = new StringBuilder();
    private int offset;
    private int places = -1;
    private boolean negative;

    private NumberReader(String text, NumberTemplate template) {
        this.text = text;
        this.template = template;
    }

    static BigDecimal read(String text, NumberTemplate template) {
        if (template.has("EEEE", "RN")) {
            throw Compiler.unsupported("TO_NUMBER with EEEE or RN");
        }
        NumberReader reader = new NumberReader(text, template);
        for (NumberSymbol part : template.parts()) {
            if (reader.offset < text.length()) {
                reader.read(part);
            }
        }
        if (reader.digits.isEmpty()) {
            throw new IllegalArgumentException(Casts.quote(text) + " has no digits where the template has");
        }
        BigDecimal number =
                new BigDecimal(new BigInteger(reader.digits.toString()), Math.max(reader.places, 0) + template.shift());
        if (number.precision() - number.scale() > template.whole()) {
            throw new ArithmeticException();
        }
        return reader.negative ? number.negate() : number;
    }

    private void read(NumberSymbol part) {
        switch (part.symbol()) {
            case "9", "0", "." -> readDigit();
            case "" -> offset += part.written().length();
            case "," -> {
                if (!template.has("FM")) {
                    accept(",");
                }
            }
            case "L" -> skipText(1);
            case "TH" -> skipText(template.has(".") ? 0 : 2);
            case "MI", "PL", "SG" -> {
                if (!acceptSign()) {
                    skipText(1);
                }
            }
            default -> {}
        }
    }

    private void readDigit() {
        accept(" ");
        if (digits.isEmpty() && places < 0) {
            acceptSign();
        }
        if (offset == text.length()) {
            return;
        }
        char next = text.charAt(offset++);
        if (next >= '0' && next <= '9' && places < template.places()) {
            digits.append(next);
            places += places < 0 ? 0 : 1;
            if (template.has("S")) {
                acceptSign();
            }
        } else if (next == '.' && template.has(".") && places < 0) {
            places = 0;
        } else if (next == '-' && !digits.isEmpty() && template.has("MI", "PL", "SG")) {
            negative = true;
        }
    }

    private boolean acceptSign() {
        boolean minus = accept("-") || (template.has("PR") && accept("<"));
        negative |= minus;
        return minus || accept("+");
    }

    private boolean accept(String wanted) {
        boolean found = text.startsWith(wanted, offset);
        offset += found ? 1 : 0;
        return found;
    }

    private void skipText(int most) {
        for (int i = 0; i < most && offset < text.length() && NUMERIC.indexOf(text.charAt(offset)) < 0; i++) {
            offset++;
        }
    }
}
