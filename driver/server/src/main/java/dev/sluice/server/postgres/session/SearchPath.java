package dev.sluice.server.postgres.session;

import static java.util.stream.Collectors.joining;

import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of {@code search_path}: names with commas between them, in double quotes where need be. */
final class SearchPath {
    private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");
    private static final Pattern ITEM =
            Pattern.compile("\\G\\s*+(?:\"((?:[^\"]++|\"\")*+)\"|([^\\s,\"]++))\\s*+(?:,|\\z)");

    private SearchPath() {}

    static String write(List<String> names) {
        return names.stream()
                .map(name -> PLAIN.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"')
                .collect(joining(", "));
    }

    /** Throws an IllegalArgumentException if the text is no such list. */
    static List<String> read(String text) {
        List<String> names = new ArrayList<>();
        int end = 0;
        for (Matcher item = ITEM.matcher(text); item.find(); end = item.end()) {
            names.add(
                    item.group(1) == null
                            ? Names.fold(item.group(2))
                            : item.group(1).replace("\"\"", "\""));
        }
        if (!text.substring(end).isBlank()) {
            throw new IllegalArgumentException();
        }
        return names;
    }
}
