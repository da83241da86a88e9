package dev.sluice.database;

import dev.sluice.spi.DataType;
import dev.sluice.spi.text.TextValues;
import java.time.LocalDateTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads values as databases print them. Text is the one form that no driver shifts by a zone or a calendar. */
public final class PrintedValues {
    /** A year of any length, the rest, and the era in either of the places where it is printed. */
    private static final Pattern FAR_DATE = Pattern.compile("([+-]?\\d{4,9})(-\\d\\d-\\d\\d)( \\(BC\\))?(.*?)( BC)?");

    /** The calendar repeats after this many years. */
    private static final int CYCLE = 400;

    private PrintedValues() {}

    /** As {@link TextValues#parse}, and also booleans as {@code t} or {@code f}, and years outside 1 to 9999. */
    public static Object parse(String text, DataType type) {
        if (type.kind() == DataType.Kind.BOOLEAN && (text.equals("t") || text.equals("f"))) {
            return text.equals("t");
        }
        if (type.kind().isDated() && (text.indexOf('-') != 4 || text.contains("BC"))) {
            Matcher parts = FAR_DATE.matcher(text);
            if (parts.matches()) {
                return farDate(parts, type);
            }
        }
        return TextValues.parse(text, type);
    }

    private static Object farDate(Matcher parts, DataType type) {
        int printed = Integer.parseInt(parts.group(1));
        int year = parts.group(3) == null && parts.group(5) == null ? printed : 1 - printed;
        int alike = 2000 + Math.floorMod(year, CYCLE);
        LocalDateTime near = Utc.timestamp(TextValues.parse(alike + parts.group(2) + parts.group(4), type));
        return Utc.as(type, near.plusYears(year - alike));
    }
}
