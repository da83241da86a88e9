package dev.sluice.server.postgres.session;

import com.google.common.collect.Maps;
import dev.sluice.jdbc.pgdialect.PgSettings;
import dev.sluice.planner.type.Casts;
import dev.sluice.server.postgres.message.ClientEncoding;
import dev.sluice.server.postgres.message.PgState;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** One client's settings. A query may read or set them from any of its threads. */
public final class ClientSettings implements PgSettings {
    private static final int MAX_SETTINGS = 1_000;

    /**
     * The settings that differ from those that the connection began with. It never changes, so a savepoint can keep it.
     *
     * @param lasting what will be left when the transaction commits
     * @param current the same, with what was set for this transaction alone
     */
    record State(Map<String, String> lasting, Map<String, String> current) {
        static final State UNCHANGED = new State(Map.of(), Map.of());
    }

    private final int processId;
    private final Map<String, String> initial = new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);
    private volatile State state = State.UNCHANGED;
    private volatile ZoneSetting zone = new ZoneSetting("UTC", ZoneOffset.UTC);

    /** @param requested what the client asked for as it connected, to which RESET returns */
    public ClientSettings(String user, int processId, String firstSource, Map<String, String> requested) {
        this.processId = processId;
        SettingRules.all().forEach(rule -> initial.put(rule.name(), rule.standard()));
        initial.put(SettingRules.USER, user);
        initial.put(SettingRules.SEARCH_PATH, SearchPath.write(List.of(firstSource)));
        requested.forEach((name, value) -> initial.put(SettingRules.named(name).name(), checked(name, value)));
    }

    private static String checked(String name, String value) {
        try {
            return SettingRules.named(name).check().apply(value);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw PgState.INVALID_PARAMETER_VALUE.error(Casts.quote(value) + " is not a valid " + name + ".");
        }
    }

    String get(String written) {
        String name = SettingRules.named(written).name();
        String value = state.current().get(name);
        if (value == null) {
            value = SettingRules.MODES.contains(name) ? get("default_" + name) : initial.get(name);
        }
        if (value == null) {
            throw SettingRules.unknown(written);
        }
        return value;
    }

    /** The name of a setting that exists, as SHOW spells it. */
    String spelling(String written) {
        get(written);
        return SettingRules.named(written).name();
    }

    /** With null, returns to the value that the connection began with. */
    @Override
    public synchronized void set(String written, @Nullable String value, boolean local) {
        String name = SettingRules.named(written).name();
        String checked = value == null ? initial.getOrDefault(name, "") : checked(name, value);
        if (initial.size() >= MAX_SETTINGS && !initial.containsKey(name)) {
            throw PgState.PROGRAM_LIMIT_EXCEEDED.error("A connection may have " + MAX_SETTINGS + " settings.");
        }
        // A client's own setting is empty once it is reset, and no longer unknown.
        initial.putIfAbsent(name, "");
        boolean lasts = !local && !SettingRules.MODES.contains(name);
        state = new State(
                lasts ? with(state.lasting(), name, checked) : state.lasting(), with(state.current(), name, checked));
    }

    private static Map<String, String> with(Map<String, String> settings, String name, String value) {
        Map<String, String> copy = new HashMap<>(settings);
        copy.put(name, value);
        return copy;
    }

    /** The modes of the transaction stay as they are. */
    synchronized void resetAll() {
        state = new State(Map.of(), Map.copyOf(Maps.filterKeys(state.current(), SettingRules.MODES::contains)));
    }

    State state() {
        return state;
    }

    synchronized void restore(State earlier) {
        state = earlier;
    }

    synchronized void dropLocal() {
        state = new State(state.lasting(), state.lasting());
    }

    @Override
    public Map<String, String> all() {
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.putAll(initial);
        all.putAll(state.current());
        all.putAll(transactionModes());
        return all;
    }

    /** Those that a client is to be told of. */
    public Map<String, String> reported() {
        return Maps.toMap(SettingRules.REPORTED, this::get);
    }

    Map<String, String> transactionModes() {
        return Maps.toMap(SettingRules.MODES, this::get);
    }

    @Override
    public ZoneId zone() {
        String name = get(SettingRules.TIME_ZONE);
        ZoneSetting known = zone;
        if (!known.name().equals(name)) {
            known = ZoneSetting.parse(name);
            zone = known;
        }
        return known.zone();
    }

    @Override
    public List<String> searchPath() {
        return SearchPath.read(get(SettingRules.SEARCH_PATH));
    }

    @Override
    public String user() {
        return get(SettingRules.USER);
    }

    @Override
    public int processId() {
        return processId;
    }

    public ClientEncoding encoding() {
        return ClientEncoding.valueOf(get(SettingRules.ENCODING));
    }

    /** Zero if there is none. */
    public Duration statementTimeout() {
        return Duration.ofMillis(SettingRules.millis(get(SettingRules.TIMEOUT)));
    }

    boolean wantsWarnings() {
        return !get(SettingRules.MESSAGES).equals("error");
    }

    boolean isReadOnly() {
        return get(SettingRules.READ_ONLY).equals("on");
    }
}
