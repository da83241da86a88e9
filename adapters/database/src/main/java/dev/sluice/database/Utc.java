package dev.sluice.database;

import dev.sluice.spi.DataType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;

/** Puts dates, timestamps and instants on one line of time. */
public final class Utc {
    private Utc() {}

    public static LocalDateTime timestamp(Object dated) {
        if (dated instanceof Instant instant) {
            return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        }
        return dated instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) dated;
    }

    /** The timestamp as a value of a dated type. A date loses the time of day. */
    public static Object as(DataType type, LocalDateTime timestamp) {
        return switch (type.kind()) {
            case DATE -> timestamp.toLocalDate();
            case INSTANT -> timestamp.toInstant(ZoneOffset.UTC);
            default -> timestamp;
        };
    }

    /** The instant that is this many microseconds after 1970 began. */
    public static Instant instant(long micros) {
        return Instant.ofEpochSecond(micros / 1_000_000, micros % 1_000_000 * 1000);
    }

    /** Microseconds since 1970 for a timestamp or an instant, and since midnight for a time. */
    public static long micros(Object value) {
        if (value instanceof Instant instant) {
            return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000;
        }
        if (value instanceof LocalDateTime timestamp) {
            return micros(timestamp.toInstant(ZoneOffset.UTC));
        }
        return ((LocalTime) value).toNanoOfDay() / 1000;
    }
}
