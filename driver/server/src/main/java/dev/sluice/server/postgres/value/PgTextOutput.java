package dev.sluice.server.postgres.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.sluice.jdbc.pgdialect.PgValueType;
import dev.sluice.server.postgres.message.MessageBuffer;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;

/** PostgreSQL's text format. The types that fill large results are written digit by digit, with no text in between. */
final class PgTextOutput {
    private static final byte[] HEX = "0123456789abcdef".getBytes(US_ASCII);

    private PgTextOutput() {}

    static ValueWriter of(PgValueType type, ZoneId zone) {
        ValueWriter general = (value, out) -> out.text(type.text(value, zone));
        if (type.array()) {
            return general;
        }
        ZoneRules rules = zone.getRules();
        return switch (type.base()) {
            case BOOL -> (value, out) -> out.int8((Boolean) value ? 't' : 'f');
            case INT2, INT4, INT8 -> (value, out) -> out.digits(((Number) value).longValue(), 1);
            case NUMERIC -> (value, out) -> out.text(((BigDecimal) value).toPlainString());
            case FLOAT4 ->
                (value, out) -> floating(value, NumberOutput.toString((Float) value, true), 1e6, general, out);
            case FLOAT8 ->
                (value, out) -> floating(value, NumberOutput.toString((Double) value, true), 1e7, general, out);
            case TEXT, VARCHAR, JSON -> (value, out) -> out.text((String) value);
            case BYTEA -> (value, out) -> hex((byte[]) value, out);
            case DATE -> (value, out) -> era(date((LocalDate) value, out), out);
            case TIME -> (value, out) -> time((LocalTime) value, out);
            case TIMESTAMP -> (value, out) -> era(timestamp((LocalDateTime) value, out), out);
            case TIMESTAMPTZ -> (value, out) -> instant((Instant) value, rules, out);
            default -> general;
        };
    }

    /** From a thousandth up to the limit, Java's shortest digits are PostgreSQL's, but for the ".0" of a whole number. */
    private static void floating(Object value, String shortest, double limit, ValueWriter general, MessageBuffer out) {
        double size = Math.abs(((Number) value).doubleValue());
        if (size == 0 || (size >= 1e-3 && size < limit)) {
            out.text(shortest.endsWith(".0") ? shortest.substring(0, shortest.length() - 2) : shortest);
        } else {
            general.write(value, out);
        }
    }

    private static void hex(byte[] bytes, MessageBuffer out) {
        out.int8('\\').int8('x');
        for (byte each : bytes) {
            out.int8(HEX[(each >> 4) & 15]).int8(HEX[each & 15]);
        }
    }

    /** Gives the year, since its era is written last. */
    private static int date(LocalDate date, MessageBuffer out) {
        int year = date.getYear();
        out.digits(year > 0 ? year : 1 - year, 4)
                .pair('-', date.getMonthValue())
                .pair('-', date.getDayOfMonth());
        return year;
    }

    private static void era(int year, MessageBuffer out) {
        if (year <= 0) {
            out.text(" BC");
        }
    }

    private static void time(LocalTime time, MessageBuffer out) {
        out.int8('0' + time.getHour() / 10)
                .int8('0' + time.getHour() % 10)
                .pair(':', time.getMinute())
                .pair(':', time.getSecond());
        int fraction = time.getNano() / 1_000;
        if (fraction != 0) {
            int width = 6;
            for (; fraction % 10 == 0; width--) {
                fraction /= 10;
            }
            out.int8('.').digits(fraction, width);
        }
    }

    private static int timestamp(LocalDateTime time, MessageBuffer out) {
        int year = date(time.toLocalDate(), out);
        time(time.toLocalTime(), out.int8(' '));
        return year;
    }

    private static void instant(Instant instant, ZoneRules rules, MessageBuffer out) {
        ZoneOffset offset = rules.getOffset(instant);
        int year = timestamp(LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), offset), out);
        int seconds = Math.abs(offset.getTotalSeconds());
        out.pair(offset.getTotalSeconds() < 0 ? '-' : '+', seconds / 3_600);
        if (seconds % 3_600 != 0) {
            out.pair(':', seconds / 60 % 60);
        }
        if (seconds % 60 != 0) {
            out.pair(':', seconds % 60);
        }
        era(year, out);
    }
}
