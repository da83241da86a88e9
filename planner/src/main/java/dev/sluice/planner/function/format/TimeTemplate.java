package dev.sluice.planner.function.format;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A template such as {@code YYYY-MM-DD HH24:MI:SS}. */
record TimeTemplate(List<TimeTemplate.TimeSymbol> parts) {
    private static final String FIELDS =
            "A.D. A.M. AD AM B.C. BC CC DAY DDD DD DY D FF1 FF2 FF3 FF4 FF5 FF6 FX HH24 HH12 HH"
                    + " IDDD ID IW IYYY IYY IY I J MI MM MONTH MON MS OF P.M. PM Q RM SSSSS SSSS SS TZH TZM TZ US WW W Y,YYY YYYY"
                    + " YYY YY Y";
    private static final Pattern PART = Pattern.compile(
            "(?<prefix>FM|fm|TM|tm)?(?:(?<field>Day|Dy|Month|Mon|"
                    + (FIELDS + " " + Names.fold(FIELDS)).replace(".", "\\.").replace(' ', '|')
                    + ")(?<suffix>TH|th|SP)?|\"(?<quoted>(?:\\\\.|[^\"])*+)\"?|(?:\\\\(?=\"))?(?<plain>.)|\\z)",
            Pattern.DOTALL);
    private static final Cache<String, TimeTemplate> PARSED =
            CacheBuilder.newBuilder().maximumSize(100).build();

    /**
     * A field, or one character that stands for itself.
     *
     * @param field in upper case, and empty for a character
     * @param bare whether the field is written with no padding
     * @param suffix {@code TH} or {@code th} for an ordinal
     */
    record TimeSymbol(String field, String written, boolean bare, String suffix, boolean quoted) {
        boolean isField() {
            return !field.isEmpty();
        }

        boolean isOrdinal() {
            return suffix.equalsIgnoreCase("th");
        }
    }

    static TimeTemplate of(String template) {
        return PARSED.asMap().computeIfAbsent(template, TimeTemplate::parse);
    }

    private static TimeTemplate parse(String template) {
        List<TimeSymbol> parts = new ArrayList<>();
        Matcher part = PART.matcher(template);
        while (part.find()) {
            String field = part.group("field");
            String prefix = Objects.toString(part.group("prefix"), "");
            if (field != null) {
                boolean bare = prefix.equalsIgnoreCase("fm") || (!prefix.isEmpty() && field.matches("(?i)day|month"));
                parts.add(new TimeSymbol(
                        field.toUpperCase(Locale.ROOT),
                        field,
                        bare,
                        Objects.toString(part.group("suffix"), ""),
                        false));
            } else {
                boolean quoted = part.group("quoted") != null;
                String text = quoted
                        ? part.group("quoted").replaceAll("(?s)\\\\(.)", "$1")
                        : Objects.toString(part.group("plain"), "");
                text.codePoints()
                        .forEach(code -> parts.add(new TimeSymbol("", Character.toString(code), false, "", quoted)));
            }
        }
        return new TimeTemplate(parts);
    }
}
