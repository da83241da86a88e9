package dev.sluice.spi.disk;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as bytes, from which {@link RowUnpacker} makes the very same values: a decimal keeps its scale, a zero its sign
 * and text its unpaired surrogates. The form is for this process alone, so it has no version.
 */
public final class RowPacker {
    private static final int MAX_NUMBER_BYTES = 10;
    private static final int LONG_DIGITS = 18;

    private final OtherValues others;
    private byte[] bytes = new byte[256];
    private int size;

    public RowPacker(OtherValues others) {
        this.others = others;
    }

    /** Holds what has been written in its first {@link #size} bytes, until the next write. */
    public byte[] bytes() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    public void writeRow(@Nullable Object[] row) {
        number(row.length);
        for (Object value : row) {
            value(value);
        }
    }

    /** Writes a number from 0 to 65,535 in just two bytes, so that it can be found again by counting. */
    public void writeOffset(int offset) {
        room(2);
        bytes[size++] = (byte) (offset >> 8);
        bytes[size++] = (byte) offset;
    }

    private void value(@Nullable Object value) {
        if (value == null) {
            tag(ValueTag.NULL);
        } else if (value instanceof Integer number) {
            tag(ValueTag.INTEGER).number(number);
        } else if (value instanceof String text) {
            text(text);
        } else if (value instanceof Long number) {
            tag(ValueTag.LONG).number(number);
        } else if (value instanceof Object[] row) {
            tag(ValueTag.ROW).writeRow(row);
        } else if (value instanceof BigDecimal decimal) {
            decimal(decimal);
        } else if (value instanceof Boolean truth) {
            tag(truth ? ValueTag.TRUE : ValueTag.FALSE);
        } else if (value instanceof Double number) {
            tag(ValueTag.DOUBLE).number(Long.reverseBytes(Double.doubleToRawLongBits(number)));
        } else if (value instanceof Instant instant) {
            tag(ValueTag.INSTANT).number(instant.getEpochSecond()).number(instant.getNano());
        } else {
            rarerValue(value);
        }
    }

    private void rarerValue(Object value) {
        if (value instanceof LocalDate date) {
            tag(ValueTag.DATE).number(date.toEpochDay());
        } else if (value instanceof LocalDateTime time) {
            tag(ValueTag.TIMESTAMP)
                    .number(time.toEpochSecond(ZoneOffset.UTC))
                    .number(time.get(ChronoField.NANO_OF_SECOND));
        } else if (value instanceof LocalTime time) {
            tag(ValueTag.TIME).number(time.toNanoOfDay());
        } else if (value instanceof Short number) {
            tag(ValueTag.SHORT).number(number);
        } else if (value instanceof Float number) {
            tag(ValueTag.FLOAT).number(Float.floatToRawIntBits(number));
        } else if (value instanceof byte[] binary) {
            tag(ValueTag.BYTES).binary(binary);
        } else if (value instanceof int[] numbers) {
            tag(ValueTag.INTS).number(numbers.length);
            Arrays.stream(numbers).forEach(this::number);
        } else if (value instanceof List<?> list) {
            tag(ValueTag.LIST).writeRow(list.toArray());
        } else {
            tag(ValueTag.OTHER).writeRow(others.parts(value));
        }
    }

    private void decimal(BigDecimal decimal) {
        if (decimal.precision() <= LONG_DIGITS) {
            tag(ValueTag.SMALL_DECIMAL).number(decimal.unscaledValue().longValue());
        } else {
            tag(ValueTag.LARGE_DECIMAL).binary(decimal.unscaledValue().toByteArray());
        }
        number(decimal.scale());
    }

    /** A byte for each character, unless one of them turns out to need two. */
    private void text(String text) {
        int start = size;
        int length = text.length();
        tag(ValueTag.LATIN_TEXT).number(length).room(length);
        int seen = 0;
        for (int i = 0; i < length; i++) {
            char character = text.charAt(i);
            seen |= character;
            bytes[size + i] = (byte) character;
        }
        if (seen <= 0xff) {
            size += length;
            return;
        }
        size = start;
        tag(ValueTag.WIDE_TEXT).number(length).room(2 * length);
        ByteBuffer.wrap(bytes, size, 2 * length).asCharBuffer().put(text);
        size += 2 * length;
    }

    private void binary(byte[] binary) {
        number(binary.length).room(binary.length);
        System.arraycopy(binary, 0, bytes, size, binary.length);
        size += binary.length;
    }

    @SuppressWarnings("EnumOrdinal") // What is written never outlives the process.
    private RowPacker tag(ValueTag tag) {
        room(1);
        bytes[size++] = (byte) tag.ordinal();
        return this;
    }

    /** Seven bits to a byte, with the sign in the lowest bit, so that numbers near zero are short. */
    private RowPacker number(long number) {
        room(MAX_NUMBER_BYTES);
        long rest = (number << 1) ^ (number >> 63);
        while ((rest & ~0x7fL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
        return this;
    }

    private void room(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), size + size / 2));
        }
    }
}
