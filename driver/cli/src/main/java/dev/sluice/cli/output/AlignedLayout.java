package dev.sluice.cli.output;

import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Aligned columns. The first rows set the widths; a later, wider value pushes its line out and is never cut. */
public final class AlignedLayout implements TextOutput.OutputLayout {
    private static final int MEASURED_ROWS = 1_000;
    private static final int MAX_PADDED_WIDTH = 100;

    private final List<ColumnHeading> headings;
    private final StringBuilder out;
    private final int[] widths;
    private final List<List<String>> held = new ArrayList<>();
    private boolean started;

    AlignedLayout(List<ColumnHeading> headings, StringBuilder out) {
        this.headings = headings;
        this.out = out;
        this.widths = new int[headings.size()];
        held.add(headings.stream()
                .map(heading -> TerminalText.escape(heading.label()))
                .toList());
    }

    /** Lays out a listing that is not a query's result. */
    public static String of(List<String> labels, List<List<String>> rows) {
        StringBuilder text = new StringBuilder();
        AlignedLayout layout = new AlignedLayout(
                labels.stream()
                        .map(label -> new ColumnHeading(label, Types.VARCHAR, "VARCHAR"))
                        .toList(),
                text);
        rows.forEach(row -> layout.row(new ArrayList<@Nullable String>(row)));
        layout.flush();
        return text.toString();
    }

    @Override
    public void row(List<@Nullable String> values) {
        List<String> cells = new ArrayList<>();
        values.forEach(value -> cells.add(value == null ? "NULL" : TerminalText.escape(value)));
        held.add(cells);
        if (started || held.size() > MEASURED_ROWS) {
            flush();
        }
    }

    @Override
    public void end(long rows) {
        flush();
        out.append("(" + OutputFormat.count(rows) + ")\n");
    }

    private void flush() {
        if (!started) {
            List<String> rule = new ArrayList<>();
            for (int i = 0; i < widths.length; i++) {
                for (List<String> cells : held) {
                    widths[i] = Math.min(Math.max(widths[i], TerminalText.width(cells.get(i))), MAX_PADDED_WIDTH);
                }
                rule.add("-".repeat(widths[i]));
            }
            held.add(1, rule);
            started = true;
        }
        held.forEach(this::line);
        held.clear();
    }

    private void line(List<String> cells) {
        StringJoiner line = new StringJoiner("  ", "", "\n");
        for (int i = 0; i < widths.length; i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - TerminalText.width(cells.get(i))));
            line.add(
                    headings.get(i).isNumber()
                            ? padding + cells.get(i)
                            : cells.get(i) + (i == widths.length - 1 ? "" : padding));
        }
        out.append(line);
    }
}
