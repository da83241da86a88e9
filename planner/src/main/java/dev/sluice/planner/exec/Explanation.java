package dev.sluice.planner.exec;

import java.util.List;
import java.util.stream.Stream;

/**
 * One step of a plan in plain words, with the steps that give it rows.
 *
 * @param figures what was measured of it, or empty text
 */
public record Explanation(String heading, List<String> notes, List<Explanation> inputs, String figures) {
    private static final int MAX_LENGTH = 200;

    public Explanation(String heading, List<String> notes, List<Explanation> inputs) {
        this(heading, notes, inputs, "");
    }

    public static Explanation of(String heading) {
        return new Explanation(heading, List.of(), List.of());
    }

    /** The step with its figures, unless it has some. A step that EXPLAIN leaves out thus adds none to the one below it. */
    Explanation measured(String own) {
        return figures.isEmpty() ? new Explanation(heading, notes, inputs, own) : this;
    }

    public Explanation withNote(String note) {
        return new Explanation(
                heading, Stream.concat(notes.stream(), Stream.of(note)).toList(), inputs, figures);
    }

    public static String shorten(String text) {
        return text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "..." : text;
    }

    public void print(String indent, List<String> lines) {
        lines.add(indent + heading + (figures.isEmpty() ? "" : " [" + figures + "]"));
        notes.forEach(note -> lines.add(indent + "  - " + note));
        inputs.forEach(input -> input.print(indent + "  ", lines));
    }
}
