package dev.sluice.jdbc.result;

import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Types;
import dev.sluice.spi.DataType;
import dev.sluice.spi.DataType.Kind;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Calendar;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Converts between the SPI's values and the classes that JDBC callers use. Only the old {@code java.sql} date classes
 * involve a zone: they show a zoneless value's own fields in the JVM's zone, or in a Calendar's.
 */
@SuppressWarnings("JavaUtilDate") // JDBC is made of them
public final class JdbcValues {
    private JdbcValues() {}

    public static Object fromJava(Object given, boolean asInstant, @Nullable Calendar calendar) {
        if (given instanceof Timestamp time) {
            return fromJava(
                    asInstant
                            ? time.toInstant()
                            : calendar == null
                                    ? time.toLocalDateTime()
                                    : LocalDateTime.ofInstant(time.toInstant(), zone(calendar)),
                    false,
                    null);
        }
        if (given instanceof Date || given instanceof Time) {
            Timestamp time = new Timestamp(((java.util.Date) given).getTime());
            return Casts.cast(fromJava(time, false, calendar), given instanceof Date ? DataType.DATE : DataType.TIME);
        }
        if (given instanceof java.util.Date date) {
            return date.toInstant();
        }
        if (given instanceof OffsetDateTime || given instanceof ZonedDateTime || given instanceof Instant) {
            return Instant.from((TemporalAccessor) given).truncatedTo(ChronoUnit.MICROS);
        }
        if (given instanceof LocalDateTime time) {
            return time.truncatedTo(ChronoUnit.MICROS);
        }
        if (given instanceof Byte small) {
            return small.shortValue();
        }
        if (given instanceof BigInteger large) {
            return new BigDecimal(large);
        }
        if (given instanceof UUID || given instanceof Character) {
            return given.toString();
        }
        if (given instanceof byte[] bytes) {
            return bytes.clone();
        }
        return Casts.cast(given, typeFor(given.getClass()));
    }

    /** What {@code getObject} gives. */
    public static Object toJava(Object value) {
        // The commonest values come first, since finding a value's type costs as much as decoding it did.
        if (value instanceof String
                || value instanceof Integer
                || value instanceof Long
                || value instanceof BigDecimal) {
            return value;
        }
        return value instanceof Instant instant
                ? Timestamp.from(instant)
                : toJava(value, ReportedType.of(Types.ofValue(value)).javaClass(), null);
    }

    public static <T> T toJava(Object value, Class<T> type, @Nullable Calendar calendar) {
        return type.cast(convert(value, type, calendar));
    }

    private static Object convert(Object value, Class<?> type, @Nullable Calendar calendar) {
        if (type == Object.class) {
            return toJava(value);
        }
        if (type.isInstance(value)) {
            return value;
        }
        if (type == Timestamp.class || type == java.util.Date.class) {
            return value instanceof Instant instant
                    ? Timestamp.from(instant)
                    : timestamp(as(value, LocalDateTime.class), calendar);
        }
        if (type == Date.class) {
            return new Date(timestamp(as(value, LocalDate.class).atStartOfDay(), calendar)
                    .getTime());
        }
        if (type == Time.class) {
            return new Time(timestamp(as(value, LocalTime.class).atDate(LocalDate.EPOCH), calendar)
                    .getTime());
        }
        if (type == OffsetDateTime.class || type == ZonedDateTime.class) {
            OffsetDateTime utc = as(value, Instant.class).atOffset(ZoneOffset.UTC);
            return type == OffsetDateTime.class ? utc : utc.toZonedDateTime();
        }
        if (type == Byte.class) {
            short wide = as(value, Short.class);
            if (wide != (byte) wide) {
                throw new SluiceException(ErrorCode.OUT_OF_RANGE, wide + " does not fit in a byte.");
            }
            return (byte) wide;
        }
        if (type == BigInteger.class) {
            return ((BigDecimal) Casts.cast(value, DataType.decimal(DataType.MAX_PRECISION, 0))).toBigInteger();
        }
        if (type == UUID.class) {
            return uuid(as(value, String.class));
        }
        // A REAL that prints as 0.15 is that as a double too, and not 0.15000000596.
        return Casts.cast(value instanceof Float && type == Double.class ? value.toString() : value, typeFor(type));
    }

    private static UUID uuid(String text) {
        try {
            return UUID.fromString(text);
        } catch (IllegalArgumentException e) {
            throw new SluiceException(ErrorCode.INVALID_VALUE, Casts.quote(text) + " is not a UUID.", e);
        }
    }

    private static <T> T as(Object value, Class<T> type) {
        return toJava(value, type, null);
    }

    private static DataType typeFor(Class<?> type) {
        for (Kind kind : Kind.values()) {
            if (kind.javaClass() == type) {
                return DataType.of(kind);
            }
        }
        throw new SluiceException(ErrorCode.NOT_SUPPORTED, "Sluice has no type for " + type.getName() + ".");
    }

    private static Timestamp timestamp(LocalDateTime time, @Nullable Calendar calendar) {
        if (calendar != null) {
            return Timestamp.from(time.atZone(zone(calendar)).toInstant());
        }
        Timestamp timestamp = Timestamp.valueOf(time);
        return timestamp.toLocalDateTime().equals(time) ? timestamp : new SkippedTimestamp(timestamp, time);
    }

    private static ZoneId zone(Calendar calendar) {
        return calendar.getTimeZone().toZoneId();
    }

    /** A time that the JVM's zone skips when its clocks go forward, and that a plain Timestamp would show an hour late. */
    private static final class SkippedTimestamp extends Timestamp {
        private static final long serialVersionUID = 1;

        private final LocalDateTime time;

        SkippedTimestamp(Timestamp nearest, LocalDateTime time) {
            super(nearest.getTime());
            setNanos(nearest.getNanos());
            this.time = time;
        }

        @Override
        public LocalDateTime toLocalDateTime() {
            return time;
        }

        @Override
        public String toString() {
            return Casts.cast(time, DataType.VARCHAR) + (getNanos() == 0 ? ".0" : "");
        }
    }
}
