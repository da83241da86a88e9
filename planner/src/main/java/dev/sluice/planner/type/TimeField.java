package dev.sluice.planner.type;

import com.google.common.base.Splitter;
import dev.sluice.spi.text.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A unit of time, or a field of a date, under each of the names that SQL has for it. */
public enum TimeField {
    MILLENNIUM("millennia mil mils"),
    CENTURY("centuries c cent"),
    DECADE("dec decs"),
    YEAR("y yr yrs"),
    QUARTER("qtr"),
    MONTH("mon mons"),
    WEEK("w isoweek"),
    DAY("d"),
    HOUR("h hr hrs"),
    MINUTE("m min mins"),
    SECOND("s sec secs"),
    MILLISECOND("ms msec msecs msecond mseconds millisecon"),
    MICROSECOND("us usec usecs usecond useconds microsecon frac_second"),
    EPOCH(""),
    DOW(""),
    ISODOW(""),
    DOY(""),
    ISOYEAR(""),
    JULIAN("j"),
    TIMEZONE(""),
    TIMEZONE_HOUR("timezone_h"),
    TIMEZONE_MINUTE("timezone_m");

    private static final String JDBC_PREFIX = "sql_tsi_";
    private static final Map<String, TimeField> BY_NAME = new HashMap<>();

    static {
        for (TimeField field : values()) {
            Splitter.on(' ')
                    .omitEmptyStrings()
                    .split(field + " " + field + "s " + field.aliases)
                    .forEach(name -> BY_NAME.put(name, field));
        }
    }

    private final String aliases;

    TimeField(String aliases) {
        this.aliases = aliases;
    }

    public static Optional<TimeField> find(String name) {
        String folded = Names.fold(name);
        return Optional.ofNullable(
                BY_NAME.get(folded.startsWith(JDBC_PREFIX) ? folded.substring(JDBC_PREFIX.length()) : folded));
    }

    public static TimeField parse(String name) {
        return find(name).orElseThrow(() -> new IllegalArgumentException(Casts.quote(name) + " is not a unit of time"));
    }

    /** One of this unit. */
    public Interval length() {
        return switch (this) {
            case MILLENNIUM -> new Interval(12_000, 0, 0);
            case CENTURY -> new Interval(1_200, 0, 0);
            case DECADE -> new Interval(120, 0, 0);
            case YEAR -> new Interval(12, 0, 0);
            case QUARTER -> new Interval(3, 0, 0);
            case MONTH -> new Interval(1, 0, 0);
            case WEEK -> new Interval(0, 7, 0);
            case DAY -> new Interval(0, 1, 0);
            case HOUR -> new Interval(0, 0, Interval.HOUR);
            case MINUTE -> new Interval(0, 0, Interval.MINUTE);
            case SECOND -> new Interval(0, 0, Interval.SECOND);
            case MILLISECOND -> new Interval(0, 0, 1_000);
            case MICROSECOND -> new Interval(0, 0, 1);
            default -> throw new IllegalArgumentException("'" + this + "' is not a unit of time");
        };
    }

    /** Drops the parts of an interval that are finer than this unit. */
    public Interval truncate(Interval interval) {
        Interval unit = length();
        if (unit.months() > 0) {
            return new Interval(interval.months() - interval.months() % unit.months(), 0, 0);
        }
        if (this == WEEK) {
            throw new IllegalArgumentException("an interval cannot be cut to weeks");
        }
        long micros = this == DAY ? 0 : interval.micros() - interval.micros() % unit.micros();
        return new Interval(interval.months(), interval.days(), micros);
    }

    @Override
    public String toString() {
        return Names.fold(name());
    }
}
