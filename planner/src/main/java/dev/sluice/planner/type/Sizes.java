package dev.sluice.planner.type;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;

/** The limits on what one call of a function may build. */
public final class Sizes {
    public static final int MAX_TEXT = 100_000_000;
    public static final int MAX_ELEMENTS = 10_000_000;
    public static final int MAX_DIMENSIONS = 6;
    public static final int MAX_DIGITS = 10_000;

    private Sizes() {}

    public static void checkText(long length) {
        check(length, MAX_TEXT, "characters long");
    }

    public static void checkElements(long count) {
        check(count, MAX_ELEMENTS, "elements long");
    }

    public static void checkDigits(double count) {
        if (count > MAX_DIGITS) {
            throw new SluiceException(ErrorCode.OUT_OF_RANGE, "The result would have over " + MAX_DIGITS + " digits.");
        }
    }

    private static void check(long size, int limit, String unit) {
        if (size > limit) {
            throw new SluiceException(ErrorCode.LIMIT_EXCEEDED, "The result would be over " + limit + " " + unit + ".");
        }
    }
}
