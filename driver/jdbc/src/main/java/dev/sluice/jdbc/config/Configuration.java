package dev.sluice.jdbc.config;

import dev.sluice.loader.WarehouseType;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.config.Secret;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.config.Written;
import dev.sluice.spi.run.StatementLimits;
import dev.sluice.spi.text.Names;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * A connection's checked configuration. The first source is the default schema, and the first warehouse the default target.
 *
 * @param parameters the defaults of scripts' named parameters
 */
public record Configuration(
        List<ConfiguredSource<SourceType>> sources,
        List<ConfiguredSource<WarehouseType>> warehouses,
        Map<String, String> parameters,
        StatementLimits limits) {
    static final String DEFAULT_WAREHOUSE = "warehouse";

    /** Settings that change how rows are fetched, and never which. */
    private static final Set<String> TUNING = Set.of(
            "pushdown",
            "timeout",
            "parallelism",
            "pagesize",
            "maxreads",
            "ratelimit",
            "maxretries",
            "retrydelay",
            "maxreplymb",
            "proxy",
            "proxyuser",
            "truststore",
            "redirecturi",
            "clientassertionkey",
            "assertionkeyid",
            "assertionalgorithm",
            "vocabulary");

    /**
     * One source or warehouse.
     *
     * @param identity text that changes when the entry may lead to other rows. It is for a digest, and never to be shown.
     */
    public record ConfiguredSource<T>(String name, T type, Settings settings, Secret identity) {
        static <T> ConfiguredSource<T> parse(
                String name,
                T type,
                List<Setting<?>> own,
                Map<String, Written> written,
                Path folder,
                BiConsumer<String, String> mistakes) {
            List<Setting<?>> declared = Registry.withCommon(own);
            Settings settings = Settings.parse(declared, written, folder, mistakes);
            Map<String, Object> identity = new TreeMap<>();
            for (Setting<?> setting : declared) {
                written.forEach((key, value) -> {
                    boolean identifies = key.equalsIgnoreCase(setting.name())
                            && !TUNING.contains(Names.fold(key))
                            && (key.equalsIgnoreCase("url")
                                    || settings.find(setting)
                                            .filter(Secret.class::isInstance)
                                            .isEmpty());
                    if (identifies) {
                        identity.put(
                                setting.name(),
                                value instanceof Written.Text text ? text.text() : ((Written.Pairs) value).pairs());
                    }
                });
            }
            return new ConfiguredSource<>(name, type, settings, new Secret(identity.toString()));
        }
    }

    public Stream<ConfiguredSource<?>> entries() {
        return Stream.concat(sources.stream(), warehouses.stream());
    }

    /** The DuckDB file that stands in when no warehouse is configured. */
    static ConfiguredSource<WarehouseType> defaultWarehouse(
            Map<String, Written> given, Path folder, BiConsumer<String, String> mistakes) {
        WarehouseType duckdb = Registry.WAREHOUSES.stream()
                .filter(type -> type.name().equals("duckdb"))
                .findFirst()
                .orElseThrow();
        Map<String, Written> written = new LinkedHashMap<>();
        written.put("path", new Written.Text("warehouse.duckdb", folder));
        given.forEach((name, value) -> {
            if (Set.of(DEFAULT_WAREHOUSE, "pushdown", "timeout").contains(Names.fold(name))) {
                written.put(name.equalsIgnoreCase(DEFAULT_WAREHOUSE) ? "path" : name, value);
            }
        });
        return ConfiguredSource.parse(DEFAULT_WAREHOUSE, duckdb, duckdb.settings(), written, folder, mistakes);
    }
}
