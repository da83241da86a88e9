package dev.sluice.jdbc.pgdialect;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of a client's session, which may change between its statements. */
public interface PgSettings {
    /** Every setting, by its name as SHOW spells it. */
    Map<String, String> all();

    ZoneId zone();

    /** The names in {@code search_path}, without their quotes. Some may be of no schema. */
    List<String> searchPath();

    String user();

    int processId();

    /** Does as SET or SET LOCAL does, and with no value as RESET. */
    void set(String name, @Nullable String value, boolean local);
}
