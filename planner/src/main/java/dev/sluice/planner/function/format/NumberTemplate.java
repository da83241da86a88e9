package dev.sluice.planner.function.format;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.sluice.planner.type.Sizes;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A template such as {@code FM999,990.00}.
 *
 * @param whole the digits before the point
 * @param places the digits after it
 * @param shift the digits after a {@code V}, each of which multiplies by ten
 */
record NumberTemplate(List<NumberTemplate.NumberSymbol> parts, Set<String> symbols, int whole, int places, int shift) {
    private static final String SYMBOLS = "EEEE|FM|MI|PL|PR|RN|SG|SP|TH|[BCDGLSV]";
    private static final Pattern PART = Pattern.compile(
            "(?<symbol>[09.,]|" + SYMBOLS + "|" + Names.fold(SYMBOLS)
                    + ")|\"(?<quoted>(?:\\\\.|[^\"])*+)\"?|(?:\\\\(?=\"))?(?<plain>.)",
            Pattern.DOTALL);
    private static final Cache<String, NumberTemplate> PARSED =
            CacheBuilder.newBuilder().maximumSize(100).build();

    /** The symbol is in upper case, and is empty for text that stands for itself. */
    record NumberSymbol(String symbol, String written) {
        boolean isDigit() {
            return symbol.equals("9") || symbol.equals("0");
        }

        boolean isPoint() {
            return symbol.equals(".");
        }
    }

    static NumberTemplate of(String template) {
        return PARSED.asMap().computeIfAbsent(template, NumberTemplate::parse);
    }

    private static NumberTemplate parse(String template) {
        List<NumberSymbol> parts = new ArrayList<>();
        Set<String> symbols = new HashSet<>();
        int[] digits = new int[3];
        Matcher found = PART.matcher(template);
        while (found.find()) {
            NumberSymbol part = part(found);
            boolean repeated = !symbols.add(part.symbol);
            require(!repeated || !Set.of(".", "S", "EEEE").contains(part.symbol), part.written + " may come only once");
            if (part.isDigit()) {
                require(!symbols.contains("PR") && !symbols.contains("EEEE"), "PR and EEEE come after the digits");
                digits[symbols.contains("V") && part.symbol.equals("9") ? 2 : symbols.contains(".") ? 1 : 0]++;
            }
            parts.add(part);
        }
        NumberTemplate parsed = new NumberTemplate(parts, symbols, digits[0], digits[1], digits[2]);
        long signs = Stream.of(parsed.has("S"), parsed.has("PR"), parsed.has("MI", "PL", "SG"))
                .filter(has -> has)
                .count();
        require(signs <= 1, "S and PR go with no other sign");
        require(!parsed.has("V") || !parsed.has("."), "V goes with no point");
        require(
                !parsed.has("EEEE") || (signs == 0 && !parsed.has("FM", "V", "RN", "B")),
                "EEEE goes only with digits and a point");
        Sizes.checkDigits(parts.size());
        return parsed;
    }

    private static NumberSymbol part(Matcher found) {
        String written = found.group("symbol");
        if (written == null) {
            String quoted = found.group("quoted");
            return new NumberSymbol("", quoted == null ? found.group("plain") : quoted.replaceAll("(?s)\\\\(.)", "$1"));
        }
        String symbol = written.toUpperCase(Locale.ROOT);
        return new NumberSymbol(symbol.equals("D") ? "." : symbol.equals("G") ? "," : symbol, written);
    }

    private static void require(boolean wellFormed, String rule) {
        if (!wellFormed) {
            throw new IllegalArgumentException("in a template, " + rule);
        }
    }

    boolean has(String... wanted) {
        return Arrays.stream(wanted).anyMatch(symbols::contains);
    }
}
