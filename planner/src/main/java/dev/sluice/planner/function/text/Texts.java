package dev.sluice.planner.function.text;

import dev.sluice.planner.eval.Args;
import dev.sluice.planner.type.Sizes;
import dev.sluice.spi.Execution;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The operations on text that several functions share. Offsets count code points, from 0. */
final class Texts {
    /** A search for text of this length may take long enough to need stopping. */
    private static final int LONG_NEEDLE = 256;

    private static final int MAX_REPEATED = 10_000_000;

    private Texts() {}

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** The code points from one offset up to another, either of which may lie outside the text. */
    static String slice(String text, long from, long to) {
        int length = length(text);
        int start = (int) Math.min(Math.max(from, 0), length);
        int end = (int) Math.min(Math.max(to, start), length);
        return length == text.length()
                ? text.substring(start, end)
                : text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
    }

    /** SUBSTRING, with its position and perhaps its length as the second and third arguments. */
    static String substring(String text, Args a) {
        if (a.integer(2, 0) < 0) {
            throw new IllegalArgumentException("the length is negative");
        }
        long from = a.integer(1) - 1L;
        return slice(text, from, a.has(2) ? from + a.integer(2) : Long.MAX_VALUE);
    }

    static String overlay(String text, String inserted, int position, int replaced) {
        if (position < 1) {
            throw new IllegalArgumentException("the position must be 1 or more");
        }
        return slice(text, 0, position - 1L)
                + inserted
                + slice(text, Math.addExact(position, replaced) - 1L, Long.MAX_VALUE);
    }

    /** From 1, or 0 if it is not there. */
    static int position(String text, String sought, int from, Execution execution) {
        int index = indexOf(text, sought, slice(text, 0, from - 1L).length(), execution);
        return index < 0 ? 0 : text.codePointCount(0, index) + 1;
    }

    private static int indexOf(String text, String sought, int from, Execution execution) {
        if (sought.length() < LONG_NEEDLE) {
            return text.indexOf(sought, from);
        }
        for (int index = from; index + sought.length() <= text.length(); index++) {
            execution.checkRunning();
            if (text.startsWith(sought, index)) {
                return index;
            }
        }
        return -1;
    }

    /** An empty separator is never found. */
    static List<String> split(String text, String separator, Execution execution) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        int end = separator.isEmpty() ? -1 : indexOf(text, separator, 0, execution);
        while (end >= 0) {
            parts.add(text.substring(start, end));
            start = end + separator.length();
            end = indexOf(text, separator, start, execution);
        }
        parts.add(text.substring(start));
        return parts;
    }

    static String join(List<String> parts, String separator) {
        Sizes.checkText((parts.size() - 1L) * separator.length()
                + parts.stream().mapToLong(String::length).sum());
        return String.join(separator, parts);
    }

    static String trim(String text, String characters, boolean atStart, boolean atEnd) {
        BitSet trimmed = new BitSet();
        characters.codePoints().forEach(trimmed::set);
        int start = 0;
        int end = text.length();
        while (atStart && start < end && trimmed.get(text.codePointAt(start))) {
            start = text.offsetByCodePoints(start, 1);
        }
        while (atEnd && start < end && trimmed.get(text.codePointBefore(end))) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(start, end);
    }

    static String repeat(String text, long times) {
        if (length(text) * times > MAX_REPEATED) {
            throw new IllegalArgumentException("the result would be over " + MAX_REPEATED + " characters long");
        }
        return text.repeat((int) Math.max(times, 0));
    }

    /** Replaces each code point with another, or with nothing if that is negative. */
    static String map(String text, IntUnaryOperator mapping) {
        StringBuilder mapped = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            int replacement = mapping.applyAsInt(text.codePointAt(i));
            if (replacement >= 0) {
                mapped.appendCodePoint(replacement);
            }
        }
        return mapped.toString();
    }
}
