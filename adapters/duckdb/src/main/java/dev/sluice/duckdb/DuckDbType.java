package dev.sluice.duckdb;

import dev.sluice.database.Database;
import dev.sluice.database.DatabaseSession;
import dev.sluice.database.DatabaseType;
import dev.sluice.database.jdbc.JdbcLogin;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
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
                settings -> new DuckDbWarehouse(
                        new DuckDbFile(settings.get(PATH), settings.get(TIMEOUT), settings.get(MEMORY_LIMIT)))));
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
        return new ExistingFile(
                new DuckDbFile(file.toAbsolutePath().normalize(), login.lockTimeout(), DuckDbFile.DEFAULT_MEMORY));
    }

    /** Someone else's DuckDB file: it is never created, and is opened read-only for a query. */
    private record ExistingFile(DuckDbFile file) implements Database {
        @Override
        public SqlDialect dialect() {
            return file.dialect();
        }

        @Override
        public DatabaseSession open(Execution execution) {
            return existing().openReadOnly(execution);
        }

        @Override
        public DatabaseSession openForWriting(Execution execution) {
            return existing().openForWriting(execution);
        }

        private DuckDbFile existing() {
            if (!file.exists()) {
                throw new SluiceException(ErrorCode.UNREACHABLE, "There is no file " + file.path() + ".");
            }
            return file;
        }
    }
}
