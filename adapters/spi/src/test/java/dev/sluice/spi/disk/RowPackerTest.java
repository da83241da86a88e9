package dev.sluice.spi.disk;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowPackerTest {
    @Test
    void everyValueComesBackJustAsItWas() {
        Object[] values = {
            null,
            true,
            false,
            Short.MIN_VALUE,
            Integer.MIN_VALUE,
            Integer.MAX_VALUE,
            Long.MIN_VALUE,
            Long.MAX_VALUE,
            0L,
            -0.0f,
            Float.NaN,
            Float.MIN_VALUE,
            -0.0,
            Double.NaN,
            Double.NEGATIVE_INFINITY,
            0.1,
            new BigDecimal("1.500"),
            new BigDecimal("-1E+30"),
            new BigDecimal("9999999999999999999"),
            new BigDecimal("-" + "7".repeat(90) + ".00"),
            "",
            "\0\u00ff",
            "\u0100",
            "a\ud83d",
            "\ude00\ud83d\ude00",
            "long".repeat(50_000) + "\u20ac",
            new byte[0],
            new byte[] {-1, 0},
            new int[] {-1, Integer.MAX_VALUE},
            LocalDate.MIN,
            LocalDate.MAX,
            LocalTime.MAX,
            LocalDateTime.MIN,
            LocalDateTime.MAX,
            Instant.MIN,
            Instant.MAX,
            List.of(),
            Arrays.asList(null, List.of(1, "x")),
            new Object[] {1, new Object[0]}
        };
        RowPacker packer = new RowPacker(OtherValues.NONE);
        packer.writeRow(values);
        packer.writeRow(new Object[0]);

        RowUnpacker unpacker = new RowUnpacker(Arrays.copyOf(packer.bytes(), packer.size()), OtherValues.NONE);

        assertThat(unpacker.readRow()).isEqualTo(values);
        assertThat(unpacker.readRow()).isEmpty();
        assertThat(unpacker.hasMore()).isFalse();
    }
}
