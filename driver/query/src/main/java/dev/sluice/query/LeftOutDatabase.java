package dev.sluice.query;

import dev.sluice.database.Database;
import dev.sluice.database.DatabaseSession;
import dev.sluice.database.DatabaseType;
import dev.sluice.database.Trimming;
import dev.sluice.database.jdbc.JdbcLogin;
import dev.sluice.database.source.DatabaseSource;
import dev.sluice.database.sql.SqlDialect;
import dev.sluice.database.warehouse.Warehouse;
import dev.sluice.database.warehouse.WarehouseLimits;
import dev.sluice.database.warehouse.Workspace;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.RowStream;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Source;
import dev.sluice.spi.SourceType;
import dev.sluice.spi.config.Setting;
import dev.sluice.spi.config.Settings;
import dev.sluice.spi.engine.Engine;
import java.util.List;
import java.util.Optional;

/** Stands for a database whose module is left out. It takes any settings, has no tables, and says which jar to use. */
public abstract class LeftOutDatabase implements DatabaseType, SourceType, Database {
    /** Stands for adapters/duckdb. */
    public static final class NoDuckDb extends LeftOutDatabase {
        public NoDuckDb() {
            super("duckdb");
        }
    }

    /** Stands for adapters/redshift. */
    public static final class NoRedshift extends LeftOutDatabase {
        public NoRedshift() {
            super("redshift");
        }
    }

    /** Stands for adapters/bigquery. */
    public static final class NoBigQuery extends LeftOutDatabase {
        public NoBigQuery() {
            super("bigquery");
        }

        @Override
        public Optional<SourceType> source() {
            return Optional.of(this);
        }
    }

    private final String name;

    LeftOutDatabase(String name) {
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Optional<WarehouseFactory> warehouse() {
        return Optional.of(new WarehouseFactory(settings(), any -> new Warehouse(this) {
            @Override
            public WarehouseLimits limits() {
                throw refusal();
            }

            @Override
            public Workspace open(Execution execution) {
                throw refusal();
            }

            @Override
            public boolean isHeld(DatabaseSession session, String load) {
                return false;
            }
        }));
    }

    @Override
    public List<String> subprotocols() {
        return List.of(name());
    }

    @Override
    public Database connect(JdbcLogin login) {
        return this;
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Setting.ANY_OTHER);
    }

    @Override
    public Source create(String name, Settings settings) {
        return new DatabaseSource(name, this, Trimming.PADDING);
    }

    @Override
    public boolean exists() {
        return false;
    }

    @Override
    public void checkUsable() {
        throw refusal();
    }

    @Override
    public SqlDialect dialect() {
        throw refusal();
    }

    @Override
    public DatabaseSession open(Execution execution) {
        throw refusal();
    }

    @Override
    public RowStream read(Engine.Statement query, List<DataType> types, int maxRows, Execution execution) {
        throw refusal();
    }

    private static SluiceException refusal() {
        return new SluiceException(
                ErrorCode.NOT_SUPPORTED,
                "This is sluice-query.jar, which cannot reach DuckDB, Redshift or BigQuery. Use sluice.jar for that.");
    }
}
