package dev.sluice.planner.type;

import com.google.common.base.Splitter;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times in PostgreSQL's forms. Where the order is in doubt, the month comes before the day. */
public final class TimeInput {
    private static final int MAX_LENGTH = 128;
    private static final Pattern TOKEN = Pattern.compile("[\\s,]*(?:"
            + "t?(?<hour>\\d{1,2}):(?<minute>\\d{1,2})(?::(?<second>\\d{1,2}))?(?<fraction>\\.\\d*)?"
            + "|(?<date>(?:\\d+|[a-z]{3,9})(?<mark>[-/.])(?:\\d+|[a-z]{3,9})\\k<mark>\\d+)"
            + "|(?<ordinal>\\d{4}[.-]\\d{3})(?!\\d)"
            + "|j(?<julian>\\d+)"
            + "|t?(?<number>\\d+)(?<decimals>\\.\\d+)?"
            + "|(?<sign>[+-])\\s*(?<offset>\\d+(?::\\d\\d){0,2})"
            + "|(?<word>[a-z]+(?:/[a-z_/-]+)?(?:[+-]\\d+(?::\\d\\d)?)?))");

    /** The numbers of the date, in the order in which they were written. */
    private final List<String> numbers = new ArrayList<>();

    private final boolean timeOnly;
    private @Nullable Month namedMonth;
    private @Nullable LocalDate wholeDate;
    private long micros = -1;
    private @Nullable ZoneId zone;
    private boolean beforeChrist;

    private TimeInput(String text, boolean timeOnly) {
        this.timeOnly = timeOnly;
        String folded = Names.fold(text.strip());
        require(folded.length() <= MAX_LENGTH);
        if (folded.endsWith("infinity")) {
            throw new SluiceException(ErrorCode.NOT_SUPPORTED, "Sluice has no infinite dates or times.");
        }
        Matcher token = TOKEN.matcher(folded);
        for (int offset = 0; offset < folded.length(); offset = token.end()) {
            require(token.region(offset, folded.length()).lookingAt());
            read(token);
        }
    }

    public static LocalDate date(String text) {
        return new TimeInput(text, false).date();
    }

    public static LocalTime time(String text) {
        long micros = new TimeInput(text, true).micros;
        if (micros == Interval.DAY) {
            throw new SluiceException(ErrorCode.NOT_SUPPORTED, "A TIME ends before 24:00:00.");
        }
        return LocalTime.ofNanoOfDay(micros * 1_000);
    }

    /** A zone in the text is passed over. */
    public static LocalDateTime timestamp(String text) {
        return new TimeInput(text, false).timestamp();
    }

    /** In UTC, unless the text has a zone. */
    public static Instant instant(String text) {
        return instant(text, ZoneOffset.UTC);
    }

    /** In a zone, unless the text has its own. */
    public static Instant instant(String text, ZoneId usual) {
        TimeInput input = new TimeInput(text, false);
        return Zones.instant(input.timestamp(), Objects.requireNonNullElse(input.zone, usual));
    }

    private void read(Matcher token) {
        if (token.group("hour") != null) {
            String fraction = Objects.toString(token.group("fraction"), "");
            if (token.group("second") == null && !fraction.isEmpty()) {
                setTime("0", token.group("hour"), token.group("minute") + fraction);
            } else {
                setTime(
                        token.group("hour"),
                        token.group("minute"),
                        Objects.toString(token.group("second"), "0") + fraction);
            }
        } else if (token.group("date") != null) {
            for (String part : Splitter.on(token.group("mark")).split(token.group("date"))) {
                if (Character.isDigit(part.charAt(0))) {
                    numbers.add(part);
                } else {
                    readWord(part);
                }
            }
        } else if (token.group("ordinal") != null) {
            String ordinal = token.group("ordinal");
            wholeDate = LocalDate.ofYearDay(Integer.parseInt(ordinal, 0, 4, 10), Integer.parseInt(ordinal, 5, 8, 10));
        } else if (token.group("julian") != null) {
            wholeDate = LocalDate.EPOCH.with(JulianFields.JULIAN_DAY, Long.parseLong(token.group("julian")));
        } else if (token.group("number") != null) {
            readNumber(token.group("number"), Objects.toString(token.group("decimals"), ""));
        } else if (token.group("offset") != null) {
            String offset = token.group("offset");
            require(zone == null && (micros >= 0 || hasDate()));
            zone = ZoneOffset.of(token.group("sign") + (offset.matches("\\d(:.*|\\d\\d)") ? "0" : "") + offset);
        } else {
            readWord(token.group("word"));
        }
    }

