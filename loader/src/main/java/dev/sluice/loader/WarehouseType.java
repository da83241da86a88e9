package dev.sluice.loader;

import dev.sluice.database.DatabaseType;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.util.List;

/** A {@code type} of warehouse in sluice.yaml. */
public record WarehouseType(String name, DatabaseType.WarehouseFactory factory) {
    /** Those on the class path, by name. */
    public static List<WarehouseType> all() {
        return DatabaseType.ALL.stream()
                .flatMap(type -> type.warehouse().map(factory -> new WarehouseType(type.name(), factory)).stream())
                .toList();
    }

    /** The settings that {@link #create} reads. The driver adds {@code pushdown}, and refuses any other. */
    public List<Setting<?>> settings() {
        return factory.settings();
    }

    /** Makes a warehouse without contacting it or creating any file. */
    public Loader create(String warehouse, Settings settings) {
        return new Loader(warehouse, factory.create().apply(settings));
    }
}
