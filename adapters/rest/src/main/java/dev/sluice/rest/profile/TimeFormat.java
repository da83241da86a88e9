package dev.sluice.rest.profile;

import static java.time.ZoneOffset.UTC;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.rest.json.JsonNodes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A way to write a point in time other than ISO 8601. {@code toString} gives it as a profile does. */
public sealed interface TimeFormat {
    /** Reads a time, in UTC if it names no zone, or throws {@link DateTimeException}. */
    Instant parse(String text);

    /** Writes a time, without the part that is finer than {@link #unit}. */
    JsonNode write(Instant time);

    /** The smallest step that this can write. */
    ChronoUnit unit();

    /** Whether what this writes says which instant it is, with no need to know the reader's zone. */
    default boolean hasZone() {
        return true;
    }

    static TimeFormat of(String written) {
        return switch (written) {
            case "epochSeconds" -> Epoch.SECONDS;
            case "epochMillis" -> Epoch.MILLIS;
            default -> Patterned.of(written);
        };
    }

    /** A count since 1970. */
    enum Epoch implements TimeFormat {
        SECONDS,
        MILLIS;

        @Override
        public Instant parse(String text) {
            if (!text.matches("-?\\d{1,15}(\\.\\d{1,20})?")) {
                throw new DateTimeException("not a count");
            }
            BigDecimal seconds = new BigDecimal(text).movePointLeft(this == MILLIS ? 3 : 0);
            BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
            return Instant.ofEpochSecond(
                    whole.longValue(), seconds.subtract(whole).movePointRight(9).longValue());
        }

        @Override
        public JsonNode write(Instant time) {
            return JsonNodes.FACTORY.numberNode(this == MILLIS ? time.toEpochMilli() : time.getEpochSecond());
        }

        @Override
        public ChronoUnit unit() {
            return this == MILLIS ? ChronoUnit.MILLIS : ChronoUnit.SECONDS;
        }

        @Override
        public String toString() {
            return this == MILLIS ? "epochMillis" : "epochSeconds";
        }
    }

    /** A pattern of {@link DateTimeFormatter}'s, with English names. */
    record Patterned(String pattern, DateTimeFormatter formatter, ChronoUnit unit) implements TimeFormat {
        private static final Instant PROBE = Instant.parse("2021-11-23T14:35:46.123456Z");
        private static final List<ChronoUnit> UNITS = List.of(
                ChronoUnit.MICROS,
                ChronoUnit.MILLIS,
                ChronoUnit.SECONDS,
                ChronoUnit.MINUTES,
                ChronoUnit.HOURS,
                ChronoUnit.DAYS);

        /** Learns the pattern's unit from what it keeps of a time, and refuses one that garbles it, as hh without a does. */
        static Patterned of(String pattern) {
            String advice =
                    "must be epochSeconds, epochMillis or a pattern with a whole date, such as yyyy-MM-dd HH:mm";
            try {
                DateTimeFormatter formatter = new DateTimeFormatterBuilder()
                        .appendPattern(pattern)
                        .parseDefaulting(ChronoField.ERA, 1)
                        .toFormatter(Locale.US)
                        .withResolverStyle(ResolverStyle.STRICT);
                Instant kept = parse(formatter, formatter.format(PROBE.atZone(UTC)));
                ChronoUnit unit = UNITS.stream()
                        .filter(step -> PROBE.truncatedTo(step).equals(kept))
                        .findFirst()
                        .orElseThrow(() -> new DateTimeException("garbled"));
                return new Patterned(pattern, formatter, unit);
            } catch (DateTimeException | IllegalArgumentException e) {
                throw new IllegalArgumentException(advice, e);
            }
        }

        private static Instant parse(DateTimeFormatter formatter, String text) {
            TemporalAccessor parsed = formatter.parse(text);
            LocalTime time = parsed.query(TemporalQueries.localTime());
            if (time == null && parsed.isSupported(ChronoField.HOUR_OF_AMPM)) {
                throw new DateTimeException("an hour needs AM or PM");
            }
            ZoneId zone = Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), UTC);
            return ZonedDateTime.of(LocalDate.from(parsed), Objects.requireNonNullElse(time, LocalTime.MIDNIGHT), zone)
                    .toInstant();
        }

        @Override
        public Instant parse(String text) {
            return parse(formatter, text);
        }

        @Override
        public JsonNode write(Instant time) {
            return JsonNodes.FACTORY.textNode(formatter.format(time.atZone(UTC)));
        }

        /** A letter for a zone or an offset, or quoted text that names UTC. */
        @Override
        public boolean hasZone() {
            return pattern.replaceAll("'[^']*'", "").matches(".*[VvzOXxZ].*")
                    || pattern.matches(".*('Z'|UTC|GMT|\\+00:?00).*");
        }

        @Override
        public String toString() {
            return pattern;
        }
    }
}
