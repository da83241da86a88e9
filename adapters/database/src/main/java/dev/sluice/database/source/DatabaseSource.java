package dev.sluice.database.source;

import dev.sluice.database.Database;
import dev.sluice.database.DatabaseSession;
import dev.sluice.database.SchemaName;
import dev.sluice.database.TableChoice;
import dev.sluice.database.Trimming;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Schema;
import dev.sluice.spi.Source;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.engine.Engine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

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
    public Function<String, Table> browseAll(Set<String> names, Execution execution) {
        return main.browseAll(names, execution);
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
            return table(describe(Set.of(name), execution), name);
        }

        @Override
        public Function<String, Table> browseAll(Set<String> names, Execution execution) {
            if (!gateway.database().describesTablesTogether()) {
                return name -> table(name, execution);
            }
            Supplier<CatalogueAnswers> answers = CatalogueAnswers.once(() -> describe(names, execution));
            return name -> table(answers.get(), name);
        }

        private CatalogueAnswers describe(Set<String> names, Execution execution) {
            return gateway.ask(
                    execution,
                    session -> new CatalogueAnswers(
                            gateway, session, TableChoice.of(schema.apply(session), names), execution));
        }

        private Table table(CatalogueAnswers answers, String name) {
            return new DatabaseTable(
                            gateway,
                            gateway.dialect().from(answers.tables().schema().table(name)),
                            List.of(),
                            answers.stored(name).columns(),
                            Optional.of(new DatabaseTable.CatalogueEntry(name, answers)))
                    .shown();
        }
    }
}
