package dev.sluice.jdbc.config;

import dev.sluice.database.DatabaseType;
import dev.sluice.loader.WarehouseType;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.config.Setting;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** The kinds of source and warehouse on the driver's class path. */
public final class Registry {
    /** Found by the driver's own class loader, which in a BI tool is not the thread's. */
    public static final List<SourceType> SOURCES = Stream.concat(
                    ServiceLoader.load(SourceType.class, Registry.class.getClassLoader()).stream()
                            .map(ServiceLoader.Provider::get),
                    DatabaseType.ALL.stream().flatMap(type -> type.source().stream()))
            .sorted(Comparator.comparing(SourceType::name))
            .toList();

    public static final List<WarehouseType> WAREHOUSES = WarehouseType.all();

    private Registry() {}

    /** A type's own settings, and those that every type has. */
    public static List<Setting<?>> withCommon(List<Setting<?>> own) {
        return Stream.concat(own.stream(), Stream.of(Pushdown.SETTING))
                .distinct()
                .toList();
    }
}
