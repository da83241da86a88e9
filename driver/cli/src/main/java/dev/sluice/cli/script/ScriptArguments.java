package dev.sluice.cli.script;

import dev.sluice.planner.type.Casts;
import dev.sluice.spi.DataType;
import dev.sluice.spi.SluiceException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The values of named parameters, whose names match in any letter case. Each is text, except {@code run_start}. */
public final class ScriptArguments {
    private static final String RUN_START = "run_start";

    private final Map<String, Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public ScriptArguments(Map<String, String> defaults) {
        values.put(RUN_START, Instant.now().truncatedTo(ChronoUnit.MICROS));
        defaults.forEach(this::set);
    }

    public void set(String name, String text) {
        try {
            values.put(name, name.equalsIgnoreCase(RUN_START) ? Casts.cast(text, DataType.INSTANT) : text);
        } catch (SluiceException e) {
            throw e.in(name);
        }
    }

    public Map<String, Object> values() {
        return Collections.unmodifiableMap(values);
    }
}
