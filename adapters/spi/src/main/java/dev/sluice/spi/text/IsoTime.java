package dev.sluice.spi.text;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;

/**
 * Reads one ISO 8601 date or time, without the cost of a {@code DateTimeFormatter}. A space may stand for the T, the
 * seconds and the offset may be left out, and digits past the microsecond are dropped. Each method throws {@link
 * DateTimeException} unless the whole text is of its kind.
 */
final class IsoTime {
    private static final long SECONDS_A_DAY = 86_400;
    private static final char END = '\uffff';

    private final char[] text;
    private final int end;
    private int position;

    IsoTime(char[] text, int offset, int length) {
        this.text = text;
        this.position = offset;
        this.end = offset + length;
    }

    /** Takes a midnight too, in whatever zone, since many services write their dates so. */
    LocalDate date() {
        LocalDate date = readDate();
        require(readTimeAfterDate().equals(LocalTime.MIDNIGHT));
        readOffsetToEnd();
        return date;
    }

    LocalTime time() {
        LocalTime time = readTime();
        require(readOffsetToEnd() == 0);
        return time;
    }

    /** In UTC, if the text has an offset. */
    LocalDateTime timestamp() {
        return LocalDateTime.of(readDate(), readTimeAfterDate()).minusSeconds(readOffsetToEnd());
    }

    Instant instant() {
        long midnight = readDate().toEpochDay() * SECONDS_A_DAY;
        long nanos = readTimeAfterDate().toNanoOfDay();
        return Instant.ofEpochSecond(midnight - readOffsetToEnd(), nanos);
    }

    private LocalDate readDate() {
        int year = (skip('-') ? -1 : 1) * digits(4);
        require(skip('-'));
        int month = digits(2);
        require(skip('-'));
        return LocalDate.of(year, month, digits(2));
    }

    private LocalTime readTimeAfterDate() {
        return skip('T') || skip(' ') || skip('t') ? readTime() : LocalTime.MIDNIGHT;
    }

    private LocalTime readTime() {
        int hour = digits(2);
        require(skip(':'));
        int minute = digits(2);
        if (!skip(':')) {
            return LocalTime.of(hour, minute);
        }
        int second = digits(2);
        return LocalTime.of(hour, minute, second, skip('.') ? readMicros() * 1000 : 0);
    }

    private int readMicros() {
        require(atDigit());
        int micros = 0;
        for (int weight = 100_000; atDigit(); weight /= 10) {
            micros += weight * (text[position++] - '0');
        }
        return micros;
    }

    /** Seconds east of UTC. */
    private int readOffsetToEnd() {
        int seconds = 0;
        if (position < end && !skip('Z') && !skip('z')) {
            skip(' ');
            int sign = peek() == '-' ? -1 : 1;
            require(skip('+') || skip('-'));
            int hours = digits(2);
            int minutes = skip(':') || atDigit() ? digits(2) : 0;
            require(hours < 24 && minutes < 60);
            seconds = sign * (hours * 3600 + minutes * 60);
        }
        require(position == end);
        return seconds;
    }

    private int digits(int count) {
        require(position + count <= end);
        int value = 0;
        for (int i = 0; i < count; i++) {
            int digit = text[position + i] - '0';
            require(digit >= 0 && digit <= 9);
            value = value * 10 + digit;
        }
        position += count;
        return value;
    }

    private boolean atDigit() {
        return peek() >= '0' && peek() <= '9';
    }

    private boolean skip(char expected) {
        if (peek() != expected) {
            return false;
        }
        position++;
        return true;
    }

    private char peek() {
        return position < end ? text[position] : END;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new DateTimeException("not ISO 8601");
        }
    }
}
