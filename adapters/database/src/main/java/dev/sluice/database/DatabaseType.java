package dev.sluice.database;

import dev.sluice.database.jdbc.DatabaseServer;
import dev.sluice.database.jdbc.GenericDialect;
import dev.sluice.database.jdbc.JdbcLogin;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;

/**
 * One kind of database: all that the rest of Sluice knows of it. A module registers one through {@link ServiceLoader},
 * and overrides the methods for the roles that its database can play.
 */
public interface DatabaseType {
    /** Every kind on the class path, by name. It asks Sluice's own class loader, which in a BI tool is not the thread's. */
    List<DatabaseType> ALL = ServiceLoader.load(DatabaseType.class, DatabaseType.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .sorted(Comparator.comparing(DatabaseType::name))
            .toList();

    /** The settings of a warehouse, and the way to make one from them without contacting it or creating any file. */
    record WarehouseFactory(List<Setting<?>> settings, Function<Settings, Warehouse> create) {}

    /** The {@code type} in sluice.yaml. */
    String name();

    /** Present if the database can be loaded. */
    default Optional<WarehouseFactory> warehouse() {
        return Optional.empty();
    }

    /** A type of source of its own, for a database that {@code type: jdbc} does not reach. */
    default Optional<SourceType> source() {
        return Optional.empty();
    }

    /** The words after {@code jdbc:} in the URLs for which {@code type: jdbc} calls {@link #connect}. */
    default List<String> subprotocols() {
        return List.of();
    }

    /** Throws as a setting's parser does if such a URL is malformed. */
    default void checkUrl(String url) {}

    /** Makes the database of such a URL, without contacting it. */
    default Database connect(JdbcLogin login) {
        return new DatabaseServer(login, new GenericDialect());
    }
}
