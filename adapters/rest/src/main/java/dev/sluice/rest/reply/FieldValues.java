package dev.sluice.rest.reply;

import static java.time.ZoneOffset.UTC;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.http.Json;
import dev.sluice.rest.profile.RecordField;
import dev.sluice.rest.profile.TimeFormat;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Values;
import dev.sluice.spi.text.TextValues;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.Optional;

/** Turns one JSON value into its column's type, exactly or not at all. */
public final class FieldValues {
    /** A number this short survives the trip through a double, or through a float. */
    private static final int DOUBLE_DIGITS = 15;

    private static final int REAL_DIGITS = 6;
    private static final int MOST_PRINTED_DIGITS = 17;

    private FieldValues() {}

    /** Consumes the value that the parser is on, which is not null. */
    static Object read(JsonParser parser, RecordField field, DataType type) throws IOException {
        JsonToken token = parser.currentToken();
        if (type.kind() == DataType.Kind.JSON || (type.kind() == DataType.Kind.VARCHAR && token.isStructStart())) {
            return Json.text(parser);
        }
        if (type.kind() == DataType.Kind.VARCHAR) {
            return parser.getText();
        }
        if (token.isStructStart()) {
            String found = token == JsonToken.START_ARRAY ? "An array" : "An object";
            throw misfit(
                    field, new SluiceException(ErrorCode.INVALID_VALUE, found + " is not a " + type + "."), "JSON");
        }
        try {
            char[] text = parser.getTextCharacters();
            int offset = parser.getTextOffset();
            int length = parser.getTextLength();
            if (field.format().isPresent() || (length > 0 && text[offset] == '/')) {
                return parse(parser.getText(), type, field.format());
            }
            Object value = TextValues.parse(text, offset, length, type);
            if (type.kind().isFloatingPoint()
                    && length > (value instanceof Float ? REAL_DIGITS : DOUBLE_DIGITS)
                    && !holds((Number) value, parser.getText())) {
                throw new SluiceException(
                        ErrorCode.OUT_OF_RANGE, parser.getText() + " has more digits than " + type + " holds.");
            }
            return value;
        } catch (SluiceException e) {
            throw misfit(field, e, token.isNumeric() ? "DECIMAL" : "VARCHAR");
        }
    }

    /** Fails if a column of numbers would drop a leading zero or a plus sign from this text. */
    static void refuseAlteredText(String text, RecordField field) {
        if (field.type().kind().isNumber() && text.matches("\\s*(\\+|-?0\\d).*")) {
            throw misfit(
                    field,
                    new SluiceException(
                            ErrorCode.INVALID_VALUE, Values.toSql(text) + " is text, and not a plain number."),
                    "VARCHAR");
        }
    }

    /** Reads text as the API writes it. */
    public static Object parse(String text, DataType type, Optional<TimeFormat> format) {
        if (format.isEmpty() || !type.kind().isDated()) {
            return TextValues.parse(type.kind().isDated() ? MicrosoftDate.toIso(text) : text, type);
        }
        try {
            return TextValues.parse(
                    LocalDateTime.ofInstant(format.get().parse(text), UTC).toString(), type);
        } catch (DateTimeException e) {
            throw new SluiceException(
                    ErrorCode.INVALID_VALUE, Values.toSql(text) + " is not a time in the format " + format.get() + ".");
        }
    }

    /** Whether a floating-point value is the written number: printing it to as many digits gives those digits back. */
    public static boolean holds(Number value, String written) {
        if (!Double.isFinite(value.doubleValue()) || value.toString().equals(written)) {
            return Double.isFinite(value.doubleValue()) || !Character.isDigit(written.charAt(written.length() - 1));
        }
        BigDecimal number = new BigDecimal(written.strip()).stripTrailingZeros();
        MathContext digits = new MathContext(number.precision(), RoundingMode.HALF_EVEN);
        return number.compareTo(new BigDecimal(value.toString())) == 0
                || (number.precision() <= MOST_PRINTED_DIGITS
                        && number.scale() > 0
                        && number.compareTo(new BigDecimal(value.doubleValue()).round(digits)) == 0);
    }

    /** The cause is left out, since it quotes the reply and only the message gets redacted. */
    private static SluiceException misfit(RecordField field, SluiceException cause, String widerType) {
        return new SluiceException(
                cause.code(),
                "Column " + field.name() + ": " + cause.getMessage()
                        + " Under the endpoint's columns in the profile, give " + field.name()
                        + " a wider type, such as " + widerType + ".");
    }
}
