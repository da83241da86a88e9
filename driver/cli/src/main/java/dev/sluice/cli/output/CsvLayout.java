package dev.sluice.cli.output;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** CSV with a header. NULL is an empty field, and empty text is a pair of quotes. */
final class CsvLayout implements TextOutput.OutputLayout {
    private final StringBuilder out;

    CsvLayout(List<ColumnHeading> headings, StringBuilder out) {
        this.out = out;
        row(headings.stream().<@Nullable String>map(ColumnHeading::label).toList());
    }

    @Override
    public void row(List<@Nullable String> values) {
        StringJoiner line = new StringJoiner(",", "", "\n");
        values.forEach(value -> line.add(value == null ? "" : field(value)));
        out.append(line);
    }

    private static String field(String text) {
        boolean plain = !text.isEmpty() && text.chars().noneMatch(c -> c == ',' || c == '"' || c == '\n' || c == '\r');
        return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
    }
}
