package dev.sluice.odata.query;

import dev.sluice.odata.model.Csdl.EnumType;
import dev.sluice.odata.model.EntityField;
import dev.sluice.odata.model.ODataVersion;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes values as a URL has them, by version and declared type. Only validated or quoted text gets through. */
public final class UrlLiterals {
    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final DateTimeFormatter DURATION = DateTimeFormatter.ofPattern("'PT'HH'H'mm'M'");

    private static final Pattern UNSAFE_IN_PATH = Pattern.compile("[/\\\\%?#&+*:<>,=\\p{Cntrl}]");

    private UrlLiterals() {}

    /** Whether text is free of the characters that web servers or services refuse or misread in a path, even when encoded. */
    public static boolean fitsPath(String text) {
        return !UNSAFE_IN_PATH.matcher(text).find();
    }

    public static boolean isGuid(String text) {
        return GUID.matcher(text).matches();
    }

    /** The literal, or empty if the field's type has no such value. */
    public static Optional<String> of(EntityField field, Object value, ODataVersion version) {
        return Optional.ofNullable(write(field, value, version == ODataVersion.V4));
    }

    /** The {@code (key)} that follows a collection's path, not encoded; or empty if no entity can have it. */
    public static Optional<String> key(List<EntityField> key, List<?> values, ODataVersion version) {
        List<String> parts = new ArrayList<>();
        for (int i = 0; i < key.size(); i++) {
            Optional<String> literal = of(key.get(i), values.get(i), version);
            if (literal.isEmpty()) {
                return Optional.empty();
            }
            parts.add((key.size() == 1 ? "" : key.get(i).property() + "=") + literal.get());
        }
        return Optional.of("(" + String.join(",", parts) + ")");
    }

    static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private static @Nullable String write(EntityField field, Object value, boolean v4) {
        return switch (field.type()) {
            case BOOLEAN, INT16, INT32 -> value.toString();
            case BYTE -> (Short) value >= 0 && (Short) value <= 255 ? value.toString() : null;
            case SBYTE -> (Short) value >= -128 && (Short) value <= 127 ? value.toString() : null;
            case INT64 -> value + (v4 ? "" : "L");
            case DECIMAL -> ((BigDecimal) value).stripTrailingZeros().toPlainString() + (v4 ? "" : "M");
            case SINGLE -> floatingPoint((Number) value, v4 ? "" : "f");
            // Teiid takes a number with no exponent for a decimal, and refuses to compare it with a double.
            case DOUBLE ->
                floatingPoint((Number) value, !v4 ? "d" : value.toString().contains("E") ? "" : "E0");
            case STRING -> quote((String) value);
            case GUID -> isGuid((String) value) ? typed("guid", (String) value, v4) : null;
            case ENUM -> member(field.enumType(), (String) value, v4);
            case DURATION -> "duration" + quote((String) value);
            case BINARY ->
                v4
                        ? "binary" + quote(Base64.getUrlEncoder().encodeToString((byte[]) value))
                        : "binary" + quote(HexFormat.of().withUpperCase().formatHex((byte[]) value));
            case DATE -> v4 && inRange((LocalDate) value) ? value.toString() : null;
            case TIME -> time((LocalTime) value, v4);
            case DATE_TIME -> timestamp("datetime", (LocalDateTime) value, v4 ? "Z" : "", v4);
            case DATE_TIME_OFFSET ->
                timestamp("datetimeoffset", LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC), "Z", v4);
            case COLLECTION, ANY -> null;
        };
    }

    private static @Nullable String floatingPoint(Number value, String suffix) {
        return Double.isFinite(value.doubleValue()) ? value + suffix : null;
    }

    private static @Nullable String member(@Nullable EnumType type, String name, boolean v4) {
        return type != null && type.members().contains(name) ? (v4 ? type.name() : "") + quote(name) : null;
    }

    private static String time(LocalTime time, boolean v4) {
        String iso = DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        return v4 ? iso : "time" + quote(DURATION.format(time) + iso.substring("HH:mm:".length()) + "S");
    }

    private static @Nullable String timestamp(String prefix, LocalDateTime value, String zone, boolean v4) {
        return inRange(value.toLocalDate())
                ? typed(prefix, DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(value) + zone, v4)
                : null;
    }

    private static boolean inRange(LocalDate date) {
        return date.getYear() >= 1 && date.getYear() <= 9999;
    }

    private static String typed(String prefix, String text, boolean v4) {
        return v4 ? text : prefix + quote(text);
    }
}
