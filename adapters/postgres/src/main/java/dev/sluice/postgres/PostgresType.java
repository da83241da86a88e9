package dev.sluice.postgres;

import dev.sluice.database.Database;
import dev.sluice.database.DatabaseType;
import dev.sluice.database.jdbc.DatabaseServer;
import dev.sluice.database.jdbc.JdbcLogin;
import dev.sluice.spi.config.Setting;
import java.net.URL;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** PostgreSQL: {@code type: postgres} as a warehouse, and {@code jdbc:postgresql} as a source. */
public final class PostgresType implements DatabaseType {
    private static final Setting<String> URL =
            JdbcLogin.urlSetting("postgresql", url -> JdbcLogin.checkUrl("postgresql", url));
    private static final Setting<Duration> TIMEOUT = Setting.duration(
                    "timeout", "how long to wait for a lock, such as another load's on the same table")
            .withDefault("10m");

    @Override
    public String name() {
        return "postgres";
    }

    @Override
    public Optional<WarehouseFactory> warehouse() {
        return Optional.of(new WarehouseFactory(
                List.of(URL, JdbcLogin.USER, JdbcLogin.PASSWORD, TIMEOUT),
                settings -> new PostgresWarehouse(new DatabaseServer(
                        JdbcLogin.of(settings.get(URL), settings, settings.get(TIMEOUT)), new PostgresDialect()))));
    }

    @Override
    public List<String> subprotocols() {
        return List.of("postgresql");
    }

    @Override
    public void checkUrl(String url) {
        JdbcLogin.checkUrl("postgresql", url);
    }

    @Override
    public Database connect(JdbcLogin login) {
        return new DatabaseServer(login, new PostgresDialect());
    }
}
