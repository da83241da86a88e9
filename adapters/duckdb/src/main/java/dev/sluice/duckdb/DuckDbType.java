package dev.sluice.duckdb;

import dev.sluice.database.Database;
import dev.sluice.database.DatabaseType;
import dev.sluice.database.jdbc.JdbcLogin;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.config.Setting;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** DuckDB: {@code type: duckdb} as a warehouse, and {@code jdbc:duckdb} as a source. */
public final class DuckDbType implements DatabaseType {
    private static final Setting<Path> PATH = Setting.path("path", "the DuckDB file, which the first load creates")
            .withDefault("warehouse.duckdb");
    private static final Setting<Duration> TIMEOUT = Setting.duration(
                    "timeout", "how long to wait for a file that another program has locked")
            .withDefault("60s");
    private static final Setting<String> MEMORY_LIMIT = Setting.text(
                    "memoryLimit", "the memory that DuckDB may use, outside Java's heap, before it spills to disk")
            .withDefault(DuckDbFile.DEFAULT_MEMORY);

    @Override
    public String name() {
        return "duckdb";
    }

    @Override
    public Optional<WarehouseFactory> warehouse() {
        return Optional.of(new WarehouseFactory(
                List.of(PATH, TIMEOUT, MEMORY_LIMIT),
                settings -> new DuckDbWarehouse(new DuckDbFile(
                        settings.get(PATH),
                        settings.get(TIMEOUT),
                        settings.get(MEMORY_LIMIT),
                        /* warehouse= */ true))));
    }

    @Override
    public List<String> subprotocols() {
        return List.of("duckdb");
    }

    @Override
    public Database connect(JdbcLogin login) {
        if (login.driver().isPresent()) {
            throw new SluiceException(
                    ErrorCode.CONFIGURATION, "A DuckDB file is read with the bundled driver. Remove driverJar.");
        }
        Path file = login.folder().resolve(login.url().reveal().substring("jdbc:duckdb:".length()));
        return new DuckDbFile(
                file.toAbsolutePath().normalize(),
                login.lockTimeout(),
                DuckDbFile.DEFAULT_MEMORY,
                /* warehouse= */ false);
    }
}
