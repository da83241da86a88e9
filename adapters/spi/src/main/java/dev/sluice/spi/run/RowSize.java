package dev.sluice.spi.run;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.AbstractCollection;
import org.jspecify.annotations.Nullable;

/** The one estimate of how much heap a row or a value takes, for bounding buffers and reserving memory. */
public final class RowSize {
    /** A record of another module whose size varies. */
    public interface Sized {
        long heapBytes();
    }

    private static final int OTHER_BYTES = 48;

    private RowSize() {}

    /** The bytes of a row and of its values. */
    public static long of(@Nullable Object[] row) {
        long size = 16 + 4L * row.length;
        for (Object value : row) {
            size += ofValue(value);
        }
        return size;
    }

    /** The bytes of one value, which may itself be a row or a list. Text counts at two bytes a character. */
    public static long ofValue(@Nullable Object value) {
        if (value instanceof String text) {
            return 40 + 2L * text.length();
        }
        if (value == null || value instanceof Boolean) {
            return 0;
        }
        if (value instanceof Integer || value instanceof Long || value instanceof Double) {
            return 20;
        }
        if (value instanceof Instant || value instanceof BigDecimal) {
            return OTHER_BYTES;
        }
        if (value instanceof byte[] bytes) {
            return 16L + bytes.length;
        }
        if (value instanceof Object[] row) {
            return of(row);
        }
        // The class and not the interface, since a failed test for an interface is slow and this runs for every value.
        if (value instanceof AbstractCollection<?> list) {
            return of(list.toArray());
        }
        if (value instanceof int[] numbers) {
            return 16 + 4L * numbers.length;
        }
        return value instanceof Record && value instanceof Sized sized ? sized.heapBytes() : OTHER_BYTES;
    }
}
