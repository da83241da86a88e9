package dev.sluice.cli.output;

import dev.sluice.spi.DataType;
import dev.sluice.spi.text.TextValues;
import java.math.BigDecimal;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.RichText;
import org.dhatim.fastexcel.Worksheet;

/** Puts values in a sheet's cells. One that Excel would change goes in as text, and nothing is ever a formula. */
final class XlsxCells {
    private static final int MAX_DIGITS = 15;
    private static final int MAX_EXPONENT = 307;
    private static final int MAX_WIDTH = 60;

    /** Day 0. Excel believes that 1900 had a leap day, so its count is right only from the March of that year. */
    private static final LocalDateTime EPOCH = LocalDateTime.of(1899, 12, 30, 0, 0);

    private static final LocalDateTime FIRST_TIME = LocalDateTime.of(1900, 3, 1, 0, 0);
    private static final double MILLIS_A_DAY = 86_400_000;

    private static final Pattern UNSAFE =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\p{Cs}\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

    private final Worksheet sheet;
    private final Map<Integer, Integer> widths = new HashMap<>();

    XlsxCells(Worksheet sheet) {
        this.sheet = sheet;
    }

    /** Takes a value in the text form that the driver gives it. */
    void value(int row, int column, ColumnHeading heading, String text) {
        boolean written = switch (heading.type()) {
            case Types.BOOLEAN -> {
                sheet.value(row, column, Boolean.valueOf(text));
                yield true;
            }
            case Types.DATE -> dated(row, column, text, "yyyy-mm-dd");
            case Types.TIMESTAMP -> dated(row, column, text, "yyyy-mm-dd hh:mm:ss");
            case Types.TIME -> time(row, column, LocalTime.parse(text).atDate(EPOCH.toLocalDate()), "hh:mm:ss");
            default -> heading.isNumber() && number(row, column, text);
        };
        if (written) {
            widen(column, text);
        } else {
            text(row, column, text);
        }
    }

    /** Writes text in the cell itself, since a workbook's table of shared strings would hold all of it in memory. */
    void text(int row, int column, String text) {
        String escaped = escape(text);
        if (escaped.strip().equals(escaped) && !escaped.contains("\n")) {
            sheet.inlineString(row, column, escaped);
        } else {
            // Only in this form does the library tell readers to preserve white space.
            sheet.inlineString(
                    row, column, RichText.builder().run(escaped).end().build());
        }
        widen(column, text);
    }

    /** Writes {@code _xHHHH_} for what XML cannot hold, and for the start of text that might be read as such a code. */
    private static String escape(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(found -> String.format(
                        Locale.ROOT, "_x%04X_", (int) found.group().charAt(0)));
    }

    private boolean number(int row, int column, String text) {
        if (!Character.isDigit(text.charAt(text.length() - 1))) {
            return false;
        }
        BigDecimal number = new BigDecimal(text);
        BigDecimal digits = number.stripTrailingZeros();
        if (digits.precision() > MAX_DIGITS || Math.abs(digits.precision() - digits.scale() - 1) > MAX_EXPONENT) {
            return false;
        }
        sheet.value(row, column, number);
        if (digits.scale() <= 0 && number.precision() > 11 && !text.contains("E")) {
            // Excel's general format would show 1.23457E+11.
            sheet.style(row, column).format("0").set();
        }
        return true;
    }

    private boolean dated(int row, int column, String text, String format) {
        if (!Character.isDigit(text.charAt(0))) {
            // A year with a sign is before 0 or after 9999.
            return false;
        }
        LocalDateTime time = (LocalDateTime) TextValues.parse(text, DataType.TIMESTAMP);
        return !time.isBefore(FIRST_TIME) && time(row, column, time, format);
    }

    /** Excel keeps time to the millisecond. */
    private boolean time(int row, int column, LocalDateTime time, String format) {
        int micros = time.get(ChronoField.MICRO_OF_SECOND);
        if (micros % 1_000 != 0) {
            return false;
        }
        sheet.value(row, column, Duration.between(EPOCH, time).toMillis() / MILLIS_A_DAY);
        sheet.style(row, column).format(micros == 0 ? format : format + ".000").set();
        return true;
    }

    private void widen(int column, String text) {
        int width = Math.min(text.length() + 4, MAX_WIDTH);
        if (width > widths.getOrDefault(column, 0)) {
            widths.put(column, width);
            sheet.width(column, width);
        }
    }
}
