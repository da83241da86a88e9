package dev.sluice.planner.function.format;

import com.google.common.math.LongMath;
import dev.sluice.planner.function.format.TimeTemplate.TimeSymbol;
import dev.sluice.planner.type.Casts;
import dev.sluice.planner.type.Zones;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a time by a template. As in PostgreSQL, any separator matches any other, and what is left out is the lowest. */
final class TimeReader {
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d+");
    private static final Pattern ZONE = Pattern.compile("[A-Za-z]+|[+-]\\d\\d?(?::\\d\\d)?");
    private static final Set<String> WORDS = Set.of(
            "AM", "PM", "A.M.", "P.M.", "AD", "BC", "A.D.", "B.C.", "MONTH", "MON", "DAY", "DY", "RM", "TZ", "TZH",
            "OF", "FX");

    /** A year of fewer than four digits is the one nearest to this. */
    private static final int PIVOT_YEAR = 2020;

    private enum TimePart {
        YEAR,
        CENTURY,
        ERA,
        MONTH,
        DAY,
        DAY_OF_YEAR,
        WEEK_OF_YEAR,
        WEEK_OF_MONTH,
        WEEKDAY,
        JULIAN,
        HOUR,
        HALF_DAY,
        MINUTE,
        SECOND,
        SECOND_OF_DAY,
        MILLI,
        MICRO,
        ZONE_HOUR,
        ZONE_MINUTE
    }

    private final String text;
    private final Map<TimePart, Integer> found = new EnumMap<>(TimePart.class);
    private final Set<String> fields = new HashSet<>();
    private int offset;
    private boolean west;
    private @Nullable ZoneId zone;

    TimeReader(String text, TimeTemplate template) {
        this.text = text;
        List<TimeSymbol> parts = template.parts();
        // The spaces that were passed over, less the template's separators that found nothing to match.
        int spare = 0;
        for (int i = 0; i < parts.size() && offset < text.length(); i++) {
            TimeSymbol part = parts.get(i);
            boolean exact = fields.contains("FX");
            if (!exact && (part.isField() || i == 0) && !part.field().equals("FX")) {
                spare += skipSpaces();
            }
            if (part.isField()) {
                fields.add(part.field());
                read(part, part.bare() || part.isOrdinal() || endsNumber(parts, i + 1), spare > 0);
                spare = fields.contains("FX") ? 0 : skipSpaces();
            } else if (!exact && !part.quoted() && isSeparator(part.written().charAt(0))) {
                if (isSeparator(text.charAt(Math.min(offset, text.length() - 1)))) {
                    offset++;
                } else {
                    spare--;
                }
            } else if (!exact && spare > 0) {
                spare--;
            } else {
                offset++;
            }
        }
    }

    /** The digits of a field that is a fraction of a second. */
    static int places(String field) {
        return field.equals("MS") ? 3 : field.equals("US") ? 6 : field.charAt(2) - '0';
    }

    private static boolean endsNumber(List<TimeSymbol> parts, int next) {
        if (next == parts.size()) {
            return true;
        }
        TimeSymbol part = parts.get(next);
        return part.isField()
                ? WORDS.contains(part.field())
                : !Character.isDigit(part.written().charAt(0));
    }

    private static boolean isSeparator(char character) {
        return Character.isWhitespace(character)
                || (character > ' ' && character < 127 && !Character.isLetterOrDigit(character));
    }

    private int skipSpaces() {
        int start = offset;
        while (offset < text.length() && Character.isWhitespace(text.charAt(offset))) {
            offset++;
        }
        return offset - start;
    }

