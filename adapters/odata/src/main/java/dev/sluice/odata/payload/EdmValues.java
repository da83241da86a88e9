package dev.sluice.odata.payload;

import dev.sluice.odata.model.EdmType;
import dev.sluice.odata.model.EntityField;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.text.TextValues;
import java.nio.CharBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the text of a primitive value into the value, in the forms that only OData has and in the common ones. */
final class EdmValues {
    private static final String DATE_START = "/Date(";
    private static final String DATE_END = ")/";

    private static final Pattern END_OF_DAY = Pattern.compile("PT24H(0+M)?([0.]+S)?|24:00(:00(\\.0+)?)?");

    private EdmValues() {}

    static @Nullable Object parse(EntityField field, String text) {
        if (field.column().type().kind().isText()) {
            return text;
        }
        char[] stripped = text.strip().toCharArray();
        return parse(field, stripped, 0, stripped.length);
    }

    /** For a field that is not text. Empty text is how some services write that there is no value. */
    static @Nullable Object parse(EntityField field, char[] text, int offset, int length) {
        DataType type = field.column().type();
        if (length == 0 && field.type() != EdmType.BINARY) {
            return null;
        }
        try {
            if (type.kind().isDated() && text[offset] == '/') {
                return sinceEpoch(new String(text, offset, length), type);
            }
            if (field.type() == EdmType.TIME
                    && field.annotations().affirms(EntityField.ENDS_DAY)
                    && END_OF_DAY.matcher(CharBuffer.wrap(text, offset, length)).matches()) {
                return LocalTime.MAX.truncatedTo(ChronoUnit.MICROS);
            }
            if (field.type() == EdmType.TIME && text[offset] == 'P') {
                return sinceMidnight(new String(text, offset, length));
            }
            return TextValues.parse(text, offset, length, type);
        } catch (SluiceException e) {
            throw e.in("column " + field.column().name());
        }
    }

    /** {@code /Date(ms)/}. With an offset, which is in minutes, the milliseconds are local time. */
    private static Object sinceEpoch(String text, DataType type) {
        int end = text.length() - DATE_END.length();
        int sign = Math.max(text.indexOf('+'), text.indexOf('-', DATE_START.length() + 1));
        Instant instant;
        try {
            if (!text.startsWith(DATE_START) || !text.endsWith(DATE_END)) {
                throw new NumberFormatException();
            }
            instant = Instant.ofEpochMilli(Long.parseLong(text, DATE_START.length(), sign < 0 ? end : sign, 10))
                    .minus(sign < 0 ? 0 : Integer.parseInt(text, sign, end, 10), ChronoUnit.MINUTES);
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            return TextValues.parse(text, type); // Fails, in the usual words.
        }
        return switch (type.kind()) {
            case INSTANT -> instant;
            case TIMESTAMP -> LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
            default -> TextValues.parse(instant.toString(), type);
        };
    }

    /** {@code PT16H}. */
    private static Object sinceMidnight(String text) {
        try {
            return LocalTime.ofNanoOfDay(Duration.parse(text).toNanos()).truncatedTo(ChronoUnit.MICROS);
        } catch (DateTimeException | ArithmeticException e) {
            return TextValues.parse(text, DataType.TIME); // Fails, in the usual words.
        }
    }

    static SluiceException notPrimitive(String property) {
        return new SluiceException(
                ErrorCode.INVALID_VALUE,
                "The property " + property + " holds another kind of value than the metadata declares.");
    }

    /** For a service that fails after it has sent its status. */
    static SluiceException errorInBody(String error) {
        return new SluiceException(ErrorCode.REMOTE_ERROR, "The reply holds an error: " + error);
    }
}
