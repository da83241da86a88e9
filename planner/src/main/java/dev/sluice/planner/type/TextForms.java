package dev.sluice.planner.type;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.sluice.spi.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;

/** Values as a cast to text writes them, which is as PostgreSQL does. */
public final class TextForms {
    private static final Pattern QUOTED_ELEMENT = Pattern.compile("[{},\"\\\\\\s]|\\A(?i:null)?\\z");
    private static final Pattern QUOTED_FIELD = Pattern.compile("[(),\"\\\\\\s]|\\A\\z");

    private TextForms() {}

    /** The form inside an array, a row or a CONCAT, where a boolean is one letter. */
    public static String write(Object value, RelDataType type) {
        if (value instanceof List<?> parts) {
            return type.isStruct() ? row(parts, Types.fieldsOf(type)) : array(parts, Types.elementOf(type));
        }
        return value instanceof Boolean truth ? (truth ? "t" : "f") : write(value);
    }

    /** For a value that is neither an array nor a row. An instant in a zone other than UTC is an OffsetDateTime here. */
    public static String write(Object value) {
        if (value instanceof Double number) {
            return floating(number, NumberOutput.toString(number, true), 15);
        }
        if (value instanceof Float number) {
            return floating(number, NumberOutput.toString(number, true), 6);
        }
        if (value instanceof LocalDate date) {
            return dated(date, "");
        }
        if (value instanceof LocalDateTime time) {
            return dated(time.toLocalDate(), " " + Values.toText(time.toLocalTime()));
        }
        if (value instanceof Instant instant) {
            return write(instant.atOffset(ZoneOffset.UTC));
        }
        if (value instanceof OffsetDateTime time) {
            return dated(time.toLocalDate(), " " + Values.toText(time.toLocalTime()) + Zones.text(time.getOffset()));
        }
        return (value instanceof byte[] ? "\\x" : "") + Values.toText(value);
    }

    /** The fewest digits that read back as the same number, with an exponent only if it is very large or small. */
    private static String floating(double number, String shortest, int plainDigits) {
        if (!Double.isFinite(number) || number == 0) {
            return shortest.replace(".0", "");
        }
        BigDecimal digits = new BigDecimal(shortest).stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= -4 && exponent < plainDigits) {
            return digits.toPlainString();
        }
        return digits.scaleByPowerOfTen(-exponent).toPlainString() + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    private static String dated(LocalDate date, String time) {
        int year = date.getYear();
        String iso = (year > 0 ? date : date.withYear(2000)).toString();
        if (year > 0) {
            return (year > 9999 ? iso.substring(1) : iso) + time;
        }
        return String.format(Locale.ROOT, "%04d", 1 - year) + iso.substring(4) + time + " BC";
    }

    private static String array(List<?> elements, RelDataType type) {
        StringJoiner array = new StringJoiner(",", "{", "}");
        for (Object element : elements) {
            String text = element == null ? "NULL" : write(element, type);
            boolean quoted = element != null
                    && type.getComponentType() == null
                    && QUOTED_ELEMENT.matcher(text).find();
            array.add(quoted ? '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"' : text);
            Sizes.checkText(array.length());
        }
        return array.toString();
    }

    private static String row(List<?> fields, List<RelDataType> types) {
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            Object field = fields.get(i);
            String text = field == null ? "" : write(field, types.get(i));
            texts.add(
                    field != null && QUOTED_FIELD.matcher(text).find()
                            ? '"' + text.replace("\\", "\\\\").replace("\"", "\"\"") + '"'
                            : text);
            Sizes.checkText(text.length());
        }
        return "(" + String.join(",", texts) + ")";
    }
}
