package dev.sluice.server.postgres.session;

import dev.sluice.planner.type.Zones;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Pattern;

/** The value of {@code TimeZone}, and its name as SHOW gives it. */
record ZoneSetting(String name, ZoneId zone) {
    private static final Pattern HOURS = Pattern.compile("[+-]?\\d{1,2}(\\.\\d+)?");

    /** Throws an IllegalArgumentException or a DateTimeException if the text names no zone. */
    static ZoneSetting parse(String text) {
        if (HOURS.matcher(text).matches()) {
            // A bare number counts east. The name that it gets is POSIX's, which counts west.
            ZoneOffset offset = ZoneOffset.ofTotalSeconds(60 * (int) Math.round(Double.parseDouble(text) * 60));
            int minutes = Math.abs(offset.getTotalSeconds()) / 60;
            String size = String.format(Locale.ROOT, "%02d:%02d", minutes / 60, minutes % 60)
                    .replace(":00", "");
            boolean west = offset.getTotalSeconds() < 0;
            return new ZoneSetting("<" + (west ? "-" : "+") + size + ">" + (west ? "+" : "-") + size, offset);
        }
        // A region comes before an abbreviation here, so CET has summer time.
        return ZoneId.getAvailableZoneIds().stream()
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .map(region -> new ZoneSetting(region, ZoneId.of(region)))
                .orElseGet(() ->
                        new ZoneSetting(text.toUpperCase(Locale.ROOT), Zones.parse(text.replaceFirst("^<.*>", ""))));
    }
}
