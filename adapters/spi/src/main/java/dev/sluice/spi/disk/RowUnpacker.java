package dev.sluice.spi.disk;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link RowPacker} wrote. */
public final class RowUnpacker {
    private static final ValueTag[] TAGS = ValueTag.values();

    private final byte[] bytes;
    private final OtherValues others;
    private int position;

    public RowUnpacker(byte[] bytes, OtherValues others) {
        this.bytes = bytes;
        this.others = others;
    }

    public boolean hasMore() {
        return position < bytes.length;
    }

    public void seek(int offset) {
        position = offset;
    }

    /** Goes to the offset that {@link RowPacker#writeOffset} wrote at a position. */
    public void followOffset(int at) {
        position = (bytes[at] & 0xff) << 8 | (bytes[at + 1] & 0xff);
    }

    public @Nullable Object[] readRow() {
        @Nullable Object[] row = new @Nullable Object[integer()];
        for (int i = 0; i < row.length; i++) {
            row[i] = value();
        }
        return row;
    }

    private @Nullable Object value() {
        return switch (TAGS[bytes[position++]]) {
            case NULL -> null;
            case FALSE -> false;
            case TRUE -> true;
            case SHORT -> Short.valueOf((short) number());
            case INTEGER -> Integer.valueOf(integer());
            case LONG -> Long.valueOf(number());
            case FLOAT -> Float.valueOf(Float.intBitsToFloat(integer()));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(Long.reverseBytes(number())));
            case SMALL_DECIMAL -> BigDecimal.valueOf(number(), integer());
            case LARGE_DECIMAL -> new BigDecimal(new BigInteger(binary()), integer());
            case LATIN_TEXT -> latinText(integer());
            case WIDE_TEXT -> wideText(2 * integer());
            case BYTES -> binary();
            case DATE -> LocalDate.ofEpochDay(number());
            case TIME -> LocalTime.ofNanoOfDay(number());
            case TIMESTAMP -> LocalDateTime.ofEpochSecond(number(), integer(), ZoneOffset.UTC);
            case INSTANT -> Instant.ofEpochSecond(number(), number());
            case INTS -> integers();
            case ROW -> readRow();
            case LIST -> Arrays.asList(readRow());
            case OTHER -> others.whole(readRow());
        };
    }

    private String latinText(int length) {
        return new String(bytes, skip(length), length, StandardCharsets.ISO_8859_1);
    }

    private String wideText(int length) {
        return ByteBuffer.wrap(bytes, skip(length), length).asCharBuffer().toString();
    }

    private byte[] binary() {
        int start = skip(integer());
        return Arrays.copyOfRange(bytes, start, position);
    }

    private int[] integers() {
        int[] numbers = new int[integer()];
        Arrays.setAll(numbers, i -> integer());
        return numbers;
    }

    /** Passes over some bytes, and returns the position of the first. */
    private int skip(int length) {
        position += length;
        return position - length;
    }

    private int integer() {
        return (int) number();
    }

    private long number() {
        long folded = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            folded |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return (folded >>> 1) ^ -(folded & 1);
            }
        }
    }
}