    private void read(TimeSymbol part, boolean open, boolean afterSpare) {
        String field = part.field();
        // The template's separator may have taken the sign of an offset.
        boolean afterSign = afterSpare && "+-".indexOf(text.charAt(offset - 1)) >= 0;
        switch (field) {
            case "FX" -> {}
            case "AM", "PM" -> set(TimePart.HALF_DAY, word(part, Stream.of("AM", "PM")));
            case "A.M.", "P.M." -> set(TimePart.HALF_DAY, word(part, Stream.of("A.M.", "P.M.")));
            case "AD", "BC" -> set(TimePart.ERA, word(part, Stream.of("AD", "BC")));
            case "A.D.", "B.C." -> set(TimePart.ERA, word(part, Stream.of("A.D.", "B.C.")));
            case "MONTH", "MON" -> set(TimePart.MONTH, 1 + word(part, names(Month.values(), field.equals("MON"))));
            case "DAY", "DY" -> set(TimePart.WEEKDAY, 1 + word(part, names(DayOfWeek.values(), field.equals("DY"))));
            case "RM" ->
                set(TimePart.MONTH, 1 + word(part, IntStream.rangeClosed(1, 12).mapToObj(Numerals::roman)));
            case "HH", "HH12", "HH24" -> set(TimePart.HOUR, number(part, 2, open));
            case "MI" -> set(TimePart.MINUTE, number(part, 2, open));
            case "SS" -> set(TimePart.SECOND, number(part, 2, open));
            case "SSSS", "SSSSS" -> set(TimePart.SECOND_OF_DAY, number(part, field.length(), open));
            case "MM" -> set(TimePart.MONTH, number(part, 2, open));
            case "DD" -> set(TimePart.DAY, number(part, 2, open));
            case "DDD", "IDDD" -> set(TimePart.DAY_OF_YEAR, number(part, 3, open));
            case "D" -> set(TimePart.WEEKDAY, (number(part, 1, open) + 5) % 7 + 1);
            case "ID" -> set(TimePart.WEEKDAY, number(part, 1, open));
            case "WW", "IW" -> set(TimePart.WEEK_OF_YEAR, number(part, 2, open));
            case "W" -> set(TimePart.WEEK_OF_MONTH, number(part, 1, open));
            case "Q" -> number(part, 1, open);
            case "CC" -> set(TimePart.CENTURY, number(part, 2, open));
            case "J" -> set(TimePart.JULIAN, number(part, 1, open));
            case "YYYY", "IYYY" -> set(TimePart.YEAR, number(part, 4, open));
            case "YYY", "IYY", "YY", "IY", "Y", "I" -> {
                int start = offset;
                int year = number(part, field.length(), open);
                set(TimePart.YEAR, offset - start < 4 ? nearestYear(year) : year);
            }
            case "Y,YYY" -> {
                int thousands = number(part, 1, true);
                offset++;
                set(TimePart.YEAR, Math.addExact(Math.multiplyExact(thousands, 1000), number(part, 3, false)));
            }
            case "TZH" -> {
                boolean signed = text.startsWith("+", offset) || text.startsWith("-", offset);
                west = signed ? text.charAt(offset++) == '-' : afterSign && text.charAt(offset - 1) == '-';
                set(TimePart.ZONE_HOUR, number(part, 2, true));
            }
            case "TZM" -> set(TimePart.ZONE_MINUTE, number(part, 2, open));
            case "TZ", "OF" -> {
                offset -= afterSign ? 1 : 0;
                String name = take(part, ZONE, text.length());
                zone = Character.isLetter(name.charAt(0))
                        ? Zones.parse(name)
                        : ZoneOffset.of(name.replaceFirst("^(.)(\\d\\b)", "$10$2"));
            }
            default -> readFraction(part, open);
        }
        offset += part.isOrdinal() ? 2 : 0;
    }

    private void readFraction(TimeSymbol part, boolean open) {
        int start = offset;
        int places = places(part.field());
        int number = number(part, places, open);
        int full = part.field().equals("MS") ? 3 : 6;
        long scaled = number * LongMath.pow(10, Math.max(0, full - (offset - start)));
        long step = LongMath.pow(10, full - places);
        set(
                full == 3 ? TimePart.MILLI : TimePart.MICRO,
                Math.toIntExact(LongMath.divide(scaled, step, RoundingMode.HALF_UP) * step));
    }

    private static int nearestYear(int digits) {
        int span = digits < 100 ? 100 : 1000;
        int first = PIVOT_YEAR - span / 2;
        return digits < 0 ? digits + 2000 : first + Math.floorMod(digits - first, span);
    }

    private static Stream<String> names(Enum<?>[] values, boolean abbreviated) {
        return Arrays.stream(values).map(value -> abbreviated ? value.name().substring(0, 3) : value.name());
    }

    /** The place among some words of the longest that comes next. */
    private int word(TimeSymbol part, Stream<String> words) {
        List<String> candidates = words.toList();
        String word = candidates.stream()
                .filter(candidate -> text.regionMatches(true, offset, candidate, 0, candidate.length()))
                .max(Comparator.comparingInt(String::length))
                .orElseThrow(() -> misfit(part));
        offset += word.length();
        return candidates.indexOf(word);
    }

    /** A number that another follows at once has just its field's width. */
    private int number(TimeSymbol part, int width, boolean open) {
        skipSpaces();
        String digits = take(part, NUMBER, open ? text.length() : offset + width);
        if (digits.length() > 9 || (!open && digits.length() < width)) {
            throw misfit(part);
        }
        return Integer.parseInt(digits);
    }

