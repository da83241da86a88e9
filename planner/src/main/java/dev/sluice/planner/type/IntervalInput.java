package dev.sluice.planner.type;

import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.Names;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads an interval in PostgreSQL's forms: {@code 1 year 2 mons ago}, {@code 1-2 3 4:05:06} and {@code P1Y2MT3H}. */
public final class IntervalInput {
    private static final String NUMBER = "(?:\\d{1,20}(?:\\.\\d{0,30})?|\\.\\d{1,30})";
    private static final Pattern PART = Pattern.compile("[\\s,@]*+(?<sign>[+-]?)\\s*+(?:"
            + "(?<first>\\d{1,18}):(?<second>\\d{1,2})(?::(?<third>\\d{1,2}))?(?<fraction>\\.\\d{0,30})?(?![\\d.:])"
            + "|(?<years>\\d{1,10})-(?<months>\\d{1,2}+)(?![\\d-])"
            + "|(?<amount>" + NUMBER + ")(?![\\d.:-])\\s*+(?<unit>[a-z]++)?)[\\s,]*+");
    private static final Pattern ISO_PART = Pattern.compile("(t?)(-?" + NUMBER + ")([ymwdhs])");
    private static final Pattern ISO_FIELDS = Pattern.compile("p(\\d+-\\d+)-(\\d+)(?:t([\\d:.]+))?");

    private final Set<TimeField> seen = EnumSet.noneOf(TimeField.class);
    private Interval sum = Interval.ZERO;

    private IntervalInput() {}

    public static Interval parse(String text) {
        return parse(text, TimeField.YEAR, TimeField.SECOND);
    }

    /** For a type such as INTERVAL DAY TO HOUR. A last number with no unit has the last field's. */
    public static Interval parse(String text, TimeField first, TimeField last) {
        String folded = Names.fold(text.strip());
        Matcher fields = ISO_FIELDS.matcher(folded);
        if (fields.matches()) {
            return parse(fields.group(1) + " " + fields.group(2) + " d " + Objects.toString(fields.group(3), ""));
        }
        if (folded.endsWith("infinity")) {
            throw new SluiceException(ErrorCode.NOT_SUPPORTED, "Sluice has no infinite intervals.");
        }
        IntervalInput input = new IntervalInput();
        if (folded.startsWith("p")) {
            input.readIso(folded);
            return input.sum;
        }
        boolean ago = folded.endsWith("ago");
        input.read(folded.substring(0, folded.length() - (ago ? 3 : 0)), first, last);
        return ago ? input.sum.negated() : input.sum;
    }

    private void readIso(String text) {
        Matcher part = ISO_PART.matcher(text);
        boolean inTime = false;
        int offset = 1;
        do {
            require(part.region(offset, text.length()).lookingAt());
            inTime |= !part.group(1).isEmpty();
            TimeField unit = !inTime && part.group(3).equals("m") ? TimeField.MONTH : TimeField.parse(part.group(3));
            require(inTime == unit.compareTo(TimeField.DAY) > 0);
            add(new BigDecimal(part.group(2)), unit);
            offset = part.end();
        } while (offset < text.length());
    }

    private void read(String text, TimeField first, TimeField last) {
        Matcher part = PART.matcher(text);
        int offset = 0;
        do {
            require(part.region(offset, text.length()).lookingAt());
            offset = part.end();
            String sign = part.group("sign");
            if (part.group("first") != null) {
                readClock(part, first == TimeField.MINUTE && last == TimeField.SECOND);
            } else if (part.group("years") != null) {
                require(Integer.parseInt(part.group("months")) < 12);
                add(new BigDecimal(sign + part.group("years")), TimeField.YEAR);
                add(new BigDecimal(sign + part.group("months")), TimeField.MONTH);
            } else {
                String unit = part.group("unit");
                TimeField implied = offset == text.length() ? last : TimeField.DAY;
                add(new BigDecimal(sign + part.group("amount")), unit == null ? implied : TimeField.parse(unit));
            }
        } while (offset < text.length());
    }

    /** Two fields are hours and minutes, unless the type or a fraction says that they are minutes and seconds. */
    private void readClock(Matcher clock, boolean startsAtMinutes) {
        String fraction = Objects.toString(clock.group("fraction"), "");
        List<String> fields = Stream.of(clock.group("first"), clock.group("second"), clock.group("third"))
                .filter(Objects::nonNull)
                .toList();
        List<TimeField> units = fields.size() == 2 && (startsAtMinutes || !fraction.isEmpty())
                ? List.of(TimeField.MINUTE, TimeField.SECOND)
                : List.of(TimeField.HOUR, TimeField.MINUTE, TimeField.SECOND);
        for (int i = 0; i < fields.size(); i++) {
            TimeField unit = units.get(i);
            boolean seconds = unit == TimeField.SECOND;
            require(unit == TimeField.HOUR || Long.parseLong(fields.get(i)) < (seconds ? 61 : 60));
            add(new BigDecimal(clock.group("sign") + fields.get(i) + (seconds ? fraction : "")), unit);
        }
    }

    /** A fraction of a year is rounded to months; that of a month or a day is handed down. */
    private void add(BigDecimal amount, TimeField unit) {
        require(seen.add(unit));
        Interval length = unit.length();
        BigDecimal months = amount.multiply(BigDecimal.valueOf(length.months()));
        if (unit != TimeField.MONTH) {
            months = months.setScale(0, RoundingMode.HALF_EVEN);
        }
        BigDecimal days = handDown(months, Interval.MONTH_DAYS).add(amount.multiply(BigDecimal.valueOf(length.days())));
        BigDecimal micros = handDown(days, Interval.DAY).add(amount.multiply(BigDecimal.valueOf(length.micros())));
        sum = sum.plus(new Interval(
                months.toBigInteger().intValueExact(),
                days.toBigInteger().intValueExact(),
                micros.setScale(0, RoundingMode.HALF_EVEN).longValueExact()));
    }

    private static BigDecimal handDown(BigDecimal amount, long parts) {
        return amount.remainder(BigDecimal.ONE).multiply(BigDecimal.valueOf(parts));
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException();
        }
    }
}
