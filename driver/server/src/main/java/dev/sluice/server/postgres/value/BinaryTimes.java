package dev.sluice.server.postgres.value;

import dev.sluice.planner.type.Interval;
import dev.sluice.server.postgres.message.PgError;
import dev.sluice.server.postgres.message.PgState;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;

/** In the binary format, dates are days since 2000 began, and times are microseconds. */
final class BinaryTimes {
    private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
    private static final long EPOCH_SECOND = EPOCH_DAY * 86_400;
    private static final long MILLION = 1_000_000;

    private BinaryTimes() {}

    static int days(LocalDate date) {
        long days = date.toEpochDay() - EPOCH_DAY;
        if (days != (int) days) {
            throw outOfRange();
        }
        return (int) days;
    }

    static long micros(long epochSecond, int nano) {
        try {
            return Math.addExact(Math.multiplyExact(epochSecond - EPOCH_SECOND, MILLION), nano / 1_000);
        } catch (ArithmeticException e) {
            throw outOfRange();
        }
    }

    static LocalDate date(int days) {
        if (days == Integer.MIN_VALUE || days == Integer.MAX_VALUE) {
            throw infinite();
        }
        return LocalDate.ofEpochDay(EPOCH_DAY + days);
    }

    static LocalTime time(long micros) {
        if (micros < 0 || micros >= Interval.DAY) {
            throw outOfRange();
        }
        return LocalTime.ofNanoOfDay(micros * 1_000);
    }

    static Instant instant(long micros) {
        if (micros == Long.MIN_VALUE || micros == Long.MAX_VALUE) {
            throw infinite();
        }
        return Instant.ofEpochSecond(
                EPOCH_SECOND + Math.floorDiv(micros, MILLION), Math.floorMod(micros, MILLION) * 1_000);
    }

    private static PgError infinite() {
        return PgState.DATETIME_FIELD_OVERFLOW.error("Sluice has no infinite dates or times.");
    }

    private static PgError outOfRange() {
        return PgState.DATETIME_FIELD_OVERFLOW.error("A date or time is outside the range of its type.");
    }
}
