package dev.sluice.tests.sql;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The expressions in {@code functions/}, with values drawn for them from {@code -Dsluice.seed=N}.
 *
 * <p>Each line of a file is an expression, or one with FROM after it. Each {@code <name>} in it stands for a value from
 * that line of {@code values.txt}.
 */
final class FunctionSamples {
    private static final Pattern PLACE = Pattern.compile("<(\\w+)>");
    private static final Map<String, List<String>> VALUES = new HashMap<>();

    static {
        for (String line : lines("values")) {
            List<String> parts = Splitter.on(" = ").limit(2).splitToList(line);
            VALUES.put(parts.get(0), Splitter.on(" ; ").splitToList(parts.get(1)));
        }
    }

    private final Random random = new Random(Long.getLong("sluice.seed", 1));

    static List<String> lines(String file) {
        try {
            return Resources.readLines(
                            FunctionSamples.class.getResource("functions/" + file + ".txt"), StandardCharsets.UTF_8)
                    .stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("--"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Set<String> names() {
        return VALUES.keySet();
    }

    /** How many times to draw for each expression, which {@code -Dsluice.samples=N} overrides. */
    static int count(int usual) {
        return Integer.getInteger("sluice.samples", usual);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    String fill(String template) {
        return fill(template, List.of());
    }

    /** Each of the names that are given becomes one of two columns, such as {@code date_0} or {@code date_1}. */
    String fill(String template, List<String> columns) {
        return PLACE.matcher(template).replaceAll(place -> {
            String name = place.group(1);
            List<String> values = Objects.requireNonNull(VALUES.get(name), name);
            return columns.contains(name) && below(4) > 0
                    ? name + "_" + below(2)
                    : Matcher.quoteReplacement(fill(values.get(below(values.size())), columns));
        });
    }
}
