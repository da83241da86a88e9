package dev.sluice.planner.type;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads an array such as {@code {1,NULL,"a b"}}. */
public final class ArrayInput {
    private final String text;
    private final UnaryOperator<Object> element;
    private int offset;

    private ArrayInput(String text, UnaryOperator<Object> element) {
        this.text = text.strip();
        this.element = element;
    }

    /** How many dimensions the text has. */
    public static int dimensions(String text) {
        long braces = text.chars()
                .takeWhile(c -> c == '{' || Character.isWhitespace(c))
                .filter(c -> c == '{')
                .count();
        return (int) Math.max(1, Math.min(braces, Sizes.MAX_DIMENSIONS));
    }

    static List<?> parse(String text, int dimensions, UnaryOperator<Object> element) {
        ArrayInput input = new ArrayInput(text, element);
        List<?> array = input.array(dimensions);
        if (input.offset < input.text.length()) {
            throw new IllegalArgumentException();
        }
        return array;
    }

    /** Arrays that are to be the elements of another, which must all have one shape. If they are empty, so is it. */
    public static List<?> stack(List<?> arrays) {
        List<List<Integer>> shapes =
                arrays.stream().map(ArrayInput::shape).distinct().toList();
        if (shapes.size() > 1) {
            throw new SluiceException(ErrorCode.INVALID_VALUE, "The arrays inside an array must all have one size.");
        }
        return shapes.contains(List.of()) ? List.of() : arrays;
    }

    /** The length of each dimension. */
    public static List<Integer> shape(@Nullable Object array) {
        List<Integer> lengths = new ArrayList<>();
        for (Object part = array; part instanceof List<?> list && !list.isEmpty(); part = list.get(0)) {
            lengths.add(list.size());
        }
        return lengths;
    }

    private List<?> array(int dimensions) {
        expect('{');
        List<@Nullable Object> elements = new ArrayList<>();
        if (!accept('}')) {
            do {
                elements.add(dimensions > 1 ? array(dimensions - 1) : element());
            } while (accept(','));
            expect('}');
        }
        return dimensions > 1 ? stack(elements) : elements;
    }

    private @Nullable Object element() {
        boolean quoted = accept('"');
        boolean literal = quoted;
        StringBuilder value = new StringBuilder();
        int kept = 0;
        while (offset < text.length() && (quoted ? "\"" : ",{}\"").indexOf(text.charAt(offset)) < 0) {
            boolean escaped = text.charAt(offset) == '\\' && offset + 1 < text.length();
            char next = text.charAt(escaped ? offset + 1 : offset);
            offset += escaped ? 2 : 1;
            literal |= escaped;
            value.append(next);
            kept = quoted || escaped || !Character.isWhitespace(next) ? value.length() : kept;
        }
        if (quoted) {
            expect('"');
        } else if (kept == 0) {
            throw new IllegalArgumentException();
        }
        String found = value.substring(0, kept);
        return !literal && found.equalsIgnoreCase("null") ? null : element.apply(found);
    }

    private boolean accept(char wanted) {
        while (offset < text.length() && Character.isWhitespace(text.charAt(offset))) {
            offset++;
        }
        boolean found = offset < text.length() && text.charAt(offset) == wanted;
        offset += found ? 1 : 0;
        return found;
    }

    private void expect(char wanted) {
        if (!accept(wanted)) {
            throw new IllegalArgumentException();
        }
    }
}
