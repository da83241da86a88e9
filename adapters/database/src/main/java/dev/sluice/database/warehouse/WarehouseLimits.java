package dev.sluice.database.warehouse;

/**
 * The values that a warehouse can hold.
 *
 * @param digits the most digits of a decimal
 * @param digitsOnOneSide the most before its point, and the most after
 * @param textBytes the longest text, in UTF-8
 * @param nameBytes the longest name, in UTF-8
 * @param lengthInBytes whether the n of VARCHAR(n) counts bytes, not characters
 */
public record WarehouseLimits(
        int digits,
        int digitsOnOneSide,
        int firstYear,
        int lastYear,
        int textBytes,
        int binaryBytes,
        int nameBytes,
        boolean lengthInBytes,
        boolean nulInText) {
    public boolean holdsDecimal(long whole, long scale) {
        return whole + scale <= digits && Math.max(whole, scale) <= digitsOnOneSide;
    }

    /** The most digits before the point that go with this scale. */
    public int wholeDigits(int scale) {
        return Math.min(digitsOnOneSide, digits - scale);
    }
}