    private String take(TimeSymbol part, Pattern pattern, int end) {
        Matcher matcher = pattern.matcher(text);
        if (offset > end || end > text.length() || !matcher.region(offset, end).lookingAt()) {
            throw misfit(part);
        }
        offset = matcher.end();
        return matcher.group();
    }

    private IllegalArgumentException misfit(TimeSymbol part) {
        return new IllegalArgumentException(
                Casts.quote(text) + " has no " + part.written() + " where the template has");
    }

    private void set(TimePart slot, int value) {
        Integer earlier = found.put(slot, value);
        if (earlier != null && earlier != 0 && earlier != value) {
            throw new IllegalArgumentException(Casts.quote(text) + " gives one field two values");
        }
    }

    /** A field that is zero counts as left out. */
    private int get(TimePart slot, int absent) {
        int value = found.getOrDefault(slot, 0);
        return value == 0 ? absent : value;
    }

    private boolean has(String... names) {
        return Arrays.stream(names).anyMatch(fields::contains);
    }

    private int year() {
        int year = get(TimePart.YEAR, 0);
        int century = get(TimePart.CENTURY, 0);
        if (century != 0 && !has("YYYY", "YYY", "Y,YYY", "IYYY", "IYY")) {
            year = (century - 1) * 100 + (year == 0 ? 1 : Math.floorMod(year - 1, 100) + 1);
        }
        int signed = get(TimePart.ERA, 0) == 1 ? -year : year;
        return signed < 0 ? signed + 1 : signed;
    }

    LocalDate date() {
        clock();
        boolean iso = has("IYYY", "IYY", "IY", "I", "IW", "ID", "IDDD");
        if (iso && has("YYYY", "YYY", "YY", "Y", "Y,YYY", "MM", "MON", "MONTH", "RM", "DD", "DDD", "D", "W", "WW")) {
            throw new IllegalArgumentException(
                    "a template cannot mix the fields of ISO weeks with those of the calendar");
        }
        if (get(TimePart.JULIAN, 0) != 0) {
            return LocalDate.EPOCH.with(JulianFields.JULIAN_DAY, get(TimePart.JULIAN, 0));
        }
        int week = get(TimePart.WEEK_OF_YEAR, 0);
        if (iso && (week != 0 || has("IDDD"))) {
            long days = week != 0 ? 7L * (week - 1) + get(TimePart.WEEKDAY, 1) : get(TimePart.DAY_OF_YEAR, 1);
            return LocalDate.of(year(), 1, 4).with(DayOfWeek.MONDAY).plusDays(days - 1);
        }
        int month = get(TimePart.MONTH, 1);
        int day = has("W") ? 7 * (get(TimePart.WEEK_OF_MONTH, 1) - 1) + 1 : get(TimePart.DAY, 1);
        int dayOfYear = week != 0 ? 7 * (week - 1) + 1 : get(TimePart.DAY_OF_YEAR, 0);
        if (dayOfYear != 0 && (month <= 1 || day <= 1)) {
            LocalDate counted = LocalDate.ofYearDay(year(), dayOfYear);
            return LocalDate.of(
                    year(), month > 1 ? month : counted.getMonthValue(), day > 1 ? day : counted.getDayOfMonth());
        }
        return LocalDate.of(year(), month, day);
    }

    private LocalTime clock() {
        LocalTime start = LocalTime.ofSecondOfDay(get(TimePart.SECOND_OF_DAY, 0));
        int hour = get(TimePart.HOUR, start.getHour());
        if (has("HH", "HH12") || found.containsKey(TimePart.HALF_DAY)) {
            if (hour < 1 || hour > 12) {
                throw new IllegalArgumentException("a 12-hour clock has no hour " + hour + "; HH24 is the 24-hour one");
            }
            hour = hour % 12 + 12 * get(TimePart.HALF_DAY, 0);
        }
        return LocalTime.of(hour, get(TimePart.MINUTE, start.getMinute()), get(TimePart.SECOND, start.getSecond()))
                .with(ChronoField.MICRO_OF_SECOND, 1000L * get(TimePart.MILLI, 0) + get(TimePart.MICRO, 0));
    }

    /** In a zone, unless the text has its own. */
    Instant instant(ZoneId usual) {
        int sign = west ? -1 : 1;
        if (zone == null && !found.containsKey(TimePart.ZONE_HOUR) && !found.containsKey(TimePart.ZONE_MINUTE)) {
            return Zones.instant(date().atTime(clock()), usual);
        }
        return Zones.instant(
                date().atTime(clock()),
                zone != null
                        ? zone
                        : ZoneOffset.ofHoursMinutes(
                                sign * get(TimePart.ZONE_HOUR, 0), sign * get(TimePart.ZONE_MINUTE, 0)));
    }
}
