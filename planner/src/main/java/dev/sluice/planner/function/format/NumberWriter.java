package dev.sluice.planner.function.format;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import dev.sluice.planner.function.format.NumberTemplate.NumberSymbol;
import dev.sluice.planner.function.number.Decimals;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** Writes a number by a template. It fills a cell for each digit and for the point, and then sets the rest around them. */
final class NumberWriter {
    private static final int ROMAN_WIDTH = 15;

    private final NumberTemplate template;
    private final boolean bare;
    private final boolean negative;

    /** What each of the template's digits and its point show: a blank for one that is not needed. */
    private final String cells;

    private NumberWriter(Number value, NumberTemplate template) {
        this.template = template;
        this.bare = template.has("FM");
        int width = template.whole() + template.shift();
        BigDecimal number = isFinite(value) ? round(value, template) : null;
        this.negative = (number != null && value instanceof BigDecimal) ? number.signum() < 0 : value.doubleValue() < 0;
        String digits = number == null ? "" : number.abs().toPlainString();
        int point = number == null || number.scale() == 0 ? digits.length() : digits.indexOf('.');
        if (number == null || point > width) {
            this.cells = "#".repeat(width)
                    + (template.has(".") ? "." + "#".repeat(number == null ? template.places() : number.scale()) : "");
        } else {
            this.cells = cells(digits.substring(0, point), digits.substring(point), width);
        }
    }

    static String write(Number value, NumberTemplate template) {
        if (template.has("EEEE")) {
            return scientific(value, template);
        }
        if (Double.isNaN(value.doubleValue())) {
            throw new IllegalArgumentException("NaN has no digits");
        }
        return template.has("RN") ? roman(value, template) : new NumberWriter(value, template).write();
    }

    private static boolean isFinite(Number value) {
        return value instanceof BigDecimal || Double.isFinite(value.doubleValue());
    }

    /** A float shows no more digits than it is sure of. */
    private static BigDecimal round(Number value, NumberTemplate template) {
        if (value instanceof Double || value instanceof Float) {
            BigDecimal exact = new BigDecimal(value.doubleValue() * Math.pow(10, template.shift()));
            int whole = exact.setScale(0, RoundingMode.HALF_EVEN).precision();
            int sure = Math.max(0, (value instanceof Float ? 6 : 15) - whole);
            return exact.setScale(Math.min(template.places(), sure), RoundingMode.HALF_EVEN);
        }
        return Decimals.of(value).movePointRight(template.shift()).setScale(template.places(), RoundingMode.HALF_UP);
    }

    /** A {@code 0} in the template keeps the zeros from there to the point. */
    private String cells(String whole, String fraction, int width) {
        String slots = template.parts().stream()
                .filter(part -> part.isDigit() || part.isPoint())
                .map(NumberSymbol::symbol)
                .collect(joining());
        int firstZero = slots.substring(0, width).indexOf('0');
        int kept = bare ? Math.max(1, slots.lastIndexOf('0') + 1 - width) : fraction.length();
        int end = fraction.length();
        while (end > kept && fraction.charAt(end - 1) == '0') {
            end--;
        }
        String needed = whole.equals("0") && firstZero < 0 && end > 1 ? "" : whole;
        String zeroed = Strings.padStart(needed, firstZero < 0 ? 0 : width - firstZero, '0');
        return Strings.padStart(zeroed, width, ' ') + fraction.substring(0, end);
    }

    private String write() {
        List<NumberSymbol> parts = template.parts();
        int first = cells.length() - cells.stripLeading().length();
        int sign = Iterables.indexOf(parts, part -> part.symbol().equals("S"));
        long before = parts.stream()
                .limit(Math.max(sign, 0))
                .filter(part -> part.isDigit() || part.isPoint())
                .count();
        boolean signLast = sign >= 0 && before >= template.whole();
        StringBuilder text = new StringBuilder();
        int cell = 0;
        for (NumberSymbol part : parts) {
            if (!part.isDigit() && !part.isPoint()) {
                text.append(between(part, cell > 0 && cell <= cells.length() && isShown(cells.charAt(cell - 1))));
            } else if (cell++ < cells.length()) {
                text.append(cell - 1 == first && !signLast ? opening() : "")
                        .append(cell <= first ? blank() : cells.substring(cell - 1, cell))
                        .append(cell == cells.length() ? closing(signLast) : "");
            }
        }
        return text.toString();
    }

    private static boolean isShown(char cell) {
        return cell != ' ' && cell != '.';
    }

    private String blank() {
        return bare ? "" : " ";
    }

    /** The sign that comes just before the first digit. */
    private String opening() {
        if (template.has("MI", "SG")) {
            return "";
        }
        return negative ? (template.has("PR") ? "<" : "-") : template.has("S") ? "+" : blank();
    }

    private String closing(boolean signLast) {
        if (signLast) {
            return negative ? "-" : "+";
        }
        return !template.has("PR") ? "" : negative ? ">" : blank();
    }

    private String between(NumberSymbol part, boolean afterDigit) {
        return switch (part.symbol()) {
            case "" -> part.written();
            case "," -> afterDigit ? "," : blank();
            case "L" -> " ";
            case "MI" -> negative ? "-" : blank();
            case "PL" -> negative ? blank() : "+";
            case "SG" -> negative ? "-" : "+";
            case "TH" ->
                negative || template.has(".") || !cells.matches(" *\\d+")
                        ? ""
                        : Numerals.ordinal(cells, part.written());
            default -> "";
        };
    }

    private static String roman(Number value, NumberTemplate template) {
        double number = value instanceof BigDecimal exact
                ? exact.setScale(0, RoundingMode.HALF_UP).doubleValue()
                : Math.rint(value.doubleValue());
        String numeral = number >= 1 && number < 4_000 ? Numerals.roman((int) number) : "#".repeat(ROMAN_WIDTH);
        String padded = Strings.padStart(numeral, template.has("FM") ? 0 : ROMAN_WIDTH, ' ');
        return template.parts().stream()
                .map(part -> part.symbol().equals("RN")
                        ? Numerals.inCaseOf(part.written(), padded)
                        : part.symbol().isEmpty() ? part.written() : "")
                .collect(joining());
    }

    private static String scientific(Number value, NumberTemplate template) {
        if (!isFinite(value)) {
            return " " + "#".repeat(template.whole()) + "." + "#".repeat(template.places() + 4);
        }
        BigDecimal number = value instanceof Double || value instanceof Float
                ? new BigDecimal(value.doubleValue(), new MathContext(template.places() + 1, RoundingMode.HALF_EVEN))
                : Decimals.of(value);
        int exponent = number.signum() == 0 ? 0 : number.precision() - number.scale() - 1;
        return (number.signum() < 0 ? "" : " ")
                + number.scaleByPowerOfTen(-exponent)
                        .setScale(template.places(), RoundingMode.HALF_UP)
                        .toPlainString()
                + String.format(Locale.ROOT, "e%+03d", exponent);
    }
}
