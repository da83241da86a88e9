package dev.sluice.database.warehouse;

/**
 * The values that a warehouse can hold.
 *
 * @param digits the most digits of a decimal
 * @param wholeDigits the most before its point
 * @param scale the most after its point
 * @param textBytes the longest text, in UTF-8
 * @param nameBytes the longest name, in UTF-8
 * @param lengthInBytes whether the n of VARCHAR(n) counts bytes, not characters
 */
public record WarehouseLimits(
        int digits,
        int wholeDigits,
        int scale,
        int firstYear,
        int lastYear,
        int textBytes,
        int binaryBytes,
        int nameBytes,
        boolean lengthInBytes,
        boolean nulInText) {
    public boolean holdsDecimal(long before, long after) {
        return before + after <= digits && before <= wholeDigits && after <= scale;
    }

    /** The most digits before the point that go with this scale. */
    public int wholeDigitsWith(int after) {
        return Math.min(wholeDigits, digits - after);
    }
}