    /** Digits that run together are a date, or after one a time. */
    private void readNumber(String digits, String decimals) {
        int length = digits.length();
        if ((timeOnly || hasDate()) && (length == 4 || length == 6)) {
            setTime(digits.substring(0, 2), digits.substring(2, 4), "0" + digits.substring(4) + decimals);
            return;
        }
        require(decimals.isEmpty());
        if (length >= 6 && numbers.isEmpty() && namedMonth == null) {
            int year = year(digits.substring(0, length - 4));
            int monthAndDay = Integer.parseInt(digits.substring(length - 4));
            wholeDate = LocalDate.of(year, monthAndDay / 100, monthAndDay % 100);
        } else {
            numbers.add(digits);
        }
    }

    private void readWord(String word) {
        switch (word) {
            case "t", "at", "on", "ad" -> {}
            case "bc" -> beforeChrist = true;
            case "epoch" -> {
                wholeDate = LocalDate.EPOCH;
                zone = ZoneOffset.UTC;
            }
            case "allballs" -> micros = 0;
            case "am", "pm" -> {
                require(micros >= 0 && micros < 13 * Interval.HOUR);
                micros = micros % (12 * Interval.HOUR) + (word.equals("pm") ? 12 * Interval.HOUR : 0);
            }
            default -> {
                Optional<Month> month = named(Month.values(), word);
                if (month.isPresent()) {
                    require(namedMonth == null);
                    namedMonth = month.get();
                } else if (named(DayOfWeek.values(), word).isEmpty()) {
                    require(zone == null);
                    zone = Zones.parse(word);
                }
            }
        }
    }

    private static <T extends Enum<T>> Optional<T> named(T[] candidates, String word) {
        return Arrays.stream(candidates)
                .filter(candidate ->
                        word.length() >= 3 && Names.fold(candidate.name()).startsWith(word))
                .findFirst();
    }

    private void setTime(String hour, String minute, String second) {
        double seconds = Double.parseDouble(second);
        require(micros < 0 && Integer.parseInt(minute) < 60 && seconds < 61);
        micros = Integer.parseInt(hour) * Interval.HOUR
                + Integer.parseInt(minute) * Interval.MINUTE
                + (long) Math.rint(seconds * Interval.SECOND);
        require(micros <= Interval.DAY);
    }

    private boolean hasDate() {
        return wholeDate != null || numbers.size() == (namedMonth == null ? 3 : 2);
    }

    private LocalDate date() {
        require(hasDate());
        if (wholeDate != null) {
            require(numbers.isEmpty() && namedMonth == null);
            return wholeDate;
        }
        List<String> rest = new ArrayList<>(numbers);
        int year = year(rest.remove(rest.get(0).length() > 2 ? 0 : rest.size() - 1));
        int month = namedMonth == null ? Integer.parseInt(rest.remove(0)) : namedMonth.getValue();
        return LocalDate.of(year, month, Integer.parseInt(rest.get(0)));
    }

    private int year(String digits) {
        int year = Integer.parseInt(digits);
        if (digits.length() <= 2 && !beforeChrist) {
            return year + (year < 70 ? 2000 : 1900);
        }
        require(year > 0);
        return beforeChrist ? 1 - year : year;
    }

    private LocalDateTime timestamp() {
        return date().atStartOfDay().plus(Math.max(micros, 0), ChronoUnit.MICROS);
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException();
        }
    }
}
