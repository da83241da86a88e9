package dev.sluice.server.postgres.session;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Preconditions;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.sluice.jdbc.SluiceVersion;
import dev.sluice.planner.type.Casts;
import dev.sluice.server.ServerContext;
import dev.sluice.server.postgres.message.ClientEncoding;
import dev.sluice.server.postgres.message.PgError;
import dev.sluice.server.postgres.message.PgState;
import dev.sluice.spi.DataType;
import dev.sluice.spi.text.Names;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** PostgreSQL's settings that clients use, each with its default and the values that it takes here. */
final class SettingRules {
    static final String TIME_ZONE = "TimeZone";
    static final String SEARCH_PATH = "search_path";
    static final String ENCODING = "client_encoding";
    static final String USER = "session_authorization";
    static final String TIMEOUT = "statement_timeout";
    static final String MESSAGES = "client_min_messages";
    static final String ISOLATION = "transaction_isolation";
    static final String READ_ONLY = "transaction_read_only";
    static final String DEFERRABLE = "transaction_deferrable";

    /** The settings of one transaction. Each takes its default from the setting of its name with "default_" before it. */
    static final List<String> MODES = List.of(ISOLATION, READ_ONLY, DEFERRABLE);

    /** Those that a client is told of, at the start and whenever they change. */
    static final List<String> REPORTED =
            words("application_name client_encoding DateStyle default_transaction_read_only"
                    + " in_hot_standby integer_datetimes IntervalStyle is_superuser server_encoding server_version"
                    + " search_path session_authorization standard_conforming_strings TimeZone");

    private static final Pattern DURATION = Pattern.compile("\\s*(\\d{1,15}(?:\\.\\d{1,15})?)\\s*(ms|s|min|h|d|)\\s*");
    private static final ImmutableMap<String, Long> UNITS =
            ImmutableMap.of("d", 86_400_000L, "h", 3_600_000L, "min", 60_000L, "s", 1_000L, "ms", 1L);
    private static final Map<String, SettingRule> RULES = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** @param check gives a value as SHOW is to spell it, or throws an IllegalArgumentException */
    record SettingRule(String name, String standard, UnaryOperator<String> check) {}

    static {
        add(TIME_ZONE, "UTC", value -> ZoneSetting.parse(value).name());
        add(SEARCH_PATH, "", value -> SearchPath.read(value).isEmpty() ? "" : value);
        add(ENCODING, "UTF8", SettingRules::encoding);
        add(TIMEOUT, "0", SettingRules::duration);
        add(MESSAGES, "notice", oneOf(words("debug5 debug4 debug3 debug2 debug1 debug log info notice warning error")));
        add("application_name", "", value -> Ascii.truncate(value.replaceAll("[^ -~]", "?"), 63, ""));
        for (String prefix : List.of("", "default_")) {
            List<String> levels = List.of("read uncommitted", "read committed", "repeatable read", "serializable");
            add(prefix + ISOLATION, "read committed", oneOf(levels));
            add(prefix + READ_ONLY, "off", SettingRules::onOrOff);
            add(prefix + DEFERRABLE, "off", SettingRules::onOrOff);
        }

        // Any other value would change an answer, or the way to read one.
        only(
                "DateStyle",
                "ISO, MDY",
                value -> value.matches("(?i)(?:[\\s,]*+(?:ISO|MDY|US|NonEuro(?:pean)?))++") ? "ISO, MDY" : value);
        only("IntervalStyle", "postgres", Names::fold);
        only("bytea_output", "hex", Names::fold);
        only("standard_conforming_strings", "on", SettingRules::onOrOff);
        only("array_nulls", "on", SettingRules::onOrOff);
        only("transform_null_equals", "off", SettingRules::onOrOff);
        only("role", "none", Names::fold);

        fixed("server_version", "15.0 (Sluice " + SluiceVersion.CURRENT.text() + ")");
        fixed(USER, "");
        pairs("server_version_num=150000 server_encoding=UTF8 integer_datetimes=on is_superuser=off in_hot_standby=off"
                        + " lc_collate=C lc_ctype=C max_identifier_length=63 max_index_keys=32 max_function_args=100"
                        + " block_size=8192 max_prepared_transactions=0 password_encryption=scram-sha-256"
                        + " max_connections=" + ServerContext.MAX_CONNECTIONS)
                .forEach(SettingRules::fixed);

        // These tune what Sluice does not have, so they are kept and have no effect.
        add("extra_float_digits", "1", value -> String.valueOf(Integer.parseInt(value)));
        words("lock_timeout idle_in_transaction_session_timeout idle_session_timeout transaction_timeout")
                .forEach(name -> add(name, "0", SettingRules::duration));
        words(
                        "enable_bitmapscan enable_hashagg enable_hashjoin enable_indexonlyscan enable_indexscan enable_material"
                                + " enable_mergejoin enable_nestloop enable_seqscan enable_sort geqo row_security"
                                + " enable_memoize enable_partition_pruning enable_tidscan check_function_bodies escape_string_warning synchronize_seqscans")
                .forEach(name -> add(name, "on", SettingRules::onOrOff));
        words("jit default_with_oids enable_partitionwise_join enable_partitionwise_aggregate")
                .forEach(name -> add(name, "off", SettingRules::onOrOff));
        pairs(
                        "lc_messages=C lc_monetary=C lc_numeric=C lc_time=C work_mem=4MB maintenance_work_mem=64MB temp_buffers=8MB"
                                + " synchronous_commit=on xmloption=content xmlbinary=base64 plan_cache_mode=auto"
                                + " cursor_tuple_fraction=0.1 random_page_cost=4 max_parallel_workers_per_gather=2"
                                + " ssl_renegotiation_limit=0 tcp_keepalives_idle=0 tcp_keepalives_interval=0"
                                + " backslash_quote=safe_encoding default_text_search_config=pg_catalog.simple effective_cache_size=4GB"
                                + " join_collapse_limit=8 from_collapse_limit=8 client_connection_check_interval=0 tcp_user_timeout=0"
                                + " tcp_keepalives_count=0 default_tablespace= default_table_access_method=heap")
                .forEach((name, standard) -> add(name, standard, value -> value));
    }

