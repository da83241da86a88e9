package dev.sluice.rest.reply;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A time as .NET writes it in JSON: {@code /Date(1738540800123+0100)/}. The milliseconds are since 1970 in UTC, and the
 * offset only says what the writer's clock showed. OData 2 has the same form with another meaning.
 */
public final class MicrosoftDate {
    private static final Pattern FORM = Pattern.compile("/Date\\((-?\\d{1,15})([+-](?:0\\d|1[0-4])[0-5]\\d)?\\)/");

    private MicrosoftDate() {}

    /** The same time in ISO 8601. Text of any other form is given back as it is. */
    public static String toIso(String text) {
        Matcher date = FORM.matcher(text);
        if (!date.matches()) {
            return text;
        }
        return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(Instant.ofEpochMilli(Long.parseLong(date.group(1)))
                .atOffset(ZoneOffset.of(Objects.requireNonNullElse(date.group(2), "Z"))));
    }
}
