package dev.sluice.spi.text;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Names as users type them: in any letter case, and sometimes misspelt. */
public final class Names {
    private Names() {}

    /** The form in which two names that match are equal. */
    public static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** The candidate spelt exactly so, else the first that differs only in case. */
    public static Optional<String> match(String name, Collection<String> candidates) {
        if (candidates.contains(name)) {
            return Optional.of(name);
        }
        return candidates.stream().filter(name::equalsIgnoreCase).findFirst();
    }

    /** The names, with {@code _2}, {@code _3} and so on after each that repeats an earlier one in any case. */
    public static List<String> unique(List<String> names) {
        Set<String> taken = new HashSet<>(names.stream().map(Names::fold).toList());
        Map<String, Integer> lastSuffix = new HashMap<>();
        List<String> unique = new ArrayList<>();
        for (String name : names) {
            String chosen = name;
            if (lastSuffix.putIfAbsent(fold(name), 1) != null) {
                do {
                    chosen = name + "_" + lastSuffix.merge(fold(name), 1, Integer::sum);
                } while (!taken.add(fold(chosen)));
            }
            unique.add(chosen);
        }
        return unique;
    }

    /** The items in their order, by their names as {@link #unique} makes them. */
    public static <T> Map<String, T> uniquely(List<T> items, Function<T, String> nameOf) {
        Map<String, T> byName = new LinkedHashMap<>();
        unique(items.stream().map(nameOf).toList()).forEach(name -> byName.put(name, items.get(byName.size())));
        return byName;
    }

    /** {@code " Did you mean X?"} for the nearest candidate, or empty text if none is near. */
    public static String suggestion(String name, Collection<String> candidates) {
        String typed = fold(name);
        String nearest = "";
        int best = Math.max(2, typed.length() / 3) + 1;
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - typed.length()) < best) {
                int distance = LevenshteinDistance.getDefaultInstance().apply(typed, fold(candidate));
                if (distance < best && distance < typed.length()) {
                    best = distance;
                    nearest = " Did you mean " + candidate + "?";
                }
            }
        }
        return nearest;
    }
}
