package dev.sluice.jdbc.session;

import dev.sluice.spi.Column;
import dev.sluice.spi.DataType;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.Execution;
import dev.sluice.spi.Pushdown;
import dev.sluice.spi.Schema;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.Table;
import dev.sluice.spi.TableFunction;
import dev.sluice.spi.TableInfo;
import dev.sluice.spi.engine.Declined;
import dev.sluice.spi.engine.Engine;
import dev.sluice.spi.engine.Relation;
import dev.sluice.spi.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A source as it would be after the statements of a {@link Rehearsal} so far: its own tables, under empty stand-ins. */
final class Forecast {
    private static final String TOP = "";

    /** What warehouses call the schema that a table goes to when none is named. */
    private static final Set<String> DEFAULT_SCHEMAS = Set.of("main", "public");

    private final Schema real;

    /** The stand-ins, by their schema's key and then by name. */
    private final Map<String, Map<String, Table>> expected = new HashMap<>();

    private boolean unpredictable;
    private boolean consulted;
    private boolean standInUsed;

    Forecast(Schema real) {
        this.real = real;
    }

    Schema schema() {
        return new Overlay(Optional.of(real), Optional.empty());
    }

    void beginStatement() {
        consulted = false;
        standInUsed = false;
    }

    /** Notes a table or a view that would have these columns, and perhaps those that it has now. */
    void expect(Destination table, List<Column> columns, boolean keepsColumns, Execution execution) {
        List<Column> present = columns(table, execution);
        List<Column> all = new ArrayList<>(keepsColumns ? present : List.of());
        Set<String> kept = layout(all).keySet();
        columns.stream()
                .filter(column -> !kept.contains(Names.fold(column.name())))
                .forEach(all::add);
        // A real table gives a truer plan, so it stays if it would only get other rows.
        if (!layout(all).equals(layout(present))) {
            ListTable<Object> standIn = new ListTable<>((wanted, unused) -> List.of());
            all.forEach(column -> standIn.with(column.name(), column.type(), row -> null));
            expected.computeIfAbsent(key(table.schema()), unused -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER))
                    .put(table.name(), standIn);
        }
    }

    /** Notes a statement whose effect cannot be known. */
    void expectAnything() {
        unpredictable = true;
    }

    /** Whether the statement in hand looked here, where a real run might find more. */
    boolean mayHaveMisled() {
        return consulted && unpredictable;
    }

    private List<Column> columns(Destination table, Execution execution) {
        Optional<Schema> holder = table.schema().isEmpty()
                ? Optional.of(schema())
                : table.schema().map(schema().schemas(execution)::get);
        return holder.flatMap(schema -> schema.tables(execution).stream()
                        .filter(info -> info.name().equalsIgnoreCase(table.name()))
                        .findFirst()
                        .map(info -> schema.table(info.name(), execution).columns()))
                .orElse(List.of());
    }

    private static Map<String, DataType.Kind> layout(List<Column> columns) {
        Map<String, DataType.Kind> kinds = new HashMap<>();
        columns.forEach(
                column -> kinds.put(Names.fold(column.name()), column.type().kind()));
        return kinds;
    }

    private static String key(Optional<String> schema) {
        return schema.map(Names::fold)
                .filter(name -> !DEFAULT_SCHEMAS.contains(name))
                .orElse(TOP);
    }

    private final class Overlay implements Schema {
        private final Optional<Schema> under;
        private final Optional<String> name;

        /** The name is empty at the top, and nothing is under a schema that has yet to be created. */
        Overlay(Optional<Schema> under, Optional<String> name) {
            this.under = under;
            this.name = name;
        }

        private Map<String, Table> standIns() {
            consulted = true;
            return expected.getOrDefault(key(name), Map.of());
        }

        @Override
        public List<TableInfo> tables(Execution execution) {
            List<TableInfo> tables = new ArrayList<>();
            standIns().keySet().forEach(table -> tables.add(TableInfo.table(table)));
            under.ifPresent(schema -> tables.addAll(schema.tables(execution)));
            return tables;
        }

        @Override
        public Table table(String table, Execution execution) {
            Table standIn = standIns().get(table);
            standInUsed |= standIn != null;
            return standIn != null ? standIn : under.orElseThrow().table(table, execution);
        }

        @Override
        public Table browse(String table, Execution execution) {
            return standIns().containsKey(table)
                    ? table(table, execution)
                    : under.orElseThrow().browse(table, execution);
        }

        @Override
        public Optional<Table> unlisted(String table, Execution execution) {
            return under.flatMap(schema -> schema.unlisted(table, execution));
        }

        @Override
        public Map<String, TableFunction> functions(Execution execution) {
            return under.map(schema -> schema.functions(execution)).orElse(Map.of());
        }

        @Override
        public Map<String, Schema> schemas(Execution execution) {
            consulted = true;
            Map<String, Schema> schemas = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            if (name.isEmpty()) {
                for (String key : expected.keySet()) {
                    (key.equals(TOP) ? DEFAULT_SCHEMAS : Set.of(key))
                            .forEach(inner -> schemas.put(inner, new Overlay(Optional.empty(), Optional.of(inner))));
                }
            }
            under.ifPresent(schema -> schema.schemas(execution)
                    .forEach(
                            (inner, child) -> schemas.put(inner, new Overlay(Optional.of(child), Optional.of(inner)))));
            return schemas;
        }

        @Override
        public Optional<Engine> engine() {
            return under.flatMap(Schema::engine).map(Unaware::new);
        }
    }

    /** The source's own engine, which knows nothing of the stand-ins. */
    private final class Unaware implements Engine {
        private final Engine engine;

        Unaware(Engine engine) {
            this.engine = engine;
        }

        @Override
        public Table delegate(Relation relation, List<String> names, Pushdown pushdown) throws Declined {
            if (standInUsed) {
                throw new Declined("an earlier statement has yet to make one of its tables");
            }
            return engine.delegate(relation, names, pushdown);
        }

        @Override
        public Table query(Statement statement, Permit permit, Execution execution) {
            try {
                return engine.query(statement, permit, execution);
            } catch (SluiceException e) {
                throw unpredictable || !expected.isEmpty()
                        ? new SluiceException(ErrorCode.COLUMNS_UNKNOWN, e.getMessage(), e)
                        : e;
            }
        }

        @Override
        public long execute(Statement statement, Execution execution) {
            throw new IllegalStateException("A rehearsal runs nothing.");
        }
    }
}
