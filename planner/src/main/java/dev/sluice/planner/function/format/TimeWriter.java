package dev.sluice.planner.function.format;

import com.google.common.base.Strings;
import com.google.common.math.LongMath;
import dev.sluice.planner.function.format.TimeTemplate.TimeSymbol;
import dev.sluice.planner.type.Interval;
import dev.sluice.planner.type.Zones;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.JulianFields;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes a timestamp or an interval by a template. */
final class TimeWriter {
    private static final int NAME_WIDTH = 9;

    private final @Nullable LocalDate date;
    private final @Nullable ZonedDateTime zoned;
    private final int year;
    private final int month;
    private final int day;
    private final long micros;

    TimeWriter(Object value, ZoneId zone) {
        zoned = value instanceof Instant instant ? instant.atZone(zone) : null;
        if (value instanceof Interval interval) {
            date = null;
            year = interval.months() / 12;
            month = interval.months() % 12;
            day = interval.days();
            micros = interval.micros();
        } else {
            LocalDateTime time = Zones.local(value, zone);
            date = time.toLocalDate();
            year = time.getYear();
            month = time.getMonthValue();
            day = time.getDayOfMonth();
            micros = time.getLong(ChronoField.MICRO_OF_DAY);
        }
    }

    String write(TimeTemplate template) {
        StringBuilder text = new StringBuilder();
        template.parts().forEach(part -> text.append(part.isField() ? field(part) : part.written()));
        return text.toString();
    }

    private String field(TimeSymbol part) {
        String field = part.field();
        long hour = micros / Interval.HOUR;
        long fraction = micros % Interval.SECOND;
        return switch (field) {
            case "HH24" -> number(part, hour, 2);
            case "HH", "HH12" -> number(part, hour % 12 == 0 ? 12 : hour % 12, hour < 0 && hour % 12 == 0 ? 3 : 2);
            case "MI" -> number(part, micros / Interval.MINUTE % 60, 2);
            case "SS" -> number(part, micros / Interval.SECOND % 60, 2);
            case "SSSS", "SSSSS" -> number(part, micros / Interval.SECOND, 1);
            case "MS", "US", "FF1", "FF2", "FF3", "FF4", "FF5", "FF6" -> {
                int places = TimeReader.places(field);
                yield ordinal(
                        part, String.format(Locale.ROOT, "%0" + places + "d", fraction / LongMath.pow(10, 6 - places)));
            }
            case "AM", "PM", "A.M.", "P.M." -> word(part, (hour % 24 >= 12 ? "P" : "A") + field.substring(1), 0);
            case "DD" -> number(part, day, day < 0 ? 1 : 2);
            case "DDD" -> number(part, dayOfYear(), dayOfYear() < 0 ? 2 : 3);
            case "W" -> number(part, (day - 1) / 7 + 1, 1);
            case "WW" -> number(part, (dayOfYear() - 1) / 7 + 1, dayOfYear() < -12 ? 1 : 2);
            case "MM" -> number(part, month, 2);
            case "Q" -> month == 0 ? "" : number(part, (month - 1) / 3 + 1, 1);
            case "RM" -> month == 0 && year == 0 ? "" : word(part, Numerals.roman(romanMonth()), 4);
            case "YYYY", "YYY", "YY", "Y" -> year(part, year);
            case "Y,YYY" -> ordinal(part, String.format(Locale.ROOT, "%d,%03d", era(year) / 1000, era(year) % 1000));
            case "CC" -> number(part, date == null ? year / 100 : year > 0 ? (year + 99) / 100 : year / 100 - 1, 2);
            case "FX" -> "";
            default -> calendarField(part);
        };
    }

    private String calendarField(TimeSymbol part) {
        if (date == null) {
            throw new IllegalArgumentException("an interval has no " + part.written());
        }
        int weekday = date.getDayOfWeek().getValue();
        int week = date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
        return switch (part.field()) {
            case "MONTH" -> word(part, date.getMonth().name(), NAME_WIDTH);
            case "MON" -> word(part, date.getMonth().name().substring(0, 3), 0);
            case "DAY" -> word(part, date.getDayOfWeek().name(), NAME_WIDTH);
            case "DY" -> word(part, date.getDayOfWeek().name().substring(0, 3), 0);
            case "D" -> number(part, weekday % 7 + 1, 1);
            case "ID" -> number(part, weekday, 1);
            case "IW" -> number(part, week, 2);
            case "IDDD" -> number(part, (week - 1) * 7L + weekday, 3);
            case "IYYY", "IYY", "IY", "I" -> year(part, date.get(IsoFields.WEEK_BASED_YEAR));
            case "J" -> number(part, date.getLong(JulianFields.JULIAN_DAY), 1);
            case "AD", "BC" -> word(part, year > 0 ? "AD" : "BC", 0);
            case "A.D.", "B.C." -> word(part, year > 0 ? "A.D." : "B.C.", 0);
            case "TZ" -> word(part, zoned == null ? "" : abbreviation(zoned), 0);
            case "TZM" -> (offset() + ":00").substring(4, 6);
            case "OF" -> part.bare() ? offset().replaceFirst("^(.)0", "$1") : offset();
            default -> offset().substring(0, 3);
        };
    }

    private String offset() {
        return Zones.text(zoned == null ? ZoneOffset.UTC : zoned.getOffset()).replaceFirst("(:..):..", "$1");
    }

    private String abbreviation(ZonedDateTime time) {
        if (time.getZone() instanceof ZoneOffset fixed) {
            return fixed.getTotalSeconds() == 0 ? "UTC" : offset();
        }
        return DateTimeFormatter.ofPattern("zzz", Locale.ENGLISH).format(time);
    }

    private long dayOfYear() {
        return date == null ? (year * 12L + month) * Interval.MONTH_DAYS + day : date.getDayOfYear();
    }

    /** A negative interval counts its months back from December. */
    private int romanMonth() {
        return month == 0 ? (year < 0 ? 1 : 12) : month < 0 ? 13 + month : month;
    }

    private int era(int number) {
        return date == null || number > 0 ? number : 1 - number;
    }

    /** As many of its last digits as the field has letters, or with four all of them. */
    private String year(TimeSymbol part, int number) {
        int digits = part.field().length();
        long shown = digits == 4 ? era(number) : era(number) % LongMath.pow(10, digits);
        return number(part, shown, era(number) < 0 && shown == 0 && digits > 1 ? digits + 1 : digits);
    }

    private static String number(TimeSymbol part, long number, int width) {
        String digits = Long.toString(Math.abs(number));
        return ordinal(part, (number < 0 ? "-" : "") + (part.bare() ? digits : Strings.padStart(digits, width, '0')));
    }

    private static String ordinal(TimeSymbol part, String digits) {
        return part.isOrdinal() ? digits + Numerals.ordinal(digits, part.suffix()) : digits;
    }

    private static String word(TimeSymbol part, String word, int width) {
        return Strings.padEnd(Numerals.inCaseOf(part.written(), word), part.bare() ? 0 : width, ' ');
    }
}
