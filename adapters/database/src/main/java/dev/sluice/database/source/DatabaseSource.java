package dev.sluice.database.source;

import dev.sluice.database.Database;
import dev.sluice.database.DatabaseSession;
import dev.sluice.database.SchemaName;
import dev.sluice.database.StoredTable;
import dev.sluice.database.TableName;
import dev.sluice.database.Trimming;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Schema;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Source;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.engine.Engine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A database's default schema, with its other schemas inside. Nothing is cached, since loads change the tables. */
public class DatabaseSource implements Source {
    private final Database database;
    private final StatementGateway gateway;
    private final Schema main;

    public DatabaseSource(String name, Database database, Trimming trimming) {
        this.gateway = new StatementGateway(name, database, trimming);
        this.database = database;
        this.main = new DatabaseSchema(gateway, DatabaseSession::defaultSchema, true);
    }

    @Override
    public List<TableInfo> tables(Execution execution) {
        return database.exists() ? main.tables(execution) : List.of();
    }

    @Override
    public Table table(String name, Execution execution) {
        return main.table(name, execution);
    }

    @Override
    public Optional<Table> unlisted(String name, Execution execution) {
        database.checkUsable();
        return Optional.empty();
    }

    @Override
    public Map<String, Schema> schemas(Execution execution) {
        Map<String, Schema> schemas = new LinkedHashMap<>();
        if (database.exists()) {
            try (DatabaseSession session = database.open(execution)) {
                for (String name : session.schemas()) {
                    SchemaName schema = session.defaultSchema().sibling(name);
                    schemas.put(
                            name, new DatabaseSchema(gateway, any -> schema, schema.equals(session.defaultSchema())));
                }
            }
        }
        return schemas;
    }

    @Override
    public Optional<Engine> engine() {
        return Optional.of(new DatabaseEngine(gateway));
    }

    @Override
    public String check(Execution execution) {
        database.checkUsable();
        return database.exists() ? Source.super.check(execution) : "not created yet; the first load creates it";
    }

    @Override
    public void close() {
        database.close();
    }

    private record DatabaseSchema(
            StatementGateway gateway, Function<DatabaseSession, SchemaName> schema, boolean isDefault)
            implements Schema {
        @Override
        public List<TableInfo> tables(Execution execution) {
            return gateway.ask(execution, session -> session.tables(schema.apply(session)));
        }

        @Override
        public Table table(String name, Execution execution) {
            return gateway.ask(execution, session -> {
                TableName table = schema.apply(session).table(name);
                StoredTable stored = session.describe(table)
                        .orElseThrow(() -> new SluiceException(
                                ErrorCode.UNKNOWN_TABLE, "The table " + table + " has just been dropped."));
                DatabaseTable.CatalogueEntry entry =
                        new DatabaseTable.CatalogueEntry(table, execution, new ConcurrentHashMap<>());
                return new DatabaseTable(
                                gateway, gateway.dialect().from(table), List.of(), stored.columns(), Optional.of(entry))
                        .shown();
            });
        }
    }
}
