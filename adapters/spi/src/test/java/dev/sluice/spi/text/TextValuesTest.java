package dev.sluice.spi.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextValuesTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            BOOLEAN, TRUE, true
            SMALLINT, -32768, -32768
            INTEGER, 1e3, 1000
            BIGINT, 12.00, 12
            BIGINT, -9223372036854775808, -9223372036854775808
            DECIMAL, 12345678901234567890.123456789012, 12345678901234567890.123456789012
            DECIMAL, 1.5E3, 1500
            MONEY, 1.5, 1.50
            MONEY, 999.9900, 999.99
            REAL, 0.15, 0.15
            DOUBLE, -INF, -Infinity
            BINARY, -_8, fbff
            BINARY, +/8=, fbff
            DATE, 2024-02-29T00:00:00+01:00, 2024-02-29
            TIME, 16:05, 16:05:00
            TIMESTAMP, 2024-02-29, 2024-02-29 00:00:00
            TIMESTAMP, 2024-02-29 01:00:00+0200, 2024-02-28 23:00:00
            INSTANT, 0001-01-01T00:00:00.9999999, 0001-01-01 00:00:00.999999
            """)
    void readsExactly(String type, String text, String expected) {
        Object value = TextValues.parse(text, type(type));
        assertThat(value).isInstanceOf(type(type).kind().javaClass());
        assertThat(Values.toText(value)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            BOOLEAN, maybe, INVALID_VALUE
            SMALLINT, 32768, OUT_OF_RANGE
            INTEGER, 1.5, OUT_OF_RANGE
            INTEGER, -, INVALID_VALUE
            BIGINT, '', INVALID_VALUE
            BIGINT, 9223372036854775808, OUT_OF_RANGE
            DECIMAL, 1e999999999, OUT_OF_RANGE
            MONEY, 1.005, OUT_OF_RANGE
            MONEY, 1000, OUT_OF_RANGE
            REAL, 1e39, OUT_OF_RANGE
            DOUBLE, 1e-999, OUT_OF_RANGE
            DOUBLE, 1d, INVALID_VALUE
            DOUBLE, 0x1p3, INVALID_VALUE
            DATE, 2023-02-29, INVALID_VALUE
            DATE, 2024-02-29T00:00:01, INVALID_VALUE
            TIME, 12:00:00+01:00, INVALID_VALUE
            INSTANT, 2024-02-29T12:00:00Zulu, INVALID_VALUE
            """)
    void refusesWhatItWouldHaveToChange(String type, String text, ErrorCode code) {
        assertThatExceptionOfType(SluiceException.class)
                .isThrownBy(() -> TextValues.parse(text, type(type)))
                .withMessageContaining("'" + text + "'")
                .matches(e -> e.code() == code);
    }

    @Test
    void readsInstantsAsJavaWritesThem() {
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            Instant instant = Instant.ofEpochSecond(
                    random.nextLong(-60_000_000_000L, 250_000_000_000L), random.nextInt(1_000_000_000));
            OffsetDateTime written = instant.atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-56, 57)));
            assertThat(TextValues.parse(written.toString(), DataType.INSTANT))
                    .isEqualTo(instant.truncatedTo(ChronoUnit.MICROS));
        }
    }

    @Test
    void givesOnlyItsOwnErrorsForDamagedText() {
        Random random = new Random(2);
        String[] samples = {"2024-02-29T12:30:45.123+01:00", "-12345.678e10", "aGVsbG8=", "12:30:45"};
        int refused = 0;
        for (int i = 0; i < 2000; i++) {
            StringBuilder text = new StringBuilder(samples[i % samples.length]);
            text.setCharAt(random.nextInt(text.length()), "09-+:.eTZ ".charAt(random.nextInt(10)));
            text.setLength(random.nextInt(text.length() + 1));
            for (DataType.Kind kind : DataType.Kind.values()) {
                try {
                    assertThat(TextValues.parse(text.toString(), DataType.of(kind)))
                            .isInstanceOf(kind.javaClass());
                } catch (SluiceException e) {
                    refused++;
                }
            }
        }
        assertThat(refused).isPositive();
    }

    private static DataType type(String name) {
        return name.equals("MONEY") ? DataType.decimal(5, 2) : DataType.of(DataType.Kind.valueOf(name));
    }
}
