package dev.sluice.planner.type;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import dev.sluice.spi.DataType;
import dev.sluice.spi.text.Names;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Time zones, as PostgreSQL names them. */
public final class Zones {
    private static final Pattern POSIX = Pattern.compile("[a-z]*([+-]?)(\\d{1,2})(?::(\\d\\d))?");

    /** An abbreviation stands for one offset, whatever the season. */
    private static final Map<String, String> ABBREVIATIONS = Splitter.on(' ')
            .withKeyValueSeparator('=')
            .split("z=Z zulu=Z ut=Z utc=Z gmt=Z wet=Z bst=+01 cet=+01 met=+01 wat=+01 cest=+02 eet=+02 ist=+02 sast=+02"
                    + " eest=+03 msk=+03 eat=+03 pkt=+05 hkt=+08 sgt=+08 awst=+08 jst=+09 kst=+09 acst=+09:30 aest=+10"
                    + " acdt=+10:30 aedt=+11 nzst=+12 nzdt=+13 ndt=-02:30 adt=-03 brt=-03 nst=-03:30 ast=-04 edt=-04"
                    + " est=-05 cdt=-05 cst=-06 mdt=-06 mst=-07 pdt=-07 pst=-08 akdt=-08 akst=-09 hst=-10");

    private static final Supplier<Map<String, String>> REGIONS = Suppliers.memoize(
            () -> ZoneId.getAvailableZoneIds().stream().collect(Collectors.toMap(Names::fold, id -> id)));

    private Zones() {}

    /** A region, an abbreviation, or POSIX's form, in which {@code UTC+3} is three hours west of Greenwich. */
    public static ZoneId parse(String name) {
        String folded = Names.fold(name);
        String id = ABBREVIATIONS.containsKey(folded)
                ? ABBREVIATIONS.get(folded)
                : REGIONS.get().get(folded);
        if (id != null) {
            return ZoneId.of(id);
        }
        Matcher posix = POSIX.matcher(folded);
        if (!posix.matches()) {
            throw new IllegalArgumentException(Casts.quote(name) + " is not a time zone");
        }
        int minutes = Integer.parseInt(posix.group(2)) * 60 + Integer.parseInt(Objects.toString(posix.group(3), "0"));
        return ZoneOffset.ofTotalSeconds(minutes * (posix.group(1).equals("-") ? 60 : -60));
    }

    /** When a zone's clocks show a time. Of a time that they show twice, it is the later. */
    public static Instant instant(LocalDateTime time, ZoneId zone) {
        return time.atZone(zone).withLaterOffsetAtOverlap().toInstant();
    }

    /** A date or a timestamp as it is, and an instant as a zone's clocks show it. */
    public static LocalDateTime local(Object time, ZoneId zone) {
        return time instanceof Instant instant
                ? LocalDateTime.ofInstant(instant, zone)
                : (LocalDateTime) Casts.cast(time, DataType.TIMESTAMP);
    }

    /** An offset as PostgreSQL writes it, such as {@code +00} or {@code -03:30}. */
    public static String text(ZoneOffset offset) {
        return offset.getTotalSeconds() == 0 ? "+00" : offset.getId().replaceFirst(":00$", "");
    }
}
