package dev.sluice.cli.output;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Text from a service, as it is safe to show in a terminal. */
public final class TerminalText {
    /** Control characters, and the marks that reverse the text after them. */
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069]");

    private static final Pattern ZERO_WIDTH = Pattern.compile("[\\p{Mn}\\p{Me}\\p{Cf}]");
    private static final Pattern WIDE = Pattern.compile(
            "[\\u1100-\\u115F\\u2E80-\\uA4CF\\uAC00-\\uD7A3\\uF900-\\uFAFF\\uFF00-\\uFF60\\x{1F300}-\\x{1FAFF}\\x{20000}-\\x{3FFFD}]");

    private TerminalText() {}

    public static String escape(String text) {
        return UNSAFE.matcher(text).replaceAll(found -> switch (found.group()) {
            case "\n" -> "\\\\n";
            case "\r" -> "\\\\r";
            case "\t" -> "\\\\t";
            default -> "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0));
        });
    }

    /** The columns that text takes up. */
    static int width(String text) {
        return (int) (text.codePoints().count()
                + WIDE.matcher(text).results().count()
                - ZERO_WIDTH.matcher(text).results().count());
    }
}