    private SettingRules() {}

    static Collection<SettingRule> all() {
        return RULES.values();
    }

    /** A name with a dot is the client's own, and takes any value. */
    static SettingRule named(String name) {
        SettingRule rule = RULES.get(name);
        if (rule == null && !name.contains(".")) {
            throw unknown(name);
        }
        return rule != null ? rule : new SettingRule(Names.fold(name), "", value -> value);
    }

    static PgError unknown(String name) {
        return PgState.UNDEFINED_OBJECT.error(
                "There is no setting \"" + name + "\"." + Names.suggestion(name, RULES.keySet()));
    }

    private static void add(String name, String standard, UnaryOperator<String> check) {
        RULES.put(name, new SettingRule(name, standard, check));
    }

    private static void only(String name, String supported, UnaryOperator<String> spelling) {
        add(name, supported, value -> {
            if (!spelling.apply(value).equals(supported)) {
                throw PgState.FEATURE_NOT_SUPPORTED.error("In Sluice, " + name + " is always '" + supported + "'.");
            }
            return supported;
        });
    }

    private static void fixed(String name, String standard) {
        add(name, standard, value -> {
            throw PgState.CANT_CHANGE_RUNTIME_PARAM.error("The setting " + name + " cannot be changed.");
        });
    }

    private static UnaryOperator<String> oneOf(List<String> choices) {
        return value ->
                choices.stream().filter(value::equalsIgnoreCase).findFirst().orElseThrow(IllegalArgumentException::new);
    }

    private static String onOrOff(String value) {
        return (Boolean) Casts.tryCast(value, DataType.BOOLEAN).orElseThrow(IllegalArgumentException::new)
                ? "on"
                : "off";
    }

    private static String encoding(String value) {
        return ClientEncoding.named(value)
                .orElseThrow(() -> PgState.INVALID_PARAMETER_VALUE.error(
                        "The client_encoding \"" + value + "\" is none of " + List.of(ClientEncoding.values()) + "."))
                .name();
    }

    static long millis(String duration) {
        Matcher parts = DURATION.matcher(duration);
        Preconditions.checkArgument(parts.matches());
        long millis =
                Math.round(Double.parseDouble(parts.group(1)) * requireNonNullElse(UNITS.get(parts.group(2)), 1L));
        Preconditions.checkArgument(millis <= Integer.MAX_VALUE);
        return millis;
    }

    /** In the largest unit that divides it. */
    private static String duration(String value) {
        long millis = millis(value);
        return UNITS.entrySet().stream()
                .filter(unit -> millis > 0 && millis % unit.getValue() == 0)
                .map(unit -> millis / unit.getValue() + unit.getKey())
                .findFirst()
                .orElse("0");
    }

    private static List<String> words(String text) {
        return Splitter.on(' ').splitToList(text);
    }

    private static Map<String, String> pairs(String text) {
        return Splitter.on(' ').withKeyValueSeparator('=').split(text);
    }
}
